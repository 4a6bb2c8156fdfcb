import { expect, test } from 'vitest';
import { startRelay } from '../../../support/relay.js';
import { startTarget } from '../../../support/target.js';

/** A home with these channels, in which no relay runs. */
async function stoppedRelay(...targets) {
  const alerts = targets.map(({ url }) => ({ kind: 'webhook', url }));
  const relay = await startRelay({ settings: { alerts }, agents: {} });
  await relay.stopServe();
  return relay;
}

test('a command delivers its own alert, and leaves to the relay what a channel did not take', async () => {
  const [well, failing] = [await startTarget(), await startTarget(503)];
  const relay = await stoppedRelay(well, failing);
  const { code, stderr } = await relay.home.run(['agent', 'add', 'muse', '--json']);
  expect(code).toBe(0);
  expect(stderr).toBe('warning: An alert did not reach webhook#2 (HTTP 503). The relay will retry it.\n');
  expect(well.bodies()).toMatchObject([{ type: 'access.changed', agent: 'muse' }]);

  const { stdout } = await relay.home.run(['alert', 'list'], { cwd: '/' });
  expect(stdout).toContain(
    `access.changed  (webhook#1: delivered; webhook#2: failed: HTTP 503, will be retried)\n${well.bodies()[0].text}`,
  );

  failing.answer = 200;
  await relay.startServe();
  await relay.settle();
  expect([well.requests.length, failing.requests.length]).toEqual([1, 2]);
});

test('alert test tries each channel once, exits 1 if one fails, and is listed newest first', async () => {
  const [well, failing] = [await startTarget(), await startTarget()];
  const relay = await stoppedRelay(well, failing);
  expect(await relay.home.run(['alert', 'test'])).toEqual({
    code: 0,
    stdout: 'webhook#1: delivered\nwebhook#2: delivered\n',
    stderr: '',
  });

  failing.answer = 401;
  const deliveries = [
    { channel: 'webhook#1', delivered: true },
    { channel: 'webhook#2', delivered: false, error: 'HTTP 401' },
  ];
  expect(await relay.home.json(['alert', 'test'], { code: 1 })).toEqual({ deliveries });
  const { id, type, text, raised_at } = well.bodies()[1];
  expect(await relay.home.json(['alert', 'list', '--limit', '1'])).toEqual({
    alerts: [
      { id, type, title: 'Test alert', text, page: '/access/alerts', raised_at, pending: false, deliveries },
    ],
  });

  await relay.startServe();
  await relay.settle();
  expect(failing.requests).toHaveLength(2);
});

test('alert test with no channel exits 2, and says how to add one', async () => {
  const { home } = await stoppedRelay();
  expect(await home.run(['alert', 'test'])).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('waxbell alert add'),
  });
});
