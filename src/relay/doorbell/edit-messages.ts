import type { Catalogue } from '../../platform/messages.ts';

export const messages = {
  addedTitle: (agent: string) => ({ en: `${agent} has a new bell`, th: `${agent} มีกระดิ่งใหม่` }),
  added: (bell: string, kind: string) => ({
    en: `The bell ${bell} (${kind}) was added.`,
    th: `เพิ่มกระดิ่ง ${bell} (${kind}) แล้ว`,
  }),
  editedTitle: (agent: string) => ({ en: `A bell of ${agent} was changed`, th: `มีการแก้ไขกระดิ่งของ ${agent}` }),
  edited: (bell: string, fields: string) => ({
    en: `The bell ${bell} was changed: ${fields}.`,
    th: `แก้ไข ${fields} ของกระดิ่ง ${bell} แล้ว`,
  }),
  removedTitle: (agent: string) => ({ en: `A bell of ${agent} was removed`, th: `มีการลบกระดิ่งของ ${agent}` }),
  removed: (bell: string, kind: string) => ({
    en: `The bell ${bell} (${kind}) was removed.`,
    th: `ลบกระดิ่ง ${bell} (${kind}) แล้ว`,
  }),
  exists: (agent: string) => ({
    en: `${agent} already has a bell with this URL.`,
    th: `${agent} มีกระดิ่งที่ใช้ URL นี้อยู่แล้ว`,
  }),
  noSuchAgent: {
    en: 'There is no agent of that name. Add it first with: waxbell agent add NAME',
    th: 'ไม่มีผู้ช่วยชื่อนี้ โปรดเพิ่มผู้ช่วยก่อนด้วยคำสั่ง: waxbell agent add NAME',
  },
  noSuchBell: {
    en: 'There is no bell of that name. See: waxbell bell list',
    th: 'ไม่มีกระดิ่งชื่อนี้ ดูรายการได้ด้วยคำสั่ง: waxbell bell list',
  },
  severalBells: (ids: string) => ({
    en: `That agent has several bells. Name one of: ${ids}`,
    th: `ผู้ช่วยนี้มีกระดิ่งหลายอัน โปรดระบุอันใดอันหนึ่ง: ${ids}`,
  }),
  commandOnlyInFile: (file: string) => ({
    en: `A command bell runs a program, so it can be set only in ${file}`,
    th: `กระดิ่งแบบ command สั่งรันโปรแกรมได้ จึงตั้งค่าได้เฉพาะในไฟล์ ${file}`,
  }),
} satisfies Catalogue;
