// What the owner reads when the board refuses a change, or warns of its effect.

import type { Catalogue, Language, Message } from '../../platform/messages.ts';

export const messages = {
  noSuchTask: { en: 'There is no such task.', th: 'ไม่พบงานนี้' },
  changedSinceShown: {
    en: 'The task has changed since it was shown to you. Look at it again. Nothing was changed.',
    th: 'งานนี้เปลี่ยนไปแล้วหลังจากที่คุณเปิดดู โปรดดูอีกครั้ง ยังไม่มีอะไรเปลี่ยนแปลง',
  },
  notPossibleNow: {
    en: 'That cannot be done with the task as it now stands. Nothing was changed.',
    th: 'ทำรายการนี้กับงานในสถานะปัจจุบันไม่ได้ ยังไม่มีอะไรเปลี่ยนแปลง',
  },
  onlyComments: {
    en: 'The task is finished, and takes only comments. Nothing was changed.',
    th: 'งานนี้จบแล้ว จึงเพิ่มได้เฉพาะความคิดเห็น ยังไม่มีอะไรเปลี่ยนแปลง',
  },
  superseded: {
    en: 'The decision that it came from was superseded, so its plan cannot be approved.',
    th: 'มติที่เป็นที่มาของงานถูกแทนที่แล้ว จึงอนุมัติแผนไม่ได้',
  },
  emptyText: (what: string) => ({ en: `${what} must not be empty.`, th: 'โปรดพิมพ์ข้อความก่อนส่ง' }),
  longText: (what: string, limit: number) => ({
    en: `${what} is longer than ${limit} characters. Shorten it.`,
    th: `ข้อความยาวเกิน ${limit} ตัวอักษร โปรดย่อให้สั้นลง`,
  }),
  openSubtasks: (count: number) => ({
    en: `The task cannot be done while a subtask is open, and it has ${count}. Nothing was changed.`,
    th: `ปิดงานนี้ไม่ได้ เพราะยังมีงานย่อยค้างอยู่ ${count} งาน ยังไม่มีอะไรเปลี่ยนแปลง`,
  }),

  droppedDependency: (id: string) => ({
    en: `“Depends on” names ${id}, which was dropped and will never be done.`,
    th: `“ต้องรองาน” ระบุ ${id} ซึ่งถูกยกเลิกไปแล้ว`,
  }),
  closedParent: {
    en: '“Parent” names a task that is done, dropped or handed in, and so takes no more subtasks.',
    th: '“งานหลัก” เสร็จ ถูกยกเลิก หรือส่งงานไปแล้ว จึงเพิ่มงานย่อยไม่ได้',
  },
  cycle: (id: string) => ({
    en: `This would make a cycle: “Depends on” names ${id}, which would wait for the new task through its parent.`,
    th: `งานจะรอกันเป็นวง เพราะ “ต้องรองาน” ระบุ ${id} ซึ่งต้องรองานใหม่นี้ผ่านงานหลัก`,
  }),
  noSuchProject: { en: 'That project is no longer in the settings.', th: 'ไม่มีโปรเจกต์นี้ในการตั้งค่าแล้ว' },
  repeatingSubtask: {
    en: 'A subtask cannot repeat, since its parent would never be done.',
    th: 'งานย่อยทำซ้ำไม่ได้ เพราะงานหลักจะไม่มีวันเสร็จ',
  },
  neverRepeats: {
    en: 'That schedule names no time in the next four years.',
    th: 'กำหนดการนี้ไม่มีรอบใดเลยในสี่ปีข้างหน้า',
  },
  dueBeforeFirst: {
    en: 'The due date is for the first occurrence, and is before it starts.',
    th: 'กำหนดส่งใช้กับรอบแรก แต่วันที่ที่ระบุมาก่อนรอบแรกจะเริ่ม',
  },
  noSchedule: { en: 'That schedule has already stopped.', th: 'กำหนดการนี้หยุดไปแล้ว' },

  cannotUndo: (id: string, fact: Message) => ({
    en: `That cannot be undone for ${id} any more: ${fact.en}. Nothing was changed.`,
    th: `เลิกทำกับงาน ${id} ไม่ได้แล้ว เพราะ${fact.th} ยังไม่มีอะไรเปลี่ยนแปลง`,
  }),
  nextMade: (id: string) => ({ en: `its schedule has made ${id}`, th: `กำหนดการได้สร้างงานรอบถัดไป ${id} แล้ว` }),
  parentClosed: (id: string, status: string) => ({
    en: `its parent ${id} is ${status}`,
    th: `งานหลัก ${id} จบหรือส่งงานไปแล้ว`,
  }),
  parentStarted: (id: string) => ({ en: `its parent ${id} has been started`, th: `มีผู้เริ่มทำงานหลัก ${id} แล้ว` }),
  dependentStarted: (id: string) => ({
    en: `${id}, which depends on it, has been started`,
    th: `มีผู้เริ่มทำงาน ${id} ซึ่งรองานนี้อยู่แล้ว`,
  }),

  cannotStart: (agent: string) => ({
    en: `${agent} cannot start this task while it is disabled or lacks the toolset board.`,
    th: `${agent} เริ่มงานนี้ไม่ได้ ตราบที่ยังถูกปิดใช้งานหรือไม่มีชุดเครื่องมือ board`,
  }),
  cannotPlan: (agent: string) => ({
    en: `${agent} is a worker, and a worker is handed no task whose plan is not yet approved. Assign it to an agent that can plan.`,
    th: `${agent} เป็นเวิร์กเกอร์ ซึ่งจะไม่ได้รับงานที่ยังไม่อนุมัติแผน โปรดมอบหมายให้ผู้ช่วยที่วางแผนได้`,
  }),
  noVerifiers: (project: string) => ({
    en: `The project ${project} has no verifiers, so no check can pass and its tasks go to review. The owner names them in projects.${project}.verifiers.`,
    th: `โปรเจกต์ ${project} ไม่มีผู้ตรวจงาน งานจึงผ่านการตรวจไม่ได้และจะมารอให้คุณตรวจรับ ระบุผู้ตรวจงานได้ที่ projects.${project}.verifiers`,
  }),
  inheritsReview: {
    en: 'This subtask needs a cross-vendor review all the same, since its parent does.',
    th: 'งานย่อยนี้ยังต้องให้ผู้ช่วยต่างค่ายรีวิวเช่นเดียวกับงานหลัก',
  },
  landingStopped: {
    en: 'Its commit was about to land, and now waits for the owner.',
    th: 'คอมมิตของงานกำลังจะรวมเข้าแบรนช์หลัก แต่ตอนนี้ต้องรอเจ้าของก่อน',
  },
  approveAgain: {
    en: 'What the owner had approved now needs approval again.',
    th: 'สิ่งที่เจ้าของเคยอนุมัติไว้ต้องได้รับอนุมัติอีกครั้ง',
  },
  newAuthor: (name: string) => ({
    en: `The task now has words of ${name}'s, so a worker takes it only if its --accept-from names ${name} too.`,
    th: `งานนี้มีข้อความของ ${name} แล้ว เวิร์กเกอร์จะรับงานก็ต่อเมื่อ --accept-from มีชื่อ ${name} ด้วย`,
  }),
  awaitsLanding: {
    en: 'It is done once a verifier has landed its commit.',
    th: 'งานจะเสร็จเมื่อผู้ตรวจงานรวมคอมมิตเข้าแบรนช์หลักแล้ว',
  },
  nothingLands: {
    en: 'It has no verified commit, so nothing lands on the default branch.',
    th: 'งานนี้ไม่มีคอมมิตที่ผ่านการตรวจ จึงไม่มีอะไรรวมเข้าแบรนช์หลัก',
  },
  scheduleGoesOn: { en: 'Its schedule goes on.', th: 'กำหนดการของงานนี้ยังทำงานต่อ' },
  stillPaused: { en: 'The task is still paused.', th: 'งานนี้ยังพักอยู่' },
  stillPutOff: { en: 'The task is still put off.', th: 'งานนี้ยังถูกเลื่อนไว้' },
} satisfies Catalogue;

/** The `warning` of a result. */
export function joinWarnings(
  language: Language,
  ...warnings: (Message | false | undefined)[]
): string | undefined {
  return warnings.flatMap((warning) => (warning ? warning[language] : [])).join(' ') || undefined;
}
