import type { Catalogue, Message } from '../../platform/messages.ts';

export const messages = {
  changed: (fact: Message, undo: string) => ({
    en: `${fact.en}\nIf this was not you, run: waxbell ${undo}`,
    th: `${fact.th}\nหากคุณไม่ได้เป็นผู้ทำ ให้รันคำสั่ง: waxbell ${undo}`,
  }),
  changedMeanwhile: {
    en: 'The settings have changed meanwhile, so nothing was saved. Look at them again, and repeat your change.',
    th: 'มีการแก้ไขการตั้งค่าจากที่อื่นในระหว่างนี้ จึงยังไม่ได้บันทึก โปรดดูค่าล่าสุดแล้วแก้ไขอีกครั้ง',
  },
  correctFileFirst: (reason: string) => ({
    en: `Nothing was saved, since the settings have a mistake to correct first. ${reason}`,
    th: `ยังไม่ได้บันทึก เพราะไฟล์การตั้งค่ามีข้อผิดพลาดที่ต้องแก้ก่อน ${reason}`,
  }),
  cannotEditAlone: (path: string, file: string) => ({
    en: `${path} cannot be changed alone, as when it shares a YAML anchor. Edit it in ${file}`,
    th: `แก้ไขเฉพาะ ${path} ไม่ได้ เช่น เมื่อใช้ YAML anchor ร่วมกับส่วนอื่น โปรดแก้ไขในไฟล์ ${file}`,
  }),
  readOnly: (file: string, command: string) => ({
    en: `Nothing was saved, since ${file} is read-only here.\nWhere it can be written, run: waxbell ${command}`,
    th: `ยังไม่ได้บันทึก เพราะเขียนไฟล์ ${file} จากที่นี่ไม่ได้\nให้รันคำสั่งนี้ในที่ที่เขียนไฟล์ได้: waxbell ${command}`,
  }),
  notSaved: (reason: string, command: string) => ({
    en: `Nothing was saved. ${reason}\nWhere it can be written, run: waxbell ${command}`,
    th: `ยังไม่ได้บันทึก ${reason}\nให้รันคำสั่งนี้ในที่ที่เขียนไฟล์ได้: waxbell ${command}`,
  }),

  unknownKind: (kinds: string) => ({
    en: `The kind must be one of: ${kinds}`,
    th: `ชนิดต้องเป็นอย่างใดอย่างหนึ่งต่อไปนี้: ${kinds}`,
  }),
  unknownField: (fields: string) => ({
    en: `This kind takes only these fields: ${fields}`,
    th: `ชนิดนี้ตั้งค่าได้เฉพาะ: ${fields}`,
  }),
  fieldMissing: (name: string) => ({ en: `${name} is missing.`, th: `ยังไม่ได้กรอก ${name}` }),
  fieldInvalid: (name: string, rule: string) => ({
    en: `${name} ${rule}`,
    th: `ค่าของ ${name} ไม่ถูกต้อง (${rule})`,
  }),
  fieldTooLong: (name: string, limit: number) => ({
    en: `${name} is longer than ${limit} characters.`,
    th: `${name} ยาวเกิน ${limit} ตัวอักษร`,
  }),
  fieldCharacters: (name: string) => ({
    en: `${name} holds characters that cannot be stored, such as a line break. Copy it again.`,
    th: `${name} มีอักขระที่บันทึกไม่ได้ เช่น การขึ้นบรรทัดใหม่ โปรดคัดลอกอีกครั้ง`,
  }),
  credentialAgain: (name: string) => ({
    en: `A stored ${name} is never used with a new URL. Give the ${name} again, or clear it.`,
    th: `ระบบจะไม่นำ ${name} ที่เก็บไว้ไปใช้กับ URL ใหม่ โปรดกรอก ${name} อีกครั้งหรือล้างค่าออก`,
  }),

  channelExists: { en: 'A channel already has this URL.', th: 'มีช่องทางที่ใช้ URL นี้อยู่แล้ว' },
  noSuchChannel: (ids: string) => ({
    en: ids ? `Name one of these channels: ${ids}` : 'There are no channels.',
    th: ids ? `โปรดระบุช่องทางใดช่องทางหนึ่งต่อไปนี้: ${ids}` : 'ยังไม่มีช่องทางการแจ้งเตือน',
  }),
  channelAddedTitle: { en: 'An alert channel was added', th: 'มีช่องทางการแจ้งเตือนใหม่' },
  channelAdded: (id: string) => ({
    en: `The alert channel ${id} was added.`,
    th: `เพิ่มช่องทางการแจ้งเตือน ${id} แล้ว`,
  }),
  channelEditedTitle: { en: 'An alert channel was changed', th: 'มีการแก้ไขช่องทางการแจ้งเตือน' },
  channelEdited: (id: string, fields: string) => ({
    en: `The alert channel ${id} was changed: ${fields}.`,
    th: `แก้ไข ${fields} ของช่องทางการแจ้งเตือน ${id} แล้ว`,
  }),
  channelRemovedTitle: { en: 'An alert channel was removed', th: 'มีการลบช่องทางการแจ้งเตือน' },
  channelRemoved: (id: string) => ({
    en: `The alert channel ${id} was removed.`,
    th: `ลบช่องทางการแจ้งเตือน ${id} แล้ว`,
  }),
  channelNoticeTitle: { en: 'Alerts may no longer come here', th: 'การแจ้งเตือนอาจไม่ส่งมาที่นี่อีก' },
  channelAboutToChange: (id: string) => ({
    en: `The alert channel ${id} is being changed, so this may be its last alert.`,
    th: `กำลังแก้ไขช่องทางการแจ้งเตือน ${id} นี่จึงอาจเป็นการแจ้งเตือนครั้งสุดท้ายของช่องทางนี้`,
  }),
  channelAboutToGo: (id: string) => ({
    en: `The alert channel ${id} is being removed, so this is its last alert.`,
    th: `กำลังลบช่องทางการแจ้งเตือน ${id} นี่จึงเป็นการแจ้งเตือนครั้งสุดท้ายของช่องทางนี้`,
  }),

  onlyInFile: (keys: string, file: string) => ({
    en: `Only these can be set here: ${keys}. The others are in ${file}`,
    th: `ตั้งค่าจากที่นี่ได้เฉพาะ ${keys} ส่วนค่าอื่นให้แก้ไขในไฟล์ ${file}`,
  }),
  fixedByEnvironment: (key: string, variable: string) => ({
    en: `${key} is set by the environment variable ${variable}. Change that, and restart the relay.`,
    th: `${key} ถูกกำหนดโดยตัวแปรสภาพแวดล้อม ${variable} โปรดแก้ไขตัวแปรนั้นแล้วรีสตาร์ตรีเลย์`,
  }),
  settingChangedTitle: { en: 'A setting was changed', th: 'มีการแก้ไขการตั้งค่า' },
  settingSet: (key: string, value: string) => ({
    en: `${key} was set to ${value}`,
    th: `ตั้งค่า ${key} เป็น ${value} แล้ว`,
  }),
  settingUnset: (key: string) => ({
    en: `${key} was given its default.`,
    th: `เปลี่ยน ${key} กลับเป็นค่าเริ่มต้นแล้ว`,
  }),
} satisfies Catalogue;
