import { expect, test } from 'vitest';
import { runAudit } from '../../../src/relay/audit/audit.ts';
import { acceptFindings } from '../../../src/relay/audit/settle.ts';
import { rotateSigningKey } from '../../../src/relay/boxes/signing-keys.ts';
import { startRelay } from '../../support/relay.js';

const findingsIn = async ({ owner }) => (await runAudit(owner)).drift.map(({ finding }) => finding);
const send = (relay, body = 'hello') => relay.as('muse').sendLetter({ to: 'grok', body });
const broken = (words, agent = 'grok') => ({
  code: 'broken_chain',
  agent,
  detail: expect.stringContaining(words),
});

/** grok has three letters, and an audit has signed their head. `rewind` takes the last away without a trace. */
async function auditedRelay() {
  const relay = await startRelay({ agents: { muse: {}, grok: {} } });
  await send(relay);
  await send(relay);
  const box = (await relay.rows('boxes')).find(({ name }) => name === 'grok');
  await send(relay);
  expect(await findingsIn(relay)).toEqual([]);
  return Object.assign(relay, {
    change: (seq, columns) =>
      relay.edit((db) => db.updateTable('letters').set(columns).where('seq', '=', seq)),
    remove: (seq) => relay.edit((db) => db.deleteFrom('letters').where('seq', '=', seq)),
    async rewind() {
      await relay.remove(3);
      await relay.edit((db) => db.updateTable('boxes').set(box).where('name', '=', 'grok'));
    },
  });
}

const DAMAGE = {
  'an edited letter': [(relay) => relay.change(2, { content: 'not even JSON' }), 'letter 2 was changed'],
  'dropped content': [(relay) => relay.change(2, { content: null }), 'letter 2 was removed'],
  'a changed sender': [(relay) => relay.change(2, { sender: 'operator' }), 'letter 2 is filed otherwise'],
  'a deleted letter': [(relay) => relay.remove(2), 'gap from letter 2'],
  'a chain cut short, counters and all': [(relay) => relay.rewind(), 'missing, from letter 3'],
  'a chain cut short that has grown again': [
    (relay) => relay.rewind().then(() => send(relay)),
    'letter 3 is not the one that a signed head names',
  ],
  'a deleted box': [
    (relay) =>
      relay.edit((db) => db.deleteFrom('letters')).then(() => relay.edit((db) => db.deleteFrom('boxes'))),
    'missing, from letter 1',
  ],
};

test.each(Object.keys(DAMAGE))('%s is reported by every audit, and cannot be accepted', async (name) => {
  const [damage, words] = DAMAGE[name];
  const relay = await auditedRelay();
  await damage(relay);

  const findings = await findingsIn(relay);
  expect(findings).toMatchObject([broken(words)]);
  await expect(acceptFindings(relay.owner, [findings[0].id])).rejects.toThrow('cannot be accepted');
  expect((await acceptFindings(relay.owner, 'all')).accepted).toEqual([]);
  expect(await findingsIn(relay)).toEqual(findings);
});

test('a rerouted letter breaks both boxes until it is put back', async () => {
  const relay = await auditedRelay();
  await relay.change(3, { box: 'muse' });
  expect(await findingsIn(relay)).toMatchObject([broken('missing'), broken('another box', 'muse')]);
  await relay.change(3, { box: 'grok' });
  expect(await findingsIn(relay)).toEqual([]);
});

test('letters that arrive during an audit, and a new signing key, break nothing', async () => {
  const relay = await auditedRelay();
  await rotateSigningKey(relay.owner);
  const sending = Promise.all(Array.from({ length: 10 }, () => send(relay)));
  for (let run = 0; run < 5; run++) expect(await findingsIn(relay)).toEqual([]);
  await sending;
  expect(await findingsIn(relay)).toEqual([]);
});

test('heads that are damaged or forged are a finding, and are not written over', async () => {
  const relay = await auditedRelay();
  for (const text of ['{"grok": "ey', '', '{"grok":"forged"}']) {
    relay.home.write('data/heads.json', text);
    const findings = await findingsIn(relay);
    expect(findings).toMatchObject([{ code: 'broken_chain' }]);
    expect(await findingsIn(relay)).toEqual(findings);
  }
});
