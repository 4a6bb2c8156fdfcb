import { expect, test } from 'vitest';
import { getAgent, setAgentDisabled, updateAgent } from '../../../../src/relay/access/agents.ts';
import { addKey } from '../../../../src/relay/access/credentials/keys.ts';
import { readLastAudit } from '../../../../src/relay/audit/last-audit.ts';
import { signedIn } from '../../../support/console.js';
import { findingsIn } from '../../../support/intruder.js';
import { App, holderOf } from '../../../support/oauth.js';
import { withReadOnlyConfig } from '../../../support/read-only-config.js';
import { LISTED, startRelay, UNLISTED } from '../../../support/relay.js';

const [PAGE, ALLOWLIST] = ['/access/audit', 'config/allowlist.yaml'];
const THAI = { 'accept-language': 'th' };
const targetsOf = ({ html }, verb) => html.match(new RegExp(`${PAGE}/f_\\w+/${verb}`, 'g')) ?? [];

/** Six findings, and the secrets that work only because of them. */
async function relayWithDrift() {
  const relay = await startRelay();
  const { access_token } = await (await App.register(relay)).signIn('grok', UNLISTED);
  const { key } = await addKey(relay.owner, 'grok', UNLISTED);
  await updateAgent(relay.owner, 'muse', { sends_per_hour: 21, toolsets: ['mail', 'board'] }, UNLISTED);
  await setAgentDisabled(relay.owner, 'chatgpt', true, LISTED);
  await setAgentDisabled(relay.owner, 'chatgpt', false, UNLISTED);
  await relay.addAgent('planted', {}, UNLISTED);
  const holders = () =>
    Promise.all([access_token, key, 'chatgpt', 'planted'].map((each) => holderOf(relay, each)));
  return { relay, owner: await signedIn(relay), holders };
}

test.each([
  ['revoke', Array(4).fill('unauthorized'), { sends_per_hour: 20, toolsets: ['mail'] }],
  ['accept', ['grok', 'grok', 'chatgpt', 'planted'], { sends_per_hour: 21, toolsets: ['mail', 'board'] }],
])('%s settles each finding alone, with an alert', async (verb, working, rights) => {
  const { relay, owner, holders } = await relayWithDrift();
  const allowlist = relay.home.read(ALLOWLIST);
  const audited = await owner.post(PAGE);
  // A count in the flash would outlast the findings.
  expect(audited.text).toMatch(/^The audit has finished\. Access /);
  const targets = targetsOf(audited, verb);
  const alerts = (await relay.alerts('access.changed')).length;
  expect(targets).toHaveLength(6);
  for (const [index, target] of targets.entries())
    expect(targetsOf(await owner.post(target), verb)).toEqual(targets.slice(index + 1));

  expect(await holders()).toEqual(working);
  expect(await getAgent(relay.owner, 'muse')).toMatchObject(rights);
  expect(relay.home.read(ALLOWLIST) === allowlist).toBe(verb === 'revoke');
  expect(await relay.alerts('access.changed')).toHaveLength(alerts + 6);
  expect((await readLastAudit(relay.owner.store.db)).findings).toEqual([]);
  expect(await findingsIn(relay)).toEqual([]);
});

test('findings have the same ids in Thai, and one that has grown since it was shown is not accepted', async () => {
  const { relay, owner } = await relayWithDrift();
  const thai = await owner.get(PAGE, THAI);
  const ids = (await findingsIn(relay)).map(({ id }) => `${PAGE}/${id}/accept`);
  expect(targetsOf(thai, 'accept')).toEqual(ids);
  expect(thai.text).not.toContain('allowlist');

  await addKey(relay.owner, 'planted', UNLISTED);
  const allowlist = relay.home.read(ALLOWLIST);
  expect((await owner.post(ids.at(-1), {}, { from: PAGE })).text).toContain('nothing was done');
  expect(relay.home.read(ALLOWLIST)).toBe(allowlist);
});

test('where config/ is read-only, Accept gives its command', async () => {
  const relay = await startRelay();
  await addKey(relay.owner, 'grok', UNLISTED);
  const owner = await signedIn(relay);
  const [target] = targetsOf(await owner.get(PAGE), 'accept');
  const { text } = await withReadOnlyConfig(relay, () => owner.post(target, {}, { from: PAGE }));
  const [{ id }] = await findingsIn(relay);
  expect(text).toMatch(new RegExp(`Nothing was changed.*audit accept ${id}`));
});

test('chains are not called whole before an audit, and a broken one is shown after it', async () => {
  const relay = await startRelay();
  await relay.as('muse').sendLetter({ to: 'grok', body: 'Hello' });
  const owner = await signedIn(relay);
  expect((await owner.get(PAGE)).text).toContain('is not known until an audit has finished');
  expect((await owner.post(PAGE)).text).toContain('every chain was whole');

  await relay.edit((db) => db.updateTable('letters').set({ content: '{}' }));
  expect((await owner.post(PAGE)).each('li')).toEqual([
    expect.stringMatching(/broken_chain In the box of grok, .* export grok( --home \S+)?$/),
  ]);
  expect((await owner.get(PAGE, THAI)).text).toContain('เนื้อหาของจดหมายฉบับที่ 1 ถูกแก้ไข');
  expect((await owner.get('/')).text).toContain('Audit 1 finding');
});
