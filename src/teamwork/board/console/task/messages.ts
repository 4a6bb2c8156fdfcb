// The words of a task's page, and of the owner's decisions.

import { type Catalogue, formatCount, type Message } from '../../../../platform/messages.ts';
import type { RunEnding } from '../../task.ts';

export const messages = {
  withheldTask: { en: 'A withheld task', th: 'งานที่ถูกระงับ' },
  withheldWhy: {
    en: 'This task was changed in the database, and not by the relay, so it is withheld. Find out who can write to the database, then run:',
    th: 'งานนี้ถูกแก้ไขในฐานข้อมูลโดยไม่ผ่านรีเลย์ จึงถูกระงับไว้ ตรวจดูว่าใครเขียนฐานข้อมูลได้บ้าง แล้วรันคำสั่ง:',
  },
  dropWithheld: {
    en: 'Its text is erased. Any task that depends on it comes to you for review.',
    th: 'ข้อความของงานจะถูกลบ และงานที่รองานนี้อยู่จะมารอให้คุณตรวจ',
  },
  dropForGood: { en: 'Drop for good', th: 'ยกเลิกถาวร' },
  dependsOn: { en: 'Depends on', th: 'งานที่ต้องเสร็จก่อน' },
  subtasks: { en: 'Subtasks', th: 'งานย่อย' },
  allSubtasks: { en: 'Show all subtasks', th: 'ดูงานย่อยทั้งหมด' },
  receipts: { en: 'Receipts', th: 'ใบส่งงาน' },
  earlierReceipts: { en: 'Earlier receipts', th: 'ใบส่งงานก่อนหน้า' },
  runs: { en: 'Runs', th: 'รอบการทำงาน' },
  history: { en: 'History', th: 'ประวัติ' },
  older: { en: 'Older receipts, runs and history', th: 'ดูใบส่งงาน รอบการทำงาน และประวัติที่เก่ากว่า' },
  approvedStep: { en: 'Approved step', th: 'ขั้นตอนที่อนุมัติแล้ว' },
  stepUntil: (agent: string) => ({ en: `for ${agent}, until`, th: `ให้ ${agent} ทำได้ถึง` }),
  description: { en: 'Description', th: 'รายละเอียด' },
  approvedPlan: { en: 'Approved plan', th: 'แผนที่อนุมัติแล้ว' },
  comments: { en: 'Comments', th: 'ความคิดเห็น' },
  yourComment: { en: 'Your comment', th: 'ความคิดเห็นของคุณ' },
  addComment: { en: 'Add the comment', th: 'เพิ่มความคิดเห็น' },
  commented: { en: 'Your comment is added.', th: 'เพิ่มความคิดเห็นแล้ว' },
  you: { en: 'you', th: 'คุณ' },

  question: { en: 'Question', th: 'คำถาม' },
  plan: { en: 'Plan', th: 'แผน' },
  review: { en: 'Review', th: 'ตรวจรับ' },
  putOff: { en: 'Put off', th: 'เลื่อนไว้' },
  from: (agent: string) => ({ en: `from ${agent}`, th: `จาก ${agent}` }),
  gone: {
    en: 'This no longer waits for you. It stays here because you were typing.',
    th: 'เรื่องนี้ไม่ได้รอคุณแล้ว แต่ยังแสดงอยู่เพราะคุณกำลังพิมพ์',
  },
  yourAnswer: { en: 'Your answer', th: 'คำตอบของคุณ' },
  sendAnswer: { en: 'Send the answer', th: 'ส่งคำตอบ' },
  somethingElse: { en: 'Something else…', th: 'ตอบอย่างอื่น…' },
  approvePlan: { en: 'Approve the plan', th: 'อนุมัติแผน' },
  reject: { en: 'Reject…', th: 'ไม่อนุมัติ…' },
  planChanges: { en: 'What should change in the plan', th: 'ต้องการให้แก้แผนอย่างไร' },
  rejectPlan: { en: 'Reject the plan', th: 'ไม่อนุมัติแผน' },
  noReceipt: { en: 'There is no receipt:', th: 'ไม่มีใบส่งงาน:' },
  notStarted: { en: 'nobody has started it.', th: 'ยังไม่มีใครเริ่มงานนี้' },
  doneAllTheSame: { en: 'Accepting marks it done all the same.', th: 'หากยอมรับงาน จะถือว่างานเสร็จแม้ไม่มีผลงาน' },
  hasOpenSubtasks: {
    en: 'It cannot be marked done while it has open subtasks.',
    th: 'ปิดงานไม่ได้ตราบที่ยังมีงานย่อยค้างอยู่',
  },
  nextStep: { en: 'Next step', th: 'ขั้นตอนถัดไป' },
  stepScope: (agent: string) => ({
    en: `Accepting approves this step alone, for ${agent} to do within 72 hours.`,
    th: `การยอมรับงานจะอนุมัติเฉพาะขั้นตอนนี้ ให้ ${agent} ทำภายใน 72 ชั่วโมง`,
  }),
  acceptStep: { en: 'Accept and approve the step', th: 'ยอมรับงานและอนุมัติขั้นตอน' },
  acceptWithoutStep: { en: 'Accept without the step', th: 'ยอมรับงานโดยไม่อนุมัติขั้นตอน' },
  accept: { en: 'Accept', th: 'ยอมรับงาน' },
  acceptLands: {
    en: 'Accept has a verifier land its commit on the default branch.',
    th: 'เมื่อยอมรับงาน ผู้ตรวจงานจะรวมคอมมิตเข้าแบรนช์หลัก',
  },
  acceptLandsAgain: {
    en: 'Accept tries the landing again, so first remove what stopped it. Rework has its agent hand in another commit.',
    th: 'การยอมรับงานจะลองรวมคอมมิตอีกครั้ง จึงควรแก้สาเหตุก่อน ส่วนการส่งกลับไปแก้จะให้ผู้ช่วยส่งคอมมิตใหม่',
  },
  rework: { en: 'Rework…', th: 'ส่งกลับไปแก้…' },
  workChanges: { en: 'What should change', th: 'ต้องการให้แก้อะไร' },
  sendBack: { en: 'Send it back', th: 'ส่งกลับ' },
  sendRedacted: { en: 'Send with those parts redacted', th: 'ปิดบังส่วนนั้นแล้วส่ง' },
  lastFailure: { en: 'Last failure:', th: 'ความล้มเหลวล่าสุด:' },
  unsent: { en: 'What you wrote, which was not sent', th: 'ข้อความที่คุณพิมพ์ ซึ่งยังไม่ได้ส่ง' },

  decisions: { en: 'Decisions', th: 'การตัดสินใจ' },
  assign: { en: 'Assign', th: 'มอบหมาย' },
  assignee: { en: 'Assignee', th: 'ผู้รับผิดชอบ' },
  anyone: { en: 'Anyone', th: 'ใครก็ได้' },
  resume: { en: 'Resume', th: 'ทำต่อ' },
  isPaused: {
    en: 'You have paused this task. Nobody works on it until you resume it.',
    th: 'คุณพักงานนี้ไว้ จะไม่มีใครทำจนกว่าคุณจะให้ทำต่อ',
  },
  pause: { en: 'Pause', th: 'พักไว้' },
  pauseEffect: { en: 'Stops the work, and costs no attempt.', th: 'หยุดงานไว้ก่อน โดยไม่นับเป็นการลอง' },
  reopen: { en: 'Reopen', th: 'เปิดใหม่' },
  reopenEffect: { en: 'Ends any claim, and starts afresh.', th: 'ยกเลิกการจองงาน แล้วเริ่มต้นใหม่' },
  later: { en: 'Later', th: 'ไว้ทีหลัง' },
  laterEffect: { en: 'Nobody can start it until you reopen it.', th: 'จะไม่มีใครเริ่มงานได้จนกว่าคุณจะเปิดใหม่' },
  undo: { en: 'Undo', th: 'เลิกทำ' },
  undoEffect: {
    en: 'Takes back the accept or drop, unless something has followed from it.',
    th: 'ย้อนการยอมรับงานหรือการยกเลิก หากยังไม่มีอะไรเกิดตามมา',
  },
  drop: { en: 'Drop…', th: 'ยกเลิกงาน…' },
  dropEffect: {
    en: 'Its subtasks that nobody has begun are dropped too, and any task that depends on it comes to you for review. You can undo this until something follows from it.',
    th: 'งานย่อยที่ยังไม่มีใครเริ่มจะถูกยกเลิกด้วย และงานที่รองานนี้อยู่จะมารอให้คุณตรวจ เลิกทำได้ตราบที่ยังไม่มีอะไรเกิดตามมา',
  },
  dropTask: { en: 'Drop the task', th: 'ยกเลิกงานนี้' },
  edit: { en: 'Edit', th: 'แก้ไข' },
  addSubtask: { en: 'Add a subtask', th: 'เพิ่มงานย่อย' },

  noSuchAction: {
    en: 'There is no such decision. Nothing was changed.',
    th: 'ไม่มีการตัดสินใจแบบนี้ ยังไม่มีอะไรเปลี่ยนแปลง',
  },
  didNotWork: { en: 'That did not work', th: 'ทำรายการไม่สำเร็จ' },
  answered: { en: 'Answered.', th: 'ตอบแล้ว' },
  planApproved: { en: 'The plan is approved.', th: 'อนุมัติแผนแล้ว' },
  planRejected: { en: 'The plan is rejected, with your note.', th: 'ส่งแผนกลับพร้อมข้อความของคุณแล้ว' },
  stepApproved: (agent: string) => ({
    en: `Accepted. ${agent} may do that step alone, within 72 hours.`,
    th: `ยอมรับงานแล้ว ${agent} ทำได้เฉพาะขั้นตอนนั้น ภายใน 72 ชั่วโมง`,
  }),
  accepted: { en: 'Accepted.', th: 'ยอมรับงานแล้ว' },
  acceptedAndDone: { en: 'Accepted. The task is done.', th: 'ยอมรับงานแล้ว งานนี้เสร็จสมบูรณ์' },
  sentBack: { en: 'Sent back, with your note.', th: 'ส่งกลับพร้อมข้อความของคุณแล้ว' },
  wasPutOff: { en: 'Put off. It is on the board under Later.', th: 'เลื่อนแล้ว ดูได้บนกระดานงานในช่อง “ไว้ทีหลัง”' },
  dropped: { en: 'Dropped.', th: 'ยกเลิกงานแล้ว' },
  reopened: { en: 'Reopened.', th: 'เปิดงานใหม่แล้ว' },
  assigned: (agent: string) => ({ en: `Assigned to ${agent}.`, th: `มอบหมายให้ ${agent} แล้ว` }),
  unassigned: { en: 'Anyone may start it.', th: 'ใครก็เริ่มงานนี้ได้' },
  paused: { en: 'Paused.', th: 'พักงานนี้ไว้แล้ว' },
  undone: (status: Message) => ({
    en: `Undone. The task is back under “${status.en}”.`,
    th: `เลิกทำแล้ว งานกลับไปอยู่ในสถานะ “${status.th}”`,
  }),
  resumed: { en: 'Resumed.', th: 'ให้ทำงานต่อแล้ว' },
  redactedParts: (count: number) => ({
    en: `Redacted: ${formatCount(count, 'part')}.`,
    th: `ปิดบังไว้ ${count} จุด`,
  }),
} satisfies Catalogue;

/** Why there is no receipt, for each way in which the last run can have ended. */
export const NO_RECEIPT_REASONS: Partial<Record<RunEnding, Message>> = {
  released: { en: 'its agent gave it back.', th: 'ผู้ช่วยคืนงาน' },
  failed: { en: 'its last attempt failed.', th: 'การลองครั้งล่าสุดล้มเหลว' },
  lapsed: { en: 'its agent stopped renewing the lease.', th: 'ผู้ช่วยหยุดต่ออายุการจองงาน' },
  paused: { en: 'it was paused.', th: 'งานถูกพักไว้' },
  withdrawn: { en: 'it was taken from its agent.', th: 'งานถูกเรียกคืนจากผู้ช่วย' },
  over_budget: { en: 'it was stopped at its budget.', th: 'งานถูกหยุดเพราะเต็มงบ' },
};

export const ACTION_REFUSALS = {
  leak_detected: {
    en: 'Nothing was changed: your text holds a secret or an internal address.',
    th: 'ยังไม่มีอะไรเปลี่ยนแปลง เพราะข้อความมีข้อมูลลับหรือที่อยู่ภายใน',
  },
  unknown_recipient: {
    en: 'Nothing was changed: there is no such agent.',
    th: 'ยังไม่มีอะไรเปลี่ยนแปลง เพราะไม่มีผู้ช่วยชื่อนี้',
  },
  tampered: {
    en: 'This task was changed in the database, and not by the relay. Nothing was decided.',
    th: 'งานนี้ถูกแก้ไขในฐานข้อมูลโดยไม่ผ่านรีเลย์ จึงยังไม่ได้ทำรายการ',
  },
  unavailable: {
    en: 'The relay could not finish this. See how the task stands before you try again.',
    th: 'รีเลย์ทำรายการนี้ไม่สำเร็จ โปรดดูสถานะของงานก่อนลองอีกครั้ง',
  },
} satisfies Catalogue;
