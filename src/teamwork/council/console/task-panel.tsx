// The task that a binding decision became: its title, its status, and what it needs next.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner, Panel } from '../../../console/components.tsx';
import type { Relay } from '../../../platform/context.ts';
import type { Language, Message } from '../../../platform/messages.ts';
import { taskPath } from '../../board/console/components.tsx';
import { loadTiles, TaskTiles } from '../../board/console/tiles.tsx';
import { readBoard } from '../../board/store/read-write.ts';
import { lacksPlan, liveRun, type Task } from '../../board/task.ts';
import { messages } from './messages.ts';

export async function taskPanel(relay: Relay, id: string, language: Language): Promise<JSX.Element> {
  const [tile] = await readBoard(relay, async (reader) =>
    loadTiles(reader, await reader.tasks(reader.taskQuery.where('id', '=', id))),
  );
  return (
    <Panel title={messages.itsTask[language]}>
      {tile ? (
        <TaskTiles tiles={[{ ...tile, why: tile.why ?? holdersNextStep(tile.task) }]} />
      ) : (
        <Banner tone="bad">
          {messages.taskWithheld[language]} <a href={taskPath(id)}>{id}</a>
        </Banner>
      )}
    </Panel>
  );
}

function holdersNextStep(task: Task): Message | undefined {
  const run = liveRun(task);
  return run && (lacksPlan(task) ? messages.needsPlan : messages.needsWork)(run.agent);
}
