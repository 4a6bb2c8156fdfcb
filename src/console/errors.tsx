// How a refusal or a usage error is shown to the owner.

import type { Context } from 'hono';
import { type ErrorCode, HTTP_STATUS, Refusal, type UsageError } from '../platform/errors.ts';
import { type Language, type Message, translate } from '../platform/messages.ts';
import { MessageWithCommands } from './components.tsx';
import { messages } from './messages.ts';

/** The messages of these refusals advise an agent, in terms of tools and arguments. */
const IN_PLACE_OF_AGENT_ADVICE: Partial<Record<ErrorCode, Message>> = {
  idempotency_conflict: {
    en: 'This form was already sent with other contents. Open the page afresh to send this version.',
    th: 'แบบฟอร์มนี้เคยถูกส่งไปแล้วด้วยเนื้อหาอื่น หากต้องการส่งฉบับนี้ ให้เปิดหน้านี้ใหม่',
  },
  box_full: {
    en: "The recipient's box is full of unread mail. It takes more once some is read.",
    th: 'กล่องจดหมายของผู้รับเต็มไปด้วยจดหมายที่ยังไม่ได้อ่าน จะรับเพิ่มได้เมื่อมีการอ่านไปบ้างแล้ว',
  },
  pruned: { en: "This letter's text has been removed.", th: 'เนื้อความของจดหมายฉบับนี้ถูกลบไปแล้ว' },
  leak_detected: {
    en: 'The text holds a secret or an internal address, so nothing was stored. Take it out and try again.',
    th: 'ข้อความมีข้อมูลลับหรือที่อยู่ภายใน จึงยังไม่ได้บันทึก โปรดนำออกแล้วลองอีกครั้ง',
  },
  quota_exceeded: {
    en: 'An hourly limit is spent. Try again later.',
    th: 'ใช้โควตาของชั่วโมงนี้หมดแล้ว โปรดลองอีกครั้งภายหลัง',
  },
  rate_limited: {
    en: 'Too much has come at once. Try again in a minute.',
    th: 'มีคำขอเข้ามาพร้อมกันมากเกินไป โปรดลองอีกครั้งในหนึ่งนาที',
  },
  tampered: {
    en: 'This record no longer matches its seal, so it is withheld. The audit shows the extent.',
    th: 'ข้อมูลนี้ไม่ตรงกับตราประทับแล้ว จึงถูกระงับไว้ ดูขอบเขตความเสียหายได้ที่หน้าการตรวจสอบ',
  },
  unavailable: {
    en: 'The relay could not finish this. Try again shortly.',
    th: 'รีเลย์ทำรายการนี้ไม่สำเร็จ โปรดลองอีกครั้งในอีกสักครู่',
  },
};

export function describeError(error: Refusal | UsageError, language: Language): string {
  const message = error.forOwner ?? (error instanceof Refusal && IN_PLACE_OF_AGENT_ADVICE[error.code]);
  if (message) return message[language];
  const english = error.message.replace(' Correct this and call again.', '');
  return language === 'en' ? english : `${messages.didNotWork[language]}\n${english}`;
}

export function renderError(
  c: Context,
  error: Refusal | UsageError,
  heading?: Message,
): Response | Promise<Response> {
  const { language } = c.var;
  const t = translate(messages, language);
  const code = error instanceof Refusal ? error.code : 'unavailable';
  const title = heading?.[language] ?? (code === 'not_found' ? t.nothingHere : t.didNotWork);
  c.status(HTTP_STATUS[code]);
  return c.render(
    <div class="empty">
      <h1>{title}</h1>
      <MessageWithCommands text={describeError(error, language)} />
      <a href="/">{t.toOverview}</a>
    </div>,
    { title, live: false },
  );
}
