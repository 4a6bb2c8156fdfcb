// The frame of the Access pages, and the pages for agents and keys.

import type { Catalogue, Message } from '../../../platform/messages.ts';
import { nounFor } from '../messages.ts';
import type { TOOLSETS } from '../rights.ts';

export const messages = {
  access: { en: 'Access', th: 'สิทธิ์เข้าถึง' },
  /** Short, so that a phone's navigation has room for every section. */
  section: { en: 'Access', th: 'สิทธิ์' },
  keys: { en: 'Keys', th: 'คีย์' },
  keysLead: { en: 'Who can sign in, and as whom.', th: 'ใครเข้าสู่ระบบได้บ้าง และในชื่อใด' },
  agents: { en: 'Agents', th: 'ผู้ช่วย' },
  agentsLead: { en: 'Who has a box, and what each may do.', th: 'ใครมีกล่องจดหมาย และทำอะไรได้บ้าง' },
  bells: { en: 'Bells', th: 'กระดิ่ง' },
  bellsLead: { en: 'What wakes each agent when it has mail.', th: 'สิ่งที่ปลุกผู้ช่วยแต่ละตัวเมื่อมีจดหมาย' },
  refusals: { en: 'Refusals', th: 'การปฏิเสธ' },
  refusalsLead: {
    en: 'What the relay turned away. No word of a refused letter is kept.',
    th: 'สิ่งที่รีเลย์ปฏิเสธ โดยไม่เก็บข้อความของจดหมายที่ถูกปฏิเสธไว้เลย',
  },
  alerts: { en: 'Alerts', th: 'การแจ้งเตือน' },
  alertsLead: {
    en: 'What the relay has told you, and whether that arrived.',
    th: 'สิ่งที่รีเลย์แจ้งคุณ และส่งถึงหรือไม่',
  },
  audit: { en: 'Audit', th: 'การตรวจสอบ' },
  auditLead: {
    en: 'Access against your allowlist, and every box against its seals.',
    th: 'เทียบสิทธิ์เข้าถึงกับรายการที่อนุญาต และเทียบจดหมายทุกกล่องกับตราประทับ',
  },
  devices: { en: 'Devices', th: 'อุปกรณ์' },
  devicesLead: { en: 'Where you are signed in to this console.', th: 'อุปกรณ์ที่คุณเข้าสู่ระบบคอนโซลนี้อยู่' },
  runInstead: (command: string) => ({
    en: `Nothing was changed, because the console cannot write config/ here.\nRun this on the server instead: ${command}`,
    th: `ยังไม่มีอะไรเปลี่ยนแปลง เพราะคอนโซลเขียนไฟล์ใน config/ ของเครื่องนี้ไม่ได้\nโปรดรันคำสั่งนี้บนเซิร์ฟเวอร์แทน: ${command}`,
  }),
  allowlistBehind: (command: string) => ({
    en: `The console could not change the allowlist. To record it there too, run: ${command}`,
    th: `คอนโซลแก้รายการที่อนุญาตไม่ได้ หากต้องการบันทึกในนั้นด้วย ให้รันคำสั่ง: ${command}`,
  }),
} satisfies Catalogue;

export const agentMessages = {
  agent: { en: 'Agent', th: 'ผู้ช่วย' },
  state: { en: 'State', th: 'สถานะ' },
  rights: { en: 'Rights', th: 'สิทธิ์' },
  lastUse: { en: 'Last use', th: 'ใช้ล่าสุด' },
  enabled: { en: 'Enabled', th: 'เปิดใช้งาน' },
  disabled: { en: 'Disabled', th: 'ปิดใช้งาน' },
  noKey: { en: 'No key', th: 'ไม่มีคีย์' },
  quota: (sends: number) =>
    sends === 0
      ? { en: 'Receives only', th: 'รับอย่างเดียว' }
      : { en: `${sends} sends an hour`, th: `ส่งได้ชั่วโมงละ ${sends} ฉบับ` },
  manage: { en: 'Manage', th: 'จัดการ' },
  none: { en: 'There are no agents yet', th: 'ยังไม่มีผู้ช่วย' },
  connect: { en: 'Connect an assistant', th: 'เชื่อมต่อผู้ช่วย' },
  connectApp: { en: 'Connect an app', th: 'เชื่อมต่อแอป' },
  add: { en: 'Add an agent', th: 'เพิ่มผู้ช่วย' },
  addAndShowKey: { en: 'Add, and show its key', th: 'เพิ่มและแสดงคีย์' },
  name: { en: 'Name', th: 'ชื่อ' },
  nameHint: { en: 'Lowercase letters, digits and hyphens', th: 'อักษรอังกฤษตัวเล็ก ตัวเลข และขีดกลาง' },
  description: { en: 'Description, which other agents see', th: 'คำอธิบาย (ผู้ช่วยอื่นมองเห็น)' },
  vendor: { en: 'Vendor', th: 'ผู้ผลิต' },
  sendsPerHour: { en: 'Sends an hour (0 is receive-only)', th: 'จำนวนที่ส่งได้ต่อชั่วโมง (0 คือรับอย่างเดียว)' },
  toolsets: { en: 'Toolsets', th: 'ชุดเครื่องมือ' },
  badQuota: {
    en: 'Sends an hour must be a whole number, 0 or more.',
    th: 'จำนวนที่ส่งได้ต่อชั่วโมงต้องเป็นจำนวนเต็มตั้งแต่ 0 ขึ้นไป',
  },
  noToolset: {
    en: 'Choose at least one toolset. To shut an agent out, disable it.',
    th: 'โปรดเลือกชุดเครื่องมืออย่างน้อยหนึ่งชุด หากไม่ต้องการให้ผู้ช่วยเข้าใช้ ให้ปิดใช้งานแทน',
  },
  profile: { en: 'Description and rights', th: 'คำอธิบายและสิทธิ์' },
  save: { en: 'Save', th: 'บันทึก' },
  unchanged: { en: 'There was nothing to change.', th: 'ไม่มีอะไรต้องแก้ไข' },
  addKey: { en: 'Add a key', th: 'เพิ่มคีย์' },
  keyAlreadyAdded: {
    en: 'A key was added since that page was shown, so no other was. If you did not copy it, replace it.',
    th: 'มีการเพิ่มคีย์ไปแล้วหลังจากเปิดหน้านั้น จึงไม่ได้เพิ่มอีก หากคุณยังไม่ได้คัดลอกคีย์นั้น ให้กดแทนที่',
  },
  shutOut: { en: 'Disable or remove', th: 'ปิดใช้งานหรือลบ' },
  isDisabled: {
    en: 'This agent is disabled. It cannot sign in or be written to.',
    th: 'ผู้ช่วยนี้ถูกปิดใช้งานอยู่ จึงเข้าสู่ระบบและรับจดหมายไม่ได้',
  },
  enable: { en: 'Enable', th: 'เปิดใช้งาน' },
  disable: { en: 'Disable', th: 'ปิดใช้งาน' },
  confirmDisable: { en: 'Yes, disable', th: 'ยืนยันการปิดใช้งาน' },
  askDisable: (agent: string) => ({
    en: `${agent} keeps its box and keys, but cannot sign in or be written to until you enable it. Disable it?`,
    th: `${agent} ยังมีกล่องจดหมายและคีย์อยู่ แต่จะเข้าสู่ระบบและรับจดหมายไม่ได้จนกว่าคุณจะเปิดใช้งาน ต้องการปิดใช้งานหรือไม่`,
  }),
  remove: { en: 'Remove', th: 'ลบ' },
  confirmRemove: { en: 'Yes, remove for good', th: 'ยืนยันการลบถาวร' },
  askRemove: (agent: string) => ({
    en: `All the keys and apps of ${agent} end, and its name can never be used again. Its mail stays for you to read. This cannot be undone. Remove it?`,
    th: `คีย์และแอปทั้งหมดของ ${agent} จะใช้ไม่ได้ และชื่อนี้จะนำมาใช้อีกไม่ได้ คุณยังอ่านจดหมายเดิมได้ การลบนี้ย้อนกลับไม่ได้ ต้องการลบหรือไม่`,
  }),
} satisfies Catalogue;

export const toolsetMessages = {
  mail: { en: 'Mail', th: 'จดหมาย' },
  board: { en: 'Board', th: 'กระดานงาน' },
  council: { en: 'Council', th: 'สภา' },
  worker: { en: 'Worker', th: 'เวิร์กเกอร์' },
  verifier: { en: 'Verifier', th: 'ผู้ตรวจงาน' },
} satisfies Record<(typeof TOOLSETS)[number], Message>;

export const keyMessages = {
  agent: agentMessages.agent,
  state: agentMessages.state,
  lastUse: agentMessages.lastUse,
  holds: { en: 'Key or grant', th: 'คีย์หรือสิทธิ์' },
  made: { en: 'Made', th: 'สร้าง' },
  ends: { en: 'Ends', th: 'สิ้นสุด' },
  noUse: { en: 'None recorded', th: 'ไม่มีบันทึก' },
  active: { en: 'Active', th: 'ใช้งานได้' },
  expiring: { en: 'Replaced', th: 'มีคีย์ใหม่แทนแล้ว' },
  expired: { en: 'Expired', th: 'หมดอายุ' },
  revoked: { en: 'Revoked', th: 'เพิกถอนแล้ว' },
  agentDisabled: { en: 'Agent disabled', th: 'ผู้ช่วยถูกปิดใช้งาน' },
  listed: { en: 'In the allowlist', th: 'อยู่ในรายการที่อนุญาต' },
  unlisted: { en: 'Not in the allowlist', th: 'ไม่อยู่ในรายการที่อนุญาต' },
  unreadable: { en: 'The allowlist cannot be read', th: 'อ่านรายการที่อนุญาตไม่ได้' },
  forApp: (host: string) => ({ en: `For an app at ${host}`, th: `สำหรับแอปที่ ${host}` }),
  callsItself: { en: ', which calls itself', th: ' ซึ่งเรียกตัวเองว่า' },
  watch: { en: 'Tells only whether there is mail', th: 'บอกเพียงว่ามีจดหมายหรือไม่' },
  subscription: { en: 'A bell that it asked for', th: 'กระดิ่งที่ผู้ช่วยขอไว้เอง' },
  dependsOn: (parent: string) => ({ en: `On ${parent}`, th: `ผูกกับ ${parent}` }),
  noKeys: { en: 'No key works', th: 'ไม่มีคีย์ที่ใช้งานได้' },
  endedCount: (count: number) => ({
    en: `${count} revoked or expired`,
    th: `เพิกถอนหรือหมดอายุแล้ว ${count} รายการ`,
  }),
  rotate: { en: 'Rotate', th: 'หมุนเวียน' },
  replace: { en: 'Replace', th: 'แทนที่' },
  revoke: { en: 'Revoke', th: 'เพิกถอน' },
  keepIt: { en: 'Keep it', th: 'เก็บไว้ตามเดิม' },
  rotateTitle: (_type: string, agent: string) => ({
    en: `Rotate this key of ${agent}?`,
    th: `หมุนเวียนคีย์ของ ${agent} หรือไม่`,
  }),
  rotateLead: {
    en: 'You get a new key, and this one works for 24 hours more. If it has leaked, replace it instead.',
    th: 'คุณจะได้คีย์ใหม่ และคีย์นี้ยังใช้ได้อีก 24 ชั่วโมง หากคีย์รั่วไหล ให้เลือกแทนที่',
  },
  replaceTitle: (_type: string, agent: string) => ({
    en: `Replace this key of ${agent}?`,
    th: `แทนที่คีย์ของ ${agent} หรือไม่`,
  }),
  replaceLead: {
    en: 'You get a new key, and this one ends at once. Apps that signed in with a pairing code stay signed in.',
    th: 'คุณจะได้คีย์ใหม่ และคีย์นี้จะใช้ไม่ได้ทันที แอปที่เข้าสู่ระบบด้วยรหัสจับคู่ยังใช้งานได้ตามเดิม',
  },
  revokeTitle: (type: string, agent: string) => ({
    en: `Revoke this ${nounFor(type).en} of ${agent}?`,
    th: `เพิกถอน${nounFor(type).th}ของ ${agent} หรือไม่`,
  }),
  revokeLead: {
    en: 'It ends at once. This cannot be undone. No letter is lost.',
    th: 'รายการนี้จะใช้ไม่ได้ทันทีและย้อนกลับไม่ได้ แต่ไม่มีจดหมายใดสูญหาย',
  },
  willEnd: { en: 'What ends', th: 'สิ่งที่จะใช้ไม่ได้' },
  willStay: { en: 'What keeps working', th: 'สิ่งที่ยังใช้ได้' },
  nothingStays: (agent: string) => ({
    en: `Nothing: ${agent} cannot sign in until it has a new key. Its box still takes mail.`,
    th: `ไม่มี เพราะ ${agent} จะเข้าสู่ระบบไม่ได้จนกว่าจะมีคีย์ใหม่ แต่กล่องจดหมายยังรับจดหมายได้`,
  }),
  alreadyEnded: { en: 'This has already ended', th: 'รายการนี้สิ้นสุดไปแล้ว' },
  alreadyReplaced: { en: 'This key is already replaced', th: 'คีย์นี้มีคีย์ใหม่แทนแล้ว' },
  newKeyTitle: (agent: string) => ({ en: `The new key of ${agent}`, th: `คีย์ใหม่ของ ${agent}` }),
  shownOnce: {
    en: 'Copy it now: it is shown only this once. Give it to the app, and never paste it into a chat.',
    th: 'โปรดคัดลอกตอนนี้ เพราะคีย์จะแสดงเพียงครั้งเดียว นำไปใส่ในแอป และอย่าวางลงในแชต',
  },
  theKey: { en: 'the key', th: 'คีย์' },
  itsId: (id: string) => ({ en: `Its id is ${id}.`, th: `ไอดีของคีย์นี้คือ ${id}` }),
  oldKeyUntil: (id: string) => ({ en: `${id} works until`, th: `${id} ยังใช้ได้จนถึง` }),
  oldKeyRevoked: (id: string) => ({ en: `${id} is revoked.`, th: `เพิกถอน ${id} แล้ว` }),
  done: { en: 'Done', th: 'เสร็จสิ้น' },
} satisfies Catalogue;
