// The tasks that wait on the owner, and how close the queue is to the limit that stops new work.

import type { Context } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner, EmptyState } from '../../../console/components.tsx';
import { useMessages } from '../../../console/language.ts';
import type { Relay } from '../../../platform/context.ts';
import { translate } from '../../../platform/messages.ts';
import type { OwnerQueueState } from '../results.ts';
import { commitToLand } from '../rules/landing.ts';
import { measureOwnerQueue } from '../rules/owner-queue.ts';
import { readBoard } from '../store/read-write.ts';
import { selectWaitingOnOwner } from '../views/overview.ts';
import { boardHeading } from './components.tsx';
import { messages } from './messages.ts';
import { PendingDecision } from './task/pending-decision.tsx';

const MAX_SHOWN = 20;

export async function ownerInboxPage(relay: Relay, c: Context): Promise<Response> {
  const t = translate(messages, c.var.language);
  const { cards, attention } = await readBoard(relay, async (reader) => {
    const tasks = await reader.tasks(selectWaitingOnOwner(reader).orderBy('number').limit(MAX_SHOWN));
    return {
      cards: tasks.map((task) => (
        <PendingDecision task={task} lands={Boolean(commitToLand(reader, task))} titled />
      )),
      attention: await measureOwnerQueue(reader),
    };
  });
  return c.render(
    <>
      {await boardHeading(relay.store.db, c.var.language, '/board/inbox')}
      <div id="inbox" class="reading">
        {cards.length > 0 ? (
          <QueueBanner {...attention} />
        ) : (
          <EmptyState title={t.nothingWaits}>
            <p>{t.nothingWaitsAdvice}</p>
          </EmptyState>
        )}
        {cards}
        {attention.items > MAX_SHOWN && <p class="faint">{t.behind(attention.items - MAX_SHOWN)}</p>}
      </div>
    </>,
    { title: t.inbox },
  );
}

function QueueBanner({ items, minutes, max_items, max_minutes, full }: OwnerQueueState): JSX.Element {
  const t = useMessages(messages);

  return (
    <Banner tone={full ? 'warn' : 'calm'}>
      <b>{t.queue(items, minutes)}</b> {(full ? t.queueFull : t.queueLimit)(max_items, max_minutes)}
    </Banner>
  );
}
