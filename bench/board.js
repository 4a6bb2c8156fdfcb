// get_my_work and start_task over MCP with 100,000 tasks stored, against 100. Exits 1 above 1.5 times.

import { randomInt } from 'node:crypto';
import { DAY } from '../dist/platform/clock.js';
import { newTask } from '../dist/teamwork/board/actions/create.js';
import { taskColumns } from '../dist/teamwork/board/store/index-columns.js';
import { macDocument } from '../dist/teamwork/board/store/row-mac.js';
import { BenchRelay } from './speed/bench-relay.js';
import { Client } from './speed/client.js';
import { byTurns, median, timed } from './speed/timing.js';

const [FEW, MANY] = [100, Number(process.env.TASKS ?? 100_000)];
const BATCH = 100;
const ROUNDS = 300;
const BAR = 1.5;

/** A fifth are done. The others are open, for grok or for anyone, and most are overdue or due soon. */
function taskNumbered(number, now) {
  const request = {
    created_by: 'muse',
    title: `แปลคู่มือ บทที่ ${number}`,
    description: 'Translate the chapter, and keep the code as it is. '.repeat(10),
    assignee: ['grok', 'muse', 'grok', undefined, undefined][number % 5],
    due_at: number % 4 < 3 ? new Date(now + (number % 4 === 0 ? -DAY : DAY / 2)).toISOString() : undefined,
  };
  return { ...newTask(request, number, now), status: number % 5 === 1 ? 'done' : 'todo' };
}

/** Gives the ids that grok may start. */
async function fill({ owner }, count) {
  const startable = [];
  for (let first = 1; first <= count; first += BATCH) {
    const tasks = Array.from({ length: BATCH }, (_, index) => taskNumbered(first + index, Date.now()));
    const rows = tasks.map((task) => ({
      ...taskColumns(task),
      ...macDocument(owner, ['task', task.id], task),
    }));
    await owner.store.write(({ db }) => db.insertInto('tasks').values(rows).execute());
    startable.push(
      ...rows.filter(({ ready_for }) => ready_for === '' || ready_for === 'grok').map(({ id }) => id),
    );
  }
  return startable;
}

async function callsOn(site, count) {
  const ids = await fill(site, count);
  const client = new Client((await site.launch('serve')).url);
  const call = (name, args) => client.call(site.keys.grok, name, args);
  const starts = [];
  return {
    starts,
    work: () => call('get_my_work', {}),
    /** Only the start is timed. The release leaves the board as it was. */
    async start() {
      const id = ids[randomInt(ids.length)];
      let lease;
      starts.push(await timed(async () => (lease = await call('start_task', { id }))));
      await call('release_task', { id, run_id: lease.run_id, lease_token: lease.lease_token });
    },
  };
}

function report(tool, [few, many]) {
  const ratio = many / few;
  const figures = `${few.toFixed(2)} ms with ${FEW} tasks, ${many.toFixed(2)} ms with ${MANY}: ${ratio.toFixed(2)} times`;
  console.log(`${tool}: ${figures}${ratio > BAR ? `, over the bar of ${BAR}` : ''}`);
  if (ratio > BAR) process.exitCode = 1;
}

const board = {
  agents: ['muse', 'grok'],
  profile: { toolsets: ['board'] },
  // On the small board nearly every start is of a task that was started before, which is limited.
  settings: { board: { claims_per_hour: 1_000_000 } },
};
await BenchRelay.with(board, (small) =>
  BenchRelay.with(board, async (large) => {
    const both = [await callsOn(small, FEW), await callsOn(large, MANY)];
    report(
      'get_my_work',
      await byTurns(
        ROUNDS,
        both.map(({ work }) => work),
      ),
    );
    await byTurns(
      ROUNDS,
      both.map(({ start }) => start),
    );
    report(
      'start_task',
      both.map(({ starts }) => median(starts.slice(-ROUNDS))),
    );
  }),
);
