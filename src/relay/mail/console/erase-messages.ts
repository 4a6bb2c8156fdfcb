import { type Catalogue, formatCount } from '../../../platform/messages.ts';

export const messages = {
  title: { en: 'Erase this letter?', th: 'ลบจดหมายฉบับนี้หรือไม่' },
  conversation: { en: 'Conversation', th: 'บทสนทนา' },
  consequences: {
    en: 'Its text and files are removed from every box, read or not, and so are the letters that forward it. The seals stay. Backups keep what they have. This cannot be undone.',
    th: 'ข้อความและไฟล์จะถูกลบออกจากทุกกล่องจดหมาย ไม่ว่าจะอ่านแล้วหรือไม่ รวมถึงจดหมายที่ส่งต่อฉบับนี้ด้วย ตราประทับจะยังอยู่ และข้อมูลสำรองที่ทำไว้แล้วจะไม่เปลี่ยน การลบนี้ย้อนกลับไม่ได้',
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
  withReplies: (count: number) => ({
    en: `Also erase ${formatCount(count, 'later letter')} with the same subject. Otherwise the subject stays there.`,
    th: `ลบจดหมายที่ตามมา ${count} ฉบับซึ่งใช้หัวเรื่องเดียวกันด้วย หากไม่ลบ หัวเรื่องจะยังอยู่ในจดหมายเหล่านั้น`,
  }),
  confirm: { en: 'Erase for good', th: 'ลบถาวร' },
  cancel: { en: 'Cancel', th: 'ยกเลิก' },
  erased: (count: number) => ({
    en: `Erased ${formatCount(count, 'letter')}.`,
    th: `ลบจดหมายแล้ว ${count} ฉบับ`,
  }),
  subjectKept: (count: number) => ({
    en: `Its subject stays in ${formatCount(count, 'later letter')}.`,
    th: `หัวเรื่องยังอยู่ในจดหมายที่ตามมา ${count} ฉบับ`,
  }),
} satisfies Catalogue;
