import type { Catalogue, Message } from '../../../../platform/messages.ts';
import type { UnreadableReason } from '../extract/extraction.ts';
import { LIMITS } from '../extract/limits.ts';

const limit = (name: keyof typeof LIMITS) => LIMITS[name].toLocaleString('en');

/** Why a file cannot be read, and what to send instead. */
export const reasons = {
  unknown_type: {
    en: 'The gate does not read this type. Send text, a PDF, a Word, Excel, PowerPoint or OpenDocument file, a PNG or JPEG image, or a zip or tar of those.',
    th: 'ด่านตรวจอ่านไฟล์ชนิดนี้ไม่ได้ โปรดส่งเป็นข้อความ PDF ไฟล์ Word, Excel, PowerPoint หรือ OpenDocument รูป PNG หรือ JPEG หรือไฟล์ zip หรือ tar ที่มีไฟล์เหล่านี้',
  },
  encrypted: {
    en: 'It is encrypted. Send a copy that has no password or restrictions.',
    th: 'ไฟล์ถูกเข้ารหัสไว้ โปรดส่งสำเนาที่ไม่มีรหัสผ่านหรือการจำกัดสิทธิ์',
  },
  damaged: {
    en: 'It is damaged, cut short, or has data that its format does not allow. Save or pack it again, or send its text.',
    th: 'ไฟล์เสียหาย ไม่ครบ หรือมีข้อมูลที่ผิดรูปแบบ โปรดบันทึกหรือบีบอัดใหม่ หรือส่งเป็นข้อความแทน',
  },
  legacy_office: {
    en: 'It is in an old Office format, or is an embedded object. Save it as .docx, .xlsx or .pptx without embedded objects, or as a PDF.',
    th: 'ไฟล์เป็นรูปแบบ Office รุ่นเก่าหรือเป็นวัตถุฝังตัว โปรดบันทึกเป็น .docx, .xlsx หรือ .pptx ที่ไม่มีวัตถุฝังตัว หรือบันทึกเป็น PDF',
  },
  macros: {
    en: 'It has macros. Save it without them, as .docx, .xlsx or .pptx, and send their code as text.',
    th: 'ไฟล์มีแมโคร โปรดบันทึกเป็น .docx, .xlsx หรือ .pptx ที่ไม่มีแมโคร แล้วส่งโค้ดเป็นข้อความ',
  },
  unreadable_text: {
    en: 'Its text is in a font that cannot be turned back into characters. Send the document that it was made from, or a screenshot.',
    th: 'ข้อความในไฟล์ใช้แบบอักษรที่แปลงกลับเป็นตัวอักษรไม่ได้ โปรดส่งเอกสารต้นฉบับหรือภาพหน้าจอแทน',
  },
  unreadable_picture: {
    en: 'It has a picture that cannot be decoded. Send the picture as PNG or JPEG.',
    th: 'ไฟล์มีรูปที่ถอดรหัสไม่ได้ โปรดส่งรูปนั้นเป็น PNG หรือ JPEG',
  },
  stray_data: {
    en: 'It has data that is no part of its content, such as a video after a photo. Save or pack it again.',
    th: 'ไฟล์มีข้อมูลอื่นปนอยู่นอกเนื้อหา เช่น วิดีโอที่ต่อท้ายรูปถ่าย โปรดบันทึกหรือบีบอัดใหม่',
  },
  seconds: {
    en: `Reading it takes more than ${limit('seconds')} seconds. Send it in parts, or with fewer pictures.`,
    th: `การอ่านไฟล์ใช้เวลาเกิน ${limit('seconds')} วินาที โปรดแบ่งส่งเป็นส่วน ๆ หรือลดจำนวนรูป`,
  },
  memoryMib: {
    en: `Reading it takes more than ${limit('memoryMib')} MiB of memory. Send it in parts.`,
    th: `การอ่านไฟล์ใช้หน่วยความจำเกิน ${limit('memoryMib')} MiB โปรดแบ่งส่งเป็นส่วน ๆ`,
  },
  unpackedMib: {
    en: `It unpacks to more than ${limit('unpackedMib')} MiB. Send it in parts.`,
    th: `ไฟล์มีขนาดเกิน ${limit('unpackedMib')} MiB เมื่อแตกออก โปรดแบ่งส่งเป็นส่วน ๆ`,
  },
  depth: {
    en: `It has files inside files more than ${limit('depth')} deep. Send the inner files themselves.`,
    th: `มีไฟล์ซ้อนกันเกิน ${limit('depth')} ชั้น โปรดส่งไฟล์ที่อยู่ด้านในโดยตรง`,
  },
  entries: {
    en: `It holds more than ${limit('entries')} files. Send only those that are needed.`,
    th: `มีไฟล์อยู่ข้างในเกิน ${limit('entries')} ไฟล์ โปรดส่งเฉพาะไฟล์ที่จำเป็น`,
  },
  pages: {
    en: `It has more than ${limit('pages')} pages. Send it in parts.`,
    th: `ไฟล์มีเกิน ${limit('pages')} หน้า โปรดแบ่งส่งเป็นส่วน ๆ`,
  },
  pictures: {
    en: `It has more than ${limit('pictures')} pictures. Send it in parts.`,
    th: `ไฟล์มีรูปเกิน ${limit('pictures')} รูป โปรดแบ่งส่งเป็นส่วน ๆ`,
  },
  megapixels: {
    en: `It has a picture of more than ${limit('megapixels')} megapixels. Send a smaller one.`,
    th: `ไฟล์มีรูปที่ใหญ่เกิน ${limit('megapixels')} ล้านพิกเซล โปรดส่งรูปที่เล็กลง`,
  },
  characters: {
    en: `It has more than ${limit('characters')} characters of text. Send it in parts.`,
    th: `ไฟล์มีข้อความเกิน ${limit('characters')} ตัวอักษร โปรดแบ่งส่งเป็นส่วน ๆ`,
  },
} satisfies Record<UnreadableReason, Message>;

export const messages = {
  unscannable: (type: string, reason: UnreadableReason, place?: string) => ({
    en: `The gate cannot read ${place ? `"${place}" (${type}) in the file` : `the whole file (${type})`}. ${reasons[reason].en}`,
    th: `${place ? `ด่านตรวจอ่านส่วน "${place}" (${type}) ในไฟล์ไม่ได้` : `ด่านตรวจอ่านไฟล์ (${type}) ได้ไม่ครบ`} ${reasons[reason].th}`,
  }),
  leak: (place?: string) => ({
    en: `The file holds a secret or an internal address${place ? `, in "${place}"` : ''}. Nothing was sent. Take it out and send the file again.`,
    th: `ไฟล์มีข้อมูลลับหรือที่อยู่ภายใน${place ? `ในส่วน "${place}"` : ''} จึงยังไม่ได้ส่ง โปรดลบออกแล้วส่งไฟล์อีกครั้ง`,
  }),
} satisfies Catalogue;
