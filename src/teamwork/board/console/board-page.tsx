// The board's page: the tasks that matter most of each status in lanes, or one page of a filtered list.

import type { Context } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { z } from 'zod';
import { Banner, EmptyState, ShellCommand } from '../../../console/components.tsx';
import { FilterForm, type FormFields, HiddenFields, nonEmptyFields } from '../../../console/forms.tsx';
import { useLanguage, useMessages } from '../../../console/language.ts';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { translate } from '../../../platform/messages.ts';
import { SearchQuery } from '../../../platform/search/query.ts';
import { textUpTo } from '../../../platform/tools/arguments.ts';
import { TASK_STATUSES, type TaskStatus } from '../fields.ts';
import { readBoard } from '../store/read-write.ts';
import { type BoardReader, isTaskId } from '../store/reader.ts';
import { listTamperedIds } from '../store/tampered.ts';
import { listTasks, TASK_ORDERS, type TaskSelection } from '../views/list.ts';
import { boardHeading, LabelledOptions, listAssignees, SelectOptions, taskPath } from './components.tsx';
import { messages, ORDER_LABELS, STATUS_LABELS } from './messages.ts';
import { countWithStatus, formatCappedCount } from './queries.ts';
import { loadTiles, TaskTiles, type Tile } from './tiles.tsx';

/** A lane always shows its first status, and the others while they have tasks. */
const LANES: TaskStatus[][] = [
  ['todo', 'needs_revision'],
  ['doing', 'verifying', 'paused'],
  ['review', 'later'],
  ['done', 'dropped'],
];
const TILES_PER_STATUS = 6;
const TILES_PER_PAGE = 30;

const filterSchema = z.object({
  status: z.enum(TASK_STATUSES).optional(),
  parent: z.string().optional(),
  agent: z.string().optional(),
  sort: z.enum(TASK_ORDERS).optional(),
  from: z.coerce.number().int().min(0).optional(),
});

interface StatusGroup {
  status: TaskStatus;
  count: number;
  tiles: Tile[];
}

export async function boardPage(relay: Relay, c: Context): Promise<Response> {
  const t = translate(messages, c.var.language);
  const { q = '', status, agent, parent, sort, from } = c.req.query();
  // Alerts and notices give only a task's id, so a search for an id opens that task.
  if (isTaskId(q.trim())) return c.redirect(taskPath(q.trim()));

  const filters = nonEmptyFields({ q: q.trim(), status, agent, parent, sort });
  const selection = parseSelection({ ...filters, from });
  const agents = await listAssignees(relay.store.db);
  const content = await readBoard(relay, async (reader) => {
    if (Object.keys(filters).every((name) => name === 'sort'))
      return (
        <Lanes lanes={await readLanes(reader, selection)} filters={filters} hasAgents={agents.length > 0} />
      );
    const { tasks, next } = await listTasks(reader, selection, TILES_PER_PAGE);
    return (
      <SearchResults
        filters={filters}
        tiles={await loadTiles(reader, tasks)}
        query={selection.query}
        next={next}
      />
    );
  });
  return c.render(
    <>
      {await boardHeading(relay.store.db, c.var.language, '/board')}
      <TamperedList ids={await readBoard(relay, listTamperedIds)} />
      <Filters filters={filters} agents={agents} />
      {content}
    </>,
    // Text and agents have no index, so those lists are too costly to update live.
    { title: t.board, live: !filters.q && !filters.agent },
  );
}

function parseSelection({ q, ...filters }: FormFields): TaskSelection {
  if (!textUpTo(200).safeParse(q ?? '').success) throw new Refusal('too_large', messages.longQuery);
  const { data } = filterSchema.safeParse(filters);
  if (!data) throw new Refusal('invalid_argument', messages.badFilter);
  return { ...data, query: q ? new SearchQuery(q) : undefined };
}

async function readLanes(reader: BoardReader, { sort }: TaskSelection): Promise<StatusGroup[][]> {
  const pages = await Promise.all(
    LANES.flat().map((status) => listTasks(reader, { status, sort }, TILES_PER_STATUS)),
  );
  const tiles = await loadTiles(
    reader,
    pages.flatMap(({ tasks }) => tasks),
  );
  const readGroup = async (status: TaskStatus): Promise<StatusGroup> => ({
    status,
    count: await countWithStatus(reader.db, status),
    tiles: tiles.filter(({ task }) => task.status === status),
  });
  return Promise.all(LANES.map((lane) => Promise.all(lane.map(readGroup))));
}

function Lanes({
  lanes,
  filters,
  hasAgents,
}: {
  lanes: StatusGroup[][];
  filters: FormFields;
  hasAgents: boolean;
}): JSX.Element {
  const t = useMessages(messages);
  if (lanes.flat().every(({ count }) => count === 0))
    return hasAgents ? (
      <EmptyState title={t.noTasks}>
        <p>{t.noTasksAdvice}</p>
      </EmptyState>
    ) : (
      <EmptyState title={t.noAgents}>
        <p>{t.noAgentsAdvice}</p>
        <ShellCommand>waxbell agent set NAME --toolsets mail,board</ShellCommand>
      </EmptyState>
    );
  const language = useLanguage();
  // On a phone the lanes are stacked, so these links show every count at once.
  const counts = lanes
    .flat()
    .filter(({ count }) => count > 0)
    .map(({ status, count }) => (
      <a class="button" href={`#${status}`}>
        {STATUS_LABELS[status][0][language]} <b>{formatCappedCount(count)}</b>
      </a>
    ));
  return (
    <>
      <nav class="lane-links" aria-label={t.status}>
        {counts}
      </nav>
      <div id="lanes">
        {lanes.map((groups) => (
          <div class="lane">
            {groups.map(
              (group, index) =>
                (index === 0 || group.count > 0) && <StatusGroup {...group} filters={filters} />,
            )}
          </div>
        ))}
      </div>
    </>
  );
}

function listPath(filters: FormFields): string {
  return `/board?${new URLSearchParams(nonEmptyFields(filters))}`;
}

function StatusGroup({ status, count, tiles, filters }: StatusGroup & { filters: FormFields }): JSX.Element {
  const t = useMessages(messages);
  const name = STATUS_LABELS[status][0][useLanguage()];
  return (
    <section id={status} class="status-group">
      <h2>
        {name} <span class="faint">{formatCappedCount(count)}</span>
      </h2>
      <TaskTiles tiles={tiles} inLane />
      {count > tiles.length && (
        <a href={listPath({ ...filters, status })}>
          {t.showAll}
          <span class="unseen">: {name}</span>
        </a>
      )}
    </section>
  );
}

function Filters({ filters, agents }: { filters: FormFields; agents: string[] }): JSX.Element {
  const t = useMessages(messages);
  const { q, status, agent, parent, sort } = filters;
  const statuses = LANES.flat().map((each) => [each, STATUS_LABELS[each][0]]);
  return (
    <FilterForm to="/board">
      <input
        type="search"
        name="q"
        value={q}
        placeholder={t.searchTasks}
        aria-label={t.search}
        aria-keyshortcuts="/"
      />
      <select name="status" aria-label={t.status}>
        <option value="">{t.anyStatus}</option>
        <LabelledOptions of={Object.fromEntries(statuses)} chosen={status} />
      </select>
      <select name="agent" aria-label={t.agent}>
        <SelectOptions none={t.anyAgent} of={agents} chosen={agent} />
      </select>
      <select name="sort" aria-label={t.order}>
        <LabelledOptions of={ORDER_LABELS} chosen={sort} />
      </select>
      <HiddenFields fields={{ parent }} />
      <button type="submit">{t.search}</button>
    </FilterForm>
  );
}

/** The console's script depends on this markup: it loads further pages until it has `data-wanted` results. */
function SearchResults({
  filters,
  tiles,
  query,
  next,
}: {
  filters: FormFields;
  tiles: Tile[];
  query?: SearchQuery;
  next?: number;
}): JSX.Element {
  const t = useMessages(messages);
  return (
    <div id="hits" data-wanted={TILES_PER_PAGE}>
      {filters.parent && (
        <p class="faint">
          <a href={taskPath(filters.parent)}>{t.onlySubtasks}</a>
        </p>
      )}
      <TaskTiles tiles={tiles} query={query} />
      <footer>
        {next ? (
          <a class="button more" href={listPath({ ...filters, from: String(next) })}>
            {t.moreTasks}
          </a>
        ) : (
          tiles.length === 0 && <EmptyState title={t.noMatch} />
        )}
      </footer>
    </div>
  );
}

function TamperedList({ ids }: { ids: string[] }): JSX.Element | null {
  const t = useMessages(messages);
  if (ids.length === 0) return null;
  return (
    <Banner tone="bad">
      {t.withheld}
      {ids.map((id) => (
        <>
          {' '}
          <a href={taskPath(id)}>{id}</a>
        </>
      ))}
    </Banner>
  );
}
