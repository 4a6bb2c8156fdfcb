// The audit's findings, remedies and alerts. A finding's id is a hash of its English detail, so changing that changes ids.

import { type Catalogue, formatCount, type Message } from '../../platform/messages.ts';
import { type ChainProblem, type ChainProblemCode, explainChainProblem } from '../../seal/chain.ts';
import type { AgentRights } from '../access/rights.ts';

export const details = {
  allowlistBroken: (reason: string) => ({
    en: `Nothing could be compared. ${reason}`,
    th: `เปรียบเทียบไม่ได้เลย เพราะอ่านรายการที่อนุญาตไม่ได้ ${reason}`,
  }),
  allowlistMissing: (file: string) => ({
    en: `${file} is missing or empty.`,
    th: `ไม่พบไฟล์ ${file} หรือไฟล์ว่างเปล่า`,
  }),
  unknownAgent: (agent: string, { sends_per_hour, toolsets }: AgentRights, keys: string, hosts: string) => ({
    en: `The agent ${agent} is not in the allowlist. It has ${sends_per_hour} sends an hour; toolsets: ${toolsets.join(', ')}; keys: ${keys || 'none'}${hosts && `; apps at: ${hosts}`}.`,
    th: `ผู้ช่วย ${agent} ไม่อยู่ในรายการที่อนุญาต แต่ส่งจดหมายได้ชั่วโมงละ ${sends_per_hour} ฉบับ มีชุดเครื่องมือ ${toolsets.join(', ')} ${keys ? `มีคีย์ ${keys}` : 'ไม่มีคีย์'}${hosts && ` และมีแอปที่ ${hosts}`}`,
  }),
  unknownKey: (key: string, agent: string) => ({
    en: `The key ${key} works for ${agent}, but is not in the allowlist.`,
    th: `คีย์ ${key} ใช้งานในชื่อ ${agent} ได้ แต่ไม่อยู่ในรายการที่อนุญาต`,
  }),
  unknownClient: (host: string, agent: string, grant: string) => ({
    en: `An app at ${host} is signed in as ${agent}, by ${grant}, but is not among its clients in the allowlist.`,
    th: `แอปที่ ${host} อยู่ในระบบในชื่อ ${agent} ด้วยสิทธิ์ ${grant} แต่ไม่อยู่ในรายการที่อนุญาตของผู้ช่วยนี้`,
  }),
  excessRight: (agent: string, { en, th }: Message) => ({
    en: `Beyond the allowlist, ${agent} ${en}.`,
    th: `${agent} ${th} ซึ่งเกินจากรายการที่อนุญาต`,
  }),
  isEnabled: { en: 'is enabled', th: 'เปิดใช้งานอยู่' },
  missingKey: (agent: string, key: string) => ({
    en: `The allowlist gives ${agent} the key ${key}, which does not exist, is revoked or has expired.`,
    th: `รายการที่อนุญาตระบุว่า ${agent} มีคีย์ ${key} แต่คีย์นี้ไม่มีอยู่ ถูกเพิกถอน หรือหมดอายุแล้ว`,
  }),
  revived: (id: string) => ({
    en: `${id} was revoked, but the database no longer says so.`,
    th: `${id} ถูกเพิกถอนไปแล้ว แต่ฐานข้อมูลไม่ได้ระบุเช่นนั้นอีก`,
  }),
  headsDamaged: (file: string) => ({
    en: `${file} is damaged, so no chain could be compared with its last signed head.`,
    th: `ไฟล์ ${file} เสียหาย จึงเทียบลำดับจดหมายกับจุดล่าสุดที่ลงนามไว้ไม่ได้`,
  }),
  brokenChain: (box: string, problems: Message[], hasMore: boolean) => ({
    en: `In the box of ${box}, ${problems.map(({ en }) => en).join('; ')}${hasMore ? '; and more' : ''}.`,
    th: `กล่องจดหมายของ ${box} มีปัญหาดังนี้: ${problems.map(({ th }) => th).join(', ')}${hasMore ? ' และอื่น ๆ' : ''}`,
  }),
  someChainBroken: { en: 'A box does not match its seals.', th: 'มีกล่องจดหมายที่ไม่ตรงกับตราประทับ' },
  lostInRestore: (box: string, { en, th }: Message) => ({
    en: `In the restored box of ${box}, ${en}.`,
    th: `กล่องจดหมายของ ${box} ที่กู้คืนมามีปัญหาดังนี้: ${th}`,
  }),
  laterEpoch: {
    en: 'the last signed head is of a later epoch than the database',
    th: 'จุดล่าสุดที่ลงนามไว้ใหม่กว่าฐานข้อมูล',
  },
  misfiled: (seq: number) => ({
    en: `letter ${seq} is filed otherwise than its seal says`,
    th: `จดหมายฉบับที่ ${seq} ถูกจัดเก็บไม่ตรงกับตราประทับ`,
  }),
  fileChanged: (seq: number) => ({
    en: `a file of letter ${seq} is changed or missing`,
    th: `ไฟล์ของจดหมายฉบับที่ ${seq} ถูกแก้ไขหรือหายไป`,
  }),
  lossUnknown: {
    en: 'what is missing is not known, since these keys cannot check its last head',
    th: 'ไม่ทราบว่าอะไรหายไป เพราะคีย์ชุดนี้ตรวจจุดล่าสุดที่ลงนามไว้ไม่ได้',
  },
  lettersMissing: (first: number, last: number) =>
    first === last
      ? { en: `letter ${last} is missing`, th: `จดหมายฉบับที่ ${last} หายไป` }
      : { en: `letters ${first} to ${last} are missing`, th: `จดหมายฉบับที่ ${first} ถึง ${last} หายไป` },
  chainProblem(problem: ChainProblem) {
    const letter = problem.seq === undefined ? 'จุดล่าสุดที่ลงนามไว้' : `จดหมายฉบับที่ ${problem.seq} `;
    const thai: Record<ChainProblemCode, string> = {
      malformed: `${letter}ไม่ใช่จดหมายที่ประทับตรา`,
      unknown_key: `${letter}ประทับตราด้วยคีย์ที่ไม่รู้จัก`,
      bad_signature: `ตราประทับของ${letter}ถูกแก้ไขหรือปลอมขึ้น`,
      content_changed: `เนื้อหาของ${letter}ถูกแก้ไข`,
      content_missing: `เนื้อหาของ${letter}ถูกลบ`,
      file_changed: `ไฟล์ของ${letter}ถูกแก้ไข`,
      file_missing: `ไฟล์ของ${letter}หายไป`,
      wrong_box: `${letter}เป็นของกล่องหรือรีเลย์อื่น`,
      missing_start: 'จดหมายฉบับแรก ๆ หายไป',
      gap: `จดหมายขาดหายไปตั้งแต่${letter}`,
      missing_tail: `จดหมายฉบับท้าย ๆ หายไปตั้งแต่${letter}`,
      repeat: `${letter}ปรากฏซ้ำ`,
      reordered: `${letter}อยู่ผิดลำดับ`,
      broken_link: `${letter}ไม่ต่อจากฉบับก่อนหน้า`,
      earlier_key: `${letter}กลับไปใช้คีย์ลงนามที่เลิกใช้แล้ว`,
      earlier_epoch: `${letter}ย้อนกลับไปช่วงก่อนการกู้คืน`,
      bad_head: 'จุดล่าสุดที่ลงนามไว้หายไป ถูกปลอม หรือลงนามด้วยคีย์ที่ไม่รู้จัก',
      head_mismatch: `${letter}ไม่ใช่ฉบับที่ลงนามรับรองไว้`,
    };
    return { en: explainChainProblem(problem), th: thai[problem.code].trim() };
  },
} satisfies Catalogue;

export const remedies = {
  fixFile: { en: 'Fix the file, then run: waxbell audit', th: 'แก้ไขไฟล์ แล้วรันคำสั่ง: waxbell audit' },
  putFileBack: { en: 'Put the file back.', th: 'โปรดนำไฟล์กลับมาไว้ที่เดิม' },
  restoreBackup: {
    en: 'The database was changed outside waxbell. Restore a backup from before.',
    th: 'ฐานข้อมูลถูกแก้ไขจากภายนอก waxbell โปรดกู้คืนจากข้อมูลสำรองก่อนหน้านั้น',
  },
  disable: (agent: string) => ({
    en: `To shut it out, run: waxbell agent disable ${agent}`,
    th: `หากต้องการปิดใช้งาน ให้รันคำสั่ง: waxbell agent disable ${agent}`,
  }),
  revokeKey: (id: string) => ({
    en: `To end it, run: waxbell key revoke ${id}`,
    th: `หากต้องการเพิกถอน ให้รันคำสั่ง: waxbell key revoke ${id}`,
  }),
  revokeGrant: (id: string) => ({
    en: `To sign it out, run: waxbell key revoke ${id}`,
    th: `หากต้องการนำแอปออกจากระบบ ให้รันคำสั่ง: waxbell key revoke ${id}`,
  }),
  takeBack: (command: string) => ({
    en: `To take it back, run: ${command}`,
    th: `หากต้องการถอนสิทธิ์นี้ ให้รันคำสั่ง: ${command}`,
  }),
  missingKey: (agent: string) => ({
    en: `If it needs a key, run: waxbell key add ${agent}`,
    th: `หากผู้ช่วยนี้ต้องใช้คีย์ ให้รันคำสั่ง: waxbell key add ${agent}`,
  }),
  endAgain: (command: string) => ({
    en: `The database was changed outside waxbell. To end it there too, run: waxbell ${command}`,
    th: `ฐานข้อมูลถูกแก้ไขจากภายนอก waxbell หากต้องการเพิกถอนในฐานข้อมูลด้วย ให้รันคำสั่ง: waxbell ${command}`,
  }),
  headsDamaged: {
    en: 'Put the file back, or delete it to start from the chains as they are now.',
    th: 'โปรดนำไฟล์เดิมกลับมา หรือลบไฟล์เพื่อเริ่มนับจากจดหมายที่มีอยู่ตอนนี้',
  },
  lostInRestore: {
    en: 'The backup is older than the last audit. This is said once: the chain goes on from the backup.',
    th: 'ข้อมูลสำรองเก่ากว่าการตรวจสอบครั้งล่าสุด รีเลย์จะแจ้งเรื่องนี้ครั้งเดียว และนับลำดับจดหมายต่อจากข้อมูลสำรอง',
  },
  brokenChain: (box: string) => ({
    en: `The database was changed outside waxbell. Restore a backup from before, having kept the evidence with: waxbell export ${box}`,
    th: `ฐานข้อมูลถูกแก้ไขจากภายนอก waxbell โปรดกู้คืนจากข้อมูลสำรองก่อนหน้านั้น โดยเก็บหลักฐานไว้ก่อนด้วยคำสั่ง: waxbell export ${box}`,
  }),
  auditAgain: { en: 'To see which, audit again.', th: 'ตรวจสอบอีกครั้งเพื่อดูว่าเป็นกล่องใด' },
  accept: (id: string) => ({
    en: `If it is as you want it, run: waxbell audit accept ${id}`,
    th: `หากคุณตั้งใจให้เป็นเช่นนี้ ให้รันคำสั่ง: waxbell audit accept ${id}`,
  }),
} satisfies Catalogue;

export const alerts = {
  driftTitle: { en: 'The audit found something', th: 'การตรวจสอบพบสิ่งผิดปกติ' },
  drift: (count: number) => ({
    en: `The audit has ${formatCount(count, 'finding')}.`,
    th: `การตรวจสอบมีข้อตรวจพบ ${count} ข้อ`,
  }),
  cleanTitle: { en: 'The audit is clean', th: 'การตรวจสอบไม่พบสิ่งผิดปกติ' },
  clean: {
    en: 'The audit is clean: agents, keys and rights match the allowlist, and every chain is whole.',
    th: 'การตรวจสอบไม่พบสิ่งผิดปกติ ผู้ช่วย คีย์ และสิทธิ์ตรงกับรายการที่อนุญาต และจดหมายทุกกล่องครบถ้วน',
  },
  keepHeads: {
    en: 'Keep these signed heads. They expose a later rewriting of history.',
    th: 'โปรดเก็บลายเซ็นเหล่านี้ไว้ เพื่อใช้พิสูจน์หากมีการแก้ไขประวัติในภายหลัง',
  },
  failedTitle: { en: 'The audit could not run', th: 'ทำการตรวจสอบไม่สำเร็จ' },
  failed: (reason: string) => ({
    en: `The audit could not run, so nothing is known to be in order: ${reason}\nTo try again, run: waxbell audit`,
    th: `ทำการตรวจสอบไม่สำเร็จ จึงยังยืนยันไม่ได้ว่าทุกอย่างเรียบร้อย สาเหตุคือ ${reason}\nหากต้องการลองอีกครั้ง ให้รันคำสั่ง: waxbell audit`,
  }),
  acceptedTitle: { en: 'A finding was accepted', th: 'ยอมรับข้อตรวจพบแล้ว' },
  accepted: ({ en, th }: Message) => ({
    en: `This finding was accepted, and the allowlist was changed to match. ${en}`,
    th: `มีการยอมรับข้อตรวจพบต่อไปนี้ และแก้รายการที่อนุญาตให้ตรงกันแล้ว: ${th}`,
  }),
  restoredTitle: { en: 'The relay was restored', th: 'กู้คืนรีเลย์แล้ว' },
  restored: (madeAt: string) => ({
    en: `The relay was restored from a backup of ${madeAt}. What was sent since then is gone. Any credential that was revoked since then, and is not in this home's revoked.txt, works again and must be revoked again.\nTo see who has access, run: waxbell key list`,
    th: `รีเลย์ถูกกู้คืนจากข้อมูลสำรองของเวลา ${madeAt} สิ่งที่ส่งหลังจากนั้นหายไปแล้ว คีย์หรือสิทธิ์ที่เพิกถอนหลังจากนั้นและไม่อยู่ในไฟล์ revoked.txt ของเครื่องนี้จะกลับมาใช้ได้ และต้องเพิกถอนอีกครั้ง\nหากต้องการดูว่าใครมีสิทธิ์เข้าถึง ให้รันคำสั่ง: waxbell key list`,
  }),
} satisfies Catalogue;

export const errors = {
  findingGone: {
    en: 'That finding has changed or is already settled, so nothing was done. The list below is current.',
    th: 'ข้อตรวจพบนั้นเปลี่ยนไปหรือได้รับการจัดการแล้ว จึงไม่ได้ทำอะไร รายการด้านล่างเป็นข้อมูลล่าสุด',
  },
  cannotSettle: {
    en: 'That finding cannot be settled in this way. Follow the advice under it.',
    th: 'ข้อตรวจพบนั้นจัดการด้วยวิธีนี้ไม่ได้ โปรดทำตามคำแนะนำที่แสดงไว้',
  },
} satisfies Catalogue;
