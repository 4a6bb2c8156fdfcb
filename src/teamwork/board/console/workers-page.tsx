// The workers, what each is running, and what they have cost. Runs of unknown cost are counted separately from each
// sum.

import type { Context } from 'hono';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { AgentLabel, Badge, EmptyState, Panel, ShellCommand, Table } from '../../../console/components.tsx';
import { Time } from '../../../console/time.tsx';
import { DAY } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { formatCount } from '../../../platform/messages.ts';
import { type CostTotal, costTotals } from '../../delegation/budgets.ts';
import { type ListedWorker, listWorkers } from '../../delegation/registered-workers.ts';
import { readBoard } from '../store/read-write.ts';
import type { BoardReader } from '../store/reader.ts';
import type { Task } from '../task.ts';
import { runStatusAt } from '../views/run-status.ts';
import { boardHeading, formatUsd, joinWithDots, TaskLink } from './components.tsx';
import { RunStatusGrid } from './task/runs.tsx';

const DAYS = 30;
const COSTLIEST_TASKS = 20;

export async function workersPage(relay: Relay, c: Context): Promise<Response> {
  const content = await readBoard(relay, workersAndCosts);
  return c.render(
    <>
      {await boardHeading(relay.store.db, '/board/workers')}
      {content}
    </>,
    { title: 'Workers' },
  );
}

async function workersAndCosts(reader: BoardReader): Promise<Child> {
  const { now, settings } = reader;
  const since = now - (DAYS - 1) * DAY;
  const workers = await listWorkers(reader);
  const byDay = await costTotals(reader, 'day', { since });
  const byModel = await costTotals(reader, 'model', { since });
  const byTask = await costTotals(reader, 'task', { since, limit: COSTLIEST_TASKS });

  const ids = [...workers.map(({ task_id }) => task_id), ...byTask.map(({ of }) => of)].flatMap(
    (id) => id ?? [],
  );
  const tasks = ids.length > 0 ? await reader.tasks(reader.taskQuery.where('id', 'in', ids)) : [];
  const taskOf = (id?: string) => tasks.find((task) => task.id === id);
  const linkTo = (id?: string) => {
    const task = taskOf(id);
    return task ? <TaskLink task={task} /> : id;
  };
  const budget =
    settings.daily_budget_usd !== undefined && `budget ${formatUsd(settings.daily_budget_usd)} a day`;

  return (
    <>
      {workers.length > 0 ? (
        <Panel title="Workers" aside={`${workers.filter(({ online }) => online).length} online`}>
          <ol class="card entries workers">
            {workers.toSorted(byOnlineThenName).map((worker) => (
              <WorkerEntry worker={worker} task={taskOf(worker.task_id)} now={now} />
            ))}
          </ol>
        </Panel>
      ) : (
        <EmptyState title="No worker has been heard from in the last day">
          <p>A worker takes tasks and runs one command of your choice for each, on any machine:</p>
          <ShellCommand>waxbell worker --accept-from operator -- COMMAND</ShellCommand>
        </EmptyState>
      )}
      {byDay.length > 0 && (
        <>
          <Panel title="Cost by model" aside={`the last ${DAYS} days`}>
            <Totals by="Model" totals={byModel} name={(model) => model ?? <i>none named</i>} />
          </Panel>
          <Panel title="Cost by task" aside={`the ${COSTLIEST_TASKS} dearest of the last ${DAYS} days`}>
            <Totals by="Task" totals={byTask} name={linkTo} />
          </Panel>
          <Panel title="Cost by day" aside={joinWithDots('in UTC', budget)}>
            <Totals by="Day" totals={byDay} name={(day) => day} />
          </Panel>
        </>
      )}
    </>
  );
}

/** Online workers are sorted by name, because an order by last contact would change every few seconds. */
function byOnlineThenName(a: ListedWorker, b: ListedWorker): number {
  return (
    Number(b.online) - Number(a.online) ||
    (a.online ? `${a.agent} ${a.id}`.localeCompare(`${b.agent} ${b.id}`) : 0)
  );
}

function WorkerEntry({ worker, task, now }: { worker: ListedWorker; task?: Task; now: number }): JSX.Element {
  const { id, agent, model, labels, accept_from, online, last_contact_at } = worker;
  return (
    <li id={id}>
      <header>
        <AgentLabel name={agent}>
          {joinWithDots(model, labels.join(', '), `takes from ${accept_from.join(', ')}`)}
        </AgentLabel>
        {online ? (
          <Badge tone="good">{task ? 'Online' : 'Idle'}</Badge>
        ) : (
          <Badge tone={task ? 'warn' : 'calm'}>Offline</Badge>
        )}
        {!online && <Time at={last_contact_at} />}
      </header>
      {task?.run && (
        <>
          <p>
            <span class="faint">Holds</span> <TaskLink task={task} />
          </p>
          <RunStatusGrid status={runStatusAt(task.run, now)} />
        </>
      )}
    </li>
  );
}

function Totals({ by, totals, name }: { by: string; totals: CostTotal[]; name(of?: string): Child }) {
  const rows = totals.map((total) => ({
    cells: [name(total.of), total.invocations.toLocaleString('en'), <Sum {...total} />, costBreakdown(total)],
  }));
  return (
    <div class="costs">
      <Table columns={[by, 'Runs', 'Cost', 'Of which']} rows={rows} />
    </div>
  );
}

function Sum({ usd, unknown }: CostTotal): JSX.Element {
  return (
    <>
      {usd !== undefined && <b>{formatUsd(usd)} </b>}
      {unknown > 0 && (
        <Badge tone="warn">
          {usd !== undefined && '+ '}
          {formatCount(unknown, 'run')} unknown
        </Badge>
      )}
    </>
  );
}

function costBreakdown({
  measured_usd: measured,
  estimated_usd: estimated,
  reserved_usd: reserved,
}: CostTotal): Child {
  return Object.entries({ measured, estimated, reserved }).map(
    ([state, usd]) => usd !== undefined && <small>{`${formatUsd(usd)} ${state}`}</small>,
  );
}
