import type { Catalogue } from '../../../platform/messages.ts';

export const messages = {
  cannotTest: {
    en: 'A watch rings only for real mail. To try it, write its agent a letter.',
    th: 'กระดิ่งชนิด watch จะปลุกเมื่อมีจดหมายจริงเท่านั้น หากต้องการทดสอบ ให้เขียนจดหมายถึงผู้ช่วยรายนี้',
  },
} satisfies Catalogue;
