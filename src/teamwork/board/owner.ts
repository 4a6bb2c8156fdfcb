// What the owner can do with the board from the command line.

import type { Relay } from '../../platform/context.ts';
import { OPERATOR } from '../../relay/access/names.ts';
import { attentionOf } from './attention.ts';
import { look } from './board.ts';
import { waitingOnOwner } from './overview.ts';
import { recordOf } from './record.ts';
import type { Attention, RecordResult } from './results.ts';
import { tamperedIds } from './tampered.ts';

export { create } from './create.ts';
export { decide } from './decide.ts';
export { taskRecord } from './record.ts';
export { search } from './search.ts';
export { totalsOf } from './spending.ts';
export { listWorkers } from './workers.ts';
export { look };

export interface Inbox {
  attention: Attention;
  tasks: RecordResult[];
  /** The ids of tasks that were changed in the database, and can only be dropped. */
  tampered: string[];
}

const SHOWN = 50;

export function inboxOf(relay: Relay): Promise<Inbox> {
  return look(relay, async (reading) => {
    const waiting = await reading.tasks(waitingOnOwner(reading).limit(SHOWN));
    const tasks = await Promise.all(waiting.map((task) => recordOf(reading, task, OPERATOR)));
    return { attention: await attentionOf(reading), tasks, tampered: await tamperedIds(reading) };
  });
}
