import { decodeJwt } from 'jose';
import { expect, test } from 'vitest';
import { setAgentDisabled, updateAgent } from '../../../../src/relay/access/agents.ts';
import { readAllowlist } from '../../../../src/relay/access/allowlist/allowlist.ts';
import { addKey, listKeys, revokeKey, rotateKey } from '../../../../src/relay/access/credentials/keys.ts';
import { createPairingCode } from '../../../../src/relay/access/grants/pairing.ts';
import { runAudit } from '../../../../src/relay/audit/audit.ts';
import { acceptFindings } from '../../../../src/relay/audit/settle.ts';
import { removeClient } from '../../../../src/relay/oauth/clients.ts';
import { App, holderOf } from '../../../support/oauth.js';
import { LISTED, refusalOf, startRelay, UNLISTED } from '../../../support/relay.js';

const note = { to: 'grok', body: 'Hello.' };

async function granted(options) {
  const relay = await startRelay();
  const app = await App.register(relay);
  const tokens = await app.signIn('chatgpt', options);
  const grant = async () => (await listKeys(relay.owner)).find(({ type }) => type === 'grant');
  const findings = async () => (await runAudit(relay.owner)).drift.map(({ finding }) => finding);
  const clients = () => readAllowlist(relay.home).get('chatgpt').clients;
  return {
    relay,
    app,
    grant,
    findings,
    clients,
    ...tokens,
    holder: () => holderOf(relay, tokens.access_token),
  };
}

test('a grant is listed, alerted and in the allowlist', async () => {
  const { relay, grant, findings, clients } = await granted();
  const { id, ...listed } = await grant();
  expect(listed).toMatchObject({
    agent: 'chatgpt',
    key_id: relay.keys.chatgpt.key_id,
    client: 'app.example',
    state: 'active',
  });
  expect((await relay.alerts('access.changed')).slice(-2)).toMatchObject([
    { change: 'pairing_code_made', agent: 'chatgpt' },
    {
      change: 'grant_added',
      agent: 'chatgpt',
      client: 'app.example',
      text: expect.stringContaining(`waxbell key revoke ${id}`),
    },
  ]);
  expect([clients(), await findings()]).toEqual([['app.example'], []]);
});

test("a grant has its agent's rights as they are now, and shares its quota", async () => {
  const { relay, access_token, holder } = await granted();
  await updateAgent(relay.owner, 'chatgpt', { sends_per_hour: 1 }, LISTED);
  const { proof } = await relay.as(access_token).sendLetter({ ...note, proof: true });
  expect(decodeJwt(proof.seal)).toMatchObject({ from: 'chatgpt', key_id: relay.keys.chatgpt.key_id });
  expect((await refusalOf(relay.as('chatgpt').sendLetter(note))).code).toBe('quota_exceeded');

  await setAgentDisabled(relay.owner, 'chatgpt', true, LISTED);
  expect(await holder()).toBe('unauthorized');
  await setAgentDisabled(relay.owner, 'chatgpt', false, LISTED);
  expect(await holder()).toBe('chatgpt');
});

test('a grant follows a rotation, and ends with the new key', async () => {
  const { relay, app, grant, findings, clients, holder, refresh_token } = await granted();
  const old = relay.keys.chatgpt.key_id;
  const { key_id } = await rotateKey(relay.owner, old, { ...LISTED, graceMs: 0 });
  await revokeKey(relay.owner, old, LISTED);
  expect([await holder(), (await grant()).key_id, await findings()]).toEqual(['chatgpt', key_id, []]);

  await revokeKey(relay.owner, key_id, LISTED);
  expect([await holder(), (await app.refresh(refresh_token)).error]).toEqual([
    'unauthorized',
    'invalid_grant',
  ]);
  expect([(await grant()).state, clients(), await findings()]).toEqual(['revoked', [], []]);
});

test('revoking a grant leaves its key, and its host while another grant has it', async () => {
  const { relay, app, grant, clients, holder } = await granted();
  const { id } = await grant();
  const second = await app.signIn();
  await revokeKey(relay.owner, id, LISTED);
  expect([
    await holder(),
    await holderOf(relay, second.access_token),
    await holderOf(relay, 'chatgpt'),
  ]).toEqual(['unauthorized', 'chatgpt', 'chatgpt']);
  expect(clients()).toEqual(['app.example']);
});

test("a pairing code's parent is the agent's newest key, or the one named", async () => {
  const relay = await startRelay();
  relay.clock.advance(1);
  const newest = await addKey(relay.owner, 'chatgpt', LISTED);
  const pair = (key) => createPairingCode(relay.owner, 'chatgpt', { hosts: ['app.example'], key }, LISTED);
  expect((await pair()).key_id).toBe(newest.key_id);
  expect((await pair(relay.keys.chatgpt.key_id)).key_id).toBe(relay.keys.chatgpt.key_id);
  expect((await refusalOf(pair(relay.keys.grok.key_id))).code).toBe('not_found');
});

test('the audit finds a grant whose host the allowlist lacks, and accepting it records the host', async () => {
  const { relay, findings, clients } = await granted(UNLISTED);
  expect(await findings()).toMatchObject([
    { code: 'unknown_client', agent: 'chatgpt', detail: expect.stringContaining('app.example') },
  ]);
  await acceptFindings(relay.owner, 'all');
  expect([clients(), await findings()]).toEqual([['app.example'], []]);

  relay.home.write('config/allowlist.yaml', '');
  expect((await acceptFindings(relay.owner, 'all')).drift).toEqual([]);
  expect(clients()).toEqual(['app.example']);
});

test.each([
  ['moved to another agent', 'grant', ({ keys }) => ({ owner: 'grok', parent: keys.grok.key_id })],
  ["hung on another agent's key", 'grant', ({ keys }) => ({ parent: keys.grok.key_id })],
  ['given a host that the allowlist has', 'grant', () => ({ terms: '{"hosts":["listed.example"]}' })],
  ['whose token is made out to be a key', 'access', () => ({ type: 'key' })],
])('a grant that is %s in the database opens nothing', async (_, type, change) => {
  const { relay, holder } = await granted();
  await relay.edit((db) => db.updateTable('credentials').set(change(relay)).where('type', '=', type));
  expect(await holder()).toBe('unauthorized');
});

test('a revoked grant that is revived in the database opens nothing, and shows in the audit', async () => {
  const { relay, grant, findings, holder } = await granted();
  await revokeKey(relay.owner, (await grant()).id, LISTED);
  await relay.edit((db) => db.updateTable('credentials').set({ revoked_at: null }));
  expect(await findings()).toMatchObject([{ code: 'unknown_key' }]);
  expect(await holder()).toBe('unauthorized');
});

test.each(['key', 'grant'])('revoking a %s again strikes the host that the first time left', async (type) => {
  const { relay, grant, findings, clients } = await granted();
  const id = type === 'key' ? relay.keys.chatgpt.key_id : (await grant()).id;
  await revokeKey(relay.owner, id, UNLISTED);
  expect(clients()).toEqual(['app.example']);
  await revokeKey(relay.owner, id, LISTED);
  expect([clients(), await findings()]).toEqual([[], []]);
});

test("removing a client strikes its grants' host", async () => {
  const { relay, app, clients, holder } = await granted();
  await removeClient(relay.owner, app.client.client_id, LISTED);
  expect([clients(), await holder()]).toEqual([[], 'unauthorized']);
});
