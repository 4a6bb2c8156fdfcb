import { decodeJwt } from 'jose';
import { describe, expect, test } from 'vitest';
import { iso } from '../../../../src/platform/clock.ts';
import { readSigningKeys } from '../../../../src/relay/boxes/signing-keys.ts';
import { refusalOf, startRelay } from '../../../support/relay.js';

async function delivered(body = 'The plan is ready.') {
  const relay = await startRelay();
  const sent = await relay.as('muse').sendLetter({ to: 'grok', subject: 'Plan', body });
  const alter = (columns) =>
    relay.edit((db) => db.updateTable('letters').set(columns).where('id', '=', sent.id));
  return { relay, sent, id: sent.id, grok: relay.as('grok'), alter };
}

describe('read_letter', () => {
  test("has the contract's fields, and the seal on request", async () => {
    const { relay, sent, id, grok } = await delivered();
    const { thread, sent_at } = sent;
    expect(await grok.readLetter({ id })).toEqual({
      ...{
        id,
        seq: 1,
        from: 'muse',
        from_kind: 'agent',
        to: 'grok',
        subject: 'Plan',
        body: 'The plan is ready.',
      },
      ...{ length: 18, thread, sent_at, read: false, seal_valid: true, notice: expect.any(String) },
    });

    const { proof } = await grok.readLetter({ id, proof: true });
    const seal = decodeJwt(proof.seal);
    expect(Object.keys(seal).join()).toBe('v,iss,id,from,key_id,box,epoch,seq,prev,iat,content_sha256');
    expect(seal).toMatchObject({
      iss: relay.home.read('keys/relay-id').trim(),
      key_id: relay.keys.muse.key_id,
      prev: '',
    });
    expect(iso(seal.iat * 1000)).toBe(sent_at);
    expect(Object.keys(JSON.parse(proof.content)).join()).toBe('salt,to,subject,body,thread');
  });

  test('gives a long body in parts, counted in code points', async () => {
    const body = 'ก🔔'.repeat(5000);
    const { id, grok } = await delivered(body);
    const first = await grok.readLetter({ id });
    const rest = await grok.readLetter({ id, offset: first.next_offset });
    expect([first.next_offset, rest.next_offset]).toEqual([8000, undefined]);
    expect(first.body + rest.body).toBe(body);
    expect((await grok.readLetter({ id, max_chars: 1e9 })).body).toBe(body);
    expect((await refusalOf(grok.readLetter({ id, offset: 10_001 }))).message).toContain('10000 characters');
  });

  test("answers alike for another's letter and for none", async () => {
    const { relay, id } = await delivered();
    const answers = [id, `ltr_${'0'.repeat(20)}`, 'x\0y', '%'].map((each) =>
      refusalOf(relay.as('chatgpt').readLetter({ id: each })),
    );
    expect(await Promise.all(answers)).toEqual(
      Array(4).fill({ code: 'not_found', message: expect.stringContaining('list_inbox') }),
    );
  });

  test('says that a letter was pruned only on the word of the signing key', async () => {
    const { relay, id, grok, alter } = await delivered();
    const claims = { v: 1, iss: relay.owner.identity.relayId, id, iat: 1 };
    await alter({ content: null, pruned: readSigningKeys(relay.home).signer.sign('pruned+jwt', claims).jws });
    expect((await refusalOf(grok.readLetter({ id }))).code).toBe('pruned');
    expect((await grok.listInbox()).letters).toMatchObject([{ id, from: 'muse', pruned: true }]);
  });
});

describe('a letter that was changed in the database', () => {
  test.each([
    ['its text', ({ content }) => ({ content: content.replace('ready', 'wrong') })],
    ['its content, to no JSON', () => ({ content: '{' })],
    ['its content, to none', () => ({ content: null })],
    ['its seal', ({ seal }) => ({ seal: seal.replace(/\.e/, '.f') })],
    ['its sender', () => ({ sender: 'operator' })],
    ['its thread', () => ({ thread: 'another' })],
  ])('in %s is withheld, and the owner is told once', async (_, change) => {
    const { relay, id, grok, alter } = await delivered();
    await alter(change((await relay.rows('letters'))[0]));
    expect((await refusalOf(grok.readLetter({ id }))).code).toBe('tampered');
    expect((await refusalOf(grok.sendLetter({ in_reply_to: id, body: 'Yes.' }))).code).toBe('tampered');
    expect((await grok.listInbox()).letters).toEqual([{ id, seq: 1, tampered: true }]);
    expect(await relay.alerts('letter.tampered')).toMatchObject([
      { letter_id: id, text: expect.not.stringContaining('plan') },
    ]);
    expect(await grok.markRead({ ids: [id] })).toEqual({ marked: 1, unread: 0 });
  });

  test("to lie in another's box shows that agent nothing, not even through a search", async () => {
    const { relay, id, alter } = await delivered();
    await alter({ box: 'chatgpt' });
    const chatgpt = relay.as('chatgpt');
    expect((await refusalOf(chatgpt.readLetter({ id }))).code).toBe('not_found');
    expect((await chatgpt.listInbox()).letters).toEqual([{ id, seq: 1, tampered: true }]);
    const search = async (query) => (await chatgpt.listInbox({ query })).letters;
    expect(await search('plan is ready')).toEqual(await search('plan is late'));
  });
});

describe('mark_read', () => {
  test("counts only the caller's own unread letters", async () => {
    const { relay, id, grok } = await delivered();
    expect(await relay.as('muse').markRead({ ids: [id] })).toEqual({ marked: 0, unread: 0 });
    expect(await grok.markRead({ ids: [id, id, 'nonsense'] })).toEqual({ marked: 1, unread: 0 });
    expect(await grok.markRead({ ids: [id] })).toEqual({ marked: 0, unread: 0 });
    expect((await grok.readLetter({ id })).read).toBe(true);
    expect((await relay.activity()).filter(({ event }) => event === 'mark')).toMatchObject([
      { agent: 'grok', letter_ids: [id] },
    ]);
  });

  test('counts a letter once when two calls race', async () => {
    const { id, grok } = await delivered();
    const results = await Promise.all(Array.from({ length: 5 }, () => grok.markRead({ ids: [id] })));
    expect(results.map(({ marked }) => marked).sort()).toEqual([0, 0, 0, 0, 1]);
    expect((await grok.getStatus()).unread).toBe(0);
  });

  test('takes ids that are joined by commas', async () => {
    const { id, grok } = await delivered();
    expect(await grok.markRead({ ids: `other, ${id}` })).toEqual({ marked: 1, unread: 0 });
  });

  test('takes 500 ids at most', async () => {
    const { id, grok } = await delivered();
    expect(await refusalOf(grok.markRead({ ids: Array(501).fill(id) }))).toMatchObject({
      code: 'too_large',
      limit: 500,
    });
  });
});

test('get_status names the other recipients, and gives a signed head on request', async () => {
  const relay = await startRelay({ agents: { muse: {}, grok: { description: 'หาข่าว' } } });
  expect(await relay.as('muse').getStatus()).toEqual({
    agent: 'muse',
    quota: { limit: 20, remaining: 20 },
    unread: 0,
    wake: 'none',
    recipients: [
      { name: 'grok', description: 'หาข่าว', wake: 'none' },
      { name: 'operator', description: expect.any(String), wake: 'none' },
    ],
  });
  const { head } = (await relay.as('grok').getStatus({ proof: true })).proof;
  expect(decodeJwt(head)).toMatchObject({ box: 'grok', seq: 0, hash: '' });
});
