// The words about a letter's files.

import type { Catalogue } from '../../../platform/messages.ts';

export const messages = {
  files: { en: 'Files', th: 'ไฟล์แนบ' },
  notScanned: { en: 'Not scanned', th: 'ไม่ได้ผ่านการตรวจ' },
  check: { en: 'Check against the seal', th: 'ตรวจกับตราประทับ' },
  previewOf: (name: string) => ({ en: `Preview of ${name}`, th: `ภาพตัวอย่างของ ${name}` }),
  noPreview: { en: 'This file has no preview.', th: 'ไฟล์นี้ไม่มีภาพตัวอย่าง' },

  limits: (files: number, mib: number) => ({
    en: `Up to ${files} files, and ${mib} MiB in all.`,
    th: `แนบได้ไม่เกิน ${files} ไฟล์ รวมไม่เกิน ${mib} MiB`,
  }),
  chooseAgain: {
    en: 'The relay kept none of your files, so choose them again:',
    th: 'รีเลย์ไม่ได้เก็บไฟล์ของคุณไว้ โปรดเลือกไฟล์อีกครั้ง:',
  },
  sendWithoutFiles: { en: 'Send without files', th: 'ส่งโดยไม่แนบไฟล์' },
  unreadableForm: {
    en: 'Nothing was sent: the form arrived damaged. Send it again.',
    th: 'ยังไม่ได้ส่ง เพราะข้อมูลของแบบฟอร์มมาไม่ครบ โปรดส่งอีกครั้ง',
  },
} satisfies Catalogue;
