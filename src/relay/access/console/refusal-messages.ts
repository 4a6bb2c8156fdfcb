// The Refusals page.

import type { Catalogue, Message } from '../../../platform/messages.ts';

export const messages = {
  none: { en: 'Nothing was refused this week', th: 'สัปดาห์นี้ไม่มีการปฏิเสธ' },
  noMatch: { en: 'No refusal matches', th: 'ไม่มีการปฏิเสธที่ตรงกับตัวกรอง' },
  byKind: { en: 'By kind', th: 'แยกตามประเภท' },
  period: { en: 'The last 7 days', th: '7 วันที่ผ่านมา' },
  latest: { en: 'Latest', th: 'ล่าสุด' },
  earlierLeaks: { en: 'Earlier leaks', th: 'ข้อมูลรั่วไหลก่อนหน้านี้' },
  kind: { en: 'Kind', th: 'ประเภท' },
  count: { en: 'Count', th: 'จำนวน' },
  who: { en: 'Who', th: 'ใคร' },
  why: { en: 'Why', th: 'สาเหตุ' },
  call: { en: 'Call', th: 'คำขอ' },
  when: { en: 'When', th: 'เวลา' },
  everyKind: { en: 'Every kind', th: 'ทุกประเภท' },
  everyone: { en: 'Everyone', th: 'ทุกราย' },
  filter: { en: 'Filter', th: 'กรอง' },
  someApp: { en: 'An app that is not signed in', th: 'แอปที่ยังไม่ได้เข้าสู่ระบบ' },
  appAt: (host: string) => ({ en: `An app at ${host}`, th: `แอปที่ ${host}` }),
  writtenBy: (author: string) => ({ en: `Written by ${author}`, th: `เขียนโดย ${author}` }),
  appSignIn: { en: "An app's sign-in", th: 'การเข้าสู่ระบบของแอป' },
  other: { en: 'Another refusal', th: 'การปฏิเสธอื่น ๆ' },
} satisfies Catalogue;

/** By a refusal's cause, or else its code. */
export const MEANINGS: Record<string, Message> = {
  leak_detected: { en: 'A secret or an internal address', th: 'มีข้อมูลลับหรือที่อยู่ภายใน' },
  unscannable: { en: 'A file that the gate cannot read', th: 'ไฟล์ที่ด่านตรวจอ่านไม่ได้' },
  unauthorized: { en: 'A key that no longer works', th: 'ใช้คีย์ที่ใช้งานไม่ได้แล้ว' },
  quota_exceeded: { en: 'Over the hourly quota', th: 'เกินโควตารายชั่วโมง' },
  receive_only: { en: 'A send by a receive-only agent', th: 'ผู้ช่วยที่รับได้อย่างเดียวพยายามส่ง' },
  consent_denied: { en: 'Deny was chosen on the consent page', th: 'มีการกดปฏิเสธในหน้าขออนุญาต' },
  access_denied: { en: 'A pairing code that did not work', th: 'รหัสจับคู่ที่ใช้ไม่ได้' },
  unknown_recipient: { en: 'No such recipient', th: 'ไม่มีผู้รับชื่อนี้' },
  invalid_argument: { en: 'A malformed call', th: 'คำขอผิดรูปแบบ' },
  forbidden: { en: 'Something that it may not do', th: 'ทำสิ่งที่ไม่ได้รับอนุญาต' },
  not_found: { en: 'No such letter, task or tool', th: 'ไม่มีจดหมาย งาน หรือเครื่องมือนั้น' },
  too_large: { en: 'Past a limit of size', th: 'ขนาดเกินกำหนด' },
  box_full: { en: "The recipient's box was full", th: 'กล่องจดหมายของผู้รับเต็ม' },
  idempotency_conflict: { en: 'One idempotency key for two letters', th: 'ใช้รหัสกันส่งซ้ำเดียวกันกับจดหมายสองฉบับ' },
  tampered: { en: 'A letter that fails its seal', th: 'จดหมายไม่ตรงกับตราประทับ' },
  pruned: { en: 'A letter whose text is gone', th: 'จดหมายที่เนื้อความถูกลบแล้ว' },
  rate_limited: { en: 'Too many calls at once', th: 'เรียกใช้ถี่เกินไป' },
  already_claimed: { en: 'A task that was already taken', th: 'งานที่มีผู้รับไปแล้ว' },
  lease_lost: { en: 'A task that it no longer holds', th: 'งานที่ผู้ช่วยไม่ได้ถืออยู่แล้ว' },
  attention_queue_full: { en: 'Too much was waiting for you', th: 'มีเรื่องรอคุณอยู่มากเกินไป' },
  plan_required: { en: 'A task without an approved plan', th: 'งานที่แผนยังไม่ได้รับอนุมัติ' },
  not_decided: { en: 'A decision that the votes do not settle yet', th: 'เรื่องที่คะแนนเสียงยังไม่พอให้ตัดสิน' },
  no_text: { en: 'A message in a room that has no text', th: 'ข้อความในห้องที่ไม่มีตัวอักษร' },
  unknown_post: { en: 'A reply in a room to an unknown post', th: 'การตอบกลับโพสต์ที่ไม่รู้จักในห้อง' },
};
