// Mends Thai as PDFs and OCR give it: marks in the private-use block or lost, ำ in two parts, spaces between letters.

import { anyOf, joinRegExp, wordSet } from '../text.ts';
import { type DecodedText, decodeMatches } from './decoded-text.ts';

/** Thai fonts keep shifted marks, and two letters without their tails, from U+F700 on. */
const PRIVATE_USE = [
  'ฐ',
  ...'\u0E34\u0E35\u0E36\u0E37',
  ...'\u0E48\u0E49\u0E4A\u0E4B\u0E4C'.repeat(2),
  'ญ',
  ...'\u0E31\u0E4D\u0E47\u0E48\u0E49\u0E4A\u0E4B\u0E4C\u0E38\u0E39\u0E3A',
];
const GLYPH = /[\uF700-\uF71A]/g;
const SPLIT_SARA_AM = /\u0E4D[\u0E48-\u0E4B]?[าำ]/g;
const SPACED_LETTERS = /(?<![ก-๎])(?:[ก-๎]{1,2} ){3,200}[ก-๎]{1,2}(?![ก-๎])/g;

/** The rules' words for a secret. None of them is another word without its marks. */
const LABELS = wordSet(`รหัสผ่าน รหัสลับ รหัสเข้า รหัสไวไฟ รหัสแอดมิน พาสเวิร์ด พาสเวอร์ด พาสโค้ด ล็อกอิน ปลดล็อก เข้าสู่ระบบ
  ตู้เซฟ ชื่อผู้ใช้ ชั่วคราว`);
/** Words that tie a label to its value, or deny that it has one. They are mended only in a text that is damaged. */
const CONTEXT = wordSet('คือ เป็น ใหม่ เก่า ใช้ ที่ ไม่ ได้ ให้ อยู่ เก็บ เปลี่ยน ต้อง ส่ง เมื่อ แล้ว ค่ะ คีย์ รหัส');

const MARK = /[\u0E31\u0E34-\u0E3A\u0E47-\u0E4E]/;
const TONE_MARK = /[\u0E47-\u0E4C]/;
/** What a PDF has for a glyph that it cannot name. */
const LOST = '\\0\\uFFFD';

/** The word with a space allowed between its letters, and with its tone marks lost or misread. */
function loosely(word: string): string {
  const [first = '', ...rest] = word;
  const parts = rest.map((character) => {
    if (TONE_MARK.test(character)) return `(?: ?[\\u0E47-\\u0E4C${LOST}])?`;
    return MARK.test(character) ? ` ?[${character}${LOST}]` : ` ?${character}`;
  });
  return first + parts.join('');
}

const WORDS = [...LABELS, ...CONTEXT].map((word) => ({
  word,
  pattern: joinRegExp('', '^', loosely(word), '$'),
}));
const ANY_WORD = joinRegExp('g', anyOf(...WORDS.map(({ word }) => loosely(word))), `(?!${MARK.source})`);
const DAMAGE = joinRegExp(
  '',
  anyOf(
    GLYPH,
    SPLIT_SARA_AM,
    /ร ห ั ส/,
    ...[...LABELS].map((word) => `${word[0]}(?!${word.slice(1)})${loosely(word).slice(1)}`),
  ),
);

/** Nothing if the text shows no such damage. */
export function mendThai(decoding: DecodedText): DecodedText | undefined {
  if (!DAMAGE.test(decoding.text)) return undefined;
  // This replaces one character with one, so positions do not change.
  const text = decoding.text.replace(GLYPH, (glyph) => PRIVATE_USE[glyph.charCodeAt(0) - 0xf700] as string);
  let mended: DecodedText = { text, origin: decoding.origin };
  mended = decodeMatches(mended, SPLIT_SARA_AM, (parts) => `${parts.slice(1, -1)}ำ`) ?? mended;
  mended = decodeMatches(mended, SPACED_LETTERS, (letters) => letters.replaceAll(' ', '')) ?? mended;
  return (
    decodeMatches(mended, ANY_WORD, (written) => WORDS.find(({ pattern }) => pattern.test(written))?.word) ??
    mended
  );
}
