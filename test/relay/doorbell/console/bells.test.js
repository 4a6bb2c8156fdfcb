import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { SECOND } from '../../../../src/platform/clock.ts';
import { relayWithBell, relayWithBells } from '../../../support/bells.js';
import { signedIn } from '../../../support/console.js';
import { codesOf, doctorReport } from '../../../support/doctor.js';
import { startTarget } from '../../../support/target.js';

const from = '/access/bells';

async function ownerWithBell(options) {
  const { relay, ...moves } = await relayWithBell(options);
  const owner = await signedIn(relay);
  return {
    relay,
    ...moves,
    press: (button) => owner.post(`${from}/${button}`, { bell: 'grok/1' }, { from }),
    row: async () => (await owner.get(from)).each('tr').at(-1),
  };
}

test('a bell is not Ready until its target has accepted a Test, and stays so through a pause', async () => {
  const { press, row } = await ownerWithBell();
  expect(await row()).toContain('Not tested yet');
  for (const button of ['test', 'pause', 'resume']) await press(button);
  expect(await row()).toContain('Ready');
});

test('a failed Test shows everywhere until a ring is accepted', async () => {
  const { relay, target, press, row, wake, send } = await ownerWithBell({ answer: 500 });
  expect((await press('test')).text).toContain('grok/1 failed: HTTP 500');
  expect([await row(), await wake()]).toEqual([expect.stringContaining('Failing HTTP 500'), 'down']);
  expect(codesOf(await doctorReport(relay), 'bells')).toEqual(['bell_failing']);
  target.answer = 200;
  await send();
  expect([await row(), await wake()]).toEqual([expect.stringContaining('Ready'), 'automatic']);
});

test('neither reading the mail nor Resume makes a failing bell ready', async () => {
  const { press, row, send, markRead } = await ownerWithBell({ answer: 500 });
  const id = await send();
  expect(await row()).toContain('Retrying HTTP 500');
  await markRead(id);
  expect(await row()).toContain('Failing HTTP 500');
  expect((await press('pause')).each('tr').at(-1)).toContain('Paused by you HTTP 500');
  const resumed = await press('resume');
  expect(resumed.text).toContain('Failing HTTP 500');
  expect(resumed.text).not.toContain('Resumed');
});

test.each([
  [500, 'Retrying'],
  [401, 'Stopped by failures'],
])('after HTTP %i a good Test ends "%s", and the unread mail rings', async (answer, state) => {
  const { relay, target, press, row, send, listed } = await ownerWithBell({ answer });
  await send();
  expect(await row()).toContain(state);
  target.answer = 200;
  await press('test');
  await relay.settle();
  expect(await listed()).toMatchObject({ state: 'ready', last_ring_at: expect.any(String) });
});

test("a good Test does not lift the owner's pause", async () => {
  const { press, listed } = await ownerWithBell();
  await press('pause');
  await press('test');
  expect(await listed()).toMatchObject({ state: 'paused', paused_by: 'owner' });
});

test('a bell is added, edited and removed, and no page shows its secrets again', async () => {
  const [target, token] = [await startTarget(), randomBytes(12).toString('hex')];
  const { relay, send, markRead } = await relayWithBells({}, { doorbell: false });
  const owner = await signedIn(relay);
  const typed = { agent: 'grok', kind: 'webhook', url: target.url, token, command: 'true' };

  const refused = await owner.post(`${from}/new`, { ...typed, rings_per_day: 'many' });
  expect([refused.status, refused.text]).toEqual([400, expect.stringContaining('must be a whole number')]);
  expect(refused.html).toContain(token);
  const added = await owner.post(`${from}/new`, { ...typed, next: '//elsewhere.example' });
  expect([added.url.pathname, added.text]).toEqual([from, expect.stringContaining('No doorbell')]);
  expect(relay.home.read('config/waxbell.yaml')).not.toContain('command');

  const form = await owner.get(added.link('Edit'));
  for (const secret of [token, target.url]) expect(added.html + form.html).not.toContain(secret);
  const edit = (fields) =>
    owner.post(`${from}/edit`, { ...form.hiddenFields, url: '', token: '', ...fields });
  expect((await edit({ url: `${target.url}2` })).text).toContain('never used with a new URL');
  expect((await edit({ text: '' })).text).toContain('Nothing has changed');
  await edit({ clear_token: 'on', text: 'Wake up' });
  await relay.startDoorbell();
  await markRead(await send());
  expect([target.bodies()[0].text, target.requests[0].headers.authorization]).toEqual(['Wake up', undefined]);

  expect((await owner.post(`${from}/remove`, form.hiddenFields, { from })).text).toContain(
    'changed meanwhile',
  );
  await relay.stopDoorbell();
  await owner.post(`${from}/remove`, (await owner.get(added.link('Edit'))).hiddenFields);
  await relay.advance(SECOND);
  expect((await owner.get(from)).text).toContain('There are no bells');
});

test('a command cannot be set or seen in the console, and a link cannot fill in a URL', async () => {
  const doorbells = { grok: { kind: 'command', command: ['my-program'], sandbox: 'none' } };
  const { relay } = await relayWithBells(doorbells, { doorbell: false });
  const owner = await signedIn(relay);
  const before = relay.home.read('config/waxbell.yaml');
  const form = await owner.get(`${from}/edit?bell=grok/1`);
  expect(form.html).not.toContain('my-program');
  const posts = { edit: form.hiddenFields, new: { agent: 'muse', kind: 'command' } };
  for (const [page, fields] of Object.entries(posts))
    expect((await owner.post(`${from}/${page}`, { ...fields, command: 'true' })).text).toContain(
      'runs a program',
    );
  expect(relay.home.read('config/waxbell.yaml')).toBe(before);
  expect((await owner.get(`${from}/new?agent=grok&kind=ntfy&url=http://theirs.example`)).html).not.toContain(
    'theirs',
  );
});
