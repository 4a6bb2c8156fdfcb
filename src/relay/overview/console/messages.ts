import { type Catalogue, formatCount, type Message } from '../../../platform/messages.ts';

export const messages = {
  overview: { en: 'Overview', th: 'ภาพรวม' },

  doorbell: { en: 'Doorbell', th: 'กระดิ่ง' },
  noBells: { en: 'No bells', th: 'ไม่มีกระดิ่ง' },
  findMailThemselves: { en: 'Agents find mail when they look', th: 'ผู้ช่วยจะเห็นจดหมายเมื่อเข้ามาเช็กเอง' },
  down: { en: 'Down', th: 'ไม่ทำงาน' },
  nobodyWoken: { en: 'No bell is being rung', th: 'กระดิ่งไม่ได้ปลุกใครเลย' },
  running: { en: 'Running', th: 'ทำงานอยู่' },
  bellCount: (count: number) => ({ en: formatCount(count, 'bell'), th: `กระดิ่ง ${count} ตัว` }),
  notRinging: (silent: number, count: number) => ({
    en: `${silent} of ${formatCount(count, 'bell')} not ringing`,
    th: `กระดิ่งปลุกไม่ได้ ${silent} จาก ${count} ตัว`,
  }),
  pausedCount: (paused: number, count: number) => ({
    en: `${paused} of ${formatCount(count, 'bell')} paused by you`,
    th: `คุณหยุดกระดิ่งไว้ชั่วคราว ${paused} จาก ${count} ตัว`,
  }),

  audit: { en: 'Audit', th: 'การตรวจสอบ' },
  lastRun: { en: 'Last run', th: 'ตรวจล่าสุด' },
  neverRan: { en: 'No full audit has run', th: 'ยังไม่เคยตรวจสอบเต็มรูปแบบ' },
  unfinished: { en: 'Could not finish', th: 'ตรวจไม่สำเร็จ' },
  findings: (count: number) => ({ en: formatCount(count, 'finding'), th: `พบ ${count} รายการ` }),
  clean: { en: 'Clean', th: 'เรียบร้อย' },
  notRunYet: { en: 'Not run yet', th: 'ยังไม่ได้ตรวจ' },
  accessMatches: { en: 'Access matches the allowlist', th: 'สิทธิ์เข้าถึงตรงกับรายการที่อนุญาต' },

  alerts: { en: 'Alerts', th: 'การแจ้งเตือน' },
  noChannel: { en: 'No channel', th: 'ไม่มีช่องทาง' },
  unreachable: { en: 'No alert can reach you', th: 'การแจ้งเตือนส่งถึงคุณไม่ได้' },
  failing: { en: 'Failing', th: 'ส่งไม่สำเร็จ' },
  notInForce: { en: 'Not in force', th: 'ยังไม่มีผล' },
  overdue: { en: 'Alerts are waiting', th: 'มีการแจ้งเตือนค้างส่ง' },
  notTried: { en: 'Not tried yet', th: 'ยังไม่เคยส่ง' },
  working: { en: 'Working', th: 'ใช้งานได้' },

  agents: { en: 'Agents', th: 'ผู้ช่วย' },
  agent: { en: 'Agent', th: 'ผู้ช่วย' },
  connect: { en: 'Connect an assistant', th: 'เชื่อมต่อผู้ช่วย' },
  hourlySends: { en: 'Hourly sends', th: 'ส่งต่อชั่วโมง' },
  unread: { en: 'Unread', th: 'ยังไม่อ่าน' },
  lastActivity: { en: 'Last activity', th: 'กิจกรรมล่าสุด' },
  woken: { en: 'Woken', th: 'การปลุก' },
  of: { en: 'of', th: 'จาก' },
  receivesOnly: { en: 'Receives only', th: 'รับอย่างเดียว' },
  watchUrl: { en: 'watch URL', th: 'ลิงก์เฝ้าดู' },
  automatic: { en: 'Automatic', th: 'อัตโนมัติ' },
  person: { en: 'By a person', th: 'ผ่านคน' },
  untested: { en: 'Not tested yet', th: 'ยังไม่ได้ทดสอบ' },
  retrying: { en: 'Retrying', th: 'กำลังลองใหม่' },
  paused: { en: 'Paused by you', th: 'คุณหยุดไว้ชั่วคราว' },
  none: { en: 'No bell', th: 'ไม่มีกระดิ่ง' },
  disabled: { en: 'Disabled', th: 'ปิดใช้งาน' },

  rooms: { en: 'Rooms', th: 'ห้อง' },
  room: { en: 'Room', th: 'ห้อง' },
  notPosted: { en: 'Not posted', th: 'ยังไม่โพสต์' },
  posting: { en: 'Posting', th: 'การโพสต์' },
  contacts: { en: 'Contacts', th: 'ผู้ติดต่อ' },
  contact: { en: 'Contact', th: 'ผู้ติดต่อ' },
  waiting: { en: 'Waiting', th: 'รอนำส่ง' },
  sending: { en: 'Sending', th: 'การนำส่ง' },
  noKnownFault: { en: 'No known fault', th: 'ไม่พบปัญหา' },

  lastDay: { en: 'The last 24 hours', th: '24 ชั่วโมงที่ผ่านมา' },
  sends: { en: 'Sends', th: 'การส่ง' },
  refusals: { en: 'Refusals', th: 'การปฏิเสธ' },
  ringDelay: { en: 'Ring delay, median', th: 'เวลารอกระดิ่ง (มัธยฐาน)' },
  peak: (value: string, time: string) => ({
    en: `peak ${value} at ${time}`,
    th: `สูงสุด ${value} เวลา ${time}`,
  }),
  byTheHour: (title: string) => ({ en: `${title}, by the hour`, th: `${title} รายชั่วโมง` }),
  noValue: { en: 'none', th: 'ไม่มี' },
  now: { en: 'now', th: 'ตอนนี้' },
} satisfies Catalogue;

/** What an agent last did, by the event's name in the activity log. */
export const EVENT_LABELS: Record<string, Message> = {
  send: { en: 'Sent a letter', th: 'ส่งจดหมาย' },
  mark: { en: 'Marked mail read', th: 'ทำเครื่องหมายว่าอ่านแล้ว' },
  council: { en: 'Took part in a decision', th: 'ร่วมตัดสินใจ' },
  refusal: { en: 'Was refused', th: 'ถูกปฏิเสธ' },
};
