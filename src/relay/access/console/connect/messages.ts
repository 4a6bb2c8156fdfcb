// The pages that connect an assistant.

import type { Catalogue, Message } from '../../../../platform/messages.ts';
import type { SecretKind } from '../../apps/steps.ts';

export const messages = {
  title: { en: 'Connect an assistant', th: 'เชื่อมต่อผู้ช่วย' },
  pickApp: { en: 'Which app is it?', th: 'ผู้ช่วยของคุณอยู่ในแอปใด' },
  pickAppFor: (agent: string) => ({
    en: `Which app is to act as ${agent}?`,
    th: `จะให้แอปใดทำงานในนาม ${agent}`,
  }),
  hosted: { en: 'In the cloud', th: 'บนคลาวด์' },
  local: { en: 'On your computer', th: 'บนคอมพิวเตอร์ของคุณ' },
  anyClient: { en: 'Anything that speaks MCP', th: 'แอปใดก็ได้ที่รองรับ MCP' },

  connectApp: (app: string) => ({ en: `Connect ${app}`, th: `เชื่อมต่อ ${app}` }),
  connectOther: { en: 'Connect another kind of app', th: 'เชื่อมต่อแอปอื่น' },
  willBeAdded: (agent: string) => ({
    en: `It will be a new agent, ${agent}, with a box of its own.`,
    th: `จะเพิ่มเป็นผู้ช่วยใหม่ชื่อ ${agent} พร้อมกล่องจดหมายของตัวเอง`,
  }),
  actsAs: (agent: string) => ({
    en: `It will read and send as the agent ${agent}.`,
    th: `แอปจะอ่านและส่งจดหมายในนามผู้ช่วย ${agent}`,
  }),
  otherName: { en: 'Use another name', th: 'ใช้ชื่ออื่น' },
  useName: { en: 'Use this name', th: 'ใช้ชื่อนี้' },
  unreachable: (app: string, url: string) => ({
    en: `${app} calls from the internet, and cannot reach ${url}.`,
    th: `${app} เรียกเข้ามาจากอินเทอร์เน็ต จึงเข้าถึง ${url} ไม่ได้`,
  }),
  setPublicUrl: { en: 'First give the relay public HTTPS', th: 'โปรดตั้งค่า HTTPS สาธารณะให้รีเลย์ก่อน' },
  isDisabled: { en: 'This agent is disabled.', th: 'ผู้ช่วยนี้ถูกปิดใช้งานอยู่' },
  hasNoKey: {
    en: 'This agent has no active key, and an app cannot sign in without one.',
    th: 'ผู้ช่วยนี้ไม่มีคีย์ที่ใช้งานได้ แอปจึงเข้าสู่ระบบไม่ได้',
  },
  toAgentPage: { en: 'Change that on its page', th: 'แก้ไขได้ที่หน้าของผู้ช่วย' },
  ways: { en: 'Ways to connect', th: 'วิธีเชื่อมต่อ' },
  withWaxbell: { en: 'With waxbell there', th: 'ติดตั้ง waxbell' },
  withoutWaxbell: { en: 'Without it', th: 'ไม่ติดตั้ง' },

  connectIt: { en: 'Connect it', th: 'เชื่อมต่อ' },
  wakeIt: { en: 'Have it woken', th: 'ตั้งให้ปลุกเมื่อมีจดหมาย' },
  worksOnceUntil: { en: 'It works once, until', th: 'ใช้ได้ครั้งเดียว ภายในเวลา' },
  anotherCode: { en: 'Get another code', th: 'ขอรหัสใหม่' },
  shownOnce: { en: 'Copy it now. It is shown only this once.', th: 'คัดลอกตอนนี้เลย เพราะจะแสดงเพียงครั้งเดียว' },
  redirectHost: {
    en: 'The host that the consent page names',
    th: 'ชื่อโฮสต์ที่แสดงในหน้าขออนุญาต',
  },
  badHost: {
    en: 'That is not a host name, such as app.example.com.',
    th: 'ไม่ใช่ชื่อโฮสต์ที่ถูกต้อง ตัวอย่างเช่น app.example.com',
  },
  alreadyMade: {
    en: 'One was made since that page was shown, so no other was. If you did not copy it, revoke it and make another.',
    th: 'มีการสร้างไปแล้วหลังจากเปิดหน้านั้น จึงไม่ได้สร้างเพิ่ม หากคุณยังไม่ได้คัดลอก ให้เพิกถอนแล้วสร้างใหม่',
  },
  connectFirst: {
    en: 'First get the pairing code or the key above.',
    th: 'โปรดขอรหัสจับคู่หรือคีย์ด้านบนก่อน',
  },
  addBell: { en: 'Add the bell', th: 'เพิ่มกระดิ่ง' },
  testBell: { en: 'Test', th: 'ทดสอบ' },

  firstCall: { en: 'Its first call', th: 'การเรียกครั้งแรก' },
  waiting: { en: 'Waiting', th: 'กำลังรอ' },
  waitingDetail: {
    en: 'This changes by itself when the app calls the relay.',
    th: 'สถานะนี้จะเปลี่ยนเองเมื่อแอปเรียกเข้ามาที่รีเลย์',
  },
  signedIn: { en: 'Signed in', th: 'เข้าสู่ระบบแล้ว' },
  signedInDetail: {
    en: 'The app has not called yet. Ask it to check its mail on waxbell.',
    th: 'แอปยังไม่ได้เรียกเข้ามา ลองบอกให้แอปเช็กจดหมายใน waxbell',
  },
  connected: { en: 'Connected', th: 'เชื่อมต่อแล้ว' },
  calledFrom: (agent: string, host: string) => ({
    en: `The app at ${host} called as ${agent}`,
    th: `แอปที่ ${host} เรียกเข้ามาในนาม ${agent}`,
  }),
  calledWith: (agent: string, key: string) => ({
    en: `${agent} called with the key ${key}`,
    th: `${agent} เรียกเข้ามาด้วยคีย์ ${key}`,
  }),
  seeRefusals: { en: 'If nothing comes, see what was refused', th: 'หากไม่มีอะไรเข้ามา ดูรายการที่ถูกปฏิเสธ' },
  writeToIt: { en: 'Write it a letter', th: 'เขียนจดหมายถึงผู้ช่วยนี้' },
  connectAnother: { en: 'Connect another', th: 'เชื่อมต่อผู้ช่วยอีกตัว' },
} satisfies Catalogue;

export const secretButtons = {
  code: { en: 'Get a pairing code', th: 'ขอรหัสจับคู่' },
  key: { en: 'Make a key', th: 'สร้างคีย์' },
  watchUrl: { en: 'Make a watch URL', th: 'สร้างลิงก์เฝ้าดู' },
} satisfies Record<SecretKind, Message>;
