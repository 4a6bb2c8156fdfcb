// The queue of reviews and questions that wait for the owner. While it is full, no new work is started.

import { SECOND } from '../../../platform/clock.ts';
import { Refusal } from '../../../platform/errors.ts';
import { OPERATOR } from '../../../relay/access/names.ts';
import type { Alert } from '../../../relay/alerts/raise.ts';
import { alertMessages } from '../alert-messages.ts';
import type { OwnerQueueState } from '../results.ts';
import type { BoardReader } from '../store/reader.ts';
import { approvedStep, type Task } from '../task.ts';

const MAX_MINUTES = 45;
/**
 * An item's review time is its author's estimate. It is capped, so that one large estimate cannot fill the
 * owner's queue.
 */
const MAX_MINUTES_PER_ITEM = 15;

const STILL_ALLOWED = [
  'get_my_work',
  'report_progress',
  'request_input',
  'submit_plan',
  'complete_task',
  'release_task',
  'create_task',
  'update_task',
  'get_task',
  'search_tasks',
  'get_board_state',
];

export async function measureOwnerQueue({ db, settings, now }: BoardReader): Promise<OwnerQueueState> {
  const { items, sum, oldest } = await db
    .selectFrom('tasks')
    .select(({ fn, eb }) => [
      fn.countAll<number>().as('items'),
      fn
        .sum<number | null>(
          eb
            .case()
            .when('waiting_minutes', '>', MAX_MINUTES_PER_ITEM)
            .then(eb.lit(MAX_MINUTES_PER_ITEM))
            .else(eb.ref('waiting_minutes'))
            .end(),
        )
        .as('sum'),
      fn.min('waiting_since').as('oldest'),
    ])
    .where('waiting_since', 'is not', null)
    .executeTakeFirstOrThrow();
  const [minutes, max_items] = [sum ?? 0, settings.people > 1 ? 10 : 5];
  return {
    items,
    minutes,
    max_items,
    max_minutes: MAX_MINUTES,
    oldest_age_seconds: oldest === null ? undefined : Math.max(0, Math.floor((now - oldest) / SECOND)),
    full: items >= max_items || minutes >= MAX_MINUTES,
  };
}

/** An approved step, or the owner's own urgent task, can start while the queue is full. */
export function bypassesOwnerQueue(task: Task): boolean {
  return approvedStep(task) !== undefined || (task.created_by === OPERATOR && task.priority === 'urgent');
}

export function queueFullAlert({ items, minutes }: OwnerQueueState): Alert {
  return {
    type: 'board.stopped',
    title: alertMessages.stoppedTitle,
    text: alertMessages.stopped(items, minutes),
    page: '/board/inbox',
    data: { items, minutes },
  };
}

export function queueFullRefusal(
  { items, minutes, oldest_age_seconds = 0 }: OwnerQueueState,
  status: string,
): Refusal {
  const age = Math.floor(oldest_age_seconds / 60);
  return new Refusal(
    'attention_queue_full',
    `Your owner has ${items} reviews and questions waiting, about ${minutes} minutes of them, the oldest for ${age} minutes. Start nothing new until some are dealt with. Finish what you hold: the calls in still_allowed work, and so does start_task for an approved step or your owner's urgent task.`,
    { status, queue_size: items, queue_minutes: minutes, oldest_age_seconds, still_allowed: STILL_ALLOWED },
  );
}
