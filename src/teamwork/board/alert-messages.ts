import type { Catalogue, Message } from '../../platform/messages.ts';
import type { ReviewReason } from './task.ts';

export const REVIEW_REASON_TEXTS: Record<ReviewReason, Message> = {
  needs_review: { en: 'it is finished, and was marked for review', th: 'งานเสร็จแล้วและถูกกำหนดให้ต้องตรวจ' },
  failed_artifact: {
    en: 'an artifact in its receipt reports an HTTP error',
    th: 'ผลงานชิ้นหนึ่งในใบส่งงานรายงานข้อผิดพลาด HTTP',
  },
  approval_expired: { en: 'its approved step was not done in time', th: 'ขั้นตอนที่อนุมัติไว้ทำไม่ทันเวลา' },
  out_of_attempts: { en: 'it has used all its attempts', th: 'ลองครบจำนวนครั้งที่กำหนดแล้ว' },
  over_budget: {
    en: 'it has passed its budget, or another attempt would',
    th: 'ใช้เกินงบประมาณแล้ว หรือจะเกินหากลองอีกครั้ง',
  },
  dropped_dependency: { en: 'a task that it depends on was dropped', th: 'งานที่ต้องเสร็จก่อนถูกยกเลิก' },
  check_unknown: { en: 'its check could not run', th: 'รันการตรวจไม่ได้' },
  not_checked_in_time: { en: 'no verifier or fit reviewer reported in time', th: 'ไม่มีผู้ตรวจรายงานผลทันเวลา' },
  open_subtasks: { en: 'it was handed in while a subtask was open', th: 'ส่งงานขณะที่งานย่อยยังไม่เสร็จ' },
  superseded: { en: 'the decision that it came from was superseded', th: 'มติที่เป็นที่มาของงานถูกแทนที่แล้ว' },
  edited: {
    en: 'it was edited after its work had begun, or after you had approved it',
    th: 'งานถูกแก้ไขหลังเริ่มทำหรือหลังจากที่คุณอนุมัติ',
  },
  merge_conflict: {
    en: 'its commits conflict with each other, or with the default branch',
    th: 'คอมมิตของงานขัดแย้งกันเองหรือขัดแย้งกับแบรนช์หลัก',
  },
  not_landed: {
    en: 'its commit is verified, and could not be pushed to the default branch',
    th: 'คอมมิตผ่านการตรวจแล้ว แต่พุชเข้าแบรนช์หลักไม่สำเร็จ',
  },
};

const inThai = (kind: string) => (kind === 'plan' ? 'แผน' : 'คำถาม');

export const alertMessages = {
  reviewTitle: { en: 'A task waits for your review', th: 'มีงานรอคุณตรวจ' },
  review: (id: string, reason: ReviewReason) => ({
    en: `The task ${id} waits for your review: ${REVIEW_REASON_TEXTS[reason].en}.`,
    th: `งาน ${id} รอคุณตรวจ เพราะ${REVIEW_REASON_TEXTS[reason].th}`,
  }),
  questionTitle: (kind: string) => ({ en: `A ${kind} waits for you`, th: `มี${inThai(kind)}รอคุณอยู่` }),
  question: (id: string, kind: string, agent: string) => ({
    en: `${agent} has a ${kind} for you on the task ${id}.`,
    th: `${agent} มี${inThai(kind)}ถึงคุณเกี่ยวกับงาน ${id}`,
  }),
  questionAgain: (id: string, kind: string, agent: string) => ({
    en: `The ${kind} of ${agent} on the task ${id} still waits for you.`,
    th: `${inThai(kind)}ของ ${agent} เกี่ยวกับงาน ${id} ยังรอคุณอยู่`,
  }),
  withCommand: (fact: Message, id: string) => ({
    en: `${fact.en}\nTo see it, run: waxbell task show ${id}`,
    th: `${fact.th}\nดูรายละเอียดได้ด้วยคำสั่ง: waxbell task show ${id}`,
  }),
  stoppedTitle: { en: 'The board waits for you', th: 'กระดานงานหยุดรอคุณ' },
  stopped: (items: number, minutes: number) => ({
    en: `Agents and workers start no new task: ${items} reviews and questions wait for you, about ${minutes} minutes of them.\nTo deal with them, run: waxbell task inbox`,
    th: `ผู้ช่วยและเวิร์กเกอร์จะไม่เริ่มงานใหม่ เพราะมีงานรอตรวจและคำถามรอคุณอยู่ ${items} รายการ ซึ่งใช้เวลาราว ${minutes} นาที\nจัดการได้ด้วยคำสั่ง: waxbell task inbox`,
  }),
  tamperedTitle: { en: 'A task was tampered with', th: 'มีงานถูกแก้ไขจากภายนอก' },
  tampered: (id: string | undefined) => ({
    en: `The task ${id ?? 'with a malformed id'} was added or changed in the database, and not by the relay. It is withheld from every agent and worker.\nFind out who can write to the database, then run: waxbell audit\nTo let the tasks that wait for it go on, run: waxbell task drop ${id ?? 'ID'}`,
    th: `งาน ${id ?? 'ที่มีรหัสผิดรูปแบบ'} ถูกเพิ่มหรือแก้ไขในฐานข้อมูลโดยไม่ผ่านรีเลย์ จึงถูกระงับไม่ให้ผู้ช่วยและเวิร์กเกอร์เห็น\nตรวจดูว่าใครเขียนฐานข้อมูลได้บ้าง แล้วรันคำสั่ง: waxbell audit\nหากต้องการให้งานที่รองานนี้เดินต่อ ให้รันคำสั่ง: waxbell task drop ${id ?? 'ID'}`,
  }),
} satisfies Catalogue;
