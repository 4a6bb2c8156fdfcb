// The workers that have registered, and when each was last heard from.

import type { z } from 'zod';
import { iso, SECOND } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Gauge } from '../../platform/gauge.ts';
import { randomId } from '../../platform/ids.ts';
import type { Tables } from '../../platform/store/store.ts';
import type { Caller, ToolCall } from '../../platform/tools/tool.ts';
import { isName, NAME_RULE, normalizeName, OPERATOR } from '../../relay/access/names.ts';
import { screenTexts } from '../board/screen.ts';
import { writeBoard } from '../board/store/read-write.ts';
import type { BoardReader } from '../board/store/reader.ts';
import { macDocument, verifyDocument } from '../board/store/row-mac.ts';
import type { BoardTransaction } from '../board/store/transaction.ts';
import { liveRun } from '../board/task.ts';
import { findModel, hasPrices, isPriced } from './prices.ts';
import { ONLINE_SECONDS, type registerWorker } from './tools.ts';

export interface Worker {
  id: string;
  agent: string;
  accept_from: string[];
  labels: string[];
  model?: string;
}

/** `task_id` is the task that it last claimed. */
type StoredWorker = Worker & Pick<Tables['workers'], 'seen_at' | 'task_id'>;

export interface ListedWorker extends Worker {
  online: boolean;
  last_contact_at: string;
  /** The task that it holds. */
  task_id?: string;
}

const MAX_PER_AGENT = 100;

export async function handleRegisterWorker(
  relay: Relay,
  args: z.output<typeof registerWorker.input>,
  { caller }: ToolCall,
): Promise<z.output<typeof registerWorker.output>> {
  const { agent, toolsets } = caller;
  if (!toolsets.includes('board'))
    throw new Refusal('forbidden', 'A worker also needs the toolset board. Only your owner can grant it.');
  const accept_from = args.accept_from.map(normalizeName);
  if (!accept_from.every(isName))
    throw new Refusal('invalid_argument', `accept_from must hold agents' names: ${NAME_RULE}.`);
  const { labels, model } = await screenTexts(relay, caller, {
    labels: args.labels ?? [],
    model: args.model,
  });
  const worker: Worker = { id: randomId('worker', 12), agent, accept_from, labels, model };

  return writeBoard(relay, async (board) => {
    await evictIfFull(board, agent);
    const document = macDocument(relay, ['worker', worker.id], worker);
    await board.db
      .insertInto('workers')
      .values({ id: worker.id, agent, seen_at: board.now, ...document })
      .execute();
    return { worker_id: worker.id, agent, warnings: await warningsFor(board, worker) };
  });
}

async function evictIfFull(board: BoardTransaction, agent: string): Promise<void> {
  const rows = await workerRows(board).where('agent', '=', agent).orderBy('seen_at').execute();
  const [longestSilent] = rows;
  if (!longestSilent || rows.length < MAX_PER_AGENT) return;
  if (longestSilent.seen_at > onlineSince(board.now)) {
    const message = `An agent can have at most ${MAX_PER_AGENT} workers online. Stop one, or use another key.`;
    throw new Refusal('too_large', message, { limit: MAX_PER_AGENT });
  }
  await board.db.deleteFrom('workers').where('id', '=', longestSilent.id).execute();
}

async function warningsFor(
  { db, relay: { settings } }: BoardTransaction,
  { accept_from, model }: Worker,
): Promise<string[]> {
  const agents = await db.selectFrom('agents').select('name').where('name', 'in', accept_from).execute();
  const unknown = accept_from.filter(
    (author) => author !== OPERATOR && !agents.some(({ name }) => name === author),
  );
  const unpriced = hasPrices(settings) && !isPriced(findModel(settings, model));
  return [
    ...unknown.map((name) => `${name} is not an agent of this relay, so no task can come from it yet.`),
    ...(unpriced
      ? [
          "The relay has no price for this worker's model. It gets only tasks that no priced model online can take and no budget covers.",
        ]
      : []),
  ];
}

export function handleUnregisterWorker(
  relay: Relay,
  { worker_id: id }: { worker_id: string },
  { caller: { agent } }: ToolCall,
): Promise<Record<string, never>> {
  return relay.store.write(async ({ db, hint }) => {
    await db.deleteFrom('workers').where('id', '=', withoutNul(id)).where('agent', '=', agent).execute();
    hint('board');
    return {};
  });
}

export async function requireWorker(
  board: BoardReader,
  id: string,
  { agent }: Caller,
): Promise<StoredWorker> {
  const [worker] = await loadWorkers(board, workerRows(board).where('id', '=', withoutNul(id)));
  if (worker?.agent === agent) return worker;
  throw new Refusal(
    'not_found',
    'worker_id is no worker of yours, or has been forgotten. Call register_worker again.',
  );
}

export async function markWorkerSeen(
  { db, now }: BoardTransaction,
  id: string,
  task_id?: string,
): Promise<void> {
  await db.updateTable('workers').set({ seen_at: now, task_id }).where('id', '=', id).execute();
}

export function onlineWorkers(board: BoardReader): Promise<Worker[]> {
  return loadWorkers(board, workerRows(board).where('seen_at', '>', onlineSince(board.now)));
}

export function workersOfAgent(board: BoardReader, agent: string): Promise<Worker[]> {
  return loadWorkers(board, workerRows(board).where('agent', '=', agent));
}

/** Those heard from in the last day, the latest first. */
export async function listWorkers(board: BoardReader): Promise<ListedWorker[]> {
  const workers = await loadWorkers(board, workerRows(board).orderBy('seen_at', 'desc').orderBy('id'));
  const claimed = await board.tasks(
    board.taskQuery.where('id', 'in', board.db.selectFrom('workers').select('task_id')),
  );
  return workers.map(({ seen_at, ...worker }) => ({
    ...worker,
    online: seen_at > onlineSince(board.now),
    last_contact_at: iso(seen_at),
    task_id: claimed.find((task) => liveRun(task)?.invocation?.worker === worker.id)?.id,
  }));
}

function workerRows({ db }: BoardReader) {
  return db.selectFrom('workers').selectAll();
}

/** Leaves out any row whose MAC is wrong. */
async function loadWorkers(
  { relay }: BoardReader,
  query: ReturnType<typeof workerRows>,
): Promise<StoredWorker[]> {
  return (await query.execute()).flatMap((row) => {
    const worker = verifyDocument<Worker>(relay, ['worker', row.id], row);
    return worker ? { ...worker, seen_at: row.seen_at, task_id: row.task_id } : [];
  });
}

function onlineSince(now: number): number {
  return now - ONLINE_SECONDS * SECOND;
}

/** PostgreSQL refuses a NUL even in a comparison. */
function withoutNul(id: string): string {
  return id.replaceAll('\0', '?');
}

export const workersOnlineGauge: Gauge = {
  name: 'workers_online',
  help: 'Workers that have been heard from lately.',
  read: ({ store, clock }) =>
    store.db
      .selectFrom('workers')
      .select(({ fn }) => fn.countAll<number>().as('value'))
      .where('seen_at', '>', onlineSince(clock.now()))
      .execute(),
};
