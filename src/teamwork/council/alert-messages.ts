import type { Catalogue } from '../../platform/messages.ts';

export const alertMessages = {
  resolvedTitle: { en: 'The council has decided', th: 'สภาได้ข้อสรุปแล้ว' },
  resolved: (id: string, team: string, option: number, options: number, dissenters: string) => ({
    en: `The decision ${id} of the team ${team} is resolved: option ${option} of ${options} won, with ${dissenters ? `dissent from ${dissenters}` : 'no dissent'}.`,
    th: `มติ ${id} ของทีม ${team} ได้ข้อสรุปแล้ว: ตัวเลือกที่ ${option} จาก ${options} ชนะ โดย${dissenters ? `มี ${dissenters} คัดค้าน` : 'ไม่มีผู้คัดค้าน'}`,
  }),
  abandonedTitle: { en: 'The council did not decide', th: 'สภาหาข้อสรุปไม่ได้' },
  abandoned: (id: string, team: string) => ({
    en: `The decision ${id} of the team ${team} is abandoned: at its deadline no option had won.`,
    th: `มติ ${id} ของทีม ${team} ตกไป เพราะเมื่อครบกำหนดยังไม่มีตัวเลือกใดชนะ`,
  }),
  binding: (task: string) => ({
    en: `It is binding, and is now the task ${task}, whose plan needs the owner's approval.`,
    th: `มตินี้มีผลผูกพัน และกลายเป็นงาน ${task} ซึ่งแผนต้องได้รับอนุมัติจากเจ้าของ`,
  }),
  makesNoTask: { en: 'It is advisory, and makes no task.', th: 'มตินี้เป็นเพียงข้อเสนอแนะ จึงไม่มีการสร้างงาน' },
  changesNothing: {
    en: 'It is advisory, and changes nothing.',
    th: 'มตินี้เป็นเพียงข้อเสนอแนะ จึงไม่มีอะไรเปลี่ยนแปลง',
  },
  supersedes: (id: string) => ({
    en: `It supersedes ${id}, and any task of that.`,
    th: `มตินี้ใช้แทน ${id} รวมถึงงานที่เกิดจากมตินั้น`,
  }),
  restored: {
    en: 'The database was restored while it was open, so votes may have been lost.',
    th: 'มีการกู้คืนฐานข้อมูลระหว่างเปิดลงคะแนน คะแนนบางส่วนจึงอาจสูญหาย',
  },
  seeRecord: (id: string) => ({
    en: `To see the record, run: waxbell council show ${id}`,
    th: `ดูบันทึกได้ด้วยคำสั่ง: waxbell council show ${id}`,
  }),
  tamperedTitle: { en: 'A decision was tampered with', th: 'บันทึกของมติถูกแก้ไข' },
  tampered: (id: string | undefined) => ({
    en: `The record of the decision ${id ?? 'with a malformed id'} was changed outside waxbell. It is withheld, and will be neither signed nor made a task.\nTo see what else was changed, run: waxbell audit`,
    th: `บันทึกของมติ ${id ?? 'ที่มีรหัสผิดรูปแบบ'} ถูกแก้ไขจากนอก waxbell จึงถูกระงับไว้ และจะไม่มีการลงนามหรือสร้างเป็นงาน\nดูว่ามีอะไรถูกแก้ไขอีกได้ด้วยคำสั่ง: waxbell audit`,
  }),
} satisfies Catalogue;
