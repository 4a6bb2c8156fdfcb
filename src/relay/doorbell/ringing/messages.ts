import type { Catalogue } from '../../../platform/messages.ts';

export const messages = {
  pausedTitle: { en: 'A bell is paused', th: 'กระดิ่งถูกหยุดชั่วคราว' },
  paused: (bell: string, agent: string, reason: string) => ({
    en: `The bell ${bell} is paused, so it no longer wakes ${agent}: ${reason}.`,
    th: `กระดิ่ง ${bell} ถูกหยุดชั่วคราว จึงไม่ปลุก ${agent} อีก (สาเหตุ: ${reason})`,
  }),
  subscribeOrResume: (agent: string) => ({
    en: `Ask the app to subscribe again, or run: waxbell bell resume ${agent}`,
    th: `ให้แอปสมัครรับการปลุกอีกครั้ง หรือรันคำสั่ง: waxbell bell resume ${agent}`,
  }),
  fixAndResume: (agent: string) => ({
    en: `Fix its target or its settings. Then run: waxbell bell resume ${agent}`,
    th: `แก้ไขปลายทางหรือการตั้งค่าของกระดิ่ง แล้วรันคำสั่ง: waxbell bell resume ${agent}`,
  }),

  failingTitle: { en: 'A bell is failing', th: 'กระดิ่งปลุกไม่สำเร็จ' },
  rejected: (bell: string, agent: string, reason: string) => ({
    en: `The bell ${bell} is failing to wake ${agent}: ${reason}. The next letter rings again.\nIf that fails too, ask the app to subscribe again.`,
    th: `กระดิ่ง ${bell} ปลุก ${agent} ไม่สำเร็จ (สาเหตุ: ${reason}) และจะปลุกอีกครั้งเมื่อมีจดหมายฉบับถัดไป\nหากยังไม่สำเร็จ ให้แอปสมัครรับการปลุกอีกครั้ง`,
  }),
  failing: (bell: string, agent: string, reason: string) => ({
    en: `The bell ${bell} is failing to wake ${agent}: ${reason}. It will be retried for a day.`,
    th: `กระดิ่ง ${bell} ปลุก ${agent} ไม่สำเร็จ (สาเหตุ: ${reason}) ระบบจะลองใหม่ต่อไปอีกหนึ่งวัน`,
  }),
  tryIt: (agent: string) => ({
    en: `To try it yourself, run: waxbell bell test ${agent}`,
    th: `หากต้องการทดสอบเอง ให้รันคำสั่ง: waxbell bell test ${agent}`,
  }),
  checkWatchCommand: {
    en: "Check the command that the watch runs on the agent's own machine.",
    th: 'โปรดตรวจสอบคำสั่งที่ใช้ปลุกบนเครื่องของผู้ช่วย',
  },

  overBudgetTitle: { en: 'A bell has spent its budget', th: 'กระดิ่งปลุกครบจำนวนที่กำหนดแล้ว' },
  overBudget: (bell: string, agent: string, budget: string, until: string) => ({
    en: `The bell ${bell} has spent its ${budget}, so the next ring waits until ${until}. Agents may be answering each other in a loop.\nTo see who writes, run: waxbell log --since 1h\nTo stop the rings, run: waxbell bell pause ${agent}`,
    th: `กระดิ่ง ${bell} ปลุกครบตาม ${budget} แล้ว ครั้งถัดไปจึงต้องรอถึง ${until} ผู้ช่วยอาจกำลังตอบกันไปมาไม่รู้จบ\nหากต้องการดูว่าใครเป็นผู้ส่ง ให้รันคำสั่ง: waxbell log --since 1h\nหากต้องการหยุดการปลุก ให้รันคำสั่ง: waxbell bell pause ${agent}`,
  }),

  stalledTitle: { en: 'Mail is still unread', th: 'ยังมีจดหมายที่ไม่ได้อ่าน' },
  stalled: (bell: string, agent: string, minutes: number) => ({
    en: `${agent} still has unread mail ${minutes} minutes after the bell ${bell} rang for it. Check that its routine runs and calls mark_read.`,
    th: `${agent} ยังไม่ได้อ่านจดหมาย แม้กระดิ่ง ${bell} จะปลุกไปแล้ว ${minutes} นาที โปรดตรวจสอบว่าผู้ช่วยยังทำงานอยู่และเรียก mark_read`,
  }),
  ringAgain: (agent: string) => ({
    en: `To ring again, run: waxbell bell test ${agent}`,
    th: `หากต้องการปลุกอีกครั้ง ให้รันคำสั่ง: waxbell bell test ${agent}`,
  }),
  checkOpenApp: {
    en: 'The open app may be waiting for your permission to use a tool.',
    th: 'แอปที่เปิดอยู่อาจกำลังรอให้คุณอนุญาตการใช้เครื่องมือ',
  },

  downTitle: { en: 'No doorbell is running', th: 'ระบบกระดิ่งไม่ทำงาน' },
  down: {
    en: 'No doorbell is running. Letters are stored, but nobody is woken.',
    th: 'ระบบกระดิ่งไม่ทำงาน จดหมายยังถูกเก็บไว้ตามปกติ แต่จะไม่มีใครถูกปลุก',
  },
  downSince: (since: string) => ({
    en: `No doorbell has run since ${since}. Letters are stored, but nobody is woken.`,
    th: `ระบบกระดิ่งไม่ทำงานตั้งแต่ ${since} จดหมายยังถูกเก็บไว้ตามปกติ แต่จะไม่มีใครถูกปลุก`,
  }),
  startDoorbell: { en: 'Start it with: waxbell doorbell', th: 'เริ่มระบบกระดิ่งด้วยคำสั่ง: waxbell doorbell' },
} satisfies Catalogue;
