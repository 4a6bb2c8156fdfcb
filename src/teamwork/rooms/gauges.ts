import type { Gauge } from '../../platform/gauge.ts';
import { whatIsDown } from './faults.ts';
import { roomsIn } from './settings.ts';

export const roomsUp: Gauge = {
  name: 'room_up',
  help: "0 while a room's posting or reading is held up by a fault that has raised an alert.",
  async read({ settings, store }) {
    const isDown = await whatIsDown(store.db);
    return roomsIn(settings).flatMap(({ name: room, bot }) => {
      const works = bot ? (['posting', 'reading'] as const) : (['posting'] as const);
      return works.map((work) => ({ labels: { room, work }, value: Number(!isDown(room, work)) }));
    });
  },
};
