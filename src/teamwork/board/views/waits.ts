// Why an unfinished task is not moving, for its author and for the owner.

import type { Catalogue, Message } from '../../../platform/messages.ts';
import type { WAIT_REASONS } from '../results.ts';
import { bypassesOwnerQueue, measureOwnerQueue } from '../rules/owner-queue.ts';
import type { BoardReader } from '../store/reader.ts';
import { isFinished, lacksPlan, reservedFor, type Task } from '../task.ts';

export interface TaskWait {
  reason: (typeof WAIT_REASONS)[number];
  message: Message;
}

export type WaitExplainer = (task: Task) => TaskWait | undefined;

declare module '../../../platform/context.ts' {
  interface Relay {
    /** Provided by delegation: why no worker has taken a task that could start. Nothing if it is not for workers. */
    loadWorkerWaits?(board: BoardReader): Promise<WaitExplainer>;
  }
}

const messages = {
  attempts: {
    en: 'Its attempts are spent, and it waits for the owner.',
    th: 'ลองครบจำนวนครั้งแล้ว กำลังรอเจ้าของ',
  },
  budget: { en: 'Its budget is spent, and it waits for the owner.', th: 'ใช้งบหมดแล้ว กำลังรอเจ้าของ' },
  review: { en: "It waits for the owner's review.", th: 'รอเจ้าของตรวจรับ' },
  question: { en: "It waits for the owner's answer.", th: 'รอคำตอบจากเจ้าของ' },
  plan: { en: 'Its plan waits for the owner.', th: 'รอเจ้าของอนุมัติแผน' },
  paused: { en: 'The owner has paused it.', th: 'เจ้าของพักงานนี้ไว้' },
  later: { en: 'The owner has put it off.', th: 'เจ้าของเลื่อนงานนี้ออกไป' },
  queueFull: {
    en: 'Too much waits for the owner, so nothing new starts.',
    th: 'มีเรื่องรอเจ้าของมากเกินไป จึงยังเริ่มงานใหม่ไม่ได้',
  },
  dependency: (ids: string) => ({ en: `It depends on ${ids}.`, th: `ต้องรอให้ ${ids} เสร็จก่อน` }),
  subtasks: (count: number) => ({ en: `Open subtasks: ${count}.`, th: `ยังมีงานย่อยค้างอยู่ ${count} งาน` }),
  notBefore: { en: 'Its time to start has not come.', th: 'ยังไม่ถึงเวลาเริ่มงาน' },
  checking: (agent: string) => ({ en: `${agent} is checking it.`, th: `${agent} กำลังตรวจงาน` }),
  unchecked: { en: 'No verifier or reviewer has taken its check.', th: 'ยังไม่มีผู้ตรวจงานมารับตรวจ' },
  notLanded: {
    en: 'Its commit waits for a verifier whose own settings have land: true.',
    th: 'คอมมิตของงานนี้รอผู้ตรวจงานที่ตั้งค่า land: true ไว้',
  },
  assignee: (agent: string) => ({ en: `${agent} has not started it.`, th: `${agent} ยังไม่ได้เริ่มงาน` }),
  needsPlanner: {
    en: 'It needs a plan, which a worker cannot make. Assign it to an agent.',
    th: 'งานนี้ต้องมีแผน ซึ่งเวิร์กเกอร์เสนอไม่ได้ โปรดมอบหมายให้ผู้ช่วย',
  },
  unassigned: {
    en: 'Nobody is assigned, so nobody is woken for it.',
    th: 'ยังไม่ได้มอบหมายให้ใคร จึงไม่มีผู้ช่วยถูกปลุกมารับงาน',
  },
} satisfies Catalogue;

/** The function gives nothing for a task that is finished or being worked on. */
export async function loadWaits(board: BoardReader): Promise<WaitExplainer> {
  const { full } = await measureOwnerQueue(board);
  const workerWait = await board.relay.loadWorkerWaits?.(board);
  const wait = (reason: TaskWait['reason'], message: Message) => ({ reason, message });

  return (task) => {
    const { status, review, question, check, blocked_by, open_subtasks } = task;
    if (isFinished(task)) return undefined;
    if (review?.reason === 'out_of_attempts') return wait('attempts', messages.attempts);
    if (review?.reason === 'over_budget') return wait('budget', messages.budget);
    if (status === 'review' || status === 'paused' || status === 'later')
      return wait('owner', messages[status]);
    if (question) return wait('owner', messages[question.kind]);
    if (check?.kind === 'land' && !check.claim) return wait('check', messages.notLanded);
    if (check) return wait('check', check.claim ? messages.checking(check.claim.agent) : messages.unchecked);
    if (blocked_by.length > 0) return wait('dependency', messages.dependency(blocked_by.join(', ')));
    if (open_subtasks > 0) return wait('subtasks', messages.subtasks(open_subtasks));
    if (status === 'doing') return undefined;
    if (task.deferred) return wait('not_before', messages.notBefore);
    if (full && !bypassesOwnerQueue(task)) return wait('owner', messages.queueFull);

    const agent = reservedFor(task);
    if (lacksPlan(task) && !agent) return wait('unclaimed', messages.needsPlanner);
    return workerWait?.(task) ?? wait('unclaimed', agent ? messages.assignee(agent) : messages.unassigned);
  };
}
