import { type Catalogue, formatCount } from '../../../platform/messages.ts';

export const messages = {
  title: { en: 'Erase this letter?', th: 'ลบจดหมายฉบับนี้หรือไม่' },
  conversation: { en: 'Conversation', th: 'บทสนทนา' },
  consequences: {
    en: 'Its text and files are removed from every box, read or not, and so are the letters that forward it. Replies lose its subject. The seals stay. Backups keep what they have. This cannot be undone.',
    th: 'ข้อความและไฟล์จะถูกลบออกจากทุกกล่องจดหมาย ไม่ว่าจะอ่านแล้วหรือไม่ รวมถึงจดหมายที่ส่งต่อฉบับนี้ด้วย จดหมายตอบกลับจะไม่มีหัวเรื่องนี้อีก ตราประทับจะยังอยู่ และข้อมูลสำรองที่ทำไว้แล้วจะไม่เปลี่ยน การลบนี้ย้อนกลับไม่ได้',
  },
  fetchedBy: (names: string[]) =>
    names.length > 0
      ? {
          en: `Already fetched by ${names.join(', ')}. Erasing cannot take back what they have read.`,
          th: `${names.join(', ')} รับจดหมายไปแล้ว การลบไม่สามารถเรียกคืนสิ่งที่อ่านไปแล้วได้`,
        }
      : {
          en: 'Nobody has fetched it. A listing may have shown its subject and an excerpt.',
          th: 'ยังไม่มีใครรับจดหมายฉบับนี้ไป แต่หัวเรื่องและข้อความบางส่วนอาจเคยปรากฏในรายการจดหมาย',
        },
  confirm: { en: 'Erase for good', th: 'ลบถาวร' },
  cancel: { en: 'Cancel', th: 'ยกเลิก' },
  erased: (count: number) => ({
    en: `Erased ${formatCount(count, 'letter')}.`,
    th: `ลบจดหมายแล้ว ${count} ฉบับ`,
  }),
} satisfies Catalogue;
