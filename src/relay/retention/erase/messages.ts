import { type Catalogue, formatCount } from '../../../platform/messages.ts';

export const messages = {
  noSuchLetter: {
    en: 'There is no letter with that id. To find one, search the console, or run: waxbell log',
    th: 'ไม่มีจดหมายที่มีรหัสนี้ ค้นหาได้ในคอนโซล หรือใช้คำสั่ง: waxbell log',
  },
  tampered: {
    en: 'This letter no longer matches its seal, so it is kept as evidence, and nothing was erased. To see the extent, run: waxbell audit',
    th: 'จดหมายฉบับนี้ไม่ตรงกับตราประทับแล้ว จึงถูกเก็บไว้เป็นหลักฐาน และยังไม่มีการลบสิ่งใด ตรวจดูความเสียหายได้ด้วยคำสั่ง: waxbell audit',
  },
  othersTampered: (count: number) => ({
    en: `The letter was erased, except for ${formatCount(count, 'related letter')} whose seal is broken, and whose text is kept as evidence. To see which, run: waxbell audit`,
    th: `ลบจดหมายแล้ว ยกเว้นจดหมายที่เกี่ยวข้อง ${count} ฉบับซึ่งไม่ตรงกับตราประทับ ข้อความของฉบับเหล่านั้นถูกเก็บไว้เป็นหลักฐาน ดูว่าเป็นฉบับใดได้ด้วยคำสั่ง: waxbell audit`,
  }),
  filesInUse: {
    en: "Nobody can read the letter now, but its text stays in the database's files while another process, such as a backup, uses them. Erase it again when that is done.",
    th: 'ไม่มีใครอ่านจดหมายฉบับนี้ได้แล้ว แต่ข้อความยังค้างอยู่ในไฟล์ฐานข้อมูล เพราะมีโปรแกรมอื่นใช้ไฟล์อยู่ เช่น การสำรองข้อมูล เมื่องานนั้นเสร็จแล้ว โปรดลบอีกครั้ง',
  },
  scrubFailed: (reason: string) => ({
    en: `Nobody can read the letter now, but its text could not be cleared out of the database's files: ${reason}. That needs free disk space of twice the database's size. Erase it again when there is room.`,
    th: `ไม่มีใครอ่านจดหมายฉบับนี้ได้แล้ว แต่ล้างข้อความออกจากไฟล์ฐานข้อมูลไม่สำเร็จ (${reason}) ขั้นตอนนี้ต้องมีพื้นที่ว่างสองเท่าของขนาดฐานข้อมูล เมื่อมีพื้นที่พอแล้ว โปรดลบอีกครั้ง`,
  }),
} satisfies Catalogue;
