import type { FeatureServer, Recipient } from '../../feature.ts';
import type { Context } from '../../platform/context.ts';
import { whatIsDown } from './faults.ts';
import { follow } from './follow.ts';
import { roomsUp } from './gauges.ts';
import { roomsIn } from './settings.ts';
import { tidy } from './tidy.ts';

export const server: FeatureServer = {
  recipients,
  gauges: [roomsUp],
  chores(relay) {
    const all = roomsIn(relay.settings);
    return [tidy(relay, all), ...all.map((room) => follow(relay, room))];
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
