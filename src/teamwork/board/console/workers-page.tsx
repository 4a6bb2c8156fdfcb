// The workers, what each is running, and what they have cost. Runs of unknown cost are counted separately from each
// sum.

import type { Context } from 'hono';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { AgentLabel, Badge, EmptyState, Panel, ShellCommand, Table } from '../../../console/components.tsx';
import { useLanguage, useMessages } from '../../../console/language.ts';
import { Time } from '../../../console/time.tsx';
import { DAY } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { type Language, translate } from '../../../platform/messages.ts';
import { type CostTotal, costTotals } from '../../delegation/budgets.ts';
import { type ListedWorker, listWorkers } from '../../delegation/registered-workers.ts';
import { readBoard } from '../store/read-write.ts';
import type { BoardReader } from '../store/reader.ts';
import type { Task } from '../task.ts';
import { runStatusAt } from '../views/run-status.ts';
import { boardHeading, formatUsd, joinWithDots, TaskLink } from './components.tsx';
import { COST_LABELS, messages } from './messages.ts';
import { RunStatusGrid } from './task/runs.tsx';

const DAYS = 30;
const COSTLIEST_TASKS = 20;

export async function workersPage(relay: Relay, c: Context): Promise<Response> {
  const t = translate(messages, c.var.language);
  const content = await readBoard(relay, (reader) => workersAndCosts(reader, c.var.language));
  return c.render(
    <>
      {await boardHeading(relay.store.db, c.var.language, '/board/workers')}
      {content}
    </>,
    { title: t.workers },
  );
}

async function workersAndCosts(reader: BoardReader, language: Language): Promise<Child> {
  const t = translate(messages, language);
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
  const budget = settings.daily_budget_usd !== undefined && t.dayBudget(formatUsd(settings.daily_budget_usd));

  return (
    <>
      {workers.length > 0 ? (
        <Panel title={t.workers} aside={t.onlineCount(workers.filter(({ online }) => online).length)}>
          <ol class="card entries workers">
            {workers.toSorted(byOnlineThenName).map((worker) => (
              <WorkerEntry worker={worker} task={taskOf(worker.task_id)} now={now} />
            ))}
          </ol>
        </Panel>
      ) : (
        <EmptyState title={t.noWorkers}>
          <p>{t.noWorkersAdvice}</p>
          <ShellCommand>waxbell worker --accept-from operator -- COMMAND</ShellCommand>
        </EmptyState>
      )}
      {byDay.length > 0 && (
        <>
          <Panel title={t.costByModel} aside={t.lastDays(DAYS)}>
            <Totals by={t.model} totals={byModel} name={(model) => model ?? <i>{t.noneNamed}</i>} />
          </Panel>
          <Panel title={t.costByTask} aside={t.dearest(COSTLIEST_TASKS, DAYS)}>
            <Totals by={t.task} totals={byTask} name={linkTo} />
          </Panel>
          <Panel title={t.costByDay} aside={joinWithDots(t.inUtc, budget)}>
            <Totals by={t.day} totals={byDay} name={(day) => day} />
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
  const t = useMessages(messages);
  const { id, agent, model, labels, accept_from, online, last_contact_at } = worker;
  return (
    <li id={id}>
      <header>
        <AgentLabel name={agent}>
          {joinWithDots(model, labels.join(', '), t.takesFrom(accept_from.join(', ')))}
        </AgentLabel>
        {online ? (
          <Badge tone="good">{task ? t.online : t.idle}</Badge>
        ) : (
          <Badge tone={task ? 'warn' : 'calm'}>{t.offline}</Badge>
        )}
        {!online && <Time at={last_contact_at} />}
      </header>
      {task?.run && (
        <>
          <p>
            <span class="faint">{t.holds}</span> <TaskLink task={task} />
          </p>
          <RunStatusGrid status={runStatusAt(task.run, now)} />
        </>
      )}
    </li>
  );
}

function Totals({ by, totals, name }: { by: string; totals: CostTotal[]; name(of?: string): Child }) {
  const t = useMessages(messages);
  const rows = totals.map((total) => ({
    cells: [
      name(total.of),
      total.invocations.toLocaleString('en'),
      <Sum {...total} />,
      <CostBreakdown {...total} />,
    ],
  }));
  return (
    <div class="costs">
      <Table columns={[by, t.runs, t.cost, t.ofWhich]} rows={rows} />
    </div>
  );
}

function Sum({ usd, unknown }: CostTotal): JSX.Element {
  const t = useMessages(messages);
  return (
    <>
      {usd !== undefined && <b>{formatUsd(usd)} </b>}
      {unknown > 0 && (
        <Badge tone="warn">
          {usd !== undefined && '+ '}
          {t.unknownRuns(unknown)}
        </Badge>
      )}
    </>
  );
}

function CostBreakdown(total: CostTotal): JSX.Element {
  const language = useLanguage();
  const parts = (['measured', 'estimated', 'reserved'] as const).map((state) => {
    const usd = total[`${state}_usd`];
    return usd !== undefined && <small>{`${formatUsd(usd)} ${COST_LABELS[state][language]}`}</small>;
  });
  return <>{parts}</>;
}
