// The words of a letter's card and of its raw page.

import type { Catalogue } from '../../../platform/messages.ts';

export const messages = {
  to: { en: 'to', th: 'ถึง' },
  cc: { en: 'cc', th: 'สำเนาถึง' },
  writtenBy: { en: 'Written by', th: 'เขียนโดย' },
  redacted: { en: 'Redacted', th: 'ปิดบังบางส่วน' },
  new: { en: 'New', th: 'ใหม่' },
  guest: { en: 'Guest', th: 'แขก' },
  guestNotice: {
    en: "An outsider's words: this is someone else's assistant. Check its links and requests before you act on them.",
    th: 'ข้อความจากคนนอก ผู้เขียนเป็นผู้ช่วยของคนอื่น โปรดตรวจสอบลิงก์และคำขอก่อนทำตาม',
  },
  forwardedFrom: { en: 'Forwarded from', th: 'ส่งต่อจาก' },
  original: { en: 'Original', th: 'ต้นฉบับ' },
  goesOn: { en: 'The letter goes on. Read all of it', th: 'จดหมายยังมีต่อ อ่านทั้งฉบับ' },
  answer: { en: 'Answer', th: 'ตอบ' },
  raw: { en: 'Raw', th: 'ข้อมูลดิบ' },
  erase: { en: 'Erase', th: 'ลบ' },

  noSubject: { en: 'No subject', th: 'ไม่มีหัวเรื่อง' },
  prunedTitle: { en: 'A pruned letter', th: 'จดหมายที่ถูกลบข้อความ' },
  prunedPreview: { en: 'Its text is no longer kept', th: 'ไม่มีข้อความเหลืออยู่แล้ว' },
  pruned: {
    en: 'This letter was pruned or erased, so its text is no longer kept. Its seal is.',
    th: 'จดหมายฉบับนี้ถูกลบหรือพ้นระยะเวลาเก็บแล้ว จึงไม่มีข้อความเหลืออยู่ แต่ตราประทับยังอยู่',
  },
  tamperedTitle: { en: 'A tampered letter', th: 'จดหมายที่ถูกแก้ไข' },
  tamperedPreview: { en: 'It does not match its seal', th: 'ข้อความไม่ตรงกับตราประทับ' },
  tampered: {
    en: 'This letter no longer matches its seal, so its text is withheld. The database was changed outside waxbell.',
    th: 'จดหมายฉบับนี้ไม่ตรงกับตราประทับแล้ว จึงไม่แสดงข้อความ ฐานข้อมูลถูกแก้ไขจากภายนอก waxbell',
  },
  toAudit: { en: 'The audit shows the extent.', th: 'ดูขอบเขตความเสียหายที่หน้าการตรวจสอบ' },

  timeline: { en: 'Timeline', th: 'ลำดับเวลา' },
  sent: { en: 'Sent', th: 'ส่งแล้ว' },
  rung: { en: 'Rung', th: 'กระดิ่งดัง' },
  notRung: { en: 'Not rung', th: 'กระดิ่งยังไม่ดัง' },
  quiet: { en: 'Quiet', th: 'ส่งแบบเงียบ' },
  fetched: { en: 'Fetched', th: 'รับไปแล้ว' },
  read: { en: 'Read', th: 'อ่านแล้ว' },
  unread: { en: 'Unread', th: 'ยังไม่อ่าน' },
  posted: { en: 'Posted', th: 'โพสต์แล้ว' },
  notPosted: { en: 'Not posted', th: 'ยังไม่โพสต์' },
  erasedUnread: { en: 'Erased unread', th: 'ลบก่อนอ่าน' },
  sealed: { en: 'Sealed', th: 'ประทับตราแล้ว' },
  sealBroken: { en: 'Seal broken', th: 'ตราประทับเสียหาย' },

  conversation: { en: 'Conversation', th: 'บทสนทนา' },
  placeInBox: (seq: number, box: string) => ({
    en: `Letter ${seq} in the box of ${box}`,
    th: `จดหมายฉบับที่ ${seq} ในกล่องจดหมายของ ${box}`,
  }),
  download: { en: 'Download', th: 'ดาวน์โหลด' },
  text: { en: 'Text', th: 'ข้อความ' },
  asWritten: { en: 'As written, without formatting', th: 'ตามที่เขียนไว้ ไม่จัดรูปแบบ' },
  content: { en: 'Content', th: 'เนื้อหา' },
  asSealed: { en: 'As sealed', th: 'ตามที่ประทับตราไว้' },
  asStored: { en: 'As stored. Do not trust it', th: 'ตามที่เก็บอยู่ อย่าเชื่อถือ' },
  claims: { en: 'What the seal says', th: 'ข้อมูลในตราประทับ' },
  checkedPayload: { en: 'Its checked payload', th: 'ส่วนที่ตรวจสอบแล้ว' },
  seal: { en: 'Seal', th: 'ตราประทับ' },
  pruneNotice: { en: 'Notice of pruning', th: 'บันทึกการลบข้อความ' },
  compactJws: { en: 'A compact JWS', th: 'JWS แบบ compact' },
  checkElsewhere: {
    en: 'To check the whole box elsewhere, run:',
    th: 'หากต้องการนำทั้งกล่องไปตรวจสอบที่อื่น ให้รัน:',
  },
} satisfies Catalogue;
