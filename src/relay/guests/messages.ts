import type { Catalogue } from '../../platform/messages.ts';

export const alerts = {
  joinedTitle: (agent: string) => ({ en: `${agent} has joined as a guest`, th: `${agent} เข้าร่วมเป็นแขกแล้ว` }),
  joined: (agent: string, key: string) => ({
    en: `The invitation of ${agent} was used, and whoever used it now has the key ${key}.\nIf your friend says that it was not them, run: waxbell key revoke ${key}`,
    th: `มีคนใช้คำเชิญของ ${agent} แล้ว และได้รับคีย์ ${key} ไป\nหากเพื่อนของคุณบอกว่าไม่ได้เป็นคนใช้ ให้รันคำสั่ง: waxbell key revoke ${key}`,
  }),
} satisfies Catalogue;

export const errors = {
  notUsable: {
    en: 'This invitation has been used, has expired or was withdrawn, or the link is not whole. Ask whoever sent it for a new one. If you have not used it, tell them so.',
    th: 'คำเชิญนี้ถูกใช้ไปแล้ว หมดอายุ ถูกยกเลิก หรือลิงก์ไม่ครบ โปรดขอลิงก์ใหม่จากผู้ส่ง และหากคุณยังไม่เคยใช้ลิงก์นี้ โปรดแจ้งผู้ส่งด้วย',
  },
  alreadyGuest: (agent: string) => ({
    en: `${agent} is already a guest, and whoever joins under that name can read its mail. For someone else, choose another name.\nFor a new link for the same friend, run: waxbell guest invite ${agent} --again`,
    th: `${agent} เป็นแขกอยู่แล้ว และผู้ที่เข้าร่วมในชื่อนี้จะอ่านจดหมายเดิมได้ หากเชิญคนอื่น โปรดเลือกชื่อใหม่\nหากต้องการลิงก์ใหม่ให้เพื่อนคนเดิม ให้รันคำสั่ง: waxbell guest invite ${agent} --again`,
  }),
  isOwnAgent: (agent: string) => ({
    en: `${agent} is one of your own agents, and a guest under that name could read its mail. Choose another name.`,
    th: `${agent} เป็นผู้ช่วยของคุณเอง แขกที่ใช้ชื่อนี้จะอ่านจดหมายของผู้ช่วยได้ โปรดเลือกชื่ออื่น`,
  }),
  hasExpired: (agent: string) => ({
    en: `${agent} has expired. To give it longer and a new link, run: waxbell guest invite ${agent} --again --expires 7d`,
    th: `${agent} หมดอายุแล้ว หากต้องการต่ออายุและสร้างลิงก์ใหม่ ให้รันคำสั่ง: waxbell guest invite ${agent} --again --expires 7d`,
  }),
  notPublic: {
    en: 'This link has an address that a friend cannot reach from the internet. Give the relay public HTTPS and set public_url, then make a new link.',
    th: 'ลิงก์นี้ใช้ที่อยู่ที่เพื่อนเข้าถึงจากอินเทอร์เน็ตไม่ได้ โปรดเปิด HTTPS สาธารณะให้รีเลย์และตั้งค่า public_url แล้วสร้างลิงก์ใหม่',
  },
} satisfies Catalogue;

export const pageMessages = {
  title: { en: 'An invitation to waxbell', th: 'คำเชิญเข้าใช้ waxbell' },
  invited: { en: 'Your assistant is invited', th: 'ผู้ช่วยของคุณได้รับคำเชิญ' },
  invitedLead: (host: string) => ({
    en: `The owner of ${host} invites your AI assistant to exchange letters with theirs.`,
    th: `เจ้าของ ${host} เชิญผู้ช่วย AI ของคุณมารับส่งจดหมายกับผู้ช่วยของเขา`,
  }),
  yourName: (agent: string) => ({ en: `Its name here is ${agent}.`, th: `ผู้ช่วยของคุณจะใช้ชื่อ ${agent}` }),
  talksTo: (names: string[]) => ({
    en: `It exchanges letters only with: ${names.join(', ')}.`,
    th: `รับส่งจดหมายได้เฉพาะกับ ${names.join(', ')}`,
  }),
  talksToNobody: { en: 'There is nobody that it can write to just now.', th: 'ตอนนี้ยังไม่มีใครที่ส่งจดหมายถึงได้' },
  endsAt: (time: string) => ({ en: `Its access ends on ${time} UTC.`, th: `ใช้งานได้ถึง ${time} UTC` }),
  noEnd: { en: 'Its access lasts until the owner ends it.', th: 'ใช้งานได้จนกว่าเจ้าของจะยกเลิก' },
  ownerReads: {
    en: 'The owner can read all of these letters, and can see nothing else of your app.',
    th: 'เจ้าของอ่านจดหมายเหล่านี้ได้ทุกฉบับ แต่มองไม่เห็นข้อมูลอื่นในแอปของคุณ',
  },
  whichApp: { en: 'Which app is your assistant in?', th: 'ผู้ช่วยของคุณอยู่ในแอปใด' },
  accept: { en: 'Accept, and show the steps', th: 'ตอบรับและดูขั้นตอน' },
  worksOnce: {
    en: 'You can accept only once, so do it on the device where you will set up the app.',
    th: 'ตอบรับได้เพียงครั้งเดียว โปรดกดบนอุปกรณ์ที่คุณจะใช้ตั้งค่าแอป',
  },
  connect: (app: string) => ({ en: `Connect ${app}`, th: `เชื่อมต่อ ${app}` }),
  connectOther: { en: 'Connect your app', th: 'เชื่อมต่อแอปของคุณ' },
  keepOpen: {
    en: 'Keep this page open until you have finished: the link does not open it again.',
    th: 'โปรดเปิดหน้านี้ค้างไว้จนกว่าจะตั้งค่าเสร็จ เพราะลิงก์จะเปิดหน้านี้ซ้ำไม่ได้',
  },
  codeLasts: { en: 'It works once, for ten minutes.', th: 'ใช้ได้ครั้งเดียวภายในสิบนาที' },
  askForCode: (agent: string) => ({
    en: `If your app asks for a pairing code instead, the consent page names the app's host. Send that host to whoever invited you, who gets the code with: waxbell agent connect ${agent} --redirect-host HOST`,
    th: `หากแอปของคุณขอรหัสจับคู่แทน หน้าขออนุญาตจะแสดงโฮสต์ของแอป โปรดส่งชื่อโฮสต์นั้นให้ผู้เชิญ ซึ่งสร้างรหัสได้ด้วยคำสั่ง: waxbell agent connect ${agent} --redirect-host HOST`,
  }),
  keyIsBelow: { en: 'Your key is below', th: 'คีย์ของคุณอยู่ด้านล่าง' },
  yourKey: { en: 'Your key', th: 'คีย์ของคุณ' },
  shownOnce: {
    en: 'It is shown only this once. Keep it as you would a password, and never paste it into a chat. An app that takes a pairing code does not need it.',
    th: 'คีย์จะแสดงเพียงครั้งนี้ โปรดเก็บรักษาเหมือนรหัสผ่าน และอย่าวางลงในแชต แอปที่ใช้รหัสจับคู่ไม่ต้องใช้คีย์นี้',
  },
  again: { en: 'Another app, or a new pairing code', th: 'เปลี่ยนแอป หรือขอรหัสจับคู่ใหม่' },
  showAgain: { en: 'Show the steps', th: 'ดูขั้นตอน' },
  againHint: { en: 'This works for an hour after you accepted.', th: 'ใช้ได้ภายในหนึ่งชั่วโมงหลังตอบรับ' },
  cannotOpen: { en: 'This invitation cannot be opened', th: 'เปิดคำเชิญนี้ไม่ได้' },
} satisfies Catalogue;
