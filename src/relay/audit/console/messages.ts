import type { Catalogue, Message } from '../../../platform/messages.ts';
import type { AuditFindingCode } from '../finding.ts';

export const messages = {
  findings: { en: 'Findings', th: 'ข้อตรวจพบ' },
  lastAudit: { en: 'Last full audit:', th: 'ตรวจสอบเต็มรูปแบบครั้งล่าสุด:' },
  neverRan: { en: 'No full audit has run yet', th: 'ยังไม่เคยตรวจสอบเต็มรูปแบบ' },
  failed: (reason: string) => ({
    en: `The last audit could not finish: ${reason}`,
    th: `การตรวจสอบครั้งล่าสุดไม่สำเร็จ: ${reason}`,
  }),
  auditNow: { en: 'Audit now', th: 'ตรวจสอบเดี๋ยวนี้' },
  finished: { en: 'The audit has finished.', th: 'ตรวจสอบเสร็จแล้ว' },
  matches: { en: 'Access matches the allowlist', th: 'สิทธิ์เข้าถึงตรงกับรายการที่อนุญาต' },
  chainsWhole: {
    en: 'And at the last audit, every chain was whole.',
    th: 'และในการตรวจสอบครั้งล่าสุด จดหมายทุกกล่องครบถ้วน',
  },
  chainsUnknown: {
    en: 'Whether every chain is whole is not known until an audit has finished.',
    th: 'จะทราบว่าจดหมายทุกกล่องครบถ้วนหรือไม่ ก็ต่อเมื่อการตรวจสอบเสร็จสิ้น',
  },
  revoke: { en: 'Revoke', th: 'เพิกถอน' },
  accept: { en: 'Accept', th: 'ยอมรับ' },
  confirmRevoke: { en: 'Yes, revoke', th: 'ยืนยันการเพิกถอน' },
  confirmAccept: { en: 'Yes, accept', th: 'ยืนยันการยอมรับ' },
  askDisable: {
    en: 'The agent will be disabled, and none of its keys will work. Revoke its access?',
    th: 'ผู้ช่วยนี้จะถูกปิดใช้งาน และคีย์ทั้งหมดจะใช้ไม่ได้ ต้องการเพิกถอนหรือไม่',
  },
  askRevoke: {
    en: 'This access will end at once. Revoke it?',
    th: 'สิทธิ์นี้จะสิ้นสุดทันที ต้องการเพิกถอนหรือไม่',
  },
  askAccept: {
    en: 'The allowlist will be changed to match exactly this finding. Is it as you want it?',
    th: 'รายการที่อนุญาตจะถูกแก้ให้ตรงกับข้อตรวจพบนี้เท่านั้น คุณตั้งใจให้เป็นเช่นนี้ใช่หรือไม่',
  },
  revoked: { en: 'That access is revoked.', th: 'เพิกถอนสิทธิ์นั้นแล้ว' },
  accepted: { en: 'The finding is accepted into the allowlist.', th: 'ยอมรับข้อตรวจพบและแก้รายการที่อนุญาตแล้ว' },
} satisfies Catalogue;

export const findingTitles = {
  unknown_agent: { en: 'An unknown agent', th: 'ผู้ช่วยที่ไม่รู้จัก' },
  unknown_key: { en: 'An unknown key', th: 'คีย์ที่ไม่รู้จัก' },
  unknown_client: { en: 'An unknown app', th: 'แอปที่ไม่รู้จัก' },
  excess_rights: { en: 'Too many rights', th: 'สิทธิ์เกินที่อนุญาต' },
  missing_key: { en: 'A missing key', th: 'คีย์ที่หายไป' },
  allowlist_unreadable: { en: 'The allowlist cannot be read', th: 'อ่านรายการที่อนุญาตไม่ได้' },
  broken_chain: { en: 'Letters were changed or lost', th: 'จดหมายถูกแก้ไขหรือสูญหาย' },
} satisfies Record<AuditFindingCode, Message>;
