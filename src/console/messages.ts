// The words of the console's frame and shared components.

import type { Catalogue } from '../platform/messages.ts';

export const messages = {
  skipToPage: { en: 'Skip to the page', th: 'ข้ามไปยังเนื้อหา' },
  sections: { en: 'Sections', th: 'เมนูหลัก' },
  up: { en: 'Up', th: 'ย้อนขึ้น' },
  signOut: { en: 'Sign out', th: 'ออกจากระบบ' },
  askSignOut: {
    en: 'To come back, you will need a link from another device or from the server.',
    th: 'หากจะกลับเข้ามาอีก ต้องใช้ลิงก์จากอุปกรณ์เครื่องอื่นหรือจากเซิร์ฟเวอร์',
  },
  live: { en: 'Live', th: 'ออนไลน์' },
  offline: { en: 'Offline', th: 'ออฟไลน์' },
  signedOut: { en: 'Signed out', th: 'ออกจากระบบแล้ว' },

  copy: { en: 'Copy', th: 'คัดลอก' },
  copied: { en: 'Copied', th: 'คัดลอกแล้ว' },
  draftRestored: { en: 'This is your unsent draft.', th: 'นี่คือฉบับร่างที่คุณยังไม่ได้ส่ง' },
  discard: { en: 'Discard', th: 'ทิ้งฉบับร่าง' },
  pages: { en: 'Pages', th: 'เปลี่ยนหน้า' },
  newest: { en: 'Newest', th: 'ล่าสุด' },
  older: { en: 'Older', th: 'เก่ากว่า' },

  nothingHere: { en: 'Nothing here', th: 'ไม่พบหน้านี้' },
  noSuchPage: { en: 'There is no such page.', th: 'ไม่มีหน้าที่คุณต้องการ' },
  didNotWork: { en: 'That did not work', th: 'ทำรายการไม่สำเร็จ' },
  seeLog: {
    en: 'The relay could not finish this. Its log says why.',
    th: 'รีเลย์ทำรายการนี้ไม่สำเร็จ ดูสาเหตุได้ในบันทึกของรีเลย์',
  },
  otherSite: { en: 'That came from another site', th: 'คำขอนี้มาจากเว็บไซต์อื่น' },
  onlyOwnPages: {
    en: "Only the console's own pages can change things here. Nothing was changed.",
    th: 'แก้ไขข้อมูลได้จากหน้าของคอนโซลเท่านั้น ยังไม่มีอะไรเปลี่ยนแปลง',
  },
  toOverview: { en: 'To the overview', th: 'ไปที่ภาพรวม' },

  justNow: { en: 'just now', th: 'เมื่อสักครู่' },
  withinMinute: { en: 'within a minute', th: 'ภายในหนึ่งนาที' },
  ago: (duration: string) => ({ en: `${duration} ago`, th: `${duration}ที่แล้ว` }),
  ahead: (duration: string) => ({ en: `in ${duration}`, th: `อีก ${duration}` }),
  milliseconds: (amount: number) => ({ en: `${amount} ms`, th: `${amount} มิลลิวินาที` }),
  seconds: (amount: number) => ({ en: `${amount} s`, th: `${amount} วินาที` }),
  minutes: (amount: number) => ({ en: `${amount} min`, th: `${amount} นาที` }),
  hours: (amount: number) => ({ en: `${amount} h`, th: `${amount} ชั่วโมง` }),
  days: (amount: number) => ({ en: `${amount} days`, th: `${amount} วัน` }),
} satisfies Catalogue;
