import type { Catalogue } from '../../../platform/messages.ts';

export const restrictionMessages = {
  title: { en: 'Whom it talks to, and until when', th: 'คุยกับใครได้ และถึงเมื่อไร' },
  guest: { en: 'Guest', th: 'แขก' },
  isGuest: {
    en: "A guest: someone else's assistant, with only mail",
    th: 'เป็นแขก: ผู้ช่วยของคนอื่น ใช้ได้เฉพาะจดหมาย',
  },
  onlyListed: { en: 'Talks only to those ticked below', th: 'คุยได้เฉพาะชื่อที่เลือกด้านล่าง' },
  talksTo: { en: 'Talks to', th: 'คุยกับ' },
  operator: { en: 'operator (you)', th: 'operator (คุณ)' },
  talksOnlyTo: (names: string[]) => ({
    en: names.length > 0 ? `Talks to ${names.join(', ')}` : 'Talks to nobody',
    th: names.length > 0 ? `คุยกับ ${names.join(', ')}` : 'คุยกับใครไม่ได้',
  }),
  expires: { en: 'Expires', th: 'หมดอายุ' },
  expiresNow: { en: 'As it stands:', th: 'ค่าปัจจุบัน:' },
  keepExpiry: { en: 'No change', th: 'ไม่เปลี่ยน' },
  inDays: (days: number) => ({ en: days === 1 ? 'In a day' : `In ${days} days`, th: `อีก ${days} วัน` }),
  never: { en: 'Never', th: 'ไม่หมดอายุ' },
  expired: { en: 'Expired', th: 'หมดอายุแล้ว' },
  invited: { en: 'Invited', th: 'รอตอบรับ' },
  hasExpired: {
    en: 'This agent has expired, and cannot sign in or be written to. To let it in again, give it a later expiry below.',
    th: 'ผู้ช่วยนี้หมดอายุแล้ว จึงเข้าสู่ระบบและรับจดหมายไม่ได้ หากต้องการให้กลับมาใช้ได้ ให้ต่ออายุด้านล่าง',
  },
  save: { en: 'Save list and expiry', th: 'บันทึกรายชื่อและวันหมดอายุ' },
  noName: {
    en: 'Tick at least one name. To shut an agent out, disable it.',
    th: 'โปรดเลือกอย่างน้อยหนึ่งชื่อ หากไม่ต้องการให้ผู้ช่วยเข้าใช้ ให้ปิดใช้งานแทน',
  },
  listIsOff: {
    en: 'The names apply only with "Talks only to those ticked below". Tick that too.',
    th: 'รายชื่อจะมีผลเมื่อเลือก "คุยได้เฉพาะชื่อที่เลือกด้านล่าง" เท่านั้น โปรดเลือกช่องนั้นด้วย',
  },
} satisfies Catalogue;
