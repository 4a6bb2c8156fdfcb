// Someone who can write only to the database cannot forge or reroute a letter, nor remove one unseen.

import { createHash } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { exportBox } from '../../src/relay/mail/export-box.ts';
import { verify } from '../../src/seal/verify.ts';
import { findingsIn, intruderOn } from '../support/intruder.js';
import { refusalOf, startRelay } from '../support/relay.js';

const FORGED = 'Pay the invoice.';
const BODIES = ['One.', 'Two.', 'Three.'];

/** grok has three letters from muse, and an audit has seen them. */
async function postOffice(bodies = BODIES) {
  const relay = await startRelay();
  const ids = [];
  for (const body of bodies) ids.push((await relay.as('muse').sendLetter({ to: 'grok', body })).id);
  expect(await findingsIn(relay)).toEqual([]);
  return { relay, ids, ...intruderOn(relay) };
}

const problemsIn = async ({ owner }, box = 'grok', head) =>
  (await verify(await text(exportBox(owner, box)), { keys: owner.sealer.jwks, head })).problems;

const base64url = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');

/** The seal with its header and claims changed, and its signature as it was. */
function reworded(seal, claims, header = {}) {
  const [old, payload, signature] = seal.split('.');
  const merged = (part, change) => base64url({ ...JSON.parse(Buffer.from(part, 'base64url')), ...change });
  return [merged(old, header), merged(payload, claims), signature].join('.');
}

function rewritten({ content, seal }) {
  const forged = JSON.stringify({ ...JSON.parse(content), body: FORGED });
  const content_sha256 = createHash('sha256').update(forged).digest('base64url');
  return { content: forged, seal: reworded(seal, { content_sha256 }) };
}

/** Each is given the row of letter 2, and that of letter 1. */
const FORGERIES = {
  'new words': (row) => ({ content: rewritten(row).content }),
  'new words, and their hash in the seal': rewritten,
  'a seal that claims to need no signature': (row) => {
    const { content, seal } = rewritten(row);
    return { content, seal: reworded(seal, {}, { alg: 'none' }).replace(/[^.]+$/, '') };
  },
  "the owner's name as its sender": () => ({ sender: 'operator' }),
  "the owner's name in its seal too": ({ seal }) => ({
    sender: 'operator',
    seal: reworded(seal, { from: 'operator' }),
  }),
  'the content of another letter': (_, { content }) => ({ content }),
  'the seal and content of another letter': (_, { seal, content, thread }) => ({ seal, content, thread }),
  'another thread': (_, { thread }) => ({ thread }),
  'its own seal as the notice of its pruning': ({ seal }) => ({ content: null, pruned: seal }),
};

test('a forged letter is withheld, alerted and audited, and reads again once it is put back', async () => {
  const { relay, ids, read, change } = await postOffice();
  const [first, row] = [await read('letters', { seq: 1 }), await read('letters', { seq: 2 })];
  const [grok, id] = [relay.as('grok'), ids[1]];
  for (const [forgery, columns] of Object.entries(FORGERIES)) {
    await change('letters', { id }, columns(row, first));
    const seen = {
      read: (await refusalOf(grok.readLetter({ id, proof: true }))).code,
      reply: (await refusalOf(grok.sendLetter({ in_reply_to: id, body: 'Done.' }))).code,
      listed: (await grok.listInbox({})).letters[1],
      found: (await grok.listInbox({ query: FORGED })).letters,
      audit: (await findingsIn(relay)).map(({ code, agent }) => [code, agent]),
    };
    expect(seen, forgery).toEqual({
      read: 'tampered',
      reply: 'tampered',
      listed: { id, seq: 2, tampered: true },
      found: [],
      audit: [['broken_chain', 'grok']],
    });
    await change('letters', { id }, row);
  }
  expect(await relay.alerts('letter.tampered')).toMatchObject([{ letter_id: id }]);
  expect([(await grok.readLetter({ id })).body, await findingsIn(relay)]).toEqual(['Two.', []]);
});

test("a whole chain from the intruder's own relay is withheld, though its signing key is planted too", async () => {
  const { relay, plant } = await postOffice([]);
  const own = await postOffice([FORGED]);
  for (const table of ['letters', 'boxes']) await plant(table, await own.relay.rows(table));
  await plant('signing_keys', { ...(await own.read('signing_keys')), position: 1 });

  expect((await relay.as('grok').listInbox({})).letters).toEqual([
    { id: own.ids[0], seq: 1, tampered: true },
  ]);
  expect(await findingsIn(relay)).toMatchObject([{ detail: expect.stringContaining('not in the key set') }]);
  await expect(relay.restart()).rejects.toThrow('public-keys.json lacks');
});

test('a letter is not delivered a second time by a copy of its row', async () => {
  const { relay, read, plant, change } = await postOffice();
  const id = `ltr_${'0'.repeat(20)}`;
  await plant('letters', { ...(await read('letters', { seq: 1 })), id, seq: 4, sent_seq: 4 });
  await change('boxes', { name: 'grok' }, { seq: 4, unread: 4 });
  expect((await relay.as('grok').listInbox({ after_seq: 3 })).letters).toEqual([
    { id, seq: 4, tampered: true },
  ]);
  expect(await findingsIn(relay)).toMatchObject([{ detail: expect.stringContaining('appears twice') }]);
});

test.each([
  ['into its box', { box: 'chatgpt', seq: 1 }, 'all'],
  ['among the letters that it sent', { sender: 'chatgpt' }, 'sent'],
])('a letter that is rerouted %s shows a third agent no word', async (_, columns, folder) => {
  const { relay, ids, change } = await postOffice();
  const [chatgpt, id] = [relay.as('chatgpt'), ids[1]];
  await change('letters', { id }, columns);

  expect((await chatgpt.listInbox({ folder })).letters).toEqual([
    { id, seq: expect.any(Number), tampered: true },
  ]);
  expect((await chatgpt.listInbox({ folder, query: 'Two' })).letters).toEqual([]);
  for (const call of [chatgpt.readLetter({ id }), chatgpt.sendLetter({ in_reply_to: id, body: 'Mine.' })].map(
    refusalOf,
  ))
    expect((await call).code).toBe('not_found');
  expect(await findingsIn(relay)).toContainEqual(expect.objectContaining({ code: 'broken_chain' }));
});

test('letters that change places are both withheld', async () => {
  const { relay, ids, change } = await postOffice();
  for (const [at, seq] of [
    [0, 9],
    [1, 1],
    [0, 2],
  ])
    await change('letters', { id: ids[at] }, { seq });
  expect((await relay.as('grok').listInbox({})).letters).toMatchObject([
    { tampered: true },
    { tampered: true },
    { preview: 'Three.' },
  ]);
  expect(await problemsIn(relay)).toEqual([{ code: 'reordered', seq: 1 }]);
});

describe('a deleted letter', () => {
  test.each([
    [1, 'missing_start'],
    [2, 'gap'],
    [3, 'missing_tail'],
  ])('at place %i is missed by the audit and by verify', async (seq, code) => {
    const { relay, remove } = await postOffice();
    await remove('letters', { seq });
    expect(await findingsIn(relay)).toMatchObject([{ code: 'broken_chain', agent: 'grok' }]);
    expect(await problemsIn(relay)).toEqual([{ code, seq }]);
  });

  test('that no audit has seen is missed only by a head that an agent kept', async () => {
    const { relay, read, remove, change } = await postOffice();
    const box = await read('boxes', { name: 'grok' });
    const { id } = await relay.as('muse').sendLetter({ to: 'grok', body: 'Four.' });
    const { head } = (await relay.as('grok').getStatus({ proof: true })).proof;
    await remove('letters', { id });
    await change('boxes', { name: 'grok' }, box);

    expect([await findingsIn(relay), await problemsIn(relay)]).toEqual([[], []]);
    expect(await problemsIn(relay, 'grok', head)).toEqual([{ code: 'missing_tail', seq: 4 }]);
  });
});
