import type { FeatureServer, Recipient } from '../../feature.ts';
import type { Chore } from '../../platform/chores/chore.ts';
import type { Context, Relay } from '../../platform/context.ts';
import type { Gauge } from '../../platform/gauge.ts';
import { loadRoomDownPredicate } from './faults.ts';
import { removedRoomsChore } from './removed-rooms.ts';
import { POLL_MS, type Room, roomsIn } from './settings.ts';
import type { RoomSync } from './sync.ts';

const roomsUp: Gauge = {
  name: 'room_up',
  help: "0 while a room's posting or reading is held up by a fault that has raised an alert.",
  async read({ settings, store }) {
    const isDown = await loadRoomDownPredicate(store.db);
    return roomsIn(settings).flatMap(({ name: room, bot }) => {
      const works = bot ? (['posting', 'reading'] as const) : (['posting'] as const);
      return works.map((work) => ({ labels: { room, work }, value: Number(!isDown(room, work)) }));
    });
  },
};

export const server: FeatureServer = {
  recipients,
  gauges: [roomsUp],
  chores(relay) {
    const all = roomsIn(relay.settings);
    return [removedRoomsChore(relay, all), ...all.map((room) => roomChore(relay, room))];
  },
};

/** A sender is told whether to expect an answer, since it would otherwise wait for one. */
async function recipients({ settings, store }: Context): Promise<Recipient[]> {
  const all = roomsIn(settings);
  if (all.length === 0) return [];
  const isDown = await loadRoomDownPredicate(store.db);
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

/** One chore for each room, so that a failing one delays no other. */
function roomChore(relay: Relay, room: Room): Chore {
  let sync: RoomSync | undefined;
  return {
    name: room.name,
    madeFrom: room,
    pauseMs: POLL_MS,
    triggeredBy: (trigger) => relay.store.onHint('mail', trigger),
    async run(stopping) {
      // Loaded only by a relay that has a room.
      sync ??= (await import('./sync.ts')).createRoomSync(relay, room);
      return sync(stopping);
    },
  };
}
