// A task in a list: its title, who has it or did it, why it waits, and its badges.

import { useContext } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Badge, UserText } from '../../../console/components.tsx';
import { useLanguage, useMessages } from '../../../console/language.ts';
import { RenderTimeContext, Time } from '../../../console/time.tsx';
import { composeMessage, type Message } from '../../../platform/messages.ts';
import type { SearchQuery } from '../../../platform/search/query.ts';
import { Highlighted } from '../../../relay/mail/console/excerpts.tsx';
import { REVIEW_REASON_TEXTS } from '../alert-messages.ts';
import { isNewestOccurrence } from '../schedules/schedule.ts';
import type { BoardReader } from '../store/reader.ts';
import { finishedAt, isFinished, liveRun, type Run, type Task } from '../task.ts';
import { runStatusAt } from '../views/run-status.ts';
import { loadWaits } from '../views/waits.ts';
import { joinWithDots, StateBadge, taskPath } from './components.tsx';
import { messages, STATUS_LABELS } from './messages.ts';

export interface Tile {
  task: Task;
  /** Why it is not moving. */
  why?: Message;
}

/** The reason is the one that the task's author is given, with a dependency's title in place of its id. */
export async function loadTiles(reader: BoardReader, tasks: Task[]): Promise<Tile[]> {
  const waitOf = await loadWaits(reader);
  const ids = [...new Set(tasks.flatMap(({ blocked_by }) => blocked_by))];
  const blockers = ids.length > 0 ? await reader.tasks(reader.taskQuery.where('id', 'in', ids)) : [];
  const titles = new Map(blockers.map(({ id, title }) => [id, `“${title}”`]));
  const withTitles = (message: Message) =>
    composeMessage((language) => message[language].replace(/task_\w+/g, (id) => titles.get(id) ?? id));
  return tasks.map((task) => {
    const message = task.review
      ? messages.because(REVIEW_REASON_TEXTS[task.review.reason])
      : waitOf(task)?.message;
    return { task, why: message && withTitles(message) };
  });
}

interface TilesProps {
  tiles: Tile[];
  /** In a lane, whose heading gives the status. */
  inLane?: boolean;
  query?: SearchQuery;
}

export function TaskTiles({ tiles, ...options }: TilesProps): JSX.Element {
  return (
    <ol class={options.inLane ? 'tiles' : 'tiles spread'}>
      {tiles.map((tile) => (
        <TaskTile {...tile} {...options} />
      ))}
    </ol>
  );
}

function TaskTile({ task, why, inLane, query }: Tile & Omit<TilesProps, 'tiles'>): JSX.Element {
  const [t, language] = [useMessages(messages), useLanguage()];
  const { id, title, assignee, created_by, implementers = task.run ? [task.run.agent] : [] } = task;
  const run = liveRun(task);
  const note = run?.notes.at(-1)?.note;
  const who =
    run?.agent ??
    joinWithDots(
      implementers.length > 0 && t.workedBy(implementers.join(', ')),
      assignee && !isFinished(task) && t.assignedTo(assignee),
    );
  return (
    <li id={id}>
      <a class="card tile" href={taskPath(id)} data-row>
        <b>
          <Highlighted text={title} query={query} />
        </b>
        {note && (
          <p>
            <UserText text={note} />
          </p>
        )}
        {why && <p class="why">{why[language]}</p>}
        <small>
          {joinWithDots(
            who.length > 0 ? who : t.addedBy(created_by),
            <Time at={finishedAt(task) ?? task.updated_at} />,
          )}
        </small>
        <TaskBadges task={task} withStatus={!inLane} />
      </a>
    </li>
  );
}

/** The live run, if its agent has missed its reports. A killed worker holds its task until the lease ends. */
export function useSilentRun(task: Task): Run | undefined {
  const { now } = useContext(RenderTimeContext);
  const run = liveRun(task);
  // An agent that has asked something owes no reports while it waits.
  const isWaiting = task.question && !run?.invocation;
  return run && !isWaiting && runStatusAt(run, now).transport.state === 'silent' ? run : undefined;
}

export function TaskBadges({ task, withStatus }: { task: Task; withStatus?: boolean }): JSX.Element {
  const t = useMessages(messages);
  const isSilent = useSilentRun(task) !== undefined;
  return (
    <span class="badges">
      {isSilent ? (
        <Badge tone="bad">{t.outOfContact}</Badge>
      ) : (
        withStatus && <StateBadge is={STATUS_LABELS[task.status]} />
      )}
      {task.superseded_by && <Badge tone="warn">{t.superseded}</Badge>}
      {task.landed && <Badge tone="good">{t.landed}</Badge>}
      {!isFinished(task) && <OpenTaskBadges task={task} />}
      {isNewestOccurrence(task) && <Badge>{t.repeats}</Badge>}
    </span>
  );
}

function OpenTaskBadges({ task }: { task: Task }): JSX.Element {
  const t = useMessages(messages);
  const { now } = useContext(RenderTimeContext);
  const { priority, due_at, question, deferred, not_before } = task;
  const run = liveRun(task);
  return (
    <>
      {question && <Badge tone="warn">{question.kind === 'plan' ? t.hasPlan : t.asksYou}</Badge>}
      {run && runStatusAt(run, now).activity.state === 'stalled' && <Badge tone="bad">{t.stalled}</Badge>}
      {priority === 'urgent' && <Badge tone="bad">{t.urgent}</Badge>}
      {priority === 'high' && <Badge tone="warn">{t.highPriority}</Badge>}
      {deferred && (
        <Badge>
          {t.starts} <Time at={not_before} />
        </Badge>
      )}
      {due_at &&
        (Date.parse(due_at) <= now ? (
          <Badge tone="bad">{t.overdue}</Badge>
        ) : (
          <Badge>
            {t.due} <Time at={due_at} />
          </Badge>
        ))}
    </>
  );
}
