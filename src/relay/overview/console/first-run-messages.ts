import type { Catalogue, Message } from '../../../platform/messages.ts';

export const messages = {
  title: (done: number, all: number) => ({
    en: `Getting started: ${done} of ${all} done`,
    th: `เริ่มต้นใช้งาน: เสร็จแล้ว ${done} จาก ${all} ขั้น`,
  }),
  done: { en: 'Done', th: 'เสร็จแล้ว' },
  toDo: { en: 'To do', th: 'ยังไม่เสร็จ' },

  publicHttps: { en: 'Public HTTPS', th: 'HTTPS สาธารณะ' },
  whyPublic: (url: string) => ({
    en: `ChatGPT, Grok, Muse and Claude.ai call from the internet. Put Tailscale Funnel, Cloudflare Tunnel or Caddy in front of the relay, and give its address. Apps on your own computer can use ${url} as it is.`,
    th: `ChatGPT, Grok, Muse และ Claude.ai เรียกเข้ามาจากอินเทอร์เน็ต ให้ตั้ง Tailscale Funnel, Cloudflare Tunnel หรือ Caddy ไว้หน้ารีเลย์ แล้วระบุที่อยู่ที่ได้ ส่วนแอปบนคอมพิวเตอร์ของคุณใช้ ${url} ได้เลย`,
  }),
  unchecked: (url: string) => ({
    en: `It is not known yet whether ${url} leads to this relay.`,
    th: `ยังไม่ทราบว่า ${url} เข้าถึงรีเลย์นี้ได้หรือไม่`,
  }),
  checked: (url: string) => ({
    en: `${url} led to this relay when it was checked.`,
    th: `ตรวจแล้วว่า ${url} เข้าถึงรีเลย์นี้ได้`,
  }),
  setAddress: { en: 'Set the address', th: 'ตั้งค่าที่อยู่' },
  check: { en: 'Check it', th: 'ตรวจที่อยู่' },
  noAddress: { en: 'Set the address first.', th: 'โปรดตั้งค่าที่อยู่ก่อน' },

  channel: { en: 'An alert channel', th: 'ช่องทางแจ้งเตือน' },
  whyChannel: {
    en: 'So that a new key, a failing bell or a finding of the audit reaches your phone.',
    th: 'เพื่อให้มือถือของคุณได้รับแจ้งเมื่อมีคีย์ใหม่ กระดิ่งขัดข้อง หรือการตรวจสอบพบสิ่งผิดปกติ',
  },
  channelUnproven: {
    en: 'No channel is known to work. Send a test.',
    th: 'ยังไม่มีช่องทางที่ยืนยันได้ว่าใช้งานได้ โปรดลองส่งข้อความทดสอบ',
  },
  addChannel: { en: 'Add a channel', th: 'เพิ่มช่องทาง' },
  toAlerts: { en: 'Go to the alerts', th: 'ไปที่การแจ้งเตือน' },

  assistants: { en: 'Two assistants', th: 'ผู้ช่วยสองตัว' },
  noneCalled: { en: 'None has called the relay yet.', th: 'ยังไม่มีผู้ช่วยเรียกเข้ามาที่รีเลย์' },
  called: (names: string) => ({ en: `Connected: ${names}`, th: `เชื่อมต่อแล้ว: ${names}` }),

  firstLetter: { en: 'A first letter', th: 'จดหมายฉบับแรก' },
  howToSend: {
    en: 'Ask one assistant to write to the other on waxbell, or write to one yourself.',
    th: 'บอกผู้ช่วยตัวหนึ่งให้เขียนถึงอีกตัวทาง waxbell หรือจะเขียนถึงผู้ช่วยเองก็ได้',
  },
  write: { en: 'Write a letter', th: 'เขียนจดหมาย' },
} satisfies Catalogue;

/** What `doctor` says of `public_url`, by its code. The English, which names the cause, is shown under it. */
export const THAI_URL_PROBLEMS: Record<string, Message['th']> = {
  public_url_unreachable: 'รีเลย์ติดต่อที่อยู่นี้ไม่ได้ โปรดตรวจพร็อกซีหรือทันเนล ระเบียน DNS และใบรับรองของชื่อนี้',
  public_url_elsewhere: 'ที่อยู่นี้ไม่ได้พามายังรีเลย์นี้ โปรดให้พร็อกซีส่งต่อทุกพาธมาที่รีเลย์ โดยไม่มีหน้าเข้าสู่ระบบหรือการตรวจบอตกั้นอยู่',
  public_url_stale:
    'ที่อยู่นี้พามายังรีเลย์นี้ แต่การเข้าสู่ระบบใช้ URL อื่น โปรดส่งต่อทุกพาธมาที่รีเลย์ และตรวจค่า WAXBELL_PUBLIC_URL',
};
