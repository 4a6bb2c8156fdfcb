import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MINUTE } from '../../../src/platform/clock.ts';
import { addAgent, listAgents, setAgentDisabled } from '../../../src/relay/access/agents.ts';
import { addKey, listKeys } from '../../../src/relay/access/credentials/keys.ts';
import { removeAgent } from '../../../src/relay/access/removal.ts';
import { subscribe } from '../../../src/relay/doorbell/subscriptions/subscribe.ts';
import { addWatchUrl } from '../../../src/relay/doorbell/watch-url.ts';
import { backupOf, loseDatabase, relayToRestoreInto, restoreInto } from '../../support/backups.js';
import { findingsIn, intruderOn } from '../../support/intruder.js';
import { App, holderOf, pairingCode } from '../../support/oauth.js';
import { LISTED, refusalOf, startRelay } from '../../support/relay.js';
import { newWebhookSecret, startTarget } from '../../support/target.js';

const ALLOWLIST = 'config/allowlist.yaml';

async function expectGone({ owner }, name) {
  expect((await listAgents(owner)).map((agent) => agent.name)).not.toContain(name);
  await expect(addAgent(owner, name, {}, LISTED)).rejects.toThrow('was removed');
  await expect(addKey(owner, name, LISTED)).rejects.toThrow('no agent of that name');
}

test('removing ends every kind of access, keeps the mail, and leaves a clean audit', async () => {
  const relay = await startRelay({ settings: { outbound: { allow_private: ['127.0.0.1'] } } });
  const { id } = await relay.as('muse').sendLetter({ to: 'grok', body: 'Hello' });
  await relay.as('grok').sendLetter({ in_reply_to: id, body: 'Goodbye' });
  const app = await App.register(relay);
  const [tokens, code] = [await app.signIn('grok'), await pairingCode(relay, 'grok')];
  const watch = await addWatchUrl(relay.owner, 'grok');
  const { url } = await startTarget(({ body }) => ({ status: 200, body }));
  const caller = { agent: 'grok', keyId: relay.keys.grok.key_id };
  await subscribe(relay.owner, caller, { url, secret: newWebhookSecret() });
  const letters = await relay.rows('letters');

  const { ended, ...removed } = await relay.home.json(['agent', 'remove', 'Grok']);
  expect(removed).toEqual({ agent: 'grok', allowlist_updated: true });
  expect(ended.map((each) => each.split('_')[0])).toEqual(['grant', 'key', 'subscription', 'watch']);
  const own = (await relay.rows('credentials')).filter(({ owner }) => owner === 'grok');
  expect(own.filter(({ revoked_at }) => revoked_at === null)).toEqual([]);
  for (const secret of ['grok', tokens.access_token])
    expect(await holderOf(relay, secret)).toBe('unauthorized');
  expect((await app.refresh(tokens.refresh_token)).error).toBe('invalid_grant');
  expect((await app.consent(code)).status).toBe(400);
  expect((await fetch(`${relay.url}/watch/${watch.value}`)).status).toBe(401);
  expect((await refusalOf(relay.as('muse').sendLetter({ to: 'grok', body: 'Hi' }))).code).toBe(
    'unknown_recipient',
  );

  await expectGone(relay, 'grok');
  await expect(setAgentDisabled(relay.owner, 'grok', false, LISTED)).rejects.toThrow('no agent of that name');
  expect(relay.home.read(ALLOWLIST)).not.toContain('grok');
  expect(await relay.rows('letters')).toEqual(letters);
  await relay.advance(MINUTE);
  expect([await findingsIn(relay), await relay.alerts('access.revived')]).toEqual([[], []]);
});

test('the other entries and comments stay, and removing the last agent leaves an allowlist that is empty', async () => {
  const relay = await startRelay({ agents: { grok: {}, muse: {} } });
  const entry = (name) =>
    `  ${name}:\r\n    keys:\r\n      - ${relay.keys[name].key_id}\r\n    toolsets: [mail]\r\n`;
  relay.home.write(ALLOWLIST, `# Mine\r\nagents:\r\n${entry('grok')}  # The poet\r\n${entry('muse')}`);
  await removeAgent(relay.owner, 'grok', LISTED);
  expect(relay.home.read(ALLOWLIST)).toBe(`# Mine\r\nagents:\r\n  # The poet\r\n${entry('muse')}`);
  expect((await removeAgent(relay.owner, 'muse', LISTED)).allowlist_updated).toBe(true);
  expect(await findingsIn(relay)).toEqual([]);
});

test('a broken allowlist blocks no removal, and removing again brings the file up to date', async () => {
  const relay = await startRelay();
  const allowlist = relay.home.read(ALLOWLIST);
  relay.home.write(ALLOWLIST, 'agents: [');
  expect((await removeAgent(relay.owner, 'grok', LISTED)).allowlist_updated).toBe(false);
  relay.home.write(ALLOWLIST, allowlist);
  expect(await findingsIn(relay)).toEqual([]);
  expect(await removeAgent(relay.owner, 'grok', LISTED)).toEqual({
    agent: 'grok',
    ended: [],
    allowlist_updated: true,
  });
  expect(relay.home.read(ALLOWLIST)).not.toContain('grok');
});

test('rows that are put back or deleted neither revive the agent nor free its name', async () => {
  const relay = await startRelay();
  const { change, remove } = intruderOn(relay);
  await removeAgent(relay.owner, 'grok', LISTED);
  await relay.settle();
  await change('agents', { name: 'grok' }, { removed_at: null, disabled_at: null });
  await change('credentials', { owner: 'grok' }, { revoked_at: null });
  expect(await holderOf(relay, 'grok')).toBe('unauthorized');
  await expect(addKey(relay.owner, 'grok', LISTED)).rejects.toThrow('no agent of that name');

  await relay.advance(MINUTE);
  expect(await relay.alerts('access.revived')).toMatchObject([
    { ids: expect.arrayContaining(['agent:grok']) },
  ]);
  await expectGone(relay, 'grok');
  await remove('agents', { name: 'grok' });
  await expectGone(relay, 'grok');
});

test('a backup from before does not bring it back, even if data/ is lost', async () => {
  const relay = await startRelay();
  const file = await backupOf(relay);
  await removeAgent(relay.owner, 'grok', LISTED);
  await loseDatabase(relay);
  rmSync(relay.home.data, { recursive: true });
  expect(await restoreInto(relay, file)).toMatchObject({
    kept_revoked: ['agent:grok', relay.keys.grok.key_id],
    findings: [],
  });
  await expectGone(relay, 'grok');
  expect((await listKeys(relay.owner)).find(({ agent }) => agent === 'grok').state).toBe('revoked');
});

test('a backup from after keeps the name taken in a new home, whose list then learns of it', async () => {
  const relay = await startRelay();
  await removeAgent(relay.owner, 'grok', LISTED);
  const place = await relayToRestoreInto(relay);
  await restoreInto(place, await backupOf(relay));
  await expectGone(place, 'grok');
  await place.startServe();
  await place.settle();
  expect(place.home.read('data/revoked.txt')).toContain('agent:grok revoked');
});
