import type { Catalogue, Message } from '../../platform/messages.ts';

export const messages = {
  downTitle: (room: string) => ({ en: `${room} is not working`, th: `${room} ใช้งานไม่ได้` }),
  cannotPost: (room: string, reason: Message) => ({
    en: `Letters to ${room} cannot be posted: ${reason.en}.`,
    th: `โพสต์จดหมายถึง ${room} ไม่ได้: ${reason.th}`,
  }),
  cannotRead: (room: string, reason: Message) => ({
    en: `Answers from ${room} cannot be read: ${reason.en}.`,
    th: `อ่านคำตอบจาก ${room} ไม่ได้: ${reason.th}`,
  }),
  checkIt: { en: 'To check it, run: waxbell doctor', th: 'ตรวจสอบได้ด้วยคำสั่ง: waxbell doctor' },
  unpostedTitle: (room: string) => ({
    en: `A letter was not posted in ${room}`,
    th: `มีจดหมายที่ไม่ได้โพสต์ใน ${room}`,
  }),
  notWhollyPosted: (id: string, from: string, room: string, reason: Message) => ({
    en: `The letter ${id} from ${from} was not wholly posted in ${room}: ${reason.en}.`,
    th: `จดหมาย ${id} จาก ${from} โพสต์ใน ${room} ได้ไม่ครบ: ${reason.th}`,
  }),
  unposted: (fact: Message, room: string) => ({
    en: `${fact.en} Later letters go on.\nTo read it, run: waxbell export ${room}`,
    th: `${fact.th}\nจดหมายฉบับถัดไปยังโพสต์ตามปกติ อ่านฉบับนี้ได้ด้วยคำสั่ง: waxbell export ${room}`,
  }),
  pruned: { en: 'its text was pruned while it waited', th: 'เนื้อหาถูกลบระหว่างรอโพสต์' },
  removedTitle: (room: string) => ({
    en: `${room} was removed with letters waiting`,
    th: `${room} ถูกลบขณะยังมีจดหมายรอโพสต์`,
  }),
  removed: (room: string, unposted: number) => ({
    en: `${room} has left the settings, and ${unposted} of its letters ${unposted === 1 ? 'was' : 'were'} never posted. Those still waiting go out if it is put back under that name.\nTo read them, run: waxbell export ${room}`,
    th: `${room} ถูกนำออกจากการตั้งค่า โดยมีจดหมาย ${unposted} ฉบับที่ยังไม่ได้โพสต์ หากเพิ่มห้องกลับมาด้วยชื่อเดิม จดหมายที่ยังรออยู่จะถูกโพสต์\nอ่านจดหมายเหล่านี้ได้ด้วยคำสั่ง: waxbell export ${room}`,
  }),
} satisfies Catalogue;
