import { expect, test } from 'vitest';
import { relayWithBell, relayWithBells, SENTENCE } from '../../../support/bells.js';
import { startTarget } from '../../../support/target.js';

test("bell pause, list and resume need none of the bells' secrets, and act on a running doorbell", async () => {
  const { relay, target, send } = await relayWithBell({ now: Date.now() });
  const { home } = relay;
  relay.deps.env.BELL_URL = target.url;
  await relay.restart({ doorbells: { grok: { kind: 'webhook', url: `\${BELL_URL}` } } });

  expect((await home.json(['bell', 'pause', 'Grok'])).bells).toEqual([
    { id: 'grok/1', agent: 'grok', kind: 'webhook', state: 'paused', paused_by: 'owner', failures: 0 },
  ]);
  await send();
  expect(target.requests).toEqual([]);
  expect(await home.run(['bell', 'resume', 'grok/1'])).toMatchObject({ code: 0 });
  await target.request(1);

  await relay.stopDoorbell();
  const { code, stdout, stderr } = await home.run(['bell', 'list']);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^BELL +KIND +STATE.*\ngrok\/1 +webhook +ready +\d{4}-\S+ +\d{4}-\S+ +-\n$/);
  expect(stderr).toBe('No doorbell is running. Start it with: waxbell doorbell\n');
});

test('bell test rings without a doorbell or mail, spends no budget, and exits 1 if a bell fails', async () => {
  const [well, gone] = [await startTarget(), await startTarget(410)];
  const grok = [well, gone].map(({ url }) => ({ kind: 'webhook', url }));
  const { relay } = await relayWithBells({ grok }, { doorbell: false });

  expect(await relay.home.json(['bell', 'test', 'grok'], { code: 1 })).toEqual({
    bells: [
      { id: 'grok/1', agent: 'grok', accepted: true },
      { id: 'grok/2', agent: 'grok', accepted: false, error: 'HTTP 410' },
    ],
  });
  expect(await relay.home.run(['bell', 'test', 'grok/1'])).toEqual({
    code: 0,
    stdout: 'grok/1: the ring was accepted\n',
    stderr: '',
  });
  expect(well.bodies()).toEqual(Array(2).fill({ type: 'mail.waiting', text: SENTENCE }));
  expect(await relay.rows('rings')).toEqual([]);
  expect((await relay.home.json(['bell', 'list'])).bells.map(({ state }) => state)).toEqual([
    'ready',
    'failing',
  ]);
});

test('a name that has no bell is refused, with the command that lists them', async () => {
  const { relay } = await relayWithBells({});
  expect(await relay.home.json(['bell', 'pause', 'grok'], { code: 1 })).toEqual({
    error: { code: 'not_found', message: expect.stringContaining('waxbell bell list') },
  });
});
