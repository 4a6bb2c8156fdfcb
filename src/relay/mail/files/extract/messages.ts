import type { Catalogue } from '../../../../platform/messages.ts';

/** Why a file cannot be read, and what to send instead. */
export const reasons = {
  unknownType: {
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
  compression: {
    en: 'It is compressed by a method that the gate does not read. Pack it again as an ordinary zip, or save it again.',
    th: 'ไฟล์ถูกบีบอัดด้วยวิธีที่ด่านตรวจอ่านไม่ได้ โปรดบีบอัดใหม่เป็น zip แบบปกติ หรือบันทึกไฟล์ใหม่',
  },
  legacyOffice: {
    en: 'It is in an old Office format, or is an embedded object. Save it as .docx, .xlsx or .pptx without embedded objects, or as a PDF.',
    th: 'ไฟล์เป็นรูปแบบ Office รุ่นเก่าหรือเป็นวัตถุฝังตัว โปรดบันทึกเป็น .docx, .xlsx หรือ .pptx ที่ไม่มีวัตถุฝังตัว หรือบันทึกเป็น PDF',
  },
  macros: {
    en: 'It has macros. Save it without them, as .docx, .xlsx or .pptx, and send their code as text.',
    th: 'ไฟล์มีแมโคร โปรดบันทึกเป็น .docx, .xlsx หรือ .pptx ที่ไม่มีแมโคร แล้วส่งโค้ดเป็นข้อความ',
  },
  unreadableText: {
    en: 'Its text is in a font that cannot be turned back into characters. Send the document that it was made from, or a screenshot.',
    th: 'ข้อความในไฟล์ใช้แบบอักษรที่แปลงกลับเป็นตัวอักษรไม่ได้ โปรดส่งเอกสารต้นฉบับหรือภาพหน้าจอแทน',
  },
  unreadablePicture: {
    en: 'It has a picture that cannot be decoded. Send the picture as PNG or JPEG.',
    th: 'ไฟล์มีรูปที่ถอดรหัสไม่ได้ โปรดส่งรูปนั้นเป็น PNG หรือ JPEG',
  },
  binaryDelta: {
    en: 'It has a change to a binary file, which cannot be read without that file. Make the patch with --no-binary, and send the file beside it.',
    th: 'แพตช์มีการแก้ไขไฟล์ไบนารี ซึ่งอ่านไม่ได้หากไม่มีไฟล์นั้น โปรดสร้างแพตช์ด้วย --no-binary แล้วแนบไฟล์นั้นมาด้วย',
  },
  strayData: {
    en: 'It has data that is no part of its content, such as a video after a photo. Save or pack it again.',
    th: 'ไฟล์มีข้อมูลอื่นปนอยู่นอกเนื้อหา เช่น วิดีโอที่ต่อท้ายรูปถ่าย โปรดบันทึกหรือบีบอัดใหม่',
  },
} satisfies Catalogue;

export const pastLimit = {
  seconds: (limit: string) => ({
    en: `Reading it takes more than ${limit} seconds. Send it in parts, or with fewer pictures.`,
    th: `การอ่านไฟล์ใช้เวลาเกิน ${limit} วินาที โปรดแบ่งส่งเป็นส่วน ๆ หรือลดจำนวนรูป`,
  }),
  memoryMib: (limit: string) => ({
    en: `Reading it takes more than ${limit} MiB of memory. Send it in parts.`,
    th: `การอ่านไฟล์ใช้หน่วยความจำเกิน ${limit} MiB โปรดแบ่งส่งเป็นส่วน ๆ`,
  }),
  unpackedMib: (limit: string) => ({
    en: `It unpacks to more than ${limit} MiB. Send it in parts.`,
    th: `ไฟล์มีขนาดเกิน ${limit} MiB เมื่อแตกออก โปรดแบ่งส่งเป็นส่วน ๆ`,
  }),
  depth: (limit: string) => ({
    en: `It has files inside files more than ${limit} deep. Send the inner files themselves.`,
    th: `มีไฟล์ซ้อนกันเกิน ${limit} ชั้น โปรดส่งไฟล์ที่อยู่ด้านในโดยตรง`,
  }),
  entries: (limit: string) => ({
    en: `It holds more than ${limit} files. Send only those that are needed.`,
    th: `มีไฟล์อยู่ข้างในเกิน ${limit} ไฟล์ โปรดส่งเฉพาะไฟล์ที่จำเป็น`,
  }),
  pages: (limit: string) => ({
    en: `It has more than ${limit} pages. Send it in parts.`,
    th: `ไฟล์มีเกิน ${limit} หน้า โปรดแบ่งส่งเป็นส่วน ๆ`,
  }),
  scannedPages: (limit: string) => ({
    en: `It has more than ${limit} scanned pages or large pictures. Send it in parts.`,
    th: `ไฟล์มีหน้าที่สแกนมาหรือรูปขนาดใหญ่เกิน ${limit} รูป โปรดแบ่งส่งเป็นส่วน ๆ`,
  }),
  pictures: (limit: string) => ({
    en: `It has more than ${limit} pictures. Send it in parts.`,
    th: `ไฟล์มีรูปเกิน ${limit} รูป โปรดแบ่งส่งเป็นส่วน ๆ`,
  }),
  megapixels: (limit: string) => ({
    en: `It has a picture of more than ${limit} megapixels. Send a smaller one.`,
    th: `ไฟล์มีรูปที่ใหญ่เกิน ${limit} ล้านพิกเซล โปรดส่งรูปที่เล็กลง`,
  }),
  totalMegapixels: (limit: string) => ({
    en: `Its pictures have more than ${limit} megapixels in all. Send it in parts, or with smaller pictures.`,
    th: `รูปในไฟล์มีขนาดรวมเกิน ${limit} ล้านพิกเซล โปรดแบ่งส่งเป็นส่วน ๆ หรือย่อรูปให้เล็กลง`,
  }),
  characters: (limit: string) => ({
    en: `It has more than ${limit} characters of text. Send it in parts.`,
    th: `ไฟล์มีข้อความเกิน ${limit} ตัวอักษร โปรดแบ่งส่งเป็นส่วน ๆ`,
  }),
} satisfies Catalogue;
