// The tasks that repeat, each with a button that stops it.

import type { Context } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { EmptyState, Table } from '../../../console/components.tsx';
import { ConfirmButton, redirectWithFlash } from '../../../console/forms.tsx';
import { useMessages } from '../../../console/language.ts';
import { Time } from '../../../console/time.tsx';
import type { Relay } from '../../../platform/context.ts';
import { translate } from '../../../platform/messages.ts';
import { endSchedule, listSchedules } from '../schedules/manage.ts';
import type { Task } from '../task.ts';
import { boardHeading, TaskLink, taskPath } from './components.tsx';
import { messages } from './messages.ts';
import { describeRepeat } from './repeat.ts';

export async function schedulesPage(relay: Relay, c: Context): Promise<Response> {
  const t = translate(messages, c.var.language);
  const rows = (await listSchedules(relay)).map((schedule) => ({
    id: schedule.id,
    cells: [
      <TaskLink task={schedule} />,
      describeRepeat(schedule, c.var.zone),
      schedule.next_at ? <Time at={schedule.next_at} exact /> : t.afterOpenOne,
      schedule.created_by,
      <StopScheduleButton task={schedule} />,
    ],
  }));
  return c.render(
    <>
      {await boardHeading(relay.store.db, c.var.language, '/board/schedules')}
      {rows.length > 0 ? (
        <Table columns={[t.task, t.repeats, t.nextOccurrence, t.author, '']} rows={rows} />
      ) : (
        <EmptyState title={t.noSchedules}>
          <p>{t.noSchedulesAdvice}</p>
        </EmptyState>
      )}
    </>,
    { title: t.schedules },
  );
}

export function StopScheduleButton({ task }: { task: Pick<Task, 'id' | 'title'> }): JSX.Element {
  const t = useMessages(messages);
  return (
    <ConfirmButton
      to={`${taskPath(task.id)}/stop`}
      about={task.title}
      question={t.stopQuestion}
      confirm={t.stopSchedule}
    >
      {t.stop}
    </ConfirmButton>
  );
}

export async function postStopSchedule(relay: Relay, c: Context, id: string): Promise<Response> {
  const t = translate(messages, c.var.language);
  await endSchedule(relay, id);
  return redirectWithFlash(c, t.stopped);
}
