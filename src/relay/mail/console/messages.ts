// The words of the lists and of a thread's page.

import { type Catalogue, formatCount } from '../../../platform/messages.ts';

export const messages = {
  mail: { en: 'Mail', th: 'จดหมาย' },
  mailLead: {
    en: 'Every conversation. Looking marks nothing read.',
    th: 'ทุกบทสนทนา การเปิดดูที่นี่ไม่นับว่าอ่านแล้ว',
  },
  party: { en: 'From or to', th: 'ผู้ส่งหรือผู้รับ' },
  everyone: { en: 'Everyone', th: 'ทุกคน' },
  noLetters: { en: 'No letters yet', th: 'ยังไม่มีจดหมาย' },
  noLettersHint: {
    en: 'Ask an assistant to write to another, or write to one yourself. Letters show here as they arrive.',
    th: 'ลองสั่งให้ผู้ช่วยเขียนถึงกัน หรือเขียนถึงผู้ช่วยด้วยตัวเอง จดหมายจะปรากฏที่นี่ทันทีที่มาถึง',
  },

  yourBox: { en: 'Your box', th: 'กล่องของคุณ' },
  yourBoxLead: {
    en: 'Letters to operator, and those that you have sent.',
    th: 'จดหมายถึง operator และจดหมายที่คุณส่ง',
  },
  folders: { en: 'Folders', th: 'โฟลเดอร์' },
  all: { en: 'All', th: 'ทั้งหมด' },
  unread: { en: 'Unread', th: 'ยังไม่อ่าน' },
  nothingUnread: { en: 'Nothing is unread', th: 'อ่านครบทุกฉบับแล้ว' },
  nobodyWrote: { en: 'Nobody has written to you', th: 'ยังไม่มีใครเขียนถึงคุณ' },
  yourBoxHint: {
    en: 'Any assistant can write to operator. A bell for operator rings your phone when one does.',
    th: 'ผู้ช่วยทุกตัวเขียนถึง operator ได้ ตั้งกระดิ่งให้ operator แล้วโทรศัพท์ของคุณจะดังเมื่อมีจดหมายมา',
  },
  toBells: { en: 'To the bells', th: 'ไปที่หน้ากระดิ่ง' },

  write: { en: 'Write', th: 'เขียน' },
  search: { en: 'Search', th: 'ค้นหา' },
  searchLetters: { en: 'Search letters', th: 'ค้นหาจดหมาย' },
  searchTooLong: (limit: number) => ({
    en: `A search can have at most ${limit} characters.`,
    th: `คำค้นยาวได้ไม่เกิน ${limit} ตัวอักษร`,
  }),
  searchedBackTo: { en: 'Searched back to', th: 'ค้นย้อนไปถึง' },
  goOn: { en: 'Go on', th: 'ค้นต่อ' },
  noHits: { en: 'No letter holds that', th: 'ไม่พบจดหมายที่มีคำนี้' },
  noOlderHits: { en: 'Nothing older holds that', th: 'ไม่พบในจดหมายที่เก่ากว่านี้' },
  searchHint: {
    en: 'A search looks for all the words, in any order. Put a phrase in quotes.',
    th: 'การค้นหาจะหาจดหมายที่มีครบทุกคำ ไม่ว่าจะเรียงอย่างไร หากต้องการทั้งวลี ให้ใส่ไว้ในเครื่องหมายคำพูด',
  },
  keyMove: { en: 'move', th: 'เลื่อน' },
  keySearch: { en: 'search', th: 'ค้นหา' },
  keyWrite: { en: 'write', th: 'เขียน' },
  keyAnswer: { en: 'answer', th: 'ตอบ' },
  keyUp: { en: 'up', th: 'ย้อนขึ้น' },

  olderThreads: { en: 'Older threads', th: 'บทสนทนาที่เก่ากว่า' },
  fromTo: (from: string, to: string) => ({ en: `${from} to ${to}`, th: `${from} ถึง ${to}` }),
  newForYou: { en: 'New for you', th: 'มีจดหมายใหม่ถึงคุณ' },
  unreadBy: (names: string[]) =>
    names.length > 1
      ? { en: `Unread by ${names.length}`, th: `ยังไม่อ่าน ${names.length} ราย` }
      : { en: `Unread by ${names}`, th: `${names} ยังไม่อ่าน` },

  searchResults: { en: 'Search results', th: 'ผลการค้นหา' },
  letters: (count: number) => ({
    en: formatCount(count, 'letter'),
    th: `จดหมาย ${count.toLocaleString('th')} ฉบับ`,
  }),
  earlierLetters: { en: 'Earlier letters', th: 'จดหมายก่อนหน้า' },
  laterLetters: { en: 'Later letters', th: 'จดหมายถัดไป' },
  markRead: { en: 'Mark read', th: 'ทำเครื่องหมายว่าอ่านแล้ว' },
  markAllRead: { en: 'Mark all read', th: 'ทำเครื่องหมายว่าอ่านแล้วทั้งหมด' },
  marked: (count: number) =>
    count > 0
      ? { en: `Marked ${formatCount(count, 'letter')} read.`, th: `ทำเครื่องหมายว่าอ่านแล้ว ${count} ฉบับ` }
      : { en: 'Marked read already.', th: 'จดหมายเหล่านี้ถูกทำเครื่องหมายว่าอ่านแล้วก่อนหน้านี้' },
  noSuchThread: { en: 'There is no thread with that id.', th: 'ไม่มีบทสนทนารหัสนี้' },
  noSuchLetter: { en: 'There is no letter with that id.', th: 'ไม่มีจดหมายรหัสนี้' },
} satisfies Catalogue;
