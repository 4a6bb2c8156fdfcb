// The alerts about changes of access, and the errors that the owner's operations can end in.

import type { Catalogue, Message } from '../../platform/messages.ts';
import { NAME_RULE } from './names.ts';

const NOUNS: Record<string, Message> = {
  key: { en: 'key', th: 'คีย์' },
  grant: { en: 'grant', th: 'สิทธิ์ของแอป' },
  watch: { en: 'watch URL', th: 'ลิงก์เฝ้าดู' },
  subscription: { en: 'subscription', th: 'การสมัครรับกระดิ่ง' },
};

/** What the owner calls a type of credential. */
export function nounFor(type: string): Message {
  return NOUNS[type] ?? { en: type, th: type };
}

export const titles = {
  accessChanged: { en: 'Access has changed', th: 'สิทธิ์เข้าถึงมีการเปลี่ยนแปลง' },
  agentAdded: { en: 'An agent was added', th: 'เพิ่มผู้ช่วยแล้ว' },
  agentChanged: { en: 'An agent was changed', th: 'แก้ไขผู้ช่วยแล้ว' },
  agentDisabled: { en: 'An agent was disabled', th: 'ปิดใช้งานผู้ช่วยแล้ว' },
  agentEnabled: { en: 'An agent was enabled', th: 'เปิดใช้งานผู้ช่วยแล้ว' },
  agentRemoved: { en: 'An agent was removed', th: 'ลบผู้ช่วยแล้ว' },
  keyAdded: { en: 'A key was added', th: 'เพิ่มคีย์แล้ว' },
  watchUrlAdded: { en: 'A watch URL was added', th: 'เพิ่มลิงก์เฝ้าดูแล้ว' },
  keyReplaced: { en: 'A key was replaced', th: 'เปลี่ยนคีย์แล้ว' },
  revoked: { en: 'Access was revoked', th: 'เพิกถอนสิทธิ์เข้าถึงแล้ว' },
  pairingCodeMade: { en: 'A pairing code was made', th: 'สร้างรหัสจับคู่แล้ว' },
  appSignedIn: { en: 'An app has signed in', th: 'มีแอปเข้าสู่ระบบ' },
  appSignedOut: { en: 'An app was signed out for safety', th: 'แอปถูกนำออกจากระบบเพื่อความปลอดภัย' },
  browserSignedIn: { en: 'A browser has signed in', th: 'มีเบราว์เซอร์เข้าสู่ระบบ' },
  browserSignedOut: { en: 'A browser was signed out', th: 'นำเบราว์เซอร์ออกจากระบบแล้ว' },
  revived: { en: 'Revoked access came back', th: 'สิทธิ์ที่เพิกถอนแล้วกลับมาในฐานข้อมูล' },
} satisfies Catalogue;

export const changes = {
  undo: (command: string) => ({
    en: `If this was not you, run: ${command}`,
    th: `หากคุณไม่ได้ทำรายการนี้ ให้รันคำสั่ง: ${command}`,
  }),
  agentAdded: (agent: string, key: string, sends: number, toolsets: string) => ({
    en: `There is a new agent, ${agent}, with the key ${key}, ${sends} sends an hour and the toolsets: ${toolsets}.`,
    th: `มีผู้ช่วยใหม่ชื่อ ${agent} ใช้คีย์ ${key} ส่งจดหมายได้ชั่วโมงละ ${sends} ฉบับ และมีชุดเครื่องมือ ${toolsets}`,
  }),
  rightsGained: (agent: string, gains: Message[]) => ({
    en: `${agent} now ${gains.map(({ en }) => en).join(', and ')}.`,
    th: `ตอนนี้ ${agent} ${gains.map(({ th }) => th).join(' และ')}`,
  }),
  higherQuota: (sends: number, allowed: number) => ({
    en: `may send ${sends} letters an hour, not ${allowed}`,
    th: `ส่งจดหมายได้ชั่วโมงละ ${sends} ฉบับ แทนที่จะเป็น ${allowed} ฉบับ`,
  }),
  moreToolsets: (extra: string[]) => ({
    en: `also has the toolset${extra.length > 1 ? 's' : ''} ${extra.join(', ')}`,
    th: `มีชุดเครื่องมือ ${extra.join(', ')} เพิ่มมา`,
  }),
  agentChanged: (agent: string) => ({ en: `${agent} is changed.`, th: `แก้ไข ${agent} แล้ว` }),
  agentDisabled: (agent: string) => ({
    en: `${agent} is disabled. It keeps its box and its keys.`,
    th: `ปิดใช้งาน ${agent} แล้ว กล่องจดหมายและคีย์ยังอยู่ครบ`,
  }),
  agentEnabled: (agent: string) => ({
    en: `${agent} is enabled again, and its keys work.`,
    th: `เปิดใช้งาน ${agent} อีกครั้งแล้ว และคีย์กลับมาใช้ได้`,
  }),
  agentRemoved: (agent: string) => ({
    en: `${agent} is removed. Its mail stays for you to read, and its name cannot be used again.`,
    th: `ลบ ${agent} แล้ว คุณยังอ่านจดหมายของผู้ช่วยนี้ได้ และชื่อนี้จะนำมาใช้อีกไม่ได้`,
  }),
  keyAdded: (agent: string, key: string) => ({
    en: `${agent} has a new key, ${key}.`,
    th: `${agent} มีคีย์ใหม่คือ ${key}`,
  }),
  watchUrlAdded: (agent: string, id: string) => ({
    en: `${agent} has a new watch URL, ${id}, which tells whether it has mail.`,
    th: `${agent} มีลิงก์เฝ้าดูใหม่คือ ${id} ซึ่งบอกได้ว่ามีจดหมายหรือไม่`,
  }),
  keyRotated: (agent: string, key: string, old: string, until: string) => ({
    en: `${agent} has a new key, ${key}. It replaces ${old}, which works until ${until}.`,
    th: `${agent} มีคีย์ใหม่คือ ${key} มาแทน ${old} ซึ่งยังใช้ได้จนถึง ${until}`,
  }),
  keyReplaced: (agent: string, key: string, old: string) => ({
    en: `${agent} has a new key, ${key}. It replaces ${old}, which is revoked.`,
    th: `${agent} มีคีย์ใหม่คือ ${key} มาแทน ${old} ซึ่งถูกเพิกถอนแล้ว`,
  }),
  revoked: (type: string, id: string, agent: string) => ({
    en: `The ${nounFor(type).en} ${id} of ${agent} is revoked.`,
    th: `เพิกถอน${nounFor(type).th} ${id} ของ ${agent} แล้ว`,
  }),
  pairingCodeMade: (agent: string, hosts: string[], until: string) => ({
    en: `A pairing code was made, with which an app at ${hosts.join(' or ')} can sign in as ${agent} until ${until}.`,
    th: `มีการสร้างรหัสจับคู่ ซึ่งแอปที่ ${hosts.join(' หรือ ')} ใช้เข้าสู่ระบบในชื่อ ${agent} ได้จนถึง ${until}`,
  }),
  appSignedIn: (host: string, agent: string, grant: string) => ({
    en: `An app at ${host} has signed in as ${agent}, by ${grant}.`,
    th: `แอปที่ ${host} เข้าสู่ระบบในชื่อ ${agent} ด้วยสิทธิ์ ${grant}`,
  }),
  secretReused: (host: string, agent: string, secret: string) => ({
    en: `The app at ${host} is no longer signed in as ${agent}: its ${secret} was used twice, as when one is stolen.\nTo connect it again, run: waxbell agent connect ${agent} --redirect-host ${host}`,
    th: `แอปที่ ${host} ไม่ได้อยู่ในระบบในชื่อ ${agent} แล้ว เพราะ ${secret} ของแอปถูกใช้ซ้ำ ซึ่งอาจแปลว่าถูกขโมย\nหากต้องการเชื่อมต่อใหม่ ให้รันคำสั่ง: waxbell agent connect ${agent} --redirect-host ${host}`,
  }),
  browserSignedIn: (id: string, days: number) => ({
    en: `A browser has signed in to the console, as ${id}. It can read all mail and change access, for up to ${days} days.`,
    th: `มีเบราว์เซอร์เข้าสู่ระบบคอนโซลด้วยรหัส ${id} ซึ่งอ่านจดหมายทั้งหมดและแก้ไขสิทธิ์เข้าถึงได้นานสูงสุด ${days} วัน`,
  }),
  browserSignedOut: (id: string) => ({
    en: `The browser that was signed in as ${id} is signed out.`,
    th: `เบราว์เซอร์ที่เข้าสู่ระบบด้วยรหัส ${id} ออกจากระบบแล้ว`,
  }),
  revived: (ids: string) => ({
    en: `The database was changed or put back outside waxbell: it no longer showed that these had been ended: ${ids}. They are ended again.\nTo see what else has changed, run: waxbell audit`,
    th: `ฐานข้อมูลถูกแก้ไขหรือย้อนกลับจากภายนอก waxbell จนไม่แสดงว่ารายการเหล่านี้ถูกยกเลิกไปแล้ว: ${ids} รีเลย์จึงยกเลิกซ้ำให้แล้ว\nหากต้องการดูว่ามีอะไรเปลี่ยนอีก ให้รันคำสั่ง: waxbell audit`,
  }),
} satisfies Catalogue;

export const errors = {
  badName: {
    en: `An agent's name is made of ${NAME_RULE}.`,
    th: 'ชื่อผู้ช่วยใช้ได้เฉพาะอักษรอังกฤษตัวเล็ก ตัวเลข และขีดกลาง ยาวไม่เกิน 64 ตัว และต้องขึ้นต้นด้วยอักษรหรือตัวเลข',
  },
  reservedName: (agent: string) => ({
    en: `The name ${agent} is reserved. Choose another.`,
    th: `ชื่อ ${agent} สงวนไว้สำหรับระบบ โปรดเลือกชื่ออื่น`,
  }),
  nameTaken: (agent: string) => ({
    en: `${agent} already exists. Choose another name, or give it another key on its page.`,
    th: `มีผู้ช่วยชื่อ ${agent} อยู่แล้ว โปรดเลือกชื่ออื่น หรือเพิ่มคีย์ในหน้าของผู้ช่วยนั้น`,
  }),
  nameRemoved: (agent: string) => ({
    en: `${agent} was removed. Its name is not used again, so that no other agent can read its mail. Choose another, such as ${agent}-new.`,
    th: `${agent} ถูกลบไปแล้ว และชื่อนี้ใช้ซ้ำไม่ได้ เพื่อไม่ให้ผู้ช่วยอื่นอ่านจดหมายเดิมได้ โปรดเลือกชื่ออื่น เช่น ${agent}-new`,
  }),
  noAgent: { en: 'There is no agent of that name.', th: 'ไม่มีผู้ช่วยชื่อนี้' },
  noKey: { en: 'There is no key with that id.', th: 'ไม่มีคีย์ที่ใช้รหัสนี้' },
  keyEnded: (id: string) => ({
    en: `${id} was already replaced or revoked. Nothing was changed.`,
    th: `${id} ถูกเปลี่ยนหรือเพิกถอนไปก่อนแล้ว จึงไม่มีอะไรเปลี่ยนแปลง`,
  }),
  profileTooLong: (limit: number) => ({
    en: `The description and the vendor can each have at most ${limit} characters.`,
    th: `คำอธิบายและชื่อผู้ผลิตยาวได้ไม่เกินช่องละ ${limit} ตัวอักษร`,
  }),
  profileLeaks: (kind: string) => ({
    en: `The description or the vendor holds something of the kind ${kind}. Other agents see both, so leave it out.`,
    th: `คำอธิบายหรือชื่อผู้ผลิตมีข้อมูลประเภท ${kind} โปรดลบออก เพราะผู้ช่วยอื่นมองเห็นทั้งสองช่อง`,
  }),
  beyondAllowlist: (agent: string) => ({
    en: `${agent} has access that the allowlist does not give it. First revoke or accept that under Audit, where it is listed while the agent is enabled.`,
    th: `${agent} มีสิทธิ์ที่ไม่อยู่ในรายการที่อนุญาต โปรดเพิกถอนหรือยอมรับในหน้าการตรวจสอบก่อน ซึ่งจะแสดงเมื่อผู้ช่วยเปิดใช้งานอยู่`,
  }),
  agentDisabled: (agent: string) => ({
    en: `${agent} is disabled. First run: waxbell agent enable ${agent}`,
    th: `${agent} ถูกปิดใช้งานอยู่ โปรดเปิดใช้งานก่อนด้วยคำสั่ง: waxbell agent enable ${agent}`,
  }),
  watchNeedsKey: (agent: string) => ({
    en: `${agent} has no key, and a watch URL works only while it has one. First run: waxbell key add ${agent}`,
    th: `${agent} ไม่มีคีย์ และลิงก์เฝ้าดูใช้ได้เฉพาะเมื่อมีคีย์ โปรดเพิ่มคีย์ก่อนด้วยคำสั่ง: waxbell key add ${agent}`,
  }),
  noActiveKey: (agent: string) => ({
    en: `${agent} has no active key. First run: waxbell key add ${agent}`,
    th: `${agent} ไม่มีคีย์ที่ใช้งานได้ โปรดเพิ่มคีย์ก่อนด้วยคำสั่ง: waxbell key add ${agent}`,
  }),
} satisfies Catalogue;
