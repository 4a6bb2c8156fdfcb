// Short numbers that open something: a PIN, the code of a door or a safe, a code sent by SMS. In Thai, รหัส is any
// code at all, so it counts only beside a word for what it opens.

import { PASSWORD_KIND, type RuleMatch } from '../../finding.ts';
import { anyOf, eachMatch, joinRegExp, lineBefore, matchAt, skipMatch } from '../../text.ts';

const LOCK =
  /door|gate|safe|alarm|(?:un|pad)?lock(?:box|er)?|keypad|garage|suitcase|voicemail|sms|authenticator/.source;
const ENGLISH_LABEL = anyOf(
  /\bpin(?: ?code| number)?\b|\botp\b/,
  `\\b(?:${LOCK}|access|entry|verification|security|login|sign-in|one-time|2fa|mfa) (?:code|combination|combo)\\b`,
  `\\b(?:code|combination) (?:for|to|on|of|from|in) (?:the|my|our|your) (?:\\w{1,12} )?(?:${LOCK})\\b`,
  /\bcode to (?:open|unlock) (?:it|(?:the|your) \w{1,16})\b/,
);

const THAI_LOCK = joinRegExp(
  'i',
  anyOf(
    // Cards and banks
    /atm|เอทีเอ็ม|บัตร(?!ประชาชน|ประจำตัว|ส่วนลด|กำนัล|นัก|พนักงาน|คิว|สมาชิก)|(?:กด|ถอน|โอน)เงิน|แอ[ปพ]|ธนาคาร|bank|วอลเล็?[ตท]|wallet|เป๋าตัง|[4-8] ?หลัก/,
    // Doors and boxes
    /ประตู|ตู้(?!เย็น|คอนเทนเนอร์)|เซฟ|นิรภัย|กุญแจ|ล็อ[กค]|คีย์การ์ด|เข้า(?:ห้อง|บ้าน|ตึก|อาคาร|ออฟฟิศ|คอนโด|ร้าน|หอ)|ลิฟ[ตท]์|กันขโมย|กระเป๋าเดินทาง/,
    // Telephones, and what is sent to them
    /มือถือ|โทรศัพท์|ไอโฟน|ไอแพด|iphone|ipad|หน้าจอ|ซิม|ยืนยัน(?!การจอง|คำสั่ง)|sms|เอสเอ็มเอส|ข้อความ|ความปลอดภัย|otp|โอทีพี/,
  ),
);
/** รหัส (code), unless the next word makes it the id of a product, person, place or error. */
const THAI_CODE =
  /รหัส(?!สินค้า|ไปรษณีย์|พนักงาน|นัก|สาขา|ธนาคาร(?! ?[ก-๎]{0,16} ?\d{6})|ลูกค้า|สมาชิก|วิชา|อ้างอิง|ส่วนลด|โปร|คูปอง|(?:การ)?จอง|คำสั่ง|พัสดุ|ประเทศ|ข้อผิดพลาด|สี|ทรัพย์)/
    .source;
const LABEL = joinRegExp(
  'gi',
  anyOf(ENGLISH_LABEL, THAI_CODE, /พิน(?![ะ-ฺ])|โอทีพี|(?:เลข|โค้ด)(?:ยืนยัน(?!การจอง|คำสั่ง)|ประตู|ตู้เซฟ|ปลดล็อ[กค])/),
);

const NUMBER = /(?<![\w.,/-])(\d{4,8}|\d{3}[ -]\d{3}|\d(?: \d){3,7}|\d\d?(?:-\d\d?){2,3})(?![\w-]|[.,/:]\d)/
  .source;
const NO_UNIT =
  /(?! ?(?:bit|byte|char|digit|day|time|line|ms\b|sec|baht|%|ตัว|หลัก|วัน|ครั้ง|บาท|คน|ชิ้น|แต้ม|วินาที|นาที|คะแนน))/
    .source;
/** The text between a label and its number, which may hold a room number, a year or a count of digits. */
const GAP = /((?:[^\n\d.,@/]|(?<!\d)\d{1,4}(?!\d)){0,48}?(?:(?<=:)\s{1,4})?)/.source;
const NOT_AFTER_OTHER_LABEL = /(?<!(?:ห้อง|ชั้น|ปี|สาขา|เลขที่|ลงท้าย(?:ด้วย)?) ?)/.source;
const AFTER = joinRegExp('diy', GAP, NOT_AFTER_OTHER_LABEL, NUMBER, NO_UNIT);
const BEFORE = joinRegExp(
  'diy',
  '(?<=',
  NUMBER,
  /#? ?(?:(?:is|as) (?:your|the|my) (?:\w{1,16} ){0,2}|(?:คือ|เป็น) ?(?:รหัส ?)?)/,
  ')',
);
/** A number after "press" or "enter", with a word for a lock before or after it. */
const KEYED_IN = joinRegExp(
  'dgi',
  /(?:กด|\b(?:press|enter|punch in|key in)) \*?/,
  anyOf(
    `(?<=(?:ประตู|เซฟ|ล็อ[กค]เกอร์|กุญแจ)[ก-๎ ]{0,24}\\*?)${NUMBER}`,
    `${NUMBER}#? ?(?:ที่(?:หน้า)?ประตู|(?:at|on) the (?:\\w{1,12} )?(?:${LOCK}))`,
  ),
);

/** In the gap, these words make the number an error code, a price, a telephone number or part of a policy. */
const ANOTHER_SUBJECT =
  /โทร(?!ศัพท์)|ติดต่อ|สอบถาม|ราคา|ผิด|ไม่|ลืม|ตั้งแต่|เมื่อ|ยอด|หมดอายุ|\b(?:error|status|length|policy|expir\w+|count|port|version)\b/i;
/** Anywhere in the sentence, these words make the number a shopping code or an error code. */
const ANOTHER_CODE = /ส่วนลด|โปรโม|คูปอง|สินค้า|รุ่น|เวอร์ชั|สมัคร|ลุ้น|พัสดุ|ขึ้นรหัส|error|เออเร่?อ/i;
/** The label is followed by a verb, preposition or punctuation, and not by a noun as in "the OTP timeout is". */
const NOT_A_COMPOUND =
  /^[\s*"'`]*(?:$|[:=(#-]|(?:is|are|was|for|of|to|on|at|from|that|I|we|you|they|has|have)\b)/i;
const LINK = /(?:\b(?:is|are|was)(?: now| still)?\b:?|[:=])[\s*"'`#]*$/i;
const SET = /\b(?:set|reset|chang|updat)/i;

export function findPins(text: string): RuleMatch[] {
  const hits: RuleMatch[] = [];
  eachMatch(LABEL, text, ({ 0: label, index }) => {
    const after = matchAt(AFTER, text, index + label.length);
    const later = after && linksLabelToNumber(lineBefore(text, index, 24), label, after[1] as string);
    for (const place of [matchAt(BEFORE, text, index)?.indices?.[1], later && after.indices?.[2]]) {
      if (place && (label !== 'รหัส' || isAboutALock(text, index, place[1])))
        hits.push({ kind: PASSWORD_KIND, start: place[0], end: place[1] });
    }
  });
  eachMatch(KEYED_IN, text, ({ indices }) => {
    const [start, end] = indices?.findLast(Boolean) ?? [0, 0];
    hits.push({ kind: PASSWORD_KIND, start, end });
  });
  return hits;
}

/** Whether the words between a label and a number give that number as its value. */
function linksLabelToNumber(lead: string, label: string, gap: string): boolean {
  if (ANOTHER_SUBJECT.test(gap)) return false;
  // Thai needs no word for "is".
  if (/[ก-๎]/.test(label + gap)) return true;
  // "Pin" is a verb too, and a chip has pins.
  const isBare = /^[Pp]in$/.test(label) && !/\b(?:atm|card|bank|sim|phone|my) $|[ก-๎] ?$/i.test(lead);
  if (/^[ *"'`#-]{0,4}$/.test(gap)) return !isBare;
  if (!NOT_A_COMPOUND.test(gap)) return false;
  return LINK.test(gap) || (/\bto:? $/.test(gap) && SET.test(lead + gap));
}

/** Whether the sentence around รหัส names a lock, or the number ends in the # of a keypad. */
function isAboutALock(text: string, label: number, numberEnd: number): boolean {
  const end = skipMatch(/.{0,24}/y, text, Math.max(label, numberEnd));
  const sentence = lineBefore(text, label, 40) + text.slice(label, end);
  return (THAI_LOCK.test(sentence) || text[numberEnd] === '#') && !ANOTHER_CODE.test(sentence);
}
