import type { Catalogue } from '../../platform/messages.ts';

export const messages = {
  notLoadedTitle: { en: 'A change of settings is not in force', th: 'การตั้งค่าที่แก้ไขยังไม่มีผล' },
  notLoaded: (reason: string) => ({
    en: `The relay cannot use the changed settings, and keeps the last good ones: ${reason}`,
    th: `รีเลย์ใช้การตั้งค่าที่แก้ไขไม่ได้ จึงยังใช้การตั้งค่าล่าสุดที่ถูกต้องต่อไป: ${reason}`,
  }),
  notLoadedByDoorbell: (reason: string) => ({
    en: `The doorbell cannot use the changed settings, and keeps the last good ones: ${reason}`,
    th: `ระบบกระดิ่งใช้การตั้งค่าที่แก้ไขไม่ได้ จึงยังใช้การตั้งค่าล่าสุดที่ถูกต้องต่อไป: ${reason}`,
  }),
  notLoadedFix: {
    en: 'Correct the file, and do not restart before that: the relay may not start.',
    th: 'โปรดแก้ไขไฟล์ให้ถูกต้อง และอย่ารีสตาร์ตก่อนแก้ไข เพราะรีเลย์อาจเริ่มทำงานไม่ได้',
  },
  restartTitle: { en: 'The relay needs a restart', th: 'ต้องรีสตาร์ตรีเลย์' },
  restartNeeded: (keys: string) => ({
    en: `The change of ${keys} takes effect only after a restart. The other settings are in force.`,
    th: `การเปลี่ยน ${keys} จะมีผลหลังรีสตาร์ตเท่านั้น ส่วนการตั้งค่าอื่นมีผลแล้ว`,
  }),
  restartFix: {
    en: 'Restart the relay, or undo the change.',
    th: 'โปรดรีสตาร์ตรีเลย์ หรือเปลี่ยนกลับเป็นค่าเดิม',
  },
} satisfies Catalogue;
