// Rooms: a team's channel as a recipient. A room is a box that the relay follows into Discord and back.

import type { Context, Feature, Recipient } from '../../platform/feature.ts';
import type { PostOffice } from '../../relay/mail/post-office.ts';
import { whatIsDown } from './faults.ts';
import { follow } from './follow.ts';
import { roomsUp } from './gauges.ts';
import { referencesExpiry } from './references.ts';
import { seenExpiry } from './seen.ts';
import { roomSettings, roomsIn } from './settings.ts';
import { editsMigration, roomsMigration } from './tables.ts';
import { tidy } from './tidy.ts';

export const rooms: Feature<PostOffice> = {
  settings: [roomSettings],
  migrations: [roomsMigration, editsMigration],
  expiries: [referencesExpiry, seenExpiry],
  recipients,
  gauges: [roomsUp],
  checks: () => import('./checks.ts'),
  chores(office) {
    const all = roomsIn(office.settings);
    return [tidy(office, all), ...all.map((room) => follow(office, room))];
  },
};

/** A sender is told whether to expect an answer, since it would otherwise wait for one. */
async function recipients({ settings, store }: Context): Promise<Recipient[]> {
  const all = roomsIn(settings);
  if (all.length === 0) return [];
  const isDown = await whatIsDown(store.db);
  return all.map(({ name, description = "A team's channel on Discord.", bot }) => {
    const answers = isDown(name, 'reading')
      ? 'Answers are held up for now.'
      : 'Answers come back as letters.';
    return {
      name,
      description: `${description} ${bot ? answers : 'No answer can come back.'}`,
      wake: isDown(name, 'posting') ? 'down' : 'person',
    };
  });
}
