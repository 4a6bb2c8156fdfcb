// The words of a task's record: its fields, receipts and runs.

import { type Catalogue, formatCount, type Message } from '../../../../platform/messages.ts';
import type { TaskReceipt } from '../../results.ts';
import type { Evidence, RunStatus } from '../../run-results.ts';
import type { RunEnding } from '../../task.ts';
import type { StateLabels } from '../messages.ts';

export const messages = {
  heldBy: { en: 'Held by', th: 'ผู้ที่ทำอยู่' },
  leaseEnds: { en: 'lease ends', th: 'การจองหมดอายุ' },
  assignee: { en: 'Assignee', th: 'ผู้รับผิดชอบ' },
  anyone: { en: 'anyone', th: 'ใครก็ได้' },
  author: { en: 'Author', th: 'ผู้สร้าง' },
  added: { en: 'Added', th: 'เพิ่มเมื่อ' },
  notBefore: { en: 'Not before', th: 'เริ่มได้ตั้งแต่' },
  due: { en: 'Due', th: 'กำหนดส่ง' },
  repeats: { en: 'Repeats', th: 'ทำซ้ำ' },
  priority: { en: 'Priority', th: 'ความสำคัญ' },
  needs: { en: 'Needs', th: 'ต้องมี' },
  approvedPlan: { en: 'an approved plan', th: 'แผนที่อนุมัติแล้ว' },
  vendorReview: { en: "another vendor's review", th: 'การรีวิวจากผู้ช่วยต่างค่าย' },
  ownerReview: (minutes: number) => ({
    en: `your review (${minutes} min)`,
    th: `การตรวจรับของคุณ (${minutes} นาที)`,
  }),
  partOf: { en: 'Part of', th: 'งานหลัก' },
  decision: { en: 'Decision', th: 'มติ' },
  supersededBy: { en: 'Superseded by', th: 'แทนที่โดย' },
  project: { en: 'Project', th: 'โปรเจกต์' },
  kind: { en: 'Kind', th: 'ประเภท' },
  labels: { en: 'Labels', th: 'ป้ายกำกับ' },
  estimate: { en: 'Estimate', th: 'ประมาณการ' },
  tokensIn: (count: string) => ({ en: `${count} tokens in`, th: `โทเค็นขาเข้า ${count}` }),
  tokensOut: (count: string) => ({ en: `${count} tokens out`, th: `โทเค็นขาออก ${count}` }),
  budget: { en: 'Budget', th: 'งบประมาณ' },
  totalCost: { en: 'Total cost', th: 'ค่าใช้จ่ายรวม' },
  uncosted: (count: number) => ({
    en: `${formatCount(count, 'run')} of unknown cost`,
    th: `ไม่ทราบค่าใช้จ่าย ${count} รอบ`,
  }),
  attempts: { en: 'Attempts', th: 'ลองไปแล้ว' },
  id: { en: 'Id', th: 'รหัส' },
  by: (agent: string) => ({ en: `by ${agent}`, th: `โดย ${agent}` }),
  byYou: { en: 'by you', th: 'โดยคุณ' },
  because: (reason: Message) => ({ en: `Because ${reason.en}.`, th: `เพราะ${reason.th}` }),
  assignedTo: (agent: string) => ({ en: `To ${agent}.`, th: `ให้ ${agent}` }),
  authorUnable: { en: 'Its author cannot create tasks.', th: 'ผู้สร้างงานนี้ไม่มีสิทธิ์สร้างงานแล้ว' },
  before: { en: 'Before the edit', th: 'ก่อนแก้ไข' },
  empty: { en: 'empty', th: 'ว่าง' },

  verification: { en: 'Verification', th: 'การตรวจ' },
  artifacts: { en: 'Artifacts', th: 'ผลงาน' },
  commit: { en: 'Commit', th: 'คอมมิต' },
  claims: { en: 'Claims', th: 'สิ่งที่แจ้งว่าทำ' },
  notDone: { en: 'Not done', th: 'ยังไม่ได้ทำ' },
  unknowns: { en: 'Unknowns', th: 'ยังไม่แน่ใจ' },
  nextStep: { en: 'Next step', th: 'ขั้นตอนถัดไป' },
  redacted: { en: 'Redacted', th: 'ส่วนที่ปิดบัง' },
  inField: (field: string) => ({ en: `in ${field}`, th: `ใน ${field}` }),
  openOn: (host: string) => ({ en: `Open on ${host}`, th: `เปิดที่ ${host}` }),

  holdsIt: { en: 'Holds it', th: 'กำลังทำ' },
  lasted: (duration: string) => ({ en: `for ${duration}`, th: `ใช้เวลา ${duration}` }),
  generation: (number: number) => ({ en: `generation ${number}`, th: `ช่วงที่ ${number}` }),
  whyFailed: { en: 'Why it failed:', th: 'สาเหตุที่ล้มเหลว:' },
  notes: { en: 'Notes', th: 'บันทึก' },
  unknown: { en: 'unknown', th: 'ไม่ทราบ' },
  vendor: { en: 'Vendor', th: 'ค่าย' },
  model: { en: 'Model', th: 'โมเดล' },
  chosenBecause: { en: 'Why this model', th: 'เหตุที่เลือกโมเดลนี้' },
  cost: { en: 'Cost', th: 'ค่าใช้จ่าย' },
  tokens: { en: 'Tokens', th: 'โทเค็น' },
  inAndOut: (input: string, output: string) => ({
    en: `${input} in, ${output} out`,
    th: `ขาเข้า ${input} ขาออก ${output}`,
  }),
  cachedInput: { en: 'Cached input', th: 'ขาเข้าจากแคช' },
  worker: { en: 'Worker', th: 'เวิร์กเกอร์' },
  review: { en: 'Review', th: 'การรีวิว' },
  landing: { en: 'Landing', th: 'การรวมเข้าแบรนช์หลัก' },
  landedAs: { en: 'Landed as', th: 'รวมเป็นคอมมิต' },
  command: { en: 'Command', th: 'คำสั่ง' },
  exitCode: { en: 'Exit code', th: 'รหัสจบการทำงาน' },
  seal: { en: "The relay's seal on this", th: 'ตราประทับของรีเลย์' },
  process: { en: 'Process', th: 'โปรเซส' },
  activity: { en: 'Activity', th: 'ความเคลื่อนไหว' },
  transport: { en: 'Transport', th: 'การติดต่อ' },
  gate: { en: 'Gate', th: 'ผลการตรวจ' },
  signal: { en: 'signal', th: 'สัญญาณ' },
  exitFigure: { en: 'exit code', th: 'รหัสจบ' },
  children: { en: 'children', th: 'โปรเซสย่อย' },
  seconds: (count: string) => ({ en: `${count} s`, th: `${count} วินาที` }),
  filesChanged: { en: 'files changed', th: 'ไฟล์ที่เปลี่ยน' },
  headMoved: { en: 'HEAD moved', th: 'HEAD เลื่อน' },
  yes: { en: 'yes', th: 'ใช่' },
  no: { en: 'no', th: 'ไม่' },
  active: { en: 'active', th: 'ล่าสุด' },
  heard: { en: 'heard', th: 'ล่าสุด' },
} satisfies Catalogue;

export const VERIFICATION: StateLabels<TaskReceipt['verification']> = {
  unverified: [{ en: 'Unverified', th: 'ไม่มีหลักฐาน' }, 'warn'],
  reported: [{ en: 'Reported', th: 'ตามที่แจ้ง' }, 'calm'],
  verified: [{ en: 'Verified', th: 'ตรวจผ่าน' }, 'good'],
  failed: [{ en: 'Failed', th: 'ไม่ผ่าน' }, 'bad'],
};

export const VERIFICATION_MEANINGS: Record<TaskReceipt['verification'], Message> = {
  unverified: { en: 'It names no evidence.', th: 'ใบส่งงานไม่ได้อ้างหลักฐานใด' },
  reported: {
    en: 'It names artifacts, which the relay has not looked at.',
    th: 'มีการอ้างถึงผลงาน แต่รีเลย์ไม่ได้เปิดดู',
  },
  verified: { en: 'Another agent checked its commit.', th: 'ผู้ช่วยรายอื่นตรวจคอมมิตแล้ว' },
  failed: {
    en: 'A check failed, or an artifact reports an error.',
    th: 'การตรวจไม่ผ่าน หรือผลงานรายงานข้อผิดพลาด',
  },
};

export const ENDINGS: StateLabels<RunEnding> = {
  completed: [{ en: 'Handed in', th: 'ส่งงานแล้ว' }, 'calm'],
  released: [{ en: 'Released', th: 'คืนงาน' }, 'calm'],
  failed: [{ en: 'Failed', th: 'ล้มเหลว' }, 'bad'],
  lapsed: [{ en: 'Lease lapsed', th: 'การจองหมดอายุ' }, 'warn'],
  paused: [{ en: 'Paused', th: 'พักไว้' }, 'warn'],
  withdrawn: [{ en: 'Withdrawn', th: 'ถูกเรียกคืน' }, 'calm'],
  taken_up: [{ en: 'Taken up again', th: 'รับช่วงทำต่อ' }, 'calm'],
  over_budget: [{ en: 'Stopped at its budget', th: 'หยุดเพราะเต็มงบ' }, 'bad'],
};

export const RESULTS: StateLabels<Evidence['result']> = {
  passed: [{ en: 'Passed', th: 'ผ่าน' }, 'good'],
  failed: [{ en: 'Failed', th: 'ไม่ผ่าน' }, 'bad'],
  unknown: [{ en: 'Unknown: it could not run', th: 'ไม่ทราบผล เพราะรันไม่ได้' }, 'warn'],
};

export const STATES: StateLabels<RunStatus[keyof RunStatus]['state']> = {
  alive: [{ en: 'Alive', th: 'ทำงานอยู่' }, 'good'],
  exited: [{ en: 'Exited', th: 'จบแล้ว' }, 'calm'],
  active: [{ en: 'Active', th: 'เคลื่อนไหว' }, 'good'],
  quiet: [{ en: 'Quiet', th: 'นิ่ง' }, 'calm'],
  stalled: [{ en: 'Stalled', th: 'ค้าง' }, 'bad'],
  in_contact: [{ en: 'In contact', th: 'ติดต่อได้' }, 'good'],
  silent: [{ en: 'Silent', th: 'เงียบหาย' }, 'warn'],
  closed: [{ en: 'Closed', th: 'ปิดแล้ว' }, 'calm'],
  verified: [{ en: 'Verified', th: 'ผ่าน' }, 'good'],
  failed: [{ en: 'Failed', th: 'ไม่ผ่าน' }, 'bad'],
  unknown: [{ en: 'Unknown', th: 'ไม่ทราบ' }, 'calm'],
};
