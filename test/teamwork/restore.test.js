import { expect, test } from 'vitest';
import { backupOf, relayWithMail } from '../support/backups.js';
import { relayWithRoom } from './support/rooms.js';

test('a home that was started before the restore takes it, though it has read a room', async () => {
  const file = await backupOf(await relayWithMail());
  const { relay, poll } = await relayWithRoom({ agents: {} });
  await poll();
  await relay.stop();
  expect(await relay.home.json(['restore', file])).toMatchObject({ letters: 3, keys: 'backup' });
});
