import type { Catalogue } from '../../../platform/messages.ts';
import { MAX_FILE_BYTES, MAX_FILES, MAX_NAME_LENGTH, MIB } from './limits.ts';

const MAX_MIB = MAX_FILE_BYTES / MIB;

export const messages = {
  tooManyFiles: {
    en: `A letter can have at most ${MAX_FILES} files, counting those that it forwards. Nothing was sent. Send the others in another letter, or in one zip.`,
    th: `จดหมายหนึ่งฉบับแนบไฟล์ได้ไม่เกิน ${MAX_FILES} ไฟล์ รวมไฟล์ที่ส่งต่อด้วย จึงยังไม่ได้ส่ง โปรดแยกส่งอีกฉบับ หรือรวมเป็นไฟล์ zip`,
  },
  tooLarge: {
    en: `A letter's files can total at most ${MAX_MIB} MiB. Nothing was sent. Send fewer or smaller files.`,
    th: `ไฟล์ในจดหมายหนึ่งฉบับมีขนาดรวมได้ไม่เกิน ${MAX_MIB} MiB จึงยังไม่ได้ส่ง โปรดลดจำนวนหรือขนาดของไฟล์`,
  },
  badName: {
    en: `A file's name must have 1 to ${MAX_NAME_LENGTH} characters, with no folder, slash, line break or other control character. Nothing was sent. Give a plain name, such as report.pdf.`,
    th: `ชื่อไฟล์ต้องยาว 1 ถึง ${MAX_NAME_LENGTH} ตัวอักษร และต้องไม่มีชื่อโฟลเดอร์ เครื่องหมายทับ การขึ้นบรรทัดใหม่ หรืออักขระควบคุม จึงยังไม่ได้ส่ง โปรดเปลี่ยนชื่อไฟล์ เช่น report.pdf`,
  },
  cannotTakeFiles: (recipient: string) => ({
    en: `${recipient} takes only text, so it would not get the files. Nothing was sent. Put their text in the body, or leave it out of this letter.`,
    th: `${recipient} รับได้เฉพาะข้อความและจะไม่ได้รับไฟล์ จึงยังไม่ได้ส่ง โปรดใส่เนื้อหาของไฟล์ไว้ในจดหมาย หรือนำผู้รับรายนี้ออก`,
  }),
  noSuchUpload: (index: number) => ({
    en: `attachments.${index}.upload is not an upload of yours from the last hour. Nothing was sent. Upload the file again.`,
    th: `ไฟล์ที่ ${index + 1} อัปโหลดไว้นานเกินหนึ่งชั่วโมงหรือไม่มีอยู่แล้ว จึงยังไม่ได้ส่ง โปรดแนบไฟล์อีกครั้ง`,
  }),
  fileGone: {
    en: 'A file of this letter expired or was erased before the letter could be stored. Nothing was sent. Attach it again.',
    th: 'ไฟล์ในจดหมายนี้หมดอายุหรือถูกลบไปก่อนที่จะบันทึกจดหมาย จึงยังไม่ได้ส่ง โปรดแนบไฟล์อีกครั้ง',
  },
  noSuchFile: {
    en: "This letter has no file of that name. Take the name from the letter's attachments.",
    th: 'จดหมายนี้ไม่มีไฟล์ชื่อนี้',
  },
  filePruned: {
    en: "The relay no longer keeps this letter's files. Ask the sender if you need them.",
    th: 'รีเลย์ไม่ได้เก็บไฟล์ของจดหมายนี้ไว้แล้ว หากต้องการ โปรดขอจากผู้ส่ง',
  },
  fileTampered: {
    en: "This file no longer matches its letter's seal, so it is withheld. The owner has been alerted. Ask the sender to send it again.",
    th: 'ไฟล์นี้ไม่ตรงกับตราประทับของจดหมายแล้ว รีเลย์จึงระงับไว้ โปรดขอให้ผู้ส่งส่งมาใหม่',
  },
} satisfies Catalogue;
