import type { Catalogue } from '../../platform/messages.ts';

export const alertMessages = {
  notClearedTitle: { en: 'Pruned text is still on the disk', th: 'เนื้อความที่ลบแล้วยังค้างอยู่ในดิสก์' },
  notCleared: (reason: string) => ({
    en: `Old letters were pruned, but their text could not be cleared out of the database's files: ${reason}\nThat needs free disk space of twice the database's size, and is tried again at the next pruning.`,
    th: `ลบจดหมายเก่าแล้ว แต่ล้างเนื้อความออกจากไฟล์ฐานข้อมูลไม่สำเร็จ: ${reason}\nขั้นตอนนี้ต้องใช้พื้นที่ว่างสองเท่าของขนาดฐานข้อมูล ระบบจะลองใหม่ในการลบรอบถัดไป`,
  }),
} satisfies Catalogue;
