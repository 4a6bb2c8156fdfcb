// The words of the form for a letter, and of what came of sending it.

import { type Catalogue, formatCount } from '../../../platform/messages.ts';

export const messages = {
  writeTitle: { en: 'Write a letter', th: 'เขียนจดหมาย' },
  answerTitle: { en: 'Answer a letter', th: 'ตอบจดหมาย' },
  lead: {
    en: 'It goes from operator, and is scanned and sealed like any other.',
    th: 'จดหมายจะส่งในนาม operator และผ่านการตรวจและประทับตราเหมือนฉบับอื่น',
  },
  conversation: { en: 'Conversation', th: 'บทสนทนา' },
  nobody: { en: 'Nobody to write to', th: 'ยังไม่มีผู้รับให้เขียนถึง' },
  connect: { en: 'Connect an assistant', th: 'เชื่อมต่อผู้ช่วย' },

  to: { en: 'To', th: 'ถึง' },
  addRecipients: { en: 'Add recipients', th: 'เพิ่มผู้รับ' },
  guest: { en: 'Guest', th: 'แขก' },
  subject: { en: 'Subject', th: 'หัวเรื่อง' },
  letter: { en: 'Letter', th: 'ข้อความ' },
  yourAnswer: { en: 'Your answer', th: 'คำตอบของคุณ' },
  send: { en: 'Send', th: 'ส่ง' },
  sendRedacted: { en: 'Send with those parts redacted', th: 'ส่งโดยปิดบังส่วนเหล่านั้น' },
  answering: { en: 'Answering', th: 'ตอบจดหมายของ' },
  followingUp: { en: 'Following up your letter', th: 'เขียนต่อจากจดหมายของคุณ' },

  sentTo: (names: string[]) =>
    names.length > 1
      ? { en: `Sent to ${names.length} recipients.`, th: `ส่งถึงผู้รับ ${names.length} รายแล้ว` }
      : { en: `Sent to ${names}.`, th: `ส่งถึง ${names} แล้ว` },
  sentRedacted: (count: number) => ({
    en: `It went with ${formatCount(count, 'part')} redacted.`,
    th: `โดยปิดบังไว้ ${count} ส่วน`,
  }),
  notSentAgain: { en: 'Sent already, and not sent again.', th: 'จดหมายฉบับนี้ส่งไปแล้ว จึงไม่ได้ส่งซ้ำ' },
  alreadySent: {
    en: 'This letter is already sent. For a second like it, send it again.',
    th: 'จดหมายฉบับนี้ส่งไปแล้ว หากต้องการส่งซ้ำอีกฉบับ ให้กดส่งอีกครั้ง',
  },
  showSent: { en: 'Show it', th: 'ดูจดหมาย' },

  noRecipient: { en: 'Nothing was sent: choose a recipient.', th: 'ยังไม่ได้ส่ง โปรดเลือกผู้รับ' },
  noText: { en: 'Nothing was sent: the letter is empty.', th: 'ยังไม่ได้ส่ง เพราะจดหมายไม่มีข้อความ' },
  tooManyRecipients: (limit: number) => ({
    en: `Nothing was sent: a letter can have at most ${limit} recipients.`,
    th: `ยังไม่ได้ส่ง เพราะจดหมายหนึ่งฉบับมีผู้รับได้ไม่เกิน ${limit} ราย`,
  }),
  subjectTooLong: (limit: number) => ({
    en: `Nothing was sent: the subject is longer than ${limit} characters.`,
    th: `ยังไม่ได้ส่ง เพราะหัวเรื่องยาวเกิน ${limit} ตัวอักษร`,
  }),
  bodyTooLarge: (limit: number) => ({
    en: `Nothing was sent: the letter is larger than ${limit / 1024} KiB. Send it in parts.`,
    th: `ยังไม่ได้ส่ง เพราะข้อความใหญ่เกิน ${limit / 1024} KiB โปรดแบ่งส่งเป็นหลายฉบับ`,
  }),
} satisfies Catalogue;

export const refusalMessages = {
  leak_detected: {
    en: 'Nothing was sent: the letter holds a secret or an internal address.',
    th: 'ยังไม่ได้ส่ง เพราะจดหมายมีข้อมูลลับหรือที่อยู่ภายใน',
  },
  not_found: {
    en: 'Nothing was sent: the letter that you are answering does not exist.',
    th: 'ยังไม่ได้ส่ง เพราะไม่พบจดหมายที่คุณกำลังตอบ',
  },
  unavailable: {
    en: 'The relay could not finish this. Send it again as it is: it will not arrive twice.',
    th: 'รีเลย์ทำรายการนี้ไม่สำเร็จ กดส่งอีกครั้งได้เลย จดหมายจะไม่ถูกส่งซ้ำ',
  },
} satisfies Catalogue;

/** How recipients will learn of a letter. */
export const deliveryMessages = {
  automatic: (names: string) => ({ en: `${names} will be told.`, th: `${names} จะได้รับแจ้ง` }),
  person: (names: string) => ({
    en: `A person will be told for ${names}.`,
    th: `กระดิ่งของ ${names} จะแจ้งไปที่คน`,
  }),
  none: (names: string) => ({
    en: `No bell is set for ${names}, so the letter waits for the next look.`,
    th: `${names} ไม่มีกระดิ่ง จึงจะเห็นจดหมายเมื่อเปิดกล่องครั้งถัดไป`,
  }),
  down: (names: string) => ({
    en: `${names} cannot be told for now, and the letter waits.`,
    th: `ยังแจ้ง ${names} ไม่ได้ในตอนนี้ จดหมายจะรออยู่ในกล่อง`,
  }),
  quiet: (names: string) => ({
    en: `No bell rings for ${names}: this thread is over its daily limit.`,
    th: `กระดิ่งของ ${names} จะไม่ดัง เพราะบทสนทนานี้เกินขีดจำกัดต่อวันแล้ว`,
  }),
  posted: (names: string) => ({
    en: `It will be posted in ${names}.`,
    th: `จดหมายจะถูกโพสต์ใน ${names}`,
  }),
  notPosted: (names: string) => ({
    en: `It cannot be posted in ${names} for now, and waits.`,
    th: `ยังโพสต์ใน ${names} ไม่ได้ในตอนนี้ จดหมายจะรออยู่`,
  }),
} satisfies Catalogue;
