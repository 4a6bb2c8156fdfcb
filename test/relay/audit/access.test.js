import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { HOUR } from '../../../src/platform/clock.ts';
import { setAgentDisabled, updateAgent } from '../../../src/relay/access/agents.ts';
import { addKey, revokeKey, rotateKey } from '../../../src/relay/access/credentials/keys.ts';
import { runAudit } from '../../../src/relay/audit/audit.ts';
import { acceptFindings } from '../../../src/relay/audit/settle.ts';
import { intruderOn } from '../../support/intruder.js';
import { LISTED, startRelay, UNLISTED } from '../../support/relay.js';

const ALLOWLIST = 'config/allowlist.yaml';
const findingsIn = async ({ owner }) => (await runAudit(owner)).drift.map(({ finding }) => finding);
const rotate = ({ owner }, id, options = LISTED) => rotateKey(owner, id, { ...options, graceMs: HOUR });

/** Makes one of each kind of drift, and gives the findings that are owed for them. */
async function drift(relay) {
  const { owner, keys } = relay;
  await setAgentDisabled(owner, 'chatgpt', true, LISTED);
  await setAgentDisabled(owner, 'chatgpt', false, UNLISTED);
  const { key_id } = await addKey(owner, 'grok', UNLISTED);
  await updateAgent(owner, 'muse', { sends_per_hour: 21, toolsets: ['board'] }, UNLISTED);
  await relay.addAgent('stranger', {}, UNLISTED);
  await revokeKey(owner, keys.grok.key_id, UNLISTED);
  return [
    { code: 'excess_rights', agent: 'chatgpt', detail: expect.stringContaining('is enabled') },
    { code: 'unknown_key', agent: 'grok', key_id },
    { code: 'excess_rights', agent: 'muse', detail: expect.stringContaining('21 letters an hour, not 20') },
    { code: 'excess_rights', agent: 'muse', detail: expect.stringContaining('toolset board') },
    { code: 'unknown_agent', agent: 'stranger', detail: expect.stringContaining(keys.stranger.key_id) },
    { code: 'missing_key', agent: 'grok', key_id: keys.grok.key_id },
  ];
}

test('each kind of drift is found, and one alert says how to settle each', async () => {
  const relay = await startRelay();
  expect(await findingsIn(relay)).toEqual([]);
  const owed = await drift(relay);
  const before = relay.home.read(ALLOWLIST);

  const findings = await findingsIn(relay);
  expect(findings).toMatchObject(owed);
  const alerts = await relay.alerts('audit.drift');
  expect(alerts).toEqual([{ type: 'audit.drift', text: expect.any(String), findings }]);
  for (const command of [
    'agent disable stranger',
    `key revoke ${findings[1].key_id}`,
    'agent set muse --sends-per-hour 20 --toolsets mail',
    ...findings.map(({ id }) => `audit accept ${id}`),
  ])
    expect(alerts[0].text).toContain(`waxbell ${command}`);
  expect(relay.home.read(ALLOWLIST)).toBe(before);
});

test('fewer rights than are written down, and a disabled stranger, are no drift', async () => {
  const relay = await startRelay({ agents: { grok: { toolsets: ['mail', 'board'] } } });
  await updateAgent(relay.owner, 'grok', { sends_per_hour: 0, toolsets: ['mail'] }, UNLISTED);
  await relay.addAgent('stranger', {}, UNLISTED);
  await setAgentDisabled(relay.owner, 'stranger', true, UNLISTED);
  expect(await findingsIn(relay)).toEqual([]);
});

test('a quota that was raised for everyone in the settings is drift', async () => {
  const relay = await startRelay({ agents: { grok: {}, muse: { sends_per_hour: 20 } } });
  await relay.restart({ gate: { sends_per_hour: 100 } });
  expect(await findingsIn(relay)).toMatchObject([{ code: 'excess_rights', agent: 'grok' }]);
});

test('a key in its grace is no drift, even after a second rotation, nor once it has expired', async () => {
  const relay = await startRelay();
  await rotate(relay, (await rotate(relay, relay.keys.grok.key_id)).key_id);
  expect(await findingsIn(relay)).toEqual([]);
  relay.clock.advance(HOUR);
  expect(await findingsIn(relay)).toEqual([]);
});

test("the owner's revoke of a new key leaves the old one no finding in its grace", async () => {
  const relay = await startRelay();
  await revokeKey(relay.owner, (await rotate(relay, relay.keys.grok.key_id)).key_id, LISTED);
  expect(await findingsIn(relay)).toEqual([]);
});

test("a revoke that the allowlist could not record is no finding, but one that is not the owner's is", async () => {
  const relay = await startRelay();
  const { grok, muse } = relay.keys;
  const allowlist = relay.home.read(ALLOWLIST);
  relay.home.write(ALLOWLIST, 'agents: [');
  await revokeKey(relay.owner, grok.key_id, LISTED);
  relay.home.write(ALLOWLIST, allowlist);
  const { read, change } = intruderOn(relay);
  const { revoked_at, revocation_mac } = await read('credentials', { id: grok.key_id });
  await change('credentials', { id: muse.key_id }, { revoked_at, revocation_mac });
  await relay.advance(HOUR);
  expect(await findingsIn(relay)).toMatchObject([{ code: 'missing_key', key_id: muse.key_id }]);
});

test('a grace that was stretched, and a revocation that was undone, in the database are found', async () => {
  const relay = await startRelay();
  const { grok, muse } = relay.keys;
  await rotate(relay, grok.key_id);
  await revokeKey(relay.owner, muse.key_id, LISTED);
  const change = (id, columns) =>
    relay.edit((db) => db.updateTable('credentials').set(columns).where('id', '=', id));
  await change(grok.key_id, { expires_at: relay.clock.now() + 2 * HOUR });
  await change(muse.key_id, { revoked_at: null });
  expect(await findingsIn(relay)).toMatchObject(
    [grok, muse].map(({ key_id }) => ({ code: 'unknown_key', key_id })),
  );
});

test.each([
  ['missing', undefined],
  ['empty', ''],
  ['only comments', '\uFEFF# agents:\r\n'],
  ['without entries', 'agents:\n'],
])('an allowlist that is %s is a finding, and accepting all writes it anew', async (_, text) => {
  const relay = await startRelay({ agents: { grok: {} } });
  if (text === undefined) rmSync(relay.home.allowlistFile);
  else relay.home.write(ALLOWLIST, text);
  expect(await findingsIn(relay)).toMatchObject([
    { code: 'allowlist_unreadable' },
    { code: 'unknown_agent' },
  ]);
  expect((await acceptFindings(relay.owner, 'all')).drift).toEqual([]);
});

test('a broken allowlist is a finding even with no agents, and accepting does not overwrite it', async () => {
  const relay = await startRelay({ agents: {} });
  const broken = [
    ['agents:\n  grok:\n    key: [a]\n', 'allowlist.yaml:3: '],
    [Buffer.from('\uFEFFagents: {}\n', 'utf16le'), 'Save it as UTF-8'],
  ];
  for (const [content, reason] of broken) {
    relay.home.write(ALLOWLIST, content);
    const findings = await findingsIn(relay);
    expect(findings).toMatchObject([
      { code: 'allowlist_unreadable', detail: expect.stringContaining(reason) },
    ]);
    await expect(acceptFindings(relay.owner, [findings[0].id])).rejects.toThrow('cannot be accepted');
    expect((await acceptFindings(relay.owner, 'all')).accepted).toEqual([]);
    expect(relay.home.read(ALLOWLIST)).toBe(content.toString());
  }
});

test('accepting by id clears that finding alone, and the others keep their ids', async () => {
  const relay = await startRelay();
  await drift(relay);
  const findings = await findingsIn(relay);
  for (const [index, { id, code }] of findings.entries()) {
    await acceptFindings(relay.owner, [id, id]);
    expect(await findingsIn(relay)).toEqual(findings.slice(index + 1));
    expect((await relay.activity()).at(-1)).toMatchObject({ change: 'finding_accepted', code });
  }
});

test('accepting all leaves nothing, whatever keys the strangers hold', async () => {
  const relay = await startRelay();
  await drift(relay);
  for (const name of ['keyless', 'rotated', 'heirless']) await relay.addAgent(name, {}, UNLISTED);
  const { keyless, rotated, heirless } = relay.keys;
  await revokeKey(relay.owner, keyless.key_id, UNLISTED);
  await rotate(relay, rotated.key_id, UNLISTED);
  await revokeKey(relay.owner, (await rotate(relay, heirless.key_id, UNLISTED)).key_id, UNLISTED);

  expect((await acceptFindings(relay.owner, 'all')).drift).toEqual([]);
  expect(relay.home.read(ALLOWLIST)).not.toContain(rotated.key_id);
});

test('an id accepts what the owner saw: once the drift has grown, nothing is accepted', async () => {
  const relay = await startRelay();
  await drift(relay);
  const ids = (await findingsIn(relay)).map(({ id }) => id);
  await addKey(relay.owner, 'stranger', UNLISTED);
  const before = relay.home.read(ALLOWLIST);
  await expect(acceptFindings(relay.owner, ids)).rejects.toThrow('Nothing was accepted');
  expect(relay.home.read(ALLOWLIST)).toBe(before);
});

test('a planted row that no allowlist could hold stays a finding, and keeps no other from being accepted', async () => {
  const relay = await startRelay();
  const [[agent], [key]] = [await relay.rows('agents'), await relay.rows('credentials')];
  const planted = [
    { ...agent, name: 'Not A Name' },
    { ...agent, name: 'odd', toolsets: 'everything' },
  ];
  await relay.edit((db) => db.insertInto('agents').values(planted));
  await relay.edit((db) => db.insertInto('credentials').values({ ...key, id: 'not an id' }));
  await relay.addAgent('stranger', {}, UNLISTED);

  const { accepted, drift: left } = await acceptFindings(relay.owner, 'all');
  expect(accepted).toMatchObject([{ agent: 'stranger' }]);
  expect(left.map(({ remedy }) => remedy.en)).toEqual(
    Array(3).fill(expect.stringContaining('outside waxbell')),
  );
});
