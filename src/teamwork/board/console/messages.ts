// The words of the board's lists.

import type { Tone } from '../../../console/components.tsx';
import { type Catalogue, formatCount, type Message } from '../../../platform/messages.ts';
import type { TaskStatus } from '../fields.ts';
import type { TaskSummary } from '../results.ts';
import type { RunCost } from '../run-results.ts';
import type { TaskOrder } from '../views/list.ts';

export const messages = {
  board: { en: 'Board', th: 'กระดานงาน' },
  tasks: { en: 'Tasks', th: 'งาน' },
  inbox: { en: 'Inbox', th: 'รอคุณ' },
  schedules: { en: 'Schedules', th: 'กำหนดการ' },
  workers: { en: 'Workers', th: 'เวิร์กเกอร์' },
  addTask: { en: 'Add a task', th: 'เพิ่มงาน' },
  tasksLead: { en: 'Who holds what.', th: 'ใครกำลังทำงานอะไร' },
  inboxLead: { en: 'What waits for you.', th: 'เรื่องที่รอคุณตัดสินใจ' },
  schedulesLead: { en: 'Tasks that repeat.', th: 'งานที่ทำซ้ำเป็นรอบ' },
  workersLead: { en: 'Machines and costs.', th: 'เครื่องและค่าใช้จ่าย' },

  noTasks: { en: 'No tasks yet', th: 'ยังไม่มีงาน' },
  noTasksAdvice: {
    en: 'Add one, or ask an assistant to. Tasks show here as they are taken and finished.',
    th: 'เพิ่มงานเอง หรือขอให้ผู้ช่วยเพิ่มก็ได้ ความคืบหน้าของแต่ละงานจะแสดงที่นี่',
  },
  noAgents: { en: 'No agent has the board yet', th: 'ยังไม่มีผู้ช่วยที่ใช้กระดานงานได้' },
  noAgentsAdvice: {
    en: 'On the board, agents claim work and hand in a receipt for it. To let one take part, run:',
    th: 'ผู้ช่วยจะรับงานจากกระดาน แล้วส่งงานพร้อมใบส่งงาน ให้ผู้ช่วยเข้าร่วมได้ด้วยคำสั่ง:',
  },
  showAll: { en: 'Show all', th: 'ดูทั้งหมด' },
  searchTasks: { en: 'Search tasks', th: 'ค้นหางาน' },
  search: { en: 'Search', th: 'ค้นหา' },
  status: { en: 'Status', th: 'สถานะ' },
  anyStatus: { en: 'Any status', th: 'ทุกสถานะ' },
  agent: { en: 'Agent', th: 'ผู้ช่วย' },
  anyAgent: { en: 'Any agent', th: 'ผู้ช่วยทุกราย' },
  order: { en: 'Order', th: 'เรียงลำดับ' },
  onlySubtasks: { en: 'Only the subtasks of this task', th: 'เฉพาะงานย่อยของงานนี้' },
  moreTasks: { en: 'More tasks', th: 'ดูงานเพิ่มเติม' },
  noMatch: { en: 'No task matches', th: 'ไม่พบงานที่ตรงกัน' },
  badFilter: { en: 'The board has no such filter or page.', th: 'กระดานงานไม่มีตัวกรองหรือหน้านี้' },
  longQuery: { en: 'A search can have at most 200 characters.', th: 'คำค้นยาวได้ไม่เกิน 200 ตัวอักษร' },
  withheld: { en: 'Changed in the database, and withheld:', th: 'ถูกแก้ไขในฐานข้อมูล จึงถูกระงับไว้:' },

  assignedTo: (agent: string) => ({ en: `for ${agent}`, th: `มอบหมายให้ ${agent}` }),
  addedBy: (agent: string) => ({ en: `added by ${agent}`, th: `เพิ่มโดย ${agent}` }),
  workedBy: (agents: string) => ({ en: `work by ${agents}`, th: `ทำโดย ${agents}` }),
  because: (reason: Message) => ({ en: `It is here because ${reason.en}.`, th: `อยู่ที่นี่เพราะ${reason.th}` }),
  asksYou: { en: 'Asks you', th: 'มีคำถามถึงคุณ' },
  hasPlan: { en: 'Has a plan for you', th: 'มีแผนรออนุมัติ' },
  superseded: { en: 'Superseded', th: 'มติถูกแทนที่' },
  outOfContact: { en: 'Out of contact', th: 'ขาดการติดต่อ' },
  lastHeard: (agent: string) => ({
    en: `${agent} may have stopped. It was last heard from`,
    th: `${agent} อาจหยุดทำงานไปแล้ว ติดต่อครั้งล่าสุด`,
  }),
  stalled: { en: 'Stalled', th: 'ค้าง' },
  urgent: { en: 'Urgent', th: 'ด่วน' },
  highPriority: { en: 'High priority', th: 'สำคัญ' },
  overdue: { en: 'Overdue', th: 'เลยกำหนด' },
  due: { en: 'Due', th: 'กำหนดส่ง' },
  starts: { en: 'Starts', th: 'เริ่ม' },
  repeats: { en: 'Repeats', th: 'ทำซ้ำ' },
  landed: { en: 'Landed', th: 'รวมเข้าแบรนช์หลักแล้ว' },

  nothingWaits: { en: 'Nothing waits for you', th: 'ไม่มีเรื่องรอคุณ' },
  nothingWaitsAdvice: {
    en: 'Questions, plans and work to review show here as they come.',
    th: 'คำถาม แผน และงานที่รอตรวจรับจะแสดงที่นี่',
  },
  behind: (count: number) => ({ en: `Behind these: ${count} more.`, th: `ยังมีอีก ${count} เรื่อง` }),
  queue: (items: number, minutes: number) => ({
    en: `${items} waiting, about ${minutes} min of your time.`,
    th: `รออยู่ ${items} เรื่อง ใช้เวลาราว ${minutes} นาที`,
  }),
  queueFull: (items: number, minutes: number) => ({
    en: `Agents start nothing new until this is under ${items} items and ${minutes} minutes. Your own urgent tasks still start.`,
    th: `ผู้ช่วยจะไม่เริ่มงานใหม่จนกว่าจะเหลือน้อยกว่า ${items} เรื่องและ ${minutes} นาที แต่งานด่วนของคุณเองยังเริ่มได้`,
  }),
  queueLimit: (items: number, minutes: number) => ({
    en: `At ${items} items or ${minutes} minutes, agents start nothing new.`,
    th: `เมื่อถึง ${items} เรื่องหรือ ${minutes} นาที ผู้ช่วยจะไม่เริ่มงานใหม่`,
  }),

  task: { en: 'Task', th: 'งาน' },
  author: { en: 'Author', th: 'ผู้สร้าง' },
  nextOccurrence: { en: 'Next', th: 'รอบถัดไป' },
  afterOpenOne: { en: 'After the open one is finished', th: 'หลังจากรอบที่ค้างอยู่จบ' },
  stop: { en: 'Stop…', th: 'หยุด…' },
  stopQuestion: {
    en: 'No more occurrences will be made. One that is already open stays. Stop it?',
    th: 'จะไม่มีการสร้างงานรอบใหม่อีก ส่วนรอบที่เริ่มแล้วจะยังอยู่ ต้องการหยุดหรือไม่',
  },
  stopSchedule: { en: 'Stop the schedule', th: 'หยุดกำหนดการ' },
  stopped: { en: 'The schedule is stopped.', th: 'หยุดกำหนดการแล้ว' },
  noSchedules: { en: 'No task repeats', th: 'ไม่มีงานที่ทำซ้ำ' },
  noSchedulesAdvice: {
    en: 'Choose “Repeat” when you add a task, or ask an assistant to.',
    th: 'เลือก “ทำซ้ำ” ตอนเพิ่มงาน หรือขอให้ผู้ช่วยตั้งให้ก็ได้',
  },
  daily: (time: string) => ({ en: `Every day at ${time}`, th: `ทุกวัน เวลา ${time} น.` }),
  weekdays: (time: string) => ({ en: `Monday to Friday at ${time}`, th: `วันจันทร์ถึงศุกร์ เวลา ${time} น.` }),
  weekly: (day: string, time: string) => ({ en: `Every ${day} at ${time}`, th: `ทุก${day} เวลา ${time} น.` }),
  monthly: (day: string, time: string) => ({
    en: `On day ${day} of each month at ${time}`,
    th: `ทุกวันที่ ${day} ของเดือน เวลา ${time} น.`,
  }),

  onlineCount: (count: number) => ({ en: `${count} online`, th: `ออนไลน์ ${count} ตัว` }),
  noWorkers: { en: 'No worker has been heard from in the last day', th: 'ไม่มีเวิร์กเกอร์ติดต่อมาในหนึ่งวันที่ผ่านมา' },
  noWorkersAdvice: {
    en: 'A worker takes tasks and runs one command of your choice for each, on any machine:',
    th: 'เวิร์กเกอร์จะรับงานแล้วรันคำสั่งที่คุณกำหนดให้กับแต่ละงาน บนเครื่องใดก็ได้:',
  },
  costByModel: { en: 'Cost by model', th: 'ค่าใช้จ่ายตามโมเดล' },
  costByTask: { en: 'Cost by task', th: 'ค่าใช้จ่ายตามงาน' },
  costByDay: { en: 'Cost by day', th: 'ค่าใช้จ่ายรายวัน' },
  lastDays: (days: number) => ({ en: `the last ${days} days`, th: `${days} วันล่าสุด` }),
  dearest: (count: number, days: number) => ({
    en: `the ${count} dearest of the last ${days} days`,
    th: `${count} งานที่แพงที่สุดใน ${days} วันล่าสุด`,
  }),
  inUtc: { en: 'in UTC', th: 'ตามเวลา UTC' },
  dayBudget: (usd: string) => ({ en: `budget ${usd} a day`, th: `งบวันละ ${usd}` }),
  model: { en: 'Model', th: 'โมเดล' },
  day: { en: 'Day', th: 'วัน' },
  noneNamed: { en: 'none named', th: 'ไม่ระบุ' },
  takesFrom: (names: string) => ({ en: `takes from ${names}`, th: `รับงานจาก ${names}` }),
  online: { en: 'Online', th: 'ออนไลน์' },
  idle: { en: 'Idle', th: 'ว่าง' },
  offline: { en: 'Offline', th: 'ออฟไลน์' },
  holds: { en: 'Holds', th: 'จองงาน' },
  runs: { en: 'Runs', th: 'จำนวนครั้ง' },
  cost: { en: 'Cost', th: 'ค่าใช้จ่าย' },
  ofWhich: { en: 'Of which', th: 'แบ่งเป็น' },
  unknownRuns: (count: number) => ({ en: `${formatCount(count, 'run')} unknown`, th: `ไม่ทราบ ${count} ครั้ง` }),
} satisfies Catalogue;

/** A label and a colour for each state. */
export type StateLabels<State extends string> = Record<State, [name: Message, tone: Tone]>;

export const STATUS_LABELS: StateLabels<TaskStatus> = {
  todo: [{ en: 'To do', th: 'รอทำ' }, 'calm'],
  needs_revision: [{ en: 'Needs revision', th: 'ต้องแก้ไข' }, 'bad'],
  doing: [{ en: 'Doing', th: 'กำลังทำ' }, 'good'],
  verifying: [{ en: 'Verifying', th: 'กำลังตรวจ' }, 'good'],
  paused: [{ en: 'Paused', th: 'พักไว้' }, 'warn'],
  review: [{ en: 'In review', th: 'รอตรวจรับ' }, 'warn'],
  later: [{ en: 'Later', th: 'ไว้ทีหลัง' }, 'calm'],
  done: [{ en: 'Done', th: 'เสร็จแล้ว' }, 'good'],
  dropped: [{ en: 'Dropped', th: 'ยกเลิกแล้ว' }, 'calm'],
};

export const PRIORITY_LABELS: Record<TaskSummary['priority'], Message> = {
  urgent: { en: 'Urgent', th: 'ด่วน' },
  high: { en: 'High', th: 'สูง' },
  normal: { en: 'Normal', th: 'ปกติ' },
  low: { en: 'Low', th: 'ต่ำ' },
};

export const ORDER_LABELS: Record<TaskOrder, Message> = {
  importance: { en: 'What matters first', th: 'เรื่องสำคัญก่อน' },
  due: { en: 'By due date', th: 'ตามกำหนดส่ง' },
  priority: { en: 'By priority', th: 'ตามความสำคัญ' },
  newest: { en: 'Newest first', th: 'ใหม่สุดก่อน' },
};

export const COST_LABELS: Record<RunCost['state'], Message> = {
  measured: { en: 'measured', th: 'วัดจริง' },
  estimated: { en: 'estimated', th: 'ประมาณการ' },
  reserved: { en: 'reserved', th: 'กันงบไว้' },
  unknown: { en: 'unknown', th: 'ไม่ทราบ' },
};
