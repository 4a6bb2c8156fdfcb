import { type Catalogue, formatCount, type Message } from '../../platform/messages.ts';
import type { ContactJob } from './status.ts';

/** Each continues a sentence. */
export const reasons = {
  unreachable: (cause: string) => ({ en: `it cannot be reached (${cause})`, th: `ติดต่อไม่ได้ (${cause})` }),
  httpStatus: (status: number) => ({ en: `it answers HTTP ${status}`, th: `ปลายทางตอบ HTTP ${status}` }),
  rpcError: (code: number) => ({
    en: `it answers with the JSON-RPC error ${code}`,
    th: `ปลายทางตอบข้อผิดพลาด JSON-RPC ${code}`,
  }),
  overQuota: { en: 'it takes no more for now', th: 'ปลายทางยังไม่รับเพิ่มในตอนนี้' },
  badToken: {
    en: 'it does not accept the token, which may have expired',
    th: 'ปลายทางไม่รับโทเค็น ซึ่งอาจหมดอายุแล้ว',
  },
  badCard: {
    en: 'its card is not that of an A2A agent with JSON-RPC',
    th: 'การ์ดของปลายทางไม่ใช่ของเอเจนต์ A2A ที่ใช้ JSON-RPC',
  },
  notA2a: { en: 'its response is not A2A', th: 'คำตอบของปลายทางไม่เป็นไปตาม A2A' },
  notAllowed: {
    en: 'its card names a URL that is neither public HTTPS nor listed in outbound.allow_private',
    th: 'การ์ดของปลายทางระบุ URL ที่ไม่ใช่ HTTPS สาธารณะ และไม่อยู่ใน outbound.allow_private',
  },
  tooLarge: { en: 'its response is too large', th: 'คำตอบของปลายทางใหญ่เกินไป' },
  keysChanged: {
    en: "its relay's id or signing keys have changed, and the pinned key did not sign the change",
    th: 'รหัสหรือคีย์ลงนามของรีเลย์ปลายทางเปลี่ยนไป โดยคีย์ที่ปักหมุดไว้ไม่ได้รับรอง',
  },
  answerWaits: {
    en: "this relay's gate cannot take its answer to an earlier letter yet, as when a box is full",
    th: 'ด่านตรวจของรีเลย์นี้ยังรับคำตอบของจดหมายฉบับก่อนไม่ได้ เช่น เมื่อกล่องจดหมายเต็ม',
  },
  badSeal: { en: 'a seal that it sent does not hold', th: 'ตราประทับที่ปลายทางส่งมาไม่ถูกต้อง' },
  nameTaken: { en: 'an agent has the same name', th: 'มีผู้ช่วยที่ใช้ชื่อเดียวกัน' },
  internal: { en: 'this relay failed, and its log says why', th: 'รีเลย์นี้ทำงานผิดพลาด ดูสาเหตุได้ในบันทึก' },
  withheld: {
    en: 'it was pruned, or no longer matches its seal',
    th: 'จดหมายถูกลบเนื้อหาแล้ว หรือไม่ตรงกับตราประทับ',
  },
  notListed: {
    en: "it names an agent that is no longer in the contact's list",
    th: 'จดหมายมีชื่อผู้ช่วยที่ไม่อยู่ในรายชื่อของผู้ติดต่อแล้ว',
  },
  removed: { en: 'the owner has removed the contact', th: 'เจ้าของลบผู้ติดต่อนี้แล้ว' },
  rejected: (code?: string) => {
    const cause = code ? ` (${code})` : '';
    return { en: `the contact rejected it${cause}`, th: `ผู้ติดต่อปฏิเสธจดหมาย${cause}` };
  },
  taskFailed: {
    en: 'its task failed, or was rejected or cancelled there',
    th: 'งานล้มเหลว ถูกปฏิเสธ หรือถูกยกเลิกที่ปลายทาง',
  },
  taskGone: { en: 'the contact no longer knows its task', th: 'ผู้ติดต่อไม่มีงานนี้แล้ว' },
  noWords: { en: 'its task stopped without a word', th: 'งานจบลงโดยไม่มีคำตอบ' },
  tooLate: { en: 'no answer came in 30 days', th: 'ไม่มีคำตอบภายใน 30 วัน' },
  answerRefused: (code: string) => ({
    en: `this relay's gate refused an answer to it (${code})`,
    th: `ด่านตรวจของรีเลย์นี้ปฏิเสธคำตอบ (${code})`,
  }),
} satisfies Catalogue;

export const messages = {
  downTitle: (contact: string) => ({
    en: `The contact ${contact} is not working`,
    th: `ผู้ติดต่อ ${contact} ใช้งานไม่ได้`,
  }),
  heldUp: (contact: string, job: ContactJob, reason: Message) =>
    job === 'sending'
      ? {
          en: `Letters to ${contact} are held up: ${reason.en}.`,
          th: `จดหมายถึง ${contact} ยังส่งไม่ได้: ${reason.th}`,
        }
      : {
          en: `Answers from ${contact} are held up: ${reason.en}.`,
          th: `ยังรับคำตอบจาก ${contact} ไม่ได้: ${reason.th}`,
        },
  down: (fact: Message) => ({
    en: `${fact.en} The relay keeps trying. If it lasts, ask the contact's owner.\nTo see what waits, run: waxbell contact list`,
    th: `${fact.th} รีเลย์ยังลองใหม่อยู่ หากยังไม่หาย โปรดสอบถามเจ้าของผู้ติดต่อ\nดูสิ่งที่รออยู่ได้ด้วยคำสั่ง: waxbell contact list`,
  }),
  removedTitle: (contact: string) => ({
    en: `The contact ${contact} was removed`,
    th: `ลบผู้ติดต่อ ${contact} แล้ว`,
  }),
  removedWithLetters: (contact: string, letters: number) => ({
    en: `${contact} has left the settings with ${formatCount(letters, 'letter')} undelivered. They go out if it is put back under that name.\nTo read them, run: waxbell export ${contact}`,
    th: `${contact} ถูกนำออกจากการตั้งค่า โดยมีจดหมาย ${letters} ฉบับที่ยังไม่ได้ส่ง หากเพิ่มกลับมาด้วยชื่อเดิม จดหมายจะถูกส่งออกไป\nอ่านจดหมายเหล่านี้ได้ด้วยคำสั่ง: waxbell export ${contact}`,
  }),
  removed: (contact: string) => ({
    en: `${contact} is no longer a contact.`,
    th: `${contact} ไม่ได้เป็นผู้ติดต่อแล้ว`,
  }),
  addedTitle: { en: 'A contact was added', th: 'เพิ่มผู้ติดต่อแล้ว' },
  added: (contacts: string, host: string, agents: string) => ({
    en: `${agents} can now write to ${contacts}, at ${host}.`,
    th: `ตอนนี้ ${agents} เขียนถึง ${contacts} ที่ ${host} ได้แล้ว`,
  }),
} satisfies Catalogue;
