import { expect, test } from 'vitest';
import { backupOf, relayWithMail, restoreInto } from '../../support/backups.js';
import { relayWithRoom } from '../support/rooms.js';

test('a relay that has only followed a room counts as unused, so a backup can be restored into it', async () => {
  const file = await backupOf(await relayWithMail());
  const { relay, poll } = await relayWithRoom({ agents: {} });
  await poll();
  expect(await relay.rows('room_channels')).not.toEqual([]);
  await relay.stop();

  expect(await restoreInto(relay, file)).toMatchObject({ letters: 3, keys: 'backup' });
});
