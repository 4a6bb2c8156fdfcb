// Why no worker has taken a task that could start.

import type { Catalogue } from '../../platform/messages.ts';
import type { BoardReader } from '../board/store/reader.ts';
import { authorsOf, lacksPlan, reservedFor } from '../board/task.ts';
import type { WaitExplainer } from '../board/views/waits.ts';
import { dayBudgetLeft, exceededBudget } from './budgets.ts';
import { onlineWorkers } from './registered-workers.ts';
import { routeTask, workerFitsTask } from './routing.ts';

const messages = {
  noneOnline: { en: 'No worker that could take it is online.', th: 'ตอนนี้ไม่มีเวิร์กเกอร์ออนไลน์ที่รับงานนี้ได้' },
  author: (names: string) => ({
    en: `No worker online accepts tasks from ${names}.`,
    th: `ไม่มีเวิร์กเกอร์ที่ออนไลน์รับงานจาก ${names}`,
  }),
  labels: (labels: string) => ({
    en: `No worker online has the labels: ${labels}.`,
    th: `ไม่มีเวิร์กเกอร์ที่ออนไลน์มีป้ายกำกับ ${labels}`,
  }),
  kind: (kind: string) => ({
    en: `No worker online has a model that is fit for ${kind}.`,
    th: `ไม่มีเวิร์กเกอร์ที่ออนไลน์ใช้โมเดลที่เหมาะกับงานประเภท ${kind}`,
  }),
  unpriced: {
    en: 'A budget covers it, and no fitting worker has a priced model.',
    th: 'งานนี้มีงบกำกับ แต่ไม่มีเวิร์กเกอร์ที่เหมาะสมใช้โมเดลที่ตั้งราคาไว้',
  },
  dayBudget: {
    en: "It would pass today's budget, and goes on at midnight UTC.",
    th: 'งานนี้จะเกินงบของวันนี้ และจะเริ่มได้หลังเที่ยงคืนตามเวลา UTC',
  },
  busy: { en: 'It is in the queue of a worker that is online.', th: 'อยู่ในคิวของเวิร์กเกอร์ที่ออนไลน์อยู่' },
} satisfies Catalogue;

export async function loadWorkerWaits(board: BoardReader): Promise<WaitExplainer> {
  const online = await onlineWorkers(board);
  const leftToday = await dayBudgetLeft(board);
  const agents = await board.db
    .selectFrom('agents')
    .select('name')
    .where('toolsets', 'like', '%worker%')
    .where('disabled_at', 'is', null)
    .execute();

  return (task) => {
    const [agent, authors] = [reservedFor(task), authorsOf(task)];
    const { required_labels = [], kind = '' } = task;
    const hasWorkerKey = agents.some(({ name }) => name === (agent ?? name));
    if (lacksPlan(task) || !(hasWorkerKey || (!agent && required_labels.length > 0))) return undefined;

    const allowed = online.filter((worker) => worker.agent === (agent ?? worker.agent));
    const labelled = allowed.filter(({ labels }) => required_labels.every((label) => labels.includes(label)));
    const accepting = labelled.filter(({ accept_from }) =>
      authors.every((name) => accept_from.includes(name)),
    );
    const fitting = accepting.filter((worker) => workerFitsTask(board.relay.settings, worker, task));
    if (labelled.length === 0 && required_labels.length > 0)
      return { reason: 'no_worker', message: messages.labels(required_labels.join(', ')) };
    if (labelled.length === 0) return { reason: 'no_worker', message: messages.noneOnline };
    if (accepting.length === 0) return { reason: 'no_worker', message: messages.author(authors.join(' + ')) };
    if (fitting.length === 0) return { reason: 'no_worker', message: messages.kind(kind) };

    const [route] = fitting.flatMap((worker) => routeTask(board, task, worker, online) ?? []);
    if (!route) return { reason: 'budget', message: messages.unpriced };
    if (exceededBudget(board, task, leftToday, route.cost.micros) === 'day')
      return { reason: 'budget', message: messages.dayBudget };
    return { reason: 'queued', message: messages.busy };
  };
}
