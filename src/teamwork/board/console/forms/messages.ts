// The words of the forms that add and edit a task.

import type { Catalogue, Message } from '../../../../platform/messages.ts';
import { TASK_LIMITS } from '../../fields.ts';
import type { RepeatChoice } from '../repeat.ts';

export const messages = {
  lead: { en: 'Agents are told that it is yours.', th: 'ผู้ช่วยจะทราบว่างานนี้มาจากคุณ' },
  added: { en: 'Added.', th: 'เพิ่มงานแล้ว' },
  addedBefore: { en: 'Added already, and not added again.', th: 'งานนี้เพิ่มไว้แล้ว จึงไม่เพิ่มซ้ำ' },
  alreadyAdded: { en: 'This task is already added.', th: 'งานนี้เพิ่มไว้แล้ว' },
  addAgain: { en: 'For a second like it, add it again.', th: 'หากต้องการงานแบบเดียวกันอีกงาน ให้กดเพิ่มอีกครั้ง' },
  add: { en: 'Add the task', th: 'เพิ่มงานนี้' },
  addRedacted: { en: 'Add with those parts redacted', th: 'ปิดบังส่วนนั้นแล้วเพิ่มงาน' },
  anyone: { en: 'Anyone', th: 'ใครก็ได้' },
  needsPlan: { en: 'I approve a plan first', th: 'ฉันต้องอนุมัติแผนก่อน' },
  needsReview: { en: 'I review the result', th: 'ฉันต้องตรวจรับผลงาน' },
  more: { en: 'Other tasks, workers and checks', th: 'งานที่เกี่ยวข้อง เวิร์กเกอร์ และการตรวจ' },
  parentsProject: { en: "The parent's", th: 'ตามงานหลัก' },
  none: { en: 'None', th: 'ไม่มี' },
  crossVendor: { en: "Another vendor's agent reviews the commit", th: 'ให้ผู้ช่วยต่างค่ายรีวิวคอมมิต' },
  inherits: {
    en: "A subtask inherits this from its parent, and the parent's project too.",
    th: 'งานย่อยจะใช้ค่านี้และโปรเจกต์ตามงานหลัก',
  },
  repeatNeedsStart: {
    en: 'To repeat a task, say in “Not before” when it first starts. It repeats at that time.',
    th: 'หากต้องการทำซ้ำ ให้ระบุเวลาเริ่มรอบแรกใน “เริ่มได้ตั้งแต่” งานจะทำซ้ำในเวลาเดียวกันนั้น',
  },
  shortMonths: {
    en: 'Not every month has that day. For a monthly task, start on one from the 1st to the 28th.',
    th: 'บางเดือนไม่มีวันที่นี้ งานรายเดือนต้องเริ่มระหว่างวันที่ 1 ถึง 28',
  },
  twoRepeats: {
    en: 'Give “Repeat” or a cron expression, and not both.',
    th: 'เลือก “ทำซ้ำ” หรือใส่นิพจน์ cron อย่างใดอย่างหนึ่งเท่านั้น',
  },

  editTask: { en: 'Edit the task', th: 'แก้ไขงาน' },
  editLead: {
    en: 'Whoever holds it is told. A plan or step that you approved needs approval again if the words change.',
    th: 'ผู้ที่ทำงานนี้อยู่จะได้รับแจ้ง หากแก้ข้อความ แผนหรือขั้นตอนที่อนุมัติไว้ต้องอนุมัติใหม่',
  },
  save: { en: 'Save', th: 'บันทึก' },
  saveRedacted: { en: 'Save with those parts redacted', th: 'ปิดบังส่วนนั้นแล้วบันทึก' },
  saved: { en: 'Saved.', th: 'บันทึกแล้ว' },
  unchanged: {
    en: 'Nothing was different, so nothing was changed.',
    th: 'ไม่มีส่วนใดต่างจากเดิม จึงไม่มีอะไรเปลี่ยนแปลง',
  },
} satisfies Catalogue;

export const FIELD_LABELS = {
  title: { en: 'Title', th: 'ชื่องาน' },
  description: { en: 'Description', th: 'รายละเอียด' },
  assignee: { en: 'Assignee', th: 'ผู้รับผิดชอบ' },
  priority: { en: 'Priority', th: 'ความสำคัญ' },
  due_at: { en: 'Due by the end of', th: 'กำหนดส่งภายในวันที่' },
  not_before: { en: 'Not before', th: 'เริ่มได้ตั้งแต่' },
  every: { en: 'Repeat', th: 'ทำซ้ำ' },
  repeat: { en: 'Cron expression', th: 'นิพจน์ cron' },
  parent: { en: 'Parent', th: 'งานหลัก' },
  depends_on: { en: 'Depends on', th: 'ต้องรองาน' },
  required_labels: { en: 'Required labels', th: 'ป้ายกำกับที่ต้องมี' },
  kind: { en: 'Kind of work', th: 'ประเภทงาน' },
  budget_usd: { en: 'Budget in USD', th: 'งบประมาณ (USD)' },
  project: { en: 'Project', th: 'โปรเจกต์' },
  comment: { en: 'Your comment', th: 'ความคิดเห็นของคุณ' },
} satisfies Catalogue;

export type FieldName = keyof typeof FIELD_LABELS;

/** What a field must hold. Each follows the field's label. */
export const FIELD_RULES: Record<FieldName, Message> = {
  title: {
    en: `must have from 1 to ${TASK_LIMITS.title} characters.`,
    th: `ต้องยาว 1 ถึง ${TASK_LIMITS.title} ตัวอักษร`,
  },
  description: {
    en: `can have at most ${TASK_LIMITS.description} characters.`,
    th: `ยาวได้ไม่เกิน ${TASK_LIMITS.description} ตัวอักษร`,
  },
  assignee: { en: "must be an agent's name.", th: 'ต้องเป็นชื่อของผู้ช่วย' },
  priority: { en: 'must be one of those offered.', th: 'ต้องเป็นหนึ่งในตัวเลือก' },
  due_at: {
    en: 'must be a date with its whole year, such as 2027 or the Buddhist 2570.',
    th: 'ต้องเป็นวันที่ที่มีปีครบสี่หลัก เช่น พ.ศ. 2570 หรือ ค.ศ. 2027',
  },
  not_before: {
    en: 'must be a date and time with its whole year, such as 2027 or the Buddhist 2570.',
    th: 'ต้องเป็นวันและเวลาที่มีปีครบสี่หลัก เช่น พ.ศ. 2570 หรือ ค.ศ. 2027',
  },
  every: { en: 'must be one of those offered.', th: 'ต้องเป็นหนึ่งในตัวเลือก' },
  repeat: {
    en: 'must be like 0 9 * * 1, which is Mondays at 09:00.',
    th: 'ต้องอยู่ในรูปแบบเช่น 0 9 * * 1 ซึ่งหมายถึงทุกวันจันทร์ เวลา 09:00 น.',
  },
  parent: { en: "must be a task's id.", th: 'ต้องเป็นรหัสของงาน' },
  depends_on: {
    en: `can have the ids of at most ${TASK_LIMITS.dependencies} tasks.`,
    th: `ใส่รหัสงานได้ไม่เกิน ${TASK_LIMITS.dependencies} งาน`,
  },
  required_labels: {
    en: `can have at most ${TASK_LIMITS.labels}, each of up to 40 of a-z, 0-9, - and _.`,
    th: `มีได้ไม่เกิน ${TASK_LIMITS.labels} ป้าย แต่ละป้ายใช้ a-z, 0-9, - และ _ ไม่เกิน 40 ตัว`,
  },
  kind: { en: 'must be up to 40 of a-z, 0-9, - and _.', th: 'ใช้ได้เฉพาะ a-z, 0-9, - และ _ ไม่เกิน 40 ตัว' },
  budget_usd: {
    en: 'must be a number from 0 to 1000000, such as 2.5.',
    th: 'ต้องเป็นตัวเลขตั้งแต่ 0 ถึง 1000000 เช่น 2.5',
  },
  project: { en: 'must be one of those offered.', th: 'ต้องเป็นหนึ่งในตัวเลือก' },
  comment: {
    en: `must have from 1 to ${TASK_LIMITS.note} characters.`,
    th: `ต้องยาว 1 ถึง ${TASK_LIMITS.note} ตัวอักษร`,
  },
};

export const REPEAT_LABELS: Record<RepeatChoice | '', Message> = {
  '': { en: 'Never', th: 'ไม่ทำซ้ำ' },
  daily: { en: 'Every day', th: 'ทุกวัน' },
  weekdays: { en: 'Monday to Friday', th: 'วันจันทร์ถึงศุกร์' },
  weekly: { en: 'Every week', th: 'ทุกสัปดาห์' },
  monthly: { en: 'Every month', th: 'ทุกเดือน' },
};

export const NEW_TASK_REFUSALS = {
  leak_detected: {
    en: 'Nothing was added: the task holds a secret or an internal address.',
    th: 'ยังไม่ได้เพิ่มงาน เพราะมีข้อมูลลับหรือที่อยู่ภายใน',
  },
  unknown_recipient: { en: 'Nothing was added: there is no such agent.', th: 'ยังไม่ได้เพิ่มงาน เพราะไม่มีผู้ช่วยชื่อนี้' },
  not_found: {
    en: 'Nothing was added: its parent, or a task that it depends on, does not exist.',
    th: 'ยังไม่ได้เพิ่มงาน เพราะไม่พบงานหลักหรืองานที่ต้องรอ',
  },
  unavailable: {
    en: 'The relay could not finish this. Add it again as it is: it will not be added twice.',
    th: 'รีเลย์ทำรายการนี้ไม่สำเร็จ กดเพิ่มอีกครั้งได้เลย งานจะไม่ถูกเพิ่มซ้ำ',
  },
} satisfies Catalogue;
