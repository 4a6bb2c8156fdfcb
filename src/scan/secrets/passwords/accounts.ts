// รหัส means any code, and "pw" and พาส are ambiguous too. Next to an account name they mean its password,
// so even a simple value counts.

import type { Span } from '../../finding.ts';
import { anyOf, joinRegExp, matchAt, matchesAt, textBefore } from '../../text.ts';
import { isPassword } from '../values/names.ts';

const ACCOUNT = anyOf(
  anyOf(
    /\b(?:user(?:name)?|ssid|id|login|account|e-?mail)\b|wi-?fi/,
    /ไวไฟ|ยู[สซเ]|ผู้ใช้|ชื่อ|แอดมิน|เบอร์|ไอดี|เมล|บัญชี|ล็อ[กค]อิน|เฟ[ซส]|ไลน์|ไอจี/,
  ) + /[^\n\w]{0,20}\w/.source,
  /\w@[\w-]+\.\w/,
);
const ACCOUNT_BEFORE = joinRegExp('i', ACCOUNT, /[^\n]{0,32}(?:\n[\s*>-]{0,6})?$/);
const ACCOUNT_AFTER = joinRegExp('iy', /[\s,/*>-]{1,6}(?:ส่วน|ชื่อ|อี)?/, ACCOUNT);

const LINK = /^(?:คือ|เป็น|ว่า|ใช้|ใหม่|ก็|[ :=*"'`]){0,5}$/;
/** Lower-case letters with a digit, or digits alone. Ids of people and products use capitals. */
const SIMPLE = /^(?=.*\d)(?:.*[a-z].*|\d+)$/;
const COUPON = /ลด|โปร|คูปอง|สินค้า|โค้ด|ชวน/;
/** A lone Latin word, or a Thai word ending in digits: neither is likely to be part of a Thai sentence. */
const WORD = /(?<=รหัส|พาส)(?:คือ)?[ :]{0,3}([a-z]{6,24}|(?<=[ :])[ก-๎]{2,16}\d{3,8})(?![!-~]| [A-Za-z])/dy;

/** Whether a value that follows the keyword directly is an account's password. */
export function isAccountPassword(text: string, keyword: Span, { start, end }: Span): boolean {
  if (!LINK.test(text.slice(keyword.end, start)) || !matchesAt(/p|รหัส|พาส/iy, text, keyword.start))
    return false;
  const value = text.slice(start, end);
  if (SIMPLE.test(value) && isBesideAccount(text, keyword.start, end)) return true;
  // After a Thai keyword, a word plus digits counts without an account, unless the sentence is about a coupon.
  const sentence = textBefore(text, keyword.start, 40) + text.slice(keyword.start, end + 24);
  return /^[a-z]{4,}\d{2,}$/.test(value) && matchesAt(/[ก-๎]/y, text, keyword.start) && !COUPON.test(sentence);
}

/** The plain word in "ไอดี mali รหัส somtamthai". */
export function wordBesideAccount(text: string, keyword: Span): Span | undefined {
  const place = matchAt(WORD, text, keyword.end)?.indices?.[1];
  if (!place || !isPassword(text.slice(...place), true, true)) return undefined;
  return isBesideAccount(text, keyword.start, place[1]) ? { start: place[0], end: place[1] } : undefined;
}

function isBesideAccount(text: string, start: number, end: number): boolean {
  return ACCOUNT_BEFORE.test(textBefore(text, start, 80)) || matchesAt(ACCOUNT_AFTER, text, end);
}
