import type { Catalogue } from '../../platform/messages.ts';

export const alertMessages = {
  budgetTitle: { en: "Today's budget is spent", th: 'งบประมาณของวันนี้หมดแล้ว' },
  budget: (usd: number | undefined) => ({
    en: `Tasks are waiting because they would pass today's budget of $${usd}. They go on at midnight UTC.\nTo see what was spent, run: waxbell task costs\nTo allow more, raise board.daily_budget_usd.`,
    th: `มีงานรออยู่ เพราะหากทำต่อจะเกินงบประมาณของวันนี้ ($${usd}) งานจะเดินต่อเมื่อถึงเที่ยงคืนตามเวลา UTC\nดูค่าใช้จ่ายได้ด้วยคำสั่ง: waxbell task costs\nหากต้องการเพิ่มงบ ให้เพิ่มค่า board.daily_budget_usd`,
  }),
} satisfies Catalogue;
