// The tasks that wait on the owner, and how close the queue is to the limit that stops new work.

import type { Context } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner, EmptyState } from '../../../console/components.tsx';
import type { Relay } from '../../../platform/context.ts';
import type { OwnerQueueState } from '../results.ts';
import { measureOwnerQueue } from '../rules/owner-queue.ts';
import { readBoard } from '../store/read-write.ts';
import { selectWaitingOnOwner } from '../views/overview.ts';
import { boardHeading } from './components.tsx';
import { PendingDecision } from './task/pending-decision.tsx';

const MAX_SHOWN = 20;

export async function ownerInboxPage(relay: Relay, c: Context): Promise<Response> {
  const { tasks, attention } = await readBoard(relay, async (reader) => ({
    tasks: await reader.tasks(selectWaitingOnOwner(reader).orderBy('number').limit(MAX_SHOWN)),
    attention: await measureOwnerQueue(reader),
  }));
  return c.render(
    <>
      {await boardHeading(relay.store.db, '/board/inbox')}
      <div id="inbox" class="reading">
        {tasks.length > 0 ? (
          <QueueBanner {...attention} />
        ) : (
          <EmptyState title="Nothing waits for you">
            <p>Questions, plans and work to review show here as they come.</p>
          </EmptyState>
        )}
        {tasks.map((task) => (
          <PendingDecision task={task} titled />
        ))}
        {attention.items > MAX_SHOWN && (
          <p class="faint">Behind these: {attention.items - MAX_SHOWN} more.</p>
        )}
      </div>
    </>,
    { title: 'Inbox' },
  );
}

function QueueBanner({ items, minutes, max_items, max_minutes, full }: OwnerQueueState): JSX.Element {
  const limit = `${max_items} items or ${max_minutes} minutes`;
  return (
    <Banner tone={full ? 'warn' : 'calm'}>
      <b>
        {items} waiting, about {minutes} min of your time.
      </b>{' '}
      {full
        ? `Agents start nothing new until this is under ${max_items} items and ${max_minutes} minutes. Your own urgent tasks still start.`
        : `At ${limit}, agents start nothing new.`}
    </Banner>
  );
}
