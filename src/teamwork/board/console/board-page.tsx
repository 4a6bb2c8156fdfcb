// The newest tasks of each status, in lanes; or, once something is searched for, one page of those that match.

import type { Context as Exchange } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { EmptyState, ShellCommand } from '../../../console/components.tsx';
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
import { TamperedList } from './task/action-forms.tsx';

/** A lane always shows its first status, and the others while they have tasks. */
const LANES: TaskStatus[][] = [
  ['todo', 'needs_revision'],
  ['doing', 'verifying', 'paused'],
  ['review', 'later'],
  ['done', 'dropped'],
];
const TILES_PER_STATUS = 6;
const TILES_PER_PAGE = 30;

const readSearch = createArgumentParser(searchTasks.input);

interface Pile {
  status: TaskStatus;
  count: number;
  newest: TaskSummary[];
}

export async function boardPage(relay: Relay, exchange: Exchange): Promise<Response> {
  const { q = '', status, assignee, parent, cursor } = exchange.req.query();
  // Alerts and notices name tasks by their ids.
  if (isTaskId(q.trim())) return exchange.redirect(taskPath(q.trim()));

  const filters = nonEmptyFields({ q: q.trim(), status, assignee, parent });
  const given = Object.keys(filters).length;
  const agents = await listAssignees(relay.store.db);
  const content =
    given > 0 ? (
      <SearchResults
        filters={filters}
        {...(await handleSearchTasks(
          relay,
          readSearch({ ...filters, query: filters.q, cursor, limit: TILES_PER_PAGE }),
        ))}
      />
    ) : (
      <Lanes lanes={await readBoard(relay, readLanes)} hasAgents={agents.length > 0} />
    );
  return exchange.render(
    <>
      {await boardHeading(relay.store.db, '/board')}
      <TamperedList ids={await readBoard(relay, listTamperedIds)} />
      <Filters filters={filters} agents={agents} />
      {content}
    </>,
    // One filter reads an index. Text, or a second filter, reads the tasks themselves.
    { title: 'Board', live: !filters.q && given <= 1 },
  );
}

function readLanes(reading: BoardReader): Promise<Pile[][]> {
  const pileOf = async (status: TaskStatus): Promise<Pile> => {
    const tasks = await reading.tasks(selectByStatus(reading, status).limit(TILES_PER_STATUS));
    return {
      status,
      count: tasks.length > 0 ? await countWithStatus(reading.db, status) : 0,
      newest: tasks.filter((task) => task.status === status).map((task) => taskSummary(task, reading.now)),
    };
  };
  return Promise.all(LANES.map((lane) => Promise.all(lane.map(pileOf))));
}

function Lanes({ lanes, hasAgents }: { lanes: Pile[][]; hasAgents: boolean }): JSX.Element {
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
      {lanes.map((piles) => (
        <div class="lane">
          {piles.map((pile, index) => (index === 0 || pile.count > 0) && <Pile {...pile} />)}
        </div>
      ))}
    </div>
  );
}

function Pile({ status, count, newest }: Pile): JSX.Element {
  const [name] = STATUS_LABELS[status];
  return (
    <section id={status} class="pile">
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

/** In the shape that the browser's script knows, so a search goes on by itself past one request's share. */
function SearchResults({
  filters,
  tasks,
  next_cursor: cursor,
}: SearchResult & { filters: Record<string, string> }): JSX.Element {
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
