import type { Catalogue } from '../../../platform/messages.ts';
import type { KindWords } from '../../settings/console/entry-form.tsx';
import type { AlertChannel } from '../channels.ts';

export const messages = {
  alerts: { en: 'Alerts', th: 'การแจ้งเตือน' },
  channels: { en: 'Channels', th: 'ช่องทาง' },
  channel: { en: 'Channel', th: 'ช่องทาง' },
  lastTried: { en: 'Last tried', th: 'ส่งล่าสุด' },
  noChannel: {
    en: 'No alert can reach you. Add a channel, and those of the last seven days are sent to it.',
    th: 'ยังไม่มีการแจ้งเตือนใดส่งถึงคุณได้ เมื่อเพิ่มช่องทางแล้ว ระบบจะส่งการแจ้งเตือนของเจ็ดวันล่าสุดให้',
  },
  working: { en: 'Working', th: 'ใช้งานได้' },
  untested: { en: 'Untested', th: 'ยังไม่ได้ทดสอบ' },
  overdue: { en: 'Alerts are waiting', th: 'มีการแจ้งเตือนค้างส่ง' },
  failing: { en: 'Failing', th: 'ส่งไม่สำเร็จ' },
  tookIt: (id: string) => ({ en: `${id} took it.`, th: `ส่งถึง ${id} แล้ว` }),

  latest: { en: 'Latest', th: 'ล่าสุด' },
  none: { en: 'There are no alerts', th: 'ยังไม่มีการแจ้งเตือน' },
  waiting: { en: 'Waiting to be sent', th: 'รอส่ง' },
  waitingForChannel: { en: 'Waiting for a channel', th: 'รอให้มีช่องทาง' },
  notSent: { en: 'Not sent', th: 'ไม่ได้ส่ง' },
  delivered: (id: string) => ({ en: `Delivered to ${id}`, th: `ส่งถึง ${id} แล้ว` }),
  failed: (id: string, reason: string) => ({
    en: `Failed on ${id}: ${reason}`,
    th: `ส่งถึง ${id} ไม่สำเร็จ: ${reason}`,
  }),
  willRetry: (id: string, reason: string) => ({
    en: `Will be retried on ${id}: ${reason}`,
    th: `จะลองส่งถึง ${id} อีกครั้ง: ${reason}`,
  }),

  add: { en: 'Add a channel', th: 'เพิ่มช่องทาง' },
  added: (id: string) => ({
    en: `Added ${id}. An alert that says so is on its way there.`,
    th: `เพิ่ม ${id} แล้ว และกำลังส่งการแจ้งเตือนเรื่องนี้ไปที่ช่องทางนั้น`,
  }),
  saved: (id: string) => ({ en: `Saved ${id}.`, th: `บันทึก ${id} แล้ว` }),
  removed: (kind: string) => ({ en: `Removed the ${kind} channel.`, th: `ลบช่องทาง ${kind} แล้ว` }),
  notTold: (reason: string) => ({
    en: `It could not be told beforehand: ${reason}.`,
    th: `แจ้งช่องทางนั้นล่วงหน้าไม่สำเร็จ (สาเหตุ: ${reason})`,
  }),
  removeQuestion: {
    en: 'It gets one last alert, and its URL and secrets are deleted. Remove it?',
    th: 'ช่องทางนี้จะได้รับการแจ้งเตือนครั้งสุดท้าย แล้ว URL กับรหัสลับจะถูกลบ ต้องการลบหรือไม่',
  },
} satisfies Catalogue;

export const CHANNEL_KIND_WORDS: Record<string, KindWords> = {
  ntfy: {
    name: { en: 'ntfy', th: 'ntfy' },
    about: { en: 'A push to your phone, through the ntfy app.', th: 'แจ้งเตือนเข้าโทรศัพท์ผ่านแอป ntfy' },
    url: {
      en: "The topic's URL, such as https://ntfy.sh/TOPIC. Give the topic a name that nobody can guess, and subscribe to it in the app.",
      th: 'URL ของหัวข้อ (topic) เช่น https://ntfy.sh/TOPIC ควรตั้งชื่อหัวข้อให้ไม่มีใครเดาได้ แล้วกดติดตามหัวข้อนั้นในแอป',
    },
  },
  discord: {
    name: { en: 'Discord', th: 'Discord' },
    about: { en: 'A message in a channel, which pings nobody.', th: 'ส่งข้อความเข้าแชนเนลโดยไม่แท็กใคร' },
    url: { en: "The channel's webhook URL.", th: 'URL เว็บฮุกของแชนเนล' },
  },
  slack: {
    name: { en: 'Slack', th: 'Slack' },
    about: { en: 'A message in a channel.', th: 'ส่งข้อความเข้าแชนเนล' },
    url: { en: "The incoming webhook's URL.", th: 'URL ของ Incoming Webhook' },
  },
  smtp: {
    name: { en: 'E-mail', th: 'อีเมล' },
    about: { en: 'Through your own mail server or provider.', th: 'ส่งผ่านเซิร์ฟเวอร์อีเมลหรือผู้ให้บริการของคุณ' },
    url: { en: 'Such as smtps://USER:PASSWORD@HOST:465', th: 'เช่น smtps://USER:PASSWORD@HOST:465' },
  },
  webhook: {
    name: { en: 'Webhook', th: 'เว็บฮุก' },
    about: { en: 'JSON, for a program of your own.', th: 'ส่งเป็น JSON ให้โปรแกรมของคุณเอง' },
    url: { en: 'It starts with https:// or http://.', th: 'ขึ้นต้นด้วย https:// หรือ http://' },
  },
} satisfies Record<AlertChannel['kind'], KindWords>;
