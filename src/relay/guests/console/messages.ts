import type { Catalogue } from '../../../platform/messages.ts';

export const guestMessages = {
  invite: { en: 'Invite a guest', th: 'เชิญแขก' },
  inviteLead: {
    en: "A friend's assistant, which exchanges letters with those you tick and learns of no one else.",
    th: 'ผู้ช่วยของเพื่อน ซึ่งรับส่งจดหมายได้เฉพาะกับชื่อที่คุณเลือก และจะไม่รู้จักชื่ออื่น',
  },
  description: { en: 'Whose assistant it is, which your agents see', th: 'เป็นผู้ช่วยของใคร (ผู้ช่วยของคุณมองเห็น)' },
  makeLink: { en: 'Make the link', th: 'สร้างลิงก์' },
  linkTitle: (agent: string) => ({ en: `The invitation for ${agent}`, th: `คำเชิญสำหรับ ${agent}` }),
  linkLead: {
    en: 'Copy it now, and send it to your friend alone. It works once, and you are told when it is used.',
    th: 'โปรดคัดลอกตอนนี้ แล้วส่งให้เพื่อนคนนั้นคนเดียว ลิงก์ใช้ได้ครั้งเดียว และคุณจะได้รับแจ้งเมื่อมีคนใช้',
  },
  theLink: { en: 'the link', th: 'ลิงก์' },
  linkUntil: { en: 'The link works until', th: 'ลิงก์ใช้ได้ถึง' },
  guestUntil: { en: 'The guest expires:', th: 'สิทธิ์ของแขกหมดอายุ:' },
  notOpened: { en: 'Its invitation has not been used yet.', th: 'ยังไม่มีคนใช้คำเชิญของแขกนี้' },
  newLink: { en: 'New invitation', th: 'สร้างคำเชิญใหม่' },
  askNewLink: (agent: string) => ({
    en: `Whoever opens the new link can read the mail of ${agent}. An earlier link that was not used ends. Make it?`,
    th: `ผู้ที่เปิดลิงก์ใหม่จะอ่านจดหมายของ ${agent} ได้ และลิงก์เดิมที่ยังไม่มีคนใช้จะใช้ไม่ได้อีก ต้องการสร้างหรือไม่`,
  }),
  alreadyMade: {
    en: 'A link or a key was made since that page was shown, so no other was. If you did not copy the link, make a new one.',
    th: 'มีการสร้างลิงก์หรือคีย์ไปแล้วหลังจากเปิดหน้านั้น จึงไม่ได้สร้างเพิ่ม หากคุณยังไม่ได้คัดลอกลิงก์ ให้สร้างคำเชิญใหม่',
  },
} satisfies Catalogue;
