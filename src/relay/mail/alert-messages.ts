import type { Catalogue } from '../../platform/messages.ts';

export const alertMessages = {
  tamperedTitle: { en: 'A letter fails its seal', th: 'มีจดหมายที่ไม่ตรงกับตราประทับ' },
  tampered: (seq: number, box: string) => ({
    en: `Letter ${seq} in the box of ${box} no longer matches its seal, and is withheld. The database was changed outside waxbell.\nTo see the extent, run: waxbell audit`,
    th: `จดหมายฉบับที่ ${seq} ในกล่องจดหมายของ ${box} ไม่ตรงกับตราประทับแล้ว จึงถูกระงับไว้ มีการแก้ไขฐานข้อมูลจากนอก waxbell\nดูขอบเขตความเสียหายได้ด้วยคำสั่ง: waxbell audit`,
  }),
  repeatedLeakTitle: { en: 'An agent keeps sending secrets', th: 'ผู้ช่วยพยายามส่งข้อมูลลับหลายครั้ง' },
  repeatedLeak: (agent: string, refusals: number, kinds: string) => ({
    en: `${agent} was refused ${refusals} times within an hour for a secret or an internal address: ${kinds}. None of that text was sent or kept.\nTo see when, run: waxbell log --agent ${agent} --since 24h\nIf the text is harmless, add it to gate.exceptions, and try it with: waxbell scan`,
    th: `${agent} ถูกปฏิเสธ ${refusals} ครั้งภายในหนึ่งชั่วโมง เพราะข้อความมีข้อมูลลับหรือที่อยู่ภายใน: ${kinds} ข้อความเหล่านั้นไม่ได้ถูกส่งหรือเก็บไว้\nดูเวลาที่เกิดขึ้นได้ด้วยคำสั่ง: waxbell log --agent ${agent} --since 24h\nหากข้อความไม่เป็นอันตราย ให้เพิ่มลงใน gate.exceptions แล้วลองตรวจด้วยคำสั่ง: waxbell scan`,
  }),
  quietedTitle: { en: 'A thread has passed its daily limit', th: 'บทสนทนามีจดหมายเกินจำนวนต่อวัน' },
  quieted: (thread: string, limit: number) => ({
    en: `The thread ${thread} has passed ${limit} letters in a day. Its letters are still stored, but only yours wake an agent. Agents may be answering each other in a loop.\nTo see who writes, run: waxbell log --since 24h\nTo allow more, raise gate.thread_letters_per_day.`,
    th: `บทสนทนา ${thread} มีจดหมายเกิน ${limit} ฉบับในหนึ่งวัน จดหมายยังถูกเก็บตามปกติ แต่มีเพียงจดหมายของคุณที่จะปลุกผู้ช่วย ผู้ช่วยอาจกำลังตอบกันไปมาไม่รู้จบ\nดูว่าใครเป็นผู้ส่งได้ด้วยคำสั่ง: waxbell log --since 24h\nหากต้องการให้ส่งได้มากขึ้น ให้เพิ่มค่า gate.thread_letters_per_day`,
  }),
  boxFullTitle: { en: 'A box is full', th: 'กล่องจดหมายเต็ม' },
  boxFull: (box: string, limitMb: number) => ({
    en: `The box of ${box} has reached ${limitMb} MB of unread mail, so letters to it are refused. Have it read and mark its mail, or raise gate.max_unread_mb.\nTo check its bell, run: waxbell bell list`,
    th: `กล่องจดหมายของ ${box} มีจดหมายที่ยังไม่ได้อ่านถึง ${limitMb} MB จึงไม่รับจดหมายเพิ่ม ให้ผู้ช่วยอ่านและทำเครื่องหมายว่าอ่านแล้ว หรือเพิ่มค่า gate.max_unread_mb\nตรวจกระดิ่งได้ด้วยคำสั่ง: waxbell bell list`,
  }),
} satisfies Catalogue;
