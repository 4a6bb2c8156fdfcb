// A payment card's security code, and a card number that has a security code or a word such as "card" near it.

import { type RuleMatch, spanIndexAt } from '../../finding.ts';
import { anyOf, eachMatch, joinRegExp, matchAt, textBefore } from '../../text.ts';

export const CARD = 'secret/card';

const SECURITY_CODE = joinRegExp(
  'gi',
  anyOf(
    /(?<![a-z])(?:cv[vcn]2?(?: code| number)?|security[ _]?code|card[ _]?code)\b/,
    /\bdigits on the back|หลังบัตร|ซีวีวี|รหัสความปลอดภัย/,
  ),
  /(?:[^\n\d.,]{0,24}?(?:\bis|คือ|เป็น)| on the back| ?[ก-๎]{1,24})?[\s"'*:=#]{0,6}/,
  /(\d{3,4})(?![\w-]|[.,/]\d| ?(?:digit|บาท|ครั้ง))/,
);
const NUMBER = /[2-6]\d\d\d(?<![\w.-]....)(?:\d{10,15}|([ -])(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{5}))(?![\w-])/g;
const EXPIRY_AND_CODE = /[ ,|]{1,3}(?:0[1-9]|1[0-2])[/|](?:20)?\d\d[ ,|]{1,3}\d{3,4}(?!\w)/y;
const CALLED_CARD = /card|visa|amex|บัตร(?!ประชาชน)|วีซ่า/i;
/** Payment providers publish numbers for tests, which repeat a few digits. */
const TEST_NUMBER = /(\d\d)\1{3}|^5555|^378282246310005$/;
const REACH = 120;

export function findCards(text: string): RuleMatch[] {
  const codes: RuleMatch[] = [];
  eachMatch(SECURITY_CODE, text, ({ 0: written, 1: code = '', index }) => {
    codes.push({ kind: CARD, start: index + written.length - code.length, end: index + written.length });
  });
  const numbers: RuleMatch[] = [];
  eachMatch(NUMBER, text, ({ 0: written, index: start }) => {
    const digits = written.replace(/\D/g, '');
    if (TEST_NUMBER.test(digits)) return;
    const rest = matchAt(EXPIRY_AND_CODE, text, start + written.length)?.[0] ?? '';
    const end = start + written.length + rest.length;
    const hasCode = rest || (codes[spanIndexAt(codes, end + REACH)]?.end ?? -Infinity) > start - REACH;
    if (hasCode || (hasCheckDigit(digits) && CALLED_CARD.test(textBefore(text, start, 40))))
      numbers.push({ kind: CARD, start, end });
  });
  return [...codes, ...numbers];
}

/** Luhn's test. */
function hasCheckDigit(digits: string): boolean {
  const weighted = [...digits].reverse().map((digit, place) => Number(digit) * (1 + (place % 2)));
  return weighted.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}
