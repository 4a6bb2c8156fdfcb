// Signing in to the console, and the Devices page.

import type { Catalogue } from '../../../platform/messages.ts';

export const messages = {
  signIn: { en: 'Sign in', th: 'เข้าสู่ระบบ' },
  worksOnce: { en: 'This link works once.', th: 'ลิงก์นี้ใช้ได้ครั้งเดียว' },
  openConsole: { en: 'Open the console', th: 'เปิดคอนโซล' },
  linkEnded: { en: 'This link no longer works', th: 'ลิงก์นี้ใช้ไม่ได้แล้ว' },
  linkLife: (minutes: number) => ({
    en: `A link works once, and for ${minutes} minutes.`,
    th: `ลิงก์หนึ่งใช้ได้ครั้งเดียว ภายใน ${minutes} นาที`,
  }),
  nothingChanged: { en: 'Nothing was sent or changed', th: 'ยังไม่มีการส่งหรือเปลี่ยนแปลงใด ๆ' },
  signInEnded: {
    en: 'Your sign-in has ended. Open a link in another tab, and then reload this one to send the form again.',
    th: 'คุณออกจากระบบไปแล้ว โปรดเปิดลิงก์เข้าสู่ระบบในแท็บอื่น แล้วโหลดแท็บนี้ใหม่เพื่อส่งแบบฟอร์มอีกครั้ง',
  },
  noPassword: { en: 'The console has no password.', th: 'คอนโซลนี้ไม่ใช้รหัสผ่าน' },
  howToSignIn: {
    en: 'For a new link, open Access, then Devices, where you are signed in. Or run this on the server:',
    th: 'ขอลิงก์ใหม่ได้ที่หน้าอุปกรณ์ ในส่วนสิทธิ์เข้าถึง บนเครื่องที่เข้าสู่ระบบอยู่ หรือรันคำสั่งนี้บนเซิร์ฟเวอร์:',
  },
  device: { en: 'Device', th: 'อุปกรณ์' },
  began: { en: 'Began', th: 'เริ่ม' },
  ends: { en: 'Ends if unused', th: 'สิ้นสุดหากไม่ได้ใช้' },
  atLatest: { en: 'At the latest', th: 'อย่างช้าที่สุด' },
  unknownDevice: { en: 'A browser', th: 'เบราว์เซอร์' },
  thisOne: { en: 'This one', th: 'เครื่องนี้' },
  renewal: (idleDays: number, maxDays: number) => ({
    en: `A sign-in ends after ${idleDays} days without use, and after ${maxDays} days in any case.`,
    th: `การเข้าสู่ระบบจะสิ้นสุดเมื่อไม่ได้ใช้ ${idleDays} วัน และอยู่ได้นานสุด ${maxDays} วัน`,
  }),
  signOut: { en: 'Sign out', th: 'ออกจากระบบ' },
  signedOut: { en: 'That browser is signed out.', th: 'เบราว์เซอร์นั้นออกจากระบบแล้ว' },
  alreadySignedOut: { en: 'That browser was already signed out.', th: 'เบราว์เซอร์นั้นออกจากระบบไปก่อนแล้ว' },
  signAllOut: { en: 'Sign all out', th: 'ออกจากระบบทุกเครื่อง' },
  askSignAllOut: {
    en: 'This browser is signed out too, and you will need a command on the server to get back in. Sign all out?',
    th: 'เบราว์เซอร์นี้จะออกจากระบบด้วย และคุณต้องรันคำสั่งบนเซิร์ฟเวอร์จึงจะกลับเข้ามาได้ ต้องการออกจากระบบทุกเครื่องหรือไม่',
  },
  confirmSignAllOut: { en: 'Yes, sign all out', th: 'ยืนยันการออกจากระบบทุกเครื่อง' },
  anotherDevice: { en: 'Sign in another device', th: 'เข้าสู่ระบบบนอุปกรณ์อื่น' },
  scan: (minutes: number) => ({
    en: `Scan this with the other device's camera. It works once, within ${minutes} minutes. Whoever has it can read all mail.`,
    th: `สแกนด้วยกล้องของอุปกรณ์อีกเครื่อง ใช้ได้ครั้งเดียวภายใน ${minutes} นาที ใครได้รหัสนี้ไปจะอ่านจดหมายได้ทั้งหมด`,
  }),
  qrCode: { en: 'A QR code of the link below', th: 'คิวอาร์โค้ดของลิงก์ด้านล่าง' },
  theLink: { en: 'the link', th: 'ลิงก์' },
  onlyLocal: {
    en: 'This address works only on this computer. For a phone, put a private HTTPS proxy such as Tailscale Serve in front of the console.',
    th: 'ที่อยู่นี้ใช้ได้เฉพาะในคอมพิวเตอร์เครื่องนี้ หากต้องการใช้บนโทรศัพท์ ให้ตั้งพร็อกซี HTTPS ส่วนตัว เช่น Tailscale Serve ไว้หน้าคอนโซล',
  },
  setAddress: { en: "Then set the console's address", th: 'แล้วตั้งค่าที่อยู่ของคอนโซล' },
} satisfies Catalogue;
