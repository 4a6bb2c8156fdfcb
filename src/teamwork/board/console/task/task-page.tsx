// All that is known of one task. What waits on the owner comes first, and each list has its newest first.

import type { Context as Exchange } from 'hono';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Heading, Panel, UserText } from '../../../../console/components.tsx';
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
import { draftFor, type RefusedAction, RefusedActionBanner, TamperedTask } from './action-forms.tsx';
import { TaskFields, TaskHistory } from './details.tsx';
import { isReviewable, LastFailure, Matter, TaskControls } from './pending-decision.tsx';
import { ReceiptFacts } from './receipt.tsx';
import { RunCard } from './runs.tsx';

/** How many of each are shown, unless all are asked for. */
const LATEST = { receipts: 3, runs: 5, history: 30 };
const SUBTASKS = 20;

export async function taskPage(
  relay: Relay,
  exchange: Exchange,
  id: string,
  setback?: RefusedAction,
): Promise<Response> {
  const found = await readBoard(relay, (reading) => readTaskPage(reading, id));
  if (!found) {
    exchange.status(HTTP_STATUS.tampered);
    return exchange.render(
      <>
        {setback && <RefusedActionBanner setback={setback} />}
        <TamperedTask id={id} />
      </>,
      { title: 'A withheld task', live: false },
    );
  }
  const { task, record, parent, dependencies, subtasks } = found;
  const all = exchange.req.query('all') !== undefined;
  const hasMore =
    record.receipts.length > LATEST.receipts ||
    record.runs.length > LATEST.runs ||
    record.history.length > LATEST.history;
  const latest = <Item,>(items: Item[], count: number) => items.slice(all ? 0 : -count).reverse();
  // The receipt under review stands with its buttons.
  const receipts = isReviewable(task) && task.run?.receipt ? record.receipts.slice(0, -1) : record.receipts;
  const tiles = (tasks: Task[]) => (
    <ol class="tiles spread">
      {tasks.map((each) => (
        <TaskTile task={taskSummary(each, relay.clock.now())} withStatus />
      ))}
    </ol>
  );

  return exchange.render(
    <>
      <Heading
        title={<UserText text={task.title} />}
        lead={
          <span class="marks">
            <StateBadge is={STATUS_LABELS[task.status]} />
            <TaskBadges task={record} />
          </span>
        }
        up={['/board', 'Board']}
      />
      {setback && <RefusedActionBanner setback={setback} task={task} />}
      <div id="task">
        <div id="brief">
          <Matter task={task} draft={draftFor(task, setback)} />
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
              aside={subtasks.length > SUBTASKS && <a href={`/board?parent=${task.id}`}>Show all subtasks</a>}
            >
              {tiles(subtasks.slice(0, SUBTASKS))}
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
    { title: task.title, live: !all && !setback },
  );
}

/** Nothing, for a task that was tampered with. */
async function readTaskPage(reading: BoardReader, id: string) {
  const task = await reading.task(id).catch((error) => {
    const code = error instanceof Refusal && error.code;
    if (code === 'tampered') return undefined;
    throw code === 'not_found' ? new Refusal(code, 'There is no such task.') : error;
  });
  if (!task) return undefined;
  const { rows } = reading;
  const named = async (ids: string[]) =>
    ids.length > 0 ? reading.tasks(rows.where('id', 'in', ids).orderBy('number')) : [];
  const [parent] = await named(task.parent ? [task.parent] : []);
  return {
    task,
    parent,
    record: await loadTaskRecord(reading, task, OPERATOR),
    dependencies: await named(task.depends_on ?? []),
    subtasks: await reading.tasks(
      rows
        .where('parent', '=', task.id)
        .orderBy('number')
        .limit(SUBTASKS + 1),
    ),
  };
}

/** What its agent has been asked and allowed to do. */
function TaskInstructions({
  description,
  approved_plan: plan,
  approved_step: step,
}: RecordResult): JSX.Element {
  const passage = (title: string, text: string, aside?: Child) => (
    <Panel title={title} aside={aside}>
      <div class="card padded">
        <Prose text={text} />
      </div>
    </Panel>
  );
  return (
    <>
      {step &&
        passage(
          'Approved step',
          step.step,
          <>
            for {step.agent}, until <Time at={step.expires_at} exact />
          </>,
        )}
      {description && passage('Description', description)}
      {plan && passage('Approved plan', plan.plan, <Time at={plan.approved_at} />)}
    </>
  );
}

function receiptCard(receipt: TaskReceipt): JSX.Element {
  return (
    <article id={`receipt-${receipt.run_id}`} class="card matter">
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
