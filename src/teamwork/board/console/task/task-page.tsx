// One task's page. What waits on the owner comes first, and each list has its newest first.

import type { Context } from 'hono';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner, Heading, Panel, ShellCommand, UserText } from '../../../../console/components.tsx';
import { PostButton } from '../../../../console/forms.tsx';
import { useLanguage, useMessages } from '../../../../console/language.ts';
import { Time } from '../../../../console/time.tsx';
import type { Relay } from '../../../../platform/context.ts';
import { HTTP_STATUS, Refusal } from '../../../../platform/errors.ts';
import { translate } from '../../../../platform/messages.ts';
import { OPERATOR } from '../../../../relay/access/names.ts';
import type { RecordResult, TaskReceipt } from '../../results.ts';
import { commitToLand } from '../../rules/landing.ts';
import { readBoard } from '../../store/read-write.ts';
import type { BoardReader } from '../../store/reader.ts';
import { isFinished } from '../../task.ts';
import { loadTaskRecord } from '../../views/record.ts';
import { listAssignees, Prose, taskPath } from '../components.tsx';
import { messages as boardMessages } from '../messages.ts';
import { loadTiles, TaskBadges, TaskTiles } from '../tiles.tsx';
import { Disclosure, draftFor, type RefusedAction, RefusedActionBanner } from './action-forms.tsx';
import { TaskComments } from './comments.tsx';
import { TaskControls } from './controls.tsx';
import { TaskFields } from './details.tsx';
import { TaskHistory } from './history.tsx';
import { messages } from './messages.ts';
import { isReviewable, LastFailure, PendingDecision } from './pending-decision.tsx';
import { ReceiptFacts } from './receipt.tsx';
import { RunCard } from './runs.tsx';
import { WaitBanner } from './wait-banner.tsx';

/** How many of each are shown, unless all are asked for. */
const LATEST = { receipts: 3, runs: 5, history: 30 };
const MAX_SUBTASKS_SHOWN = 20;

export async function taskPage(
  relay: Relay,
  c: Context,
  id: string,
  refused?: RefusedAction,
): Promise<Response> {
  const t = translate(messages, c.var.language);
  const found = await readBoard(relay, (reader) => readTaskPage(reader, id));
  if (!found) {
    c.status(HTTP_STATUS.tampered);
    return c.render(
      <>
        {refused && <RefusedActionBanner refused={refused} />}
        <TamperedTask id={id} />
      </>,
      { title: t.withheldTask, live: false },
    );
  }
  const { task, why, lands, record, parent, dependencies, subtasks } = found;
  const draft = draftFor(task, refused);
  const all = c.req.query('all') !== undefined;
  const hasMore =
    record.receipts.length > LATEST.receipts ||
    record.runs.length > LATEST.runs ||
    record.history.length > LATEST.history;
  const latest = <Item,>(items: Item[], count: number) => items.slice(all ? 0 : -count).reverse();
  // The receipt under review is shown in the review card instead.
  const receipts = isReviewable(task) && task.run?.receipt ? record.receipts.slice(0, -1) : record.receipts;

  return c.render(
    <>
      <Heading
        title={<UserText text={task.title} />}
        lead={<TaskBadges task={task} withStatus />}
        up={['/board', boardMessages.board[c.var.language]]}
      />
      {refused && <RefusedActionBanner refused={refused} task={task} />}
      <div id="task">
        <div id="brief">
          <WaitBanner task={task} why={why} />
          <PendingDecision task={task} draft={draft} lands={lands} />
          {task.last_failure && !isReviewable(task) && !isFinished(task) && (
            <LastFailure {...task.last_failure} />
          )}
          <TaskInstructions {...record} />
        </div>
        <aside>
          <TaskFields record={record} parent={parent} />
          <TaskControls task={task} agents={await listAssignees(relay.store.db)} />
        </aside>
        <div id="record">
          {dependencies.length > 0 && (
            <Panel title={t.dependsOn}>
              <TaskTiles tiles={dependencies} />
            </Panel>
          )}
          {subtasks.length > 0 && (
            <Panel
              title={t.subtasks}
              aside={
                subtasks.length > MAX_SUBTASKS_SHOWN && (
                  <a href={`/board?parent=${task.id}`}>{t.allSubtasks}</a>
                )
              }
            >
              <TaskTiles tiles={subtasks.slice(0, MAX_SUBTASKS_SHOWN)} />
            </Panel>
          )}
          {receipts.length > 0 && (
            <Panel title={receipts === record.receipts ? t.receipts : t.earlierReceipts}>
              {latest(receipts, LATEST.receipts).map(receiptCard)}
            </Panel>
          )}
          <TaskComments task={task} draft={draft} />
          {record.runs.length > 0 && (
            <Panel title={t.runs}>
              {latest(record.runs, LATEST.runs).map((run) => (
                <RunCard run={run} />
              ))}
            </Panel>
          )}
          <Panel title={t.history}>
            <TaskHistory events={latest(record.history, LATEST.history)} />
          </Panel>
          {hasMore && !all && (
            <a class="button more" href={`${taskPath(task.id)}?all`}>
              {t.older}
            </a>
          )}
        </div>
      </div>
    </>,
    { title: task.title, live: !all && !refused },
  );
}

/** Undefined for a task that was tampered with. */
async function readTaskPage(reader: BoardReader, id: string) {
  const task = await reader.task(id).catch((error) => {
    if (error instanceof Refusal && error.code === 'tampered') return undefined;
    throw error;
  });
  if (!task) return undefined;
  const { taskQuery } = reader;
  const loadTasks = async (ids: string[]) =>
    ids.length > 0 ? reader.tasks(taskQuery.where('id', 'in', ids).orderBy('number')) : [];
  const [parent] = await loadTasks(task.parent ? [task.parent] : []);
  const subtasks = taskQuery.where('parent', '=', task.id).orderBy('number');
  const dependencies = await loadTasks(task.depends_on ?? []);
  const children = await reader.tasks(subtasks.limit(MAX_SUBTASKS_SHOWN + 1));
  const [own, ...related] = await loadTiles(reader, [task, ...dependencies, ...children]);
  return {
    task,
    parent,
    why: own?.why,
    lands: commitToLand(reader, task) !== undefined,
    record: await loadTaskRecord(reader, task, OPERATOR),
    dependencies: related.slice(0, dependencies.length),
    subtasks: related.slice(dependencies.length),
  };
}

/** The task's description, and its approved plan and step. */
function TaskInstructions(record: RecordResult): JSX.Element {
  const t = useMessages(messages);
  const { description, approved_plan: plan, approved_step: step } = record;
  const panel = (title: string, text: string, aside?: Child) => (
    <Panel title={title} aside={aside}>
      <div class="card padded">
        <Prose text={text} />
      </div>
    </Panel>
  );
  return (
    <>
      {step &&
        panel(
          t.approvedStep,
          step.step,
          <>
            {t.stepUntil(step.agent)} <Time at={step.expires_at} exact />
          </>,
        )}
      {description && panel(t.description, description)}
      {plan && panel(t.approvedPlan, plan.plan, <Time at={plan.approved_at} />)}
    </>
  );
}

function receiptCard(receipt: TaskReceipt): JSX.Element {
  return (
    <article id={`receipt-${receipt.run_id}`} class="card task-card">
      <header>
        <b>{receipt.agent}</b>
        <small>
          <Time at={receipt.completed_at} exact />
        </small>
      </header>
      <ReceiptFacts receipt={receipt} withStep />
    </article>
  );
}

/** None of its content is shown, and it can only be dropped. */
function TamperedTask({ id }: { id: string }): JSX.Element {
  const t = useMessages(messages);
  return (
    <>
      <Heading title={t.withheldTask} up={['/board', boardMessages.board[useLanguage()]]} />
      <Banner tone="bad">
        {t.withheldWhy} <ShellCommand>waxbell audit</ShellCommand>
      </Banner>
      <Disclosure title={t.drop}>
        <div class="action-form">
          <p>{t.dropWithheld}</p>
          <PostButton to={taskPath(id)} fields={{ action: 'drop' }} variant="danger">
            {t.dropForGood}
          </PostButton>
        </div>
      </Disclosure>
    </>
  );
}
