import { expect, test } from 'vitest';
import { DAY } from '../../../../src/platform/clock.ts';
import { recordActivity } from '../../../../src/relay/access/activity.ts';
import { revokeKey } from '../../../../src/relay/access/credentials/keys.ts';
import { signedIn } from '../../../support/console.js';
import { App, holderOf, submit } from '../../../support/oauth.js';
import { LISTED, refusalOf, startRelay } from '../../../support/relay.js';

const PAGE = '/access/refusals';
const LEAK = { body: 'http://10.20.30.40/' };
const refuse = (relay, agent, letter) => refusalOf(relay.as(agent).sendLetter({ to: 'chatgpt', ...letter }));
/** The rows of the last table. */
const listed = (page) => page.each('tr').slice(page.each('tr').lastIndexOf('Who Why Call When') + 1);

test("the week's refusals are counted by kind", async () => {
  const relay = await startRelay();
  await refuse(relay, 'muse', { body: '' });
  await relay.advance(8 * DAY);
  await refuse(relay, 'muse', { to: 'nobody', body: 'Hello' });
  for (const agent of ['muse', 'grok']) await refuse(relay, agent, LEAK);

  const rows = (await (await signedIn(relay)).get(PAGE)).each('tr');
  expect(rows.slice(1, 4)).toEqual([
    expect.stringMatching(/leak_detected · address\/\S+ 2 grok, muse just now$/),
    'No such recipient unknown_recipient 1 muse just now',
    'Who Why Call When',
  ]);
  expect(rows).toHaveLength(7);
});

test('retries push no leak off the page, and the list is filtered and paged', async () => {
  const relay = await startRelay();
  await refuse(relay, 'grok', LEAK);
  const retries = Array(35).fill({ event: 'refusal', agent: 'muse', code: 'quota_exceeded' });
  await relay.owner.store.write((tx) => recordActivity(tx, relay.clock.now(), ...retries));
  const owner = await signedIn(relay);

  const first = await owner.get(PAGE);
  expect(first.text).toMatch(/Earlier leaks Who Why Call When grok key_\w+ A secret/);
  expect([listed(first).length, listed(await owner.get(first.link('Older'))).length]).toEqual([30, 6]);
  const quota = await owner.get(first.link('Over the hourly quota'));
  expect(listed(await owner.get(quota.link('Older')))).toHaveLength(5);
  expect(listed(await owner.get(`${PAGE}?agent=grok`))).toEqual([expect.stringContaining('leak_detected')]);
  expect((await owner.get(`${PAGE}?kind=%25`)).text).toContain('No refusal matches');
});

test('a revoked key, a receive-only agent and a Deny are each called what they are', async () => {
  const relay = await startRelay({ agents: { muse: { sends_per_hour: 0 }, grok: {}, chatgpt: {} } });
  const { key_id } = relay.keys.grok;
  await revokeKey(relay.owner, key_id, LISTED);
  for (let call = 0; call < 12; call++) await holderOf(relay, 'grok');
  await refuse(relay, 'muse', { body: 'Hello' });
  await submit(await (await App.register(relay)).authorize(), { decision: 'deny' });

  const owner = await signedIn(relay);
  const ofKind = async (kind) => listed(await owner.get(`${PAGE}?kind=${kind}`));
  expect(await ofKind('unauthorized')).toEqual(
    Array(10).fill(
      expect.stringContaining(`grok ${key_id} A key that no longer works unauthorized · key is revoked`),
    ),
  );
  expect(await ofKind('receive_only')).toEqual([expect.stringContaining('A send by a receive-only agent')]);
  expect(await ofKind('consent_denied')).toEqual([
    expect.stringMatching(/^An app at app.example Deny was chosen/),
  ]);
  expect((await owner.get(PAGE)).text).not.toMatch(/stranger|Over the hourly quota/);
});
