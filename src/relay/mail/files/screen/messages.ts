import type { Catalogue, Message } from '../../../../platform/messages.ts';

export const messages = {
  unscannable: (type: string, reason: Message, place?: string) => ({
    en: `The gate cannot read ${place ? `"${place}" (${type}) in the file` : `the whole file (${type})`}. ${reason.en}`,
    th: `${place ? `ด่านตรวจอ่านส่วน "${place}" (${type}) ในไฟล์ไม่ได้` : `ด่านตรวจอ่านไฟล์ (${type}) ได้ไม่ครบ`} ${reason.th}`,
  }),
  leak: (place?: string) => ({
    en: `The file holds a secret or an internal address${place ? `, in "${place}"` : ''}. Nothing was sent. Take it out and send the file again.`,
    th: `ไฟล์มีข้อมูลลับหรือที่อยู่ภายใน${place ? `ในส่วน "${place}"` : ''} จึงยังไม่ได้ส่ง โปรดลบออกแล้วส่งไฟล์อีกครั้ง`,
  }),
} satisfies Catalogue;
