// Secrets that look like plain words or numbers, and are known by their label and their layout together.

import { PASSWORD_KIND, type RuleMatch } from '../../finding.ts';
import { anyOf, eachMatch, joinRegExp, matchAt, matchesAt, withoutWordBoundaries } from '../../text.ts';
import { LONE_WORD } from '../passwords/score.ts';
import { toSentenceEnd } from '../passwords/sentence-ends.ts';
import { isPlaceholder } from '../values/placeholders.ts';

/** An optional qualifier such as "for the NAS", then "is" or a colon. */
const IS =
  /(?! (?:the|an?|it|length|policy|reset(?! to)|expir\w+) )[^\n.,\d@/]{0,40}?(?:\b(?:is|are|to)\b:?|[:=]|คือ|เป็น)[\s*"'`]{0,12}/
    .source;
const MAYBE_IS = `(?:${IS}|[ *"'\`]{0,4})`;
const GROUPS = /(?=[^\s,]{0,40}\d)[A-Za-z\d]{4,8}(?:-[A-Za-z\d]{4,8}){1,8}|\d{4} ?\d{4,6}/.source;
/** A word of a seed phrase. The excluded words are in no wallet's word list, and in most twelve-word sentences. */
const SEED_WORD = /(?!(?:the|and|for|are|not|with|from|should|your|was|has)\b)[a-z]{3,8}/.source;
/** Excludes a label after a verb, as in "Forgot password:", which a remark follows and not a value. */
const NOT_AFTER_VERB =
  /(?<!(?:\b(?:[Rr]eset|[Ff]orgot|[Cc]hange|[Ee]nter|[Ss]et|[Ww]rong|of) (?:the |your |a )?|ลืม|เปลี่ยน)\S{7,10})/
    .source;
/** Excludes Thai text that describes a password, with words such as "must" or "days". */
const NOT_THAI_DESCRIPTION = /(?!\S{0,40}(?:ต้อง|อย่าง|เมื่อ|ปี|วัน|เดือน|ห้อง|เลข|ตัว|กรุณา|ดู|ที่|ใน|โทร|เบอร์|ของ))/
  .source;

// biome-ignore format: one row a line
const CODES: [label: RegExp, layout: string][] = [
  [/\bpass(?:code|word)\b|รหัส ?ผ่าน/, `${IS}(\\d{4,8})(?![\\w-]|[.,/:]\\d| ?(?:bit|byte|char|digit|day|time|ตัว|หลัก|วัน|ครั้ง))`],
  // Google's passwords for apps
  [/\bapp[ _-]?password\b|(?:mail|smtp)_pass(?:word)?\b|รหัสผ่านแอป/, `${MAYBE_IS}((?=[a-z ]{0,18}(?:[jqxz]|[^aeiou ]{4}))[a-z]{4}(?: [a-z]{4}){3})(?![\\w])`],
  [/\b(?:recovery|backup) (?:codes?|keys?)\b|รหัส(?:กู้คืน|สำรอง)/, `${IS}(?:[-*] |\\d\\. )?((?:${GROUPS})(?:[\\s,*-]{1,6}(?:\\d{1,2}\\. )?(?:${GROUPS})){0,20})(?![\\w-])`],
  // What an authenticator app is set up with
  [/\b(?:2fa|mfa|totp|authenticator|setup) (?:secret|key|seed)\b/, `${MAYBE_IS}((?=[A-Za-z ]{0,40}[2-7])(?:[A-Z2-7]{4}(?: [A-Z2-7]{4}){3,15}|[a-z2-7]{4}(?: [a-z2-7]{4}){7}))(?![\\w-])`],
  [/\bpairing[ _]code\b|รหัสจับคู่/, `${MAYBE_IS}([A-Za-z\\d]{4}(?:-[A-Za-z\\d]{4}){2})(?![\\w-])`],
  [/\b(?:seed|recovery|secret|backup)[ _](?:phrase|words)\b|mnemonic\b|วลีกู้คืน/, `${MAYBE_IS}(${SEED_WORD}(?:,?\\s${SEED_WORD}){11,23})\\b`],
  [/\bpassphrase\b/, `${IS}((?!(?:stored|kept|only|never|still|same|being|too)\\b)${SEED_WORD}(?: ${SEED_WORD}){3,9})(?<!ed|ly|ing)(?=[.,]?(?:$|\\r?\\n))`],
  // One plain word, and nothing else on the line
  [/รหัสผ่าน|พาสเวิร์ด|\bpass(?:word|phrase)\b/, `${NOT_AFTER_VERB}\\*{0,2} ?:\\*{0,2} ?(${LONE_WORD.source})(?= ?(?:ครับ|ค่ะ)?(?:$|\\r?\\n))`],
  [/รหัสผ่าน|พาสเวิร์ด|\bpassword\b/, `${IS}${NOT_THAI_DESCRIPTION}([ก-๎]{2,24}(?:[A-Z]?[a-z]{3,15})?[!@#$_-]?\\d{3,8}[!-~]{0,16})(?![ก-๎]{0,2}(?:ตัว|หลัก|วัน|ครั้ง|บาท))`],
];

const LABEL = withoutWordBoundaries(joinRegExp('gi', anyOf(...CODES.map(([label]) => label))));
/** A quick test of all rows at once, since most labels have no code after them. */
const ANY_CODE = joinRegExp('iy', anyOf(...CODES.map(([label, layout]) => anyOf(label) + layout)));
const LAYOUTS = CODES.map(([label, layout]) => ({
  label: joinRegExp('iy', label),
  layout: joinRegExp('dy', layout),
}));

/** Only a password is redacted to the end of its sentence. Other codes have a layout that fixes their end. */
const PASSWORD_LABEL = /pass(?:word|phrase)|รหัสผ่าน|พาสเวิร์ด/iy;

export function findCodes(text: string): RuleMatch[] {
  const hits: RuleMatch[] = [];
  eachMatch(LABEL, text, ({ index }) => {
    if (!matchesAt(ANY_CODE, text, index)) return undefined;
    const isPassword = matchesAt(PASSWORD_LABEL, text, index);
    for (const { label, layout } of LAYOUTS) {
      const named = matchAt(label, text, index);
      const place = named && matchAt(layout, text, index + named[0].length)?.indices?.[1];
      if (!place || isPlaceholder(text.slice(...place))) continue;
      const span = { start: place[0], end: place[1] };
      hits.push({ kind: PASSWORD_KIND, ...span, widest: isPassword ? toSentenceEnd(text, span) : undefined });
      return place[1];
    }
    return undefined;
  });
  return hits;
}
