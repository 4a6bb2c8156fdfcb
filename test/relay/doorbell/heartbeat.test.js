import { expect, test } from 'vitest';
import { startDoorbell } from '../../../src/app/doorbell.ts';
import { DAY, HOUR, iso, MINUTE, SECOND } from '../../../src/platform/clock.ts';
import { setBellsPaused } from '../../../src/relay/doorbell/manage.ts';
import { MORNING, relayWithBell, relayWithBells } from '../../support/bells.js';
import { ManualClock } from '../../support/clock.js';
import { startTarget } from '../../support/target.js';

test('wake is automatic while a doorbell runs and any bell of the agent is not paused', async () => {
  const bell = { kind: 'webhook', url: (await startTarget()).url };
  const { relay, wake } = await relayWithBells({ grok: [bell, bell], chatgpt: [] });
  expect([await wake('grok'), await wake('chatgpt'), await wake('muse')]).toEqual([
    'automatic',
    'none',
    'none',
  ]);
  await setBellsPaused(relay.owner, 'grok/1', true);
  expect(await wake()).toBe('automatic');
  await setBellsPaused(relay.owner, 'grok/2', true);
  expect(await wake()).toBe('down');
});

test('a stopped doorbell shows at once, and alerts once a day and for each new outage', async () => {
  const { relay, wake } = await relayWithBell();
  await relay.stopDoorbell();
  expect([await wake('grok'), await wake('muse')]).toEqual(['down', 'none']);
  await relay.advance(10 * SECOND);
  await relay.restart();
  await relay.advance(HOUR);
  expect(await relay.alerts('doorbell.down')).toMatchObject([
    { since: iso(MORNING), text: expect.stringContaining('waxbell doorbell') },
  ]);
  await relay.advance(DAY);
  expect(await relay.alerts('doorbell.down')).toHaveLength(2);

  await relay.startDoorbell();
  expect(await wake()).toBe('automatic');
  await relay.advance(MINUTE);
  await relay.stopDoorbell();
  await relay.advance(MINUTE);
  expect(await relay.alerts('doorbell.down')).toHaveLength(3);
});

test('a doorbell that no longer beats is down after 15 seconds', async () => {
  const { relay, wake } = await relayWithBell({ doorbell: false });
  // Its own clock stands still, as that of a frozen or killed process does.
  const clock = new ManualClock(MORNING);
  const frozen = await startDoorbell({ ...relay.deps, clock });
  await relay.advance(15 * SECOND - 1);
  expect(await wake()).toBe('automatic');
  await relay.advance(1);
  expect(await wake()).toBe('down');
  await relay.advance(10 * SECOND);
  expect(await relay.alerts('doorbell.down')).toHaveLength(1);
  await frozen.stop();
});

test('a doorbell that never started is reported, unless there is no bell to miss', async () => {
  const { relay } = await relayWithBell({ doorbell: false });
  await relay.advance(10 * SECOND);
  expect(await relay.alerts('doorbell.down')).toEqual([
    { type: 'doorbell.down', text: expect.stringContaining('No doorbell is running.') },
  ]);
  await relay.restart({});
  await relay.advance(DAY);
  expect(await relay.alerts('doorbell.down')).toHaveLength(1);
});

test('a quick restart, a night asleep, and one doorbell of two leaving are no outage', async () => {
  const { relay, wake } = await relayWithBell();
  await relay.stopDoorbell();
  await relay.advance(9 * SECOND);
  await relay.startDoorbell();
  await relay.advance(8 * HOUR);
  await (await startDoorbell(relay.deps)).stop();
  expect(await wake()).toBe('automatic');
  await relay.advance(MINUTE);
  expect(await relay.alerts('doorbell.down')).toEqual([]);
});
