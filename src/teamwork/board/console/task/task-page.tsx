// One task's page. What waits on the owner comes first, and each list has its newest first.

import type { Context } from 'hono';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner, Heading, Panel, UserText } from '../../../../console/components.tsx';
import { PostButton } from '../../../../console/forms.tsx';
import { Time } from '../../../../console/time.tsx';
import type { Relay } from '../../../../platform/context.ts';
import { HTTP_STATUS, Refusal } from '../../../../platform/errors.ts';
import { OPERATOR } from '../../../../relay/access/names.ts';
import type { RecordResult, TaskReceipt } from '../../results.ts';
import { readBoard } from '../../store/read-write.ts';
import type { BoardReader } from '../../store/reader.ts';
import { isFinished, type Task } from '../../task.ts';
import { loadTaskRecord } from '../../views/record.ts';
import { taskSummary } from '../../views/task.ts';
import {
  listAssignees,
  Prose,
  STATUS_LABELS,
  StateBadge,
  TaskBadges,
  TaskTile,
  taskPath,
} from '../components.tsx';
import { Disclosure, draftFor, type RefusedAction, RefusedActionBanner } from './action-forms.tsx';
import { TaskFields, TaskHistory } from './details.tsx';
import { isReviewable, LastFailure, PendingDecision, TaskControls } from './pending-decision.tsx';
import { ReceiptFacts } from './receipt.tsx';
import { RunCard } from './runs.tsx';

/** How many of each are shown, unless all are asked for. */
const LATEST = { receipts: 3, runs: 5, history: 30 };
const MAX_SUBTASKS_SHOWN = 20;

export async function taskPage(
  relay: Relay,
  c: Context,
  id: string,
  refused?: RefusedAction,
): Promise<Response> {
  const found = await readBoard(relay, (reader) => readTaskPage(reader, id));
  if (!found) {
    c.status(HTTP_STATUS.tampered);
    return c.render(
      <>
        {refused && <RefusedActionBanner refused={refused} />}
        <TamperedTask id={id} />
      </>,
      { title: 'A withheld task', live: false },
    );
  }
  const { task, record, parent, dependencies, subtasks } = found;
  const all = c.req.query('all') !== undefined;
  const hasMore =
    record.receipts.length > LATEST.receipts ||
    record.runs.length > LATEST.runs ||
    record.history.length > LATEST.history;
  const latest = <Item,>(items: Item[], count: number) => items.slice(all ? 0 : -count).reverse();
  // The receipt under review is shown in the review card instead.
  const receipts = isReviewable(task) && task.run?.receipt ? record.receipts.slice(0, -1) : record.receipts;
  const tiles = (tasks: Task[]) => (
    <ol class="tiles spread">
      {tasks.map((each) => (
        <TaskTile task={taskSummary(each, relay.clock.now())} withStatus />
      ))}
    </ol>
  );

  return c.render(
    <>
      <Heading
        title={<UserText text={task.title} />}
        lead={
          <span class="badges">
            <StateBadge is={STATUS_LABELS[task.status]} />
            <TaskBadges task={record} />
          </span>
        }
        up={['/board', 'Board']}
      />
      {refused && <RefusedActionBanner refused={refused} task={task} />}
      <div id="task">
        <div id="brief">
          <PendingDecision task={task} draft={draftFor(task, refused)} />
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
          {dependencies.length > 0 && <Panel title="Depends on">{tiles(dependencies)}</Panel>}
          {subtasks.length > 0 && (
            <Panel
              title="Subtasks"
              aside={
                subtasks.length > MAX_SUBTASKS_SHOWN && (
                  <a href={`/board?parent=${task.id}`}>Show all subtasks</a>
                )
              }
            >
              {tiles(subtasks.slice(0, MAX_SUBTASKS_SHOWN))}
            </Panel>
          )}
          {receipts.length > 0 && (
            <Panel title={receipts === record.receipts ? 'Receipts' : 'Earlier receipts'}>
              {latest(receipts, LATEST.receipts).map(receiptCard)}
            </Panel>
          )}
          {record.runs.length > 0 && (
            <Panel title="Runs">
              {latest(record.runs, LATEST.runs).map((run) => (
                <RunCard run={run} />
              ))}
            </Panel>
          )}
          <Panel title="History">
            <TaskHistory events={latest(record.history, LATEST.history)} />
          </Panel>
          {hasMore && !all && (
            <a class="button more" href={`${taskPath(task.id)}?all`}>
              Older receipts, runs and history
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
    const code = error instanceof Refusal && error.code;
    if (code === 'tampered') return undefined;
    throw code === 'not_found' ? new Refusal(code, 'There is no such task.') : error;
  });
  if (!task) return undefined;
  const { taskQuery } = reader;
  const loadTasks = async (ids: string[]) =>
    ids.length > 0 ? reader.tasks(taskQuery.where('id', 'in', ids).orderBy('number')) : [];
  const [parent] = await loadTasks(task.parent ? [task.parent] : []);
  const subtasks = taskQuery.where('parent', '=', task.id).orderBy('number');
  return {
    task,
    parent,
    record: await loadTaskRecord(reader, task, OPERATOR),
    dependencies: await loadTasks(task.depends_on ?? []),
    subtasks: await reader.tasks(subtasks.limit(MAX_SUBTASKS_SHOWN + 1)),
  };
}

/** The task's description, and its approved plan and step. */
function TaskInstructions(record: RecordResult): JSX.Element {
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
          'Approved step',
          step.step,
          <>
            for {step.agent}, until <Time at={step.expires_at} exact />
          </>,
        )}
      {description && panel('Description', description)}
      {plan && panel('Approved plan', plan.plan, <Time at={plan.approved_at} />)}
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
  return (
    <>
      <Heading title="A withheld task" up={['/board', 'Board']} />
      <Banner tone="bad">
        This task was changed in the database, and not by the relay, so it is withheld. Find out who can write
        to the database, then run: <code>waxbell audit</code>
      </Banner>
      <Disclosure title="Drop…">
        <div class="action-form">
          <p>Its text is erased. Any task that depends on it comes to you for review.</p>
          <PostButton to={taskPath(id)} fields={{ action: 'drop' }} variant="danger">
            Drop for good
          </PostButton>
        </div>
      </Disclosure>
    </>
  );
}
