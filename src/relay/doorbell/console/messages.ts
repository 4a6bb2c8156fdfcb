import type { Catalogue } from '../../../platform/messages.ts';
import type { KindWords } from '../../settings/console/entry-form.tsx';
import type { BELL_KINDS } from '../ringing/kinds.ts';

export const messages = {
  bells: { en: 'Bells', th: 'กระดิ่ง' },
  bell: { en: 'Bell', th: 'กระดิ่ง' },
  lastRing: { en: 'Last ring', th: 'ปลุกล่าสุด' },
  nextRing: { en: 'Next ring', th: 'ปลุกครั้งถัดไป' },
  none: { en: 'There are no bells', th: 'ยังไม่มีกระดิ่ง' },
  noneAdvice: {
    en: 'Without one, an agent finds its mail only when it checks.',
    th: 'หากไม่มีกระดิ่ง ผู้ช่วยจะเห็นจดหมายก็ต่อเมื่อเข้ามาตรวจเอง',
  },
  doorbellDown: {
    en: 'No doorbell is running, so nobody is woken. To start one, run: waxbell doorbell',
    th: 'ระบบกระดิ่งไม่ทำงาน จึงไม่มีใครถูกปลุก เริ่มระบบได้ด้วยคำสั่ง: waxbell doorbell',
  },

  ready: { en: 'Ready', th: 'พร้อม' },
  untested: { en: 'Not tested yet', th: 'ยังไม่ได้ทดสอบ' },
  retrying: { en: 'Retrying', th: 'กำลังลองใหม่' },
  failing: { en: 'Failing', th: 'ปลุกไม่สำเร็จ' },
  overBudget: { en: 'Over budget', th: 'ปลุกครบจำนวนแล้ว' },
  gaveUp: { en: 'Stopped by failures', th: 'หยุดเพราะปลุกไม่สำเร็จ' },
  pausedByYou: { en: 'Paused by you', th: 'คุณหยุดไว้ชั่วคราว' },
  noDoorbell: { en: 'No doorbell', th: 'ระบบกระดิ่งไม่ทำงาน' },
  agentDisabled: { en: 'Agent disabled', th: 'ผู้ช่วยถูกปิดใช้งาน' },
  noMailTools: { en: 'No mail tools', th: 'ไม่มีเครื่องมือจดหมาย' },

  pause: { en: 'Pause', th: 'หยุดชั่วคราว' },
  resume: { en: 'Resume', th: 'ปลุกต่อ' },
  paused: (ids: string) => ({
    en: `Paused ${ids}. Letters still arrive.`,
    th: `หยุด ${ids} ชั่วคราวแล้ว จดหมายยังเข้าตามปกติ`,
  }),
  resumed: (ids: string) => ({ en: `Resumed ${ids}.`, th: `เปิดให้ ${ids} ปลุกต่อแล้ว` }),
  resumedWithError: (ids: string) => ({
    en: `The last ring of ${ids} failed. It will be tried again for unread mail, and stops if it is refused.`,
    th: `การปลุกครั้งล่าสุดของ ${ids} ไม่สำเร็จ ระบบจะลองใหม่เมื่อมีจดหมายที่ยังไม่ได้อ่าน และจะหยุดหากถูกปฏิเสธอีก`,
  }),
  accepted: (id: string) => ({ en: `${id} accepted the ring.`, th: `ปลุกด้วย ${id} สำเร็จ` }),
  lacksSecrets: (reason: string, bell: string) => ({
    en: `This process cannot ring bells. ${reason}\nWhere the doorbell runs, run: waxbell bell test ${bell}`,
    th: `ทดสอบกระดิ่งจากคอนโซลไม่ได้ ${reason}\nให้รันคำสั่งนี้ในที่ที่ระบบกระดิ่งทำงานอยู่: waxbell bell test ${bell}`,
  }),

  add: { en: 'Add a bell', th: 'เพิ่มกระดิ่ง' },
  whom: { en: 'For whose mail', th: 'สำหรับจดหมายของ' },
  yourself: { en: 'operator (you)', th: 'operator (ตัวคุณ)' },
  commandOnlyInFile: {
    en: 'A bell that runs a command can be set only in config/waxbell.yaml.',
    th: 'กระดิ่งที่สั่งรันโปรแกรมตั้งค่าได้เฉพาะในไฟล์ config/waxbell.yaml',
  },
  added: (id: string) => ({
    en: `Added ${id}. Test it to see that it rings.`,
    th: `เพิ่ม ${id} แล้ว กดทดสอบเพื่อดูว่าปลุกได้จริง`,
  }),
  saved: (id: string) => ({
    en: `Saved ${id}. Test it to see that it rings.`,
    th: `บันทึก ${id} แล้ว กดทดสอบเพื่อดูว่าปลุกได้จริง`,
  }),
  removeQuestion: (agent: string) => ({
    en: `It will no longer wake ${agent}, and its URL and secrets are deleted. Remove it?`,
    th: `กระดิ่งนี้จะไม่ปลุก ${agent} อีก และ URL กับรหัสลับของกระดิ่งจะถูกลบ ต้องการลบหรือไม่`,
  }),
  removed: (agent: string) => ({ en: `Removed a bell of ${agent}.`, th: `ลบกระดิ่งของ ${agent} แล้ว` }),
} satisfies Catalogue;

const WAKES_YOU = { en: 'Rings you, to open an app that cannot be woken.', th: 'เตือนคุณให้เปิดแอปที่ปลุกเองไม่ได้' };

export const BELL_KIND_WORDS: Record<string, KindWords> = {
  'claude-routine': {
    name: { en: 'Claude routine', th: 'รูทีนของ Claude' },
    about: { en: 'Fires a routine by its API trigger.', th: 'เริ่มรูทีนผ่านทริกเกอร์แบบ API' },
    url: { en: "The routine's URL, which ends in /fire.", th: 'URL ของรูทีน ซึ่งลงท้ายด้วย /fire' },
  },
  'chatgpt-agent': {
    name: { en: 'ChatGPT agent', th: 'เอเจนต์ของ ChatGPT' },
    about: { en: 'Triggers a Workspace Agent.', th: 'เริ่มการทำงานของ Workspace Agent' },
    url: { en: "The agent's URL, which ends in /trigger.", th: 'URL ของเอเจนต์ ซึ่งลงท้ายด้วย /trigger' },
  },
  'grok-automation': {
    name: { en: 'Grok automation', th: 'ระบบอัตโนมัติของ Grok' },
    about: { en: 'Starts an automation by its Webhook trigger.', th: 'เริ่มระบบอัตโนมัติผ่านทริกเกอร์แบบ Webhook' },
    url: { en: "The Webhook trigger's endpoint.", th: 'Endpoint ของทริกเกอร์แบบ Webhook' },
  },
  'grok-bot': {
    name: { en: 'Grok Bot', th: 'Grok Bot' },
    about: { en: 'Starts a routine by its webhook.', th: 'เริ่มรูทีนผ่านเว็บฮุก' },
    url: {
      en: "The routine's webhook URL. Its key is the token.",
      th: 'URL เว็บฮุกของรูทีน ส่วนคีย์ของรูทีนให้ใส่ในช่องโทเค็น',
    },
  },
  openclaw: {
    name: { en: 'OpenClaw', th: 'OpenClaw' },
    about: { en: "Calls the gateway's wake hook.", th: 'เรียกฮุกสำหรับปลุกของเกตเวย์' },
    url: {
      en: "The gateway's address. The token is its hooks.token.",
      th: 'ที่อยู่ของเกตเวย์ ส่วนโทเค็นคือค่า hooks.token',
    },
  },
  webhook: {
    name: { en: 'Webhook', th: 'เว็บฮุก' },
    about: { en: 'Posts to a server of your own.', th: 'ส่ง POST ไปยังเซิร์ฟเวอร์ของคุณเอง' },
    url: { en: 'It starts with https:// or http://.', th: 'ขึ้นต้นด้วย https:// หรือ http://' },
  },
  ntfy: {
    name: { en: 'ntfy', th: 'ntfy' },
    about: WAKES_YOU,
    url: { en: "The topic's URL.", th: 'URL ของหัวข้อ (topic)' },
  },
  discord: {
    name: { en: 'Discord', th: 'Discord' },
    about: WAKES_YOU,
    url: { en: "The channel's webhook URL.", th: 'URL เว็บฮุกของแชนเนล' },
  },
} satisfies Record<Exclude<keyof typeof BELL_KINDS, 'command'>, KindWords>;
