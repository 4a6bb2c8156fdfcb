import type { Catalogue } from '../../platform/messages.ts';

export const alertMessages = {
  rotatedTitle: { en: 'The signing key was replaced', th: 'มีการเปลี่ยนคีย์สำหรับประทับตรา' },
  rotated: (kid: string) => ({
    en: `The relay now seals with a new signing key, ${kid}. Back up keys/ again.\nIf this was not you, someone can run commands on the server. See: waxbell log`,
    th: `รีเลย์ประทับตราด้วยคีย์ใหม่ ${kid} แล้ว โปรดสำรองโฟลเดอร์ keys/ อีกครั้ง\nหากคุณไม่ได้เป็นผู้ทำ แสดงว่ามีผู้อื่นรันคำสั่งบนเซิร์ฟเวอร์ได้ ตรวจดูด้วยคำสั่ง: waxbell log`,
  }),
} satisfies Catalogue;
