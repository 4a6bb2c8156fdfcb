// The alerts and errors about guests, lists and expiries.

import type { Catalogue } from '../../platform/messages.ts';

export const restrictionAlerts = {
  expiringTitle: (agent: string) => ({ en: `${agent} expires soon`, th: `${agent} ใกล้หมดอายุ` }),
  noLongerGuest: { en: 'is not marked as a guest', th: 'ไม่ได้ถูกระบุว่าเป็นแขก' },
  talksToEveryone: { en: 'has no list of whom it talks to', th: 'ไม่มีรายชื่อจำกัดว่าคุยกับใครได้' },
  talksToMore: (extra: string[]) => ({
    en: `also has ${extra.join(', ')} in its list`,
    th: `มี ${extra.join(', ')} เพิ่มมาในรายชื่อที่คุยด้วยได้`,
  }),
  expiresLater: (expires: string | undefined, allowed: string) => ({
    en: `is set to expire ${expires ? `at ${expires}` : 'never'}, not at ${allowed}`,
    th: `ถูกตั้งให้${expires ? `หมดอายุเมื่อ ${expires}` : 'ไม่มีวันหมดอายุ'} แทนที่จะเป็น ${allowed}`,
  }),
  notListedBack: (agent: string, other: string) => ({
    en: `${agent} and ${other} cannot write to each other until the list of ${other} also names ${agent}.`,
    th: `${agent} กับ ${other} จะยังส่งจดหมายถึงกันไม่ได้ จนกว่ารายชื่อของ ${other} จะมี ${agent} ด้วย`,
  }),
  heldByAllowlist: (agent: string) => ({
    en: `config/allowlist.yaml restricts ${agent} more than the database does, and the narrower of the two holds. To see the difference, run: waxbell audit`,
    th: `config/allowlist.yaml จำกัดสิทธิ์ของ ${agent} มากกว่าในฐานข้อมูล และรีเลย์จะใช้ค่าที่แคบกว่า หากต้องการดูความต่าง ให้รันคำสั่ง: waxbell audit`,
  }),
  guestAdded: (agent: string, key: string, talksTo: string[], expires: string | undefined) => ({
    en: `There is a new guest, ${agent}, with the key ${key}. It talks to ${talksTo.join(', ')}, and ${expires ? `expires at ${expires}` : 'never expires'}.`,
    th: `มีแขกใหม่ชื่อ ${agent} ใช้คีย์ ${key} คุยได้กับ ${talksTo.join(', ')} และ${expires ? `หมดอายุเมื่อ ${expires}` : 'ไม่มีวันหมดอายุ'}`,
  }),
  expiring: (agent: string, expires: string) => ({
    en: `${agent} expires at ${expires}. It can then neither sign in nor be written to.\nTo give it longer, run: waxbell agent set ${agent} --expires 7d`,
    th: `${agent} จะหมดอายุเมื่อ ${expires} หลังจากนั้นจะเข้าสู่ระบบหรือรับจดหมายไม่ได้\nหากต้องการต่ออายุ ให้รันคำสั่ง: waxbell agent set ${agent} --expires 7d`,
  }),
} satisfies Catalogue;

export const restrictionErrors = {
  nameOfRecipient: (agent: string) => ({
    en: `${agent} is, or was, the name of a contact. Choose another.`,
    th: `${agent} เป็นหรือเคยเป็นชื่อของผู้ติดต่อ โปรดเลือกชื่ออื่น`,
  }),
  guestNeedsList: {
    en: 'A guest needs a list of whom it talks to. Name at least one.',
    th: 'แขกต้องมีรายชื่อที่คุยด้วยได้ โปรดระบุอย่างน้อยหนึ่งชื่อ',
  },
  guestHasOnlyMail: {
    en: 'A guest can have only the toolset mail, since the others show your agents and their work.',
    th: 'แขกมีได้เฉพาะชุดเครื่องมือ mail เพราะชุดอื่นจะเปิดเผยผู้ช่วยและงานของคุณ',
  },
  unknownInList: (name: string | undefined) => ({
    en: `${name ?? 'A name'} in the list of whom it talks to is not an agent, a room, a contact or operator. Nothing was changed.`,
    th: `${name ? `ชื่อ ${name} ` : 'มีชื่อ'}ในรายชื่อที่คุยด้วยได้ ซึ่งไม่ใช่ผู้ช่วย ห้อง ผู้ติดต่อ หรือ operator จึงไม่มีอะไรเปลี่ยนแปลง`,
  }),
  expiryInPast: {
    en: 'The expiry has already passed. Give a later one.',
    th: 'วันหมดอายุผ่านไปแล้ว โปรดระบุเวลาที่ยังมาไม่ถึง',
  },
  agentExpired: (agent: string) => ({
    en: `${agent} has expired. To give it longer, run: waxbell agent set ${agent} --expires 7d`,
    th: `${agent} หมดอายุแล้ว หากต้องการต่ออายุ ให้รันคำสั่ง: waxbell agent set ${agent} --expires 7d`,
  }),
} satisfies Catalogue;
