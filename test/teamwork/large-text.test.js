import { expect, test } from 'vitest';
import { startRelay } from '../support/relay.js';

test('the bundled command scans large text on a thread too, and then exits', async () => {
  const { home } = await startRelay();
  const description = `${'Nothing new today.\n'.repeat(500)}On 10.0.0.5`;
  const { stderr } = await home.spawn(['task', 'add', 'Move', '--description', description]).ended;
  expect(stderr).toContain('address/ipv4');
});
