import type { Catalogue, Message } from '../../../platform/messages.ts';
import type { GeneralKey } from '../general.ts';

export const messages = {
  title: { en: 'Settings', th: 'ตั้งค่า' },
  suchAs: (example: string) => ({ en: `e.g. ${example}`, th: `เช่น ${example}` }),
  lead: {
    en: 'A change is in force at once, and raises an alert.',
    th: 'การแก้ไขมีผลทันที และจะมีการแจ้งเตือนทุกครั้ง',
  },
  bells: { en: 'Bells', th: 'กระดิ่ง' },
  channels: { en: 'Alert channels', th: 'ช่องทางการแจ้งเตือน' },
  saved: (label: string) => ({ en: `Saved: ${label}`, th: `บันทึกแล้ว: ${label}` }),
  fixedBy: (variable: string) => ({
    en: `The environment variable ${variable} sets this, so it cannot be changed here.`,
    th: `ค่านี้กำหนดโดยตัวแปรสภาพแวดล้อม ${variable} จึงแก้ไขที่นี่ไม่ได้`,
  }),
  wouldLockOut: {
    en: 'You are using the console at this address, so changing it here would lock you out. Run: waxbell settings set console_url URL',
    th: 'คุณกำลังใช้คอนโซลผ่านที่อยู่นี้ หากเปลี่ยนที่นี่จะเข้าคอนโซลไม่ได้อีก ให้รันคำสั่ง: waxbell settings set console_url URL',
  },
  othersInFile: (file: string) => ({
    en: `Commands, the sandbox, the scanner and the other settings are in ${file}. The relay takes up an edit by itself.`,
    th: `คำสั่ง แซนด์บ็อกซ์ ตัวสแกน และการตั้งค่าอื่นอยู่ในไฟล์ ${file} เมื่อแก้ไขไฟล์แล้ว รีเลย์จะใช้ค่าใหม่เอง`,
  }),
} satisfies Catalogue;

export const formMessages = {
  kind: { en: 'Kind', th: 'ชนิด' },
  next: { en: 'Continue', th: 'ถัดไป' },
  more: { en: 'More options', th: 'ตัวเลือกเพิ่มเติม' },
  optional: (label: string) => ({ en: `${label} (optional)`, th: `${label} (ไม่บังคับ)` }),
  stored: { en: 'Stored. Leave empty to keep it', th: 'เก็บไว้แล้ว เว้นว่างเพื่อใช้ค่าเดิม' },
  clear: (label: string) => ({ en: `Remove the stored value: ${label}`, th: `ลบค่าที่เก็บไว้: ${label}` }),
  secretsKept: {
    en: 'A URL, token or secret is kept in .env on the server, and never shown again.',
    th: 'URL โทเค็น และรหัสลับจะถูกเก็บในไฟล์ .env บนเซิร์ฟเวอร์ และจะไม่แสดงอีก',
  },
  save: { en: 'Save', th: 'บันทึก' },
  unchanged: { en: 'Nothing has changed.', th: 'ไม่มีอะไรเปลี่ยนแปลง' },
  test: { en: 'Test', th: 'ทดสอบ' },
  edit: { en: 'Edit', th: 'แก้ไข' },
  remove: { en: 'Remove', th: 'ลบ' },
  confirmRemove: (id: string) => ({ en: `Remove ${id}`, th: `ลบ ${id}` }),
  state: { en: 'State', th: 'สถานะ' },
  notInForce: { en: 'Not in force', th: 'ยังไม่มีผล' },
  testFailed: (id: string, reason: string) => ({
    en: `${id} failed: ${reason}.`,
    th: `ทดสอบ ${id} ไม่สำเร็จ (สาเหตุ: ${reason})`,
  }),
} satisfies Catalogue;

interface FieldWords {
  label: Message;
  hint?: Message;
  keyboard?: 'url' | 'email' | 'numeric';
}

export const GENERAL_WORDS: Record<GeneralKey, FieldWords & { example?: string }> = {
  public_url: {
    label: { en: 'Public address', th: 'ที่อยู่สาธารณะ' },
    hint: {
      en: 'Where assistants reach the relay, over HTTPS. After a change, give connected apps the new address.',
      th: 'ที่อยู่ HTTPS ที่ผู้ช่วยใช้ติดต่อรีเลย์ หากเปลี่ยน ต้องใส่ที่อยู่ใหม่ในแอปที่เชื่อมต่อไว้ด้วย',
    },
    example: 'https://mail.example.com',
    keyboard: 'url',
  },
  console_url: {
    label: { en: 'Address of the console', th: 'ที่อยู่ของคอนโซล' },
    hint: {
      en: 'Where your phone reaches this console. Alerts link to it.',
      th: 'ที่อยู่ที่โทรศัพท์ของคุณใช้เปิดคอนโซลนี้ ลิงก์ในการแจ้งเตือนจะพามาที่นี่',
    },
    example: 'https://console.example.com',
    keyboard: 'url',
  },
  language: {
    label: { en: 'Language of alerts', th: 'ภาษาของการแจ้งเตือน' },
    hint: { en: "The console follows your browser's language.", th: 'ส่วนคอนโซลจะใช้ภาษาตามเบราว์เซอร์ของคุณ' },
  },
  'audit.timezone': {
    label: { en: 'Time zone', th: 'เขตเวลา' },
    hint: {
      en: "For schedules and the times in alerts. Empty: the server's.",
      th: 'ใช้กับกำหนดเวลาต่าง ๆ และเวลาในการแจ้งเตือน หากเว้นว่างจะใช้เขตเวลาของเซิร์ฟเวอร์',
    },
    example: 'Asia/Bangkok',
  },
};

/** The fields of bells and channels, by their keys in the file. */
export const FIELD_WORDS: Record<string, FieldWords> = {
  url: { label: { en: 'URL', th: 'URL' }, keyboard: 'url' },
  token: {
    label: { en: 'Token', th: 'โทเค็น (token)' },
    hint: { en: 'The key or access token that the service gave you.', th: 'คีย์หรือโทเค็นที่บริการนั้นออกให้' },
  },
  secret: {
    label: { en: 'Signing secret', th: 'รหัสลับสำหรับลงนาม (secret)' },
    hint: { en: 'It starts with whsec_.', th: 'ขึ้นต้นด้วย whsec_' },
  },
  to: {
    label: { en: 'To', th: 'ส่งถึง (to)' },
    hint: { en: 'E-mail addresses, with commas between them.', th: 'ที่อยู่อีเมล หากมีหลายที่อยู่ให้คั่นด้วยจุลภาค' },
    keyboard: 'email',
  },
  from: {
    label: { en: 'From', th: 'ส่งจาก (from)' },
    hint: { en: 'Empty: the first recipient.', th: 'หากเว้นว่างจะใช้ที่อยู่ของผู้รับคนแรก' },
    keyboard: 'email',
  },
  text: {
    label: { en: 'Sentence', th: 'ข้อความปลุก (text)' },
    hint: {
      en: 'Every ring says this, and nothing about the mail.',
      th: 'ทุกครั้งที่ปลุกจะส่งข้อความนี้ โดยไม่บอกเนื้อหาของจดหมาย',
    },
  },
  merge_seconds: {
    label: { en: 'Merge within, in seconds', th: 'รวมการปลุกภายในกี่วินาที (merge_seconds)' },
    hint: {
      en: 'Mail that comes this soon after a ring shares one more.',
      th: 'จดหมายที่ตามมาภายในเวลานี้จะปลุกรวมกันอีกเพียงครั้งเดียว',
    },
    keyboard: 'numeric',
  },
  rings_per_hour: {
    label: { en: 'Most rings in an hour', th: 'ปลุกได้สูงสุดต่อชั่วโมง (rings_per_hour)' },
    keyboard: 'numeric',
  },
  rings_per_day: {
    label: { en: 'Most rings in a day', th: 'ปลุกได้สูงสุดต่อวัน (rings_per_day)' },
    keyboard: 'numeric',
  },
};
