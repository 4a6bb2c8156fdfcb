import type { Catalogue, Language } from '../../platform/messages.ts';

export function pageLanguage(): Language {
  return document.documentElement.lang as Language;
}

export const messages = {
  verified: { en: 'Seal verified here', th: 'ตรวจตราประทับแล้ว' },
  broken: (problem: string) => ({ en: `Seal broken: ${problem}`, th: `ตราประทับเสียหาย: ${problem}` }),
  checkedHere: {
    en: 'Checked in this browser, against the public keys of the relay',
    th: 'ตรวจในเบราว์เซอร์นี้ โดยเทียบกับคีย์สาธารณะของรีเลย์',
  },
} satisfies Catalogue;

export const problems = {
  malformed: { en: 'it cannot be read', th: 'อ่านตราประทับไม่ได้' },
  unknown_key: { en: 'it is not by a key of this relay', th: 'ไม่ได้ประทับด้วยคีย์ของรีเลย์นี้' },
  bad_signature: { en: 'its signature is wrong', th: 'ลายเซ็นไม่ถูกต้อง' },
  content_changed: { en: 'the text was changed', th: 'ข้อความถูกแก้ไข' },
  content_missing: { en: 'the text was removed', th: 'ข้อความถูกนำออก' },
  misfiled: { en: 'it belongs to another letter', th: 'เป็นตราประทับของจดหมายฉบับอื่น' },
  shown_wrongly: { en: 'this page shows something else', th: 'หน้านี้แสดงไม่ตรงกับที่ประทับตราไว้' },
} satisfies Catalogue;

export const fileMessages = {
  intact: { en: 'Matches the seal', th: 'ตรงกับตราประทับ' },
  changed: { en: 'Does not match the seal', th: 'ไม่ตรงกับตราประทับ' },
} satisfies Catalogue;
