import type { Catalogue } from '../../platform/messages.ts';

export const messages = {
  testTitle: { en: 'Test alert', th: 'ทดสอบการแจ้งเตือน' },
  test: {
    en: 'This is a test. Alerts from waxbell reach you here.',
    th: 'นี่คือข้อความทดสอบ การแจ้งเตือนจาก waxbell ส่งถึงคุณทางช่องทางนี้ได้',
  },
  noChannelToTest: {
    en: 'There is no channel to test. Add one with: waxbell alert add --kind ntfy --url URL',
    th: 'ยังไม่มีช่องทางให้ทดสอบ เพิ่มได้ด้วยคำสั่ง: waxbell alert add --kind ntfy --url URL',
  },
  burstTitle: (count: number) => ({ en: `${count} changes were made`, th: `มีการเปลี่ยนแปลง ${count} รายการ` }),
  burstAdvice: {
    en: 'If one of them was not you, see how to undo it: waxbell alert list',
    th: 'หากมีรายการที่คุณไม่ได้ทำ ดูวิธียกเลิกได้ด้วยคำสั่ง: waxbell alert list',
  },
  cutShort: {
    en: 'This was cut short. For the rest, run: waxbell alert list',
    th: 'ข้อความนี้ถูกตัดให้สั้นลง ดูส่วนที่เหลือได้ด้วยคำสั่ง: waxbell alert list',
  },
  choreFailingTitle: { en: 'A background job keeps failing', th: 'งานเบื้องหลังล้มเหลวต่อเนื่อง' },
  choreFailing: (chore: string, since: string, cause: string) => ({
    en: `The background job "${chore}" has been failing since ${since}${cause}, and is still retried.\nThe relay's log has the error. Also run: waxbell doctor`,
    th: `งานเบื้องหลัง "${chore}" ล้มเหลวมาตั้งแต่ ${since}${cause} และระบบยังลองใหม่อยู่\nดูข้อผิดพลาดได้ในบันทึกของรีเลย์ และตรวจสอบด้วยคำสั่ง: waxbell doctor`,
  }),
  databaseUnavailableTitle: { en: 'The database is unavailable', th: 'ฐานข้อมูลใช้งานไม่ได้' },
  databaseUnavailable: {
    en: 'The relay cannot write to its database, so it takes no letters. Check that the database runs and that its disk has room, then run: waxbell doctor',
    th: 'รีเลย์เขียนฐานข้อมูลไม่ได้ จึงรับจดหมายไม่ได้ โปรดตรวจว่าฐานข้อมูลทำงานอยู่และดิสก์ยังมีที่ว่าง แล้วใช้คำสั่ง: waxbell doctor',
  },
  outdatedTitle: { en: 'The relay runs old code', th: 'รีเลย์ยังทำงานด้วยรุ่นเก่า' },
  outdated: (process: string) => ({
    en: `A newer waxbell has migrated the database, and ${process} still runs the old code. Restart it.`,
    th: `waxbell รุ่นใหม่ได้ปรับโครงสร้างฐานข้อมูลแล้ว แต่ ${process} ยังทำงานด้วยรุ่นเก่า โปรดรีสตาร์ต`,
  }),
} satisfies Catalogue;
