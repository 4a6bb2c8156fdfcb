// The board's page: the newest tasks of each status in lanes, or one page of search results.

import type { Context } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner, EmptyState, ShellCommand } from '../../../console/components.tsx';
import { type FormFields, HiddenFields, nonEmptyFields } from '../../../console/forms.tsx';
import type { Relay } from '../../../platform/context.ts';
import { createArgumentParser } from '../../../platform/tools/arguments.ts';
import type { TaskStatus } from '../fields.ts';
import type { SearchResult, TaskSummary } from '../results.ts';
import { readBoard } from '../store/read-write.ts';
import { type BoardReader, isTaskId } from '../store/reader.ts';
import { listTamperedIds } from '../store/tampered.ts';
import { searchTasks } from '../tools.ts';
import { selectByStatus } from '../views/overview.ts';
import { handleSearchTasks } from '../views/search.ts';
import { taskSummary } from '../views/task.ts';
import {
  boardHeading,
  listAssignees,
  SelectOptions,
  STATUS_LABELS,
  TaskTile,
  taskPath,
} from './components.tsx';
import { countWithStatus, formatCappedCount } from './queries.ts';

/** A lane always shows its first status, and the others while they have tasks. */
const LANES: TaskStatus[][] = [
  ['todo', 'needs_revision'],
  ['doing', 'verifying', 'paused'],
  ['review', 'later'],
  ['done', 'dropped'],
];
const TILES_PER_STATUS = 6;
const TILES_PER_PAGE = 30;

const parseSearch = createArgumentParser(searchTasks.input);

interface StatusGroup {
  status: TaskStatus;
  count: number;
  newest: TaskSummary[];
}

export async function boardPage(relay: Relay, c: Context): Promise<Response> {
  const { q = '', status, assignee, parent, cursor } = c.req.query();
  // Alerts and notices give only a task's id, so a search for an id opens that task.
  if (isTaskId(q.trim())) return c.redirect(taskPath(q.trim()));

  const filters = nonEmptyFields({ q: q.trim(), status, assignee, parent });
  const filterCount = Object.keys(filters).length;
  const agents = await listAssignees(relay.store.db);
  const query = { ...filters, query: filters.q, cursor, limit: TILES_PER_PAGE };
  const content =
    filterCount > 0 ? (
      <SearchResults filters={filters} result={await handleSearchTasks(relay, parseSearch(query))} />
    ) : (
      <Lanes lanes={await readBoard(relay, readLanes)} hasAgents={agents.length > 0} />
    );
  return c.render(
    <>
      {await boardHeading(relay.store.db, '/board')}
      <TamperedList ids={await readBoard(relay, listTamperedIds)} />
      <Filters filters={filters} agents={agents} />
      {content}
    </>,
    // Live updates are on only for cheap queries. One filter uses an index, but text or a second filter scans tasks.
    { title: 'Board', live: !filters.q && filterCount <= 1 },
  );
}

function readLanes(reader: BoardReader): Promise<StatusGroup[][]> {
  const readGroup = async (status: TaskStatus): Promise<StatusGroup> => {
    const tasks = await reader.tasks(selectByStatus(reader, status).limit(TILES_PER_STATUS));
    return {
      status,
      count: tasks.length > 0 ? await countWithStatus(reader.db, status) : 0,
      newest: tasks.filter((task) => task.status === status).map((task) => taskSummary(task, reader.now)),
    };
  };
  return Promise.all(LANES.map((lane) => Promise.all(lane.map(readGroup))));
}

function Lanes({ lanes, hasAgents }: { lanes: StatusGroup[][]; hasAgents: boolean }): JSX.Element {
  if (lanes.flat().every(({ count }) => count === 0))
    return hasAgents ? (
      <EmptyState title="No tasks yet">
        <p>Add one, or ask an assistant to. Tasks show here as they are taken and finished.</p>
      </EmptyState>
    ) : (
      <EmptyState title="No agent has the board yet">
        <p>On the board, agents claim work and hand in a receipt for it. To let one take part, run:</p>
        <ShellCommand>waxbell agent set NAME --toolsets mail,board</ShellCommand>
      </EmptyState>
    );
  return (
    <div id="lanes">
      {lanes.map((groups) => (
        <div class="lane">
          {groups.map((group, index) => (index === 0 || group.count > 0) && <StatusGroup {...group} />)}
        </div>
      ))}
    </div>
  );
}

function StatusGroup({ status, count, newest }: StatusGroup): JSX.Element {
  const [name] = STATUS_LABELS[status];
  return (
    <section id={status} class="status-group">
      <h2>
        {name} <span class="faint">{formatCappedCount(count)}</span>
      </h2>
      <ol class="tiles">
        {newest.map((task) => (
          <TaskTile task={task} />
        ))}
      </ol>
      {count > newest.length && (
        <a href={`/board?status=${status}`}>
          Show all<span class="unseen">: {name}</span>
        </a>
      )}
    </section>
  );
}

function Filters({ filters, agents }: { filters: FormFields; agents: string[] }): JSX.Element {
  const { q, status, assignee, parent } = filters;
  return (
    <search id="search" class="filters" data-keep>
      <form action="/board">
        <input
          type="search"
          name="q"
          value={q}
          placeholder="Search tasks"
          aria-label="Search"
          aria-keyshortcuts="/"
        />
        <select name="status" aria-label="Status">
          <option value="">Any status</option>
          {LANES.flat().map((each) => (
            <option value={each} selected={each === status}>
              {STATUS_LABELS[each][0]}
            </option>
          ))}
        </select>
        <select name="assignee" aria-label="Assignee">
          <SelectOptions none="Any assignee" of={agents} chosen={assignee} />
        </select>
        <HiddenFields fields={{ parent }} />
        <button type="submit">Search</button>
      </form>
    </search>
  );
}

/** The console's script depends on this markup: it loads further pages until it has `data-wanted` results. */
function SearchResults({
  filters,
  result,
}: {
  filters: Record<string, string>;
  result: SearchResult;
}): JSX.Element {
  const { tasks, next_cursor: cursor } = result;
  return (
    <div id="hits" data-wanted={TILES_PER_PAGE}>
      {filters.parent && (
        <p class="faint">
          Only the subtasks of <a href={taskPath(filters.parent)}>one task</a>.
        </p>
      )}
      <ol class="tiles spread">
        {tasks.map((task) => (
          <TaskTile task={task} withStatus />
        ))}
      </ol>
      <footer>
        {cursor ? (
          <a class="button more" href={`/board?${new URLSearchParams({ ...filters, cursor })}`}>
            Older tasks
          </a>
        ) : (
          tasks.length === 0 && <EmptyState title="No task matches" />
        )}
      </footer>
    </div>
  );
}

function TamperedList({ ids }: { ids: string[] }): JSX.Element | null {
  if (ids.length === 0) return null;
  return (
    <Banner tone="bad">
      Changed in the database, and withheld:
      {ids.map((id) => (
        <>
          {' '}
          <a href={taskPath(id)}>{id}</a>
        </>
      ))}
    </Banner>
  );
}
