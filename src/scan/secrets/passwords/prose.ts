// Passwords stated in a sentence, in English or Thai. The more directly the sentence links a value to a keyword such
// as "password", the lower the score that the value needs.

import { PASSWORD_KIND, type RuleMatch, type Span } from '../../finding.ts';
import { MARKER_PLACEHOLDER } from '../../markers.ts';
import { anyOf, eachMatch, joinRegExp, matchAt, matchesAt, skipMatch, textBefore } from '../../text.ts';
import { endOfValueWords } from '../structured/extend-value.ts';
import { isIdentifier } from '../values/identifiers.ts';
import { fullValueSpan, LATIN_CHARACTER, type ValueSpan, valueAt } from '../values/value-span.ts';
import { isAccountPassword, wordBesideAccount } from './accounts.ts';
import { phraseAfter } from './phrases.ts';
import {
  CERTAIN_PASSWORD,
  isDescription,
  LIKELY_PASSWORD,
  NOT_A_PASSWORD,
  PLAIN_WORDS,
  POSSIBLE_PASSWORD,
  passwordScore,
} from './score.ts';
import { fromSentenceStart, toSentenceEnd } from './sentence-ends.ts';

const CERTAIN_KEYWORD = anyOf(
  /\bpass(?:word|phrase|code|wd| phrase)s?\b|\bwi-?fi key\b/,
  /รหัสผ่าน|รหัสลับ|วลีรหัส|พาสเวิ?ร?์?ด|พาสเวอร์ด|พาสโค้ด/,
  /รหัส ?(?:wi-?fi|ไวไฟ|วายฟาย|เข้า(?!ร่วม)|ล็อ[กค]อิน|แอดมิน|ปลดล็อ[กค]|ล็อ[กค](?:หน้าจอ|เครื่อง|ไฟล์)|(?:เราเตอร์|อีเมล)(?=คือ|[ :]))/,
  // For other languages, only the word for "password" and the word for "is" are recognised.
  /passwort|kennwort|wachtwoord|contraseña|\bsenha\b|mot de passe|kata sandi|mật khẩu|пароль|密[码碼]|パスワード|비밀번호|패스워드|ລະຫັດຜ່ານ/,
  // A code that opens something is a password.
  /รหัส(?:ที่ใช้|ใช้|สำหรับ)?(?:(?:เปิด|แตก)(?:ไฟล์|เอกสาร|สลิป|ซิป|เครื่อง|ตู้|ประตู)|(?:เปิด|แตก|ไฟล์) ?(?:pdf|zip|rar)\b)/,
);
/** These have other meanings too: รหัส is any code or number. */
const AMBIGUOUS_KEYWORD = anyOf(
  /\b(?:pass(?= ?(?:[:=]|is |for |คือ)| [^\sa-z`]| \S*\d)|pwd?|p\/w|p(?<=\bu: ?\S{1,40}\s{1,3}p)(?=:)|creds|credentials?|log(?:ged)?[ -]?(?:in|on)(?:to)?|sign[ -]?in|wi-?fi|unlock|secret)\b/,
  // Thai has no spaces between words, so only what follows tells พาส from the start of พาสามี or พาสต้า.
  /(?:รหัส|พาส(?<!(?:บาย|เดย์|อีซี่|อาร์|เรล|แลนด์|คอม|ซั่น|บัตร|ตั๋ว)พาส))(?=[^ก-๎]|$|ก็|คือ|เป็น|ว่า|ใหม่|เดิม|เก่า|ชั่วคราว|ของ|สำหรับ|ที่|ใช้|นี้|ไว้|ไวไฟ|เข้า|แอดมิน|เครื่อง|เรา|ฐานข้อมูล|เซิร์ฟ|อีเมล|เมล|เปิด|กล้อง|คอม|ไฟล์|แอป|เว็บ|เฟ[ซส]|ไลน์|ตู้)/,
  /ล็อ[กค]อิน|เข้าสู่ระบบ|เข้าระบบ/,
);
const KEYWORD = joinRegExp('gi', `(${CERTAIN_KEYWORD})|${AMBIGUOUS_KEYWORD}`);

const PREFILTER =
  /pass|wort|woord|seña|senha|sandi|khẩu|пароль|[密パ비패ຜ]|pw|p\/w|p:|cred|log(?:ged)?[ -]?[io]n|sign[ -]?in|wi-?fi|unlock|secret|รหัส|พาส|ล็อ|ระบบ/i;

const REACH = 140;
/** A required score that no value reaches. */
const UNREACHABLE = Number.POSITIVE_INFINITY;
/** The start of anything that is no plain word or small number, and so could be a password. */
const CANDIDATE =
  /(?<![!-~À-ž])(?![(*_]{0,2}(?:[A-Z]?[a-z]+(?:['-][a-z]+)?|[A-Z]+|\d{1,3}|[^\w\s]{1,3}|```\w+)[.,;:!?)*]{0,4}(?![!-~À-ž]))(?:[(:=](?=[!-~]))?(?=[!-~“‘«「])|(?<=[A-Za-z]{2}[:=])(?=[!-~])/g;

/** The keyword starts a compound noun, as in "password policy". */
const COMPOUND =
  /[ -](?:polic|manager|reset(?! to)|field|hash|file|prompt|rule|length|strength|expir|rotation|page|form|box|input|hint|histor|protect|requirement|complexit|auth|login|change(?!d)|recover|less|link|vault|entry|store)/iy;

/** In a path, a member, an anchor or a regex's group; or in Thai's "encrypt" and "decrypt". */
const PART_OF_A_NAME = /(?<=(?<!\b(?:id|user))\/|[._$#-]|\(\?P?<|เข้า|ถอด)/iy;

const LINK = joinRegExp(
  'i',
  anyOf(
    /\b(?:is|was|are|be|becomes|remains|reads|it's|use|try)(?: (?:now|still|just|simply|currently|actually|temporarily))?/,
    /\bnow|'s|[:=→—–]|->|=>| -| \//,
    /คือ|เป็น|ว่า|(?<!ผู้)ใช้|ได้แก่/,
    / (?:ist|lautet|es|est|é|adalah|là)|[是为は는]/,
  ),
  /(?:[\s*:]|```\w*){0,12}$/,
);
/** Words that introduce a credential, as in "sign in with" or "type". */
const INTRODUCES_CREDENTIAL =
  /(?:\b(?:with|using|type|enter|(?:admin|root) and)|ด้วย|กับ|พิมพ์|ใส่|กรอก):?[\s*]*$/i;
const SET_TO = /\b(?:set|reset|chang|updat|rotat|switch|default)\w*\b[^.]*\b(?:to|as):?\s*$/i;
const NEW_CLAUSE = /[,;]|\b(?:and|but|so|because|while|which|if|when)\b(?! (?:is|it|now))|และ|แต่|ส่วน|เพราะ/i;
const NEW_SENTENCE = /[.!?]\s|[^:\s`]\s*\n|^\s*\n[^\n]*\S|:\s*\n\s*[A-Z][a-z]+ [a-z]+/;
/** What follows is said to be something else. */
const OTHER_LABEL =
  /(?:\b(?:user(?:name)?|account|e-?mail|ssid|network|host(?:name)?|ticket|id|ref(?:erence)?|commit|version|build|branch|model|name|code|hash|request|order|error|case|room|tag)|ชื่อ\S{0,10}|ผู้ใช้|ยูสเซอร์|(?<!ฝ่าย|แผนก|ระบบ|โปรแกรม)บัญชี|เครือข่าย|รุ่น|เลขที่|หมายเลข)["'*]*(?: ?(?:is|was|คือ|[:=#]))?[\s*]*$/i;
/** The gap qualifies the keyword, as "for the admin account" or "we chose" does. */
const QUALIFIER =
  /^\s?(?:for|of|on|to|at|in|(?:that )?(?:I|we|you|they|s?he) |\(|ของ|สำหรับ|ที่|[\u0E01-\u0E4E])/i;

/** The gap ends in a preposition, so the value is the password's owner or location. */
const ENDS_IN_PREPOSITION = /(?:\b(?:for|of|in|on|at|by|under)|^ test is|ใน|ของ|สำหรับ|ไม่[ก-๎]{0,12})[\s*]*$/i;
const FURTHER_VALUE =
  /^["'`*]{0,2}(?:,| \/|,? (?:and|or|to|not)| ?หรือ| ?เป็น| ?→| ->) ?$|(?:\b(?:was|one is|now)|(?:ใหม่|เดิม|เก่า)(?:คือ|เป็น)?) ?$/i;

/** The sentence refers to the next line, as in "the password is below:". */
const REFERS_TO_NEXT_LINE =
  /^[^\n.]{0,60}(?:\bbelow|\bfollows|ด้านล่าง|ข้างล่าง|ดังนี้|ตามนี้)[ก-๎ ]{0,10}[.:]?\s*\n[\s>]*(?:```\w*\s+)?$/i;
/** One line asks for the password, and the next opens with the answer, perhaps after its speaker's name. */
const ASKS_FOR = /(?:\bwhat(?:['’]s| is| was)|\b(?:send|give|tell) me|ขอ(?!ง))[^\n.?]{0,30}$/i;
const ASKS_WHAT = /^[^\n]{0,48}อะไร/;
const NEXT_TURN =
  /^[^\n]{0,60}\r?\n[\s>*]{0,8}(?:[\p{L}\p{M} ]{1,16}\*{0,2}:\*{0,2} ?)?(?:it['’]s |it is )?$/iu;
/** The keyword is a field, and has a type. */
const TYPED_FIELD = /^\??: ?&?(?:str(?:ing)?|bytes|buffer|any)\b\S*[,;)]/i;

/** In CSV, the keyword is in a remark such as "password changed", and the value would be the cells after it. */
const IN_CSV_CELL = /[,;](?:\S[^\n,;]*)?$/;
const NEXT_CELLS = /^(?:[a-z]{3,}[,;]|[,;]\d{4}-\d\d-\d\d)/;

/** A Thai gap that only says which password is meant. Thai needs no "is" before the value. */
const THAI_QUALIFIER = /^[ก-๎]{0,48}(?: [ก-๎A-Za-z\d-]{1,24}){0,3} ?$/;
/** A verb or a preposition makes it a sentence about the password, and the value a user or a telephone number. */
const THAI_CLAUSE =
  /ลืม|ขอ(?!ง)|เปลี่ยน|รีเซ็?ต|ส่ง|ถาม|ติดต่อ|โทร(?!ศัพท์)|เบอร์|แจ้ง|ให้|ได้|ไม่|ผิด|หมดอายุ|ต้อง|อยู่|เก็บ|เมื่อ|วันที่|ตาม|เหมือน|จาก|กับ|โดย|มาตรฐาน/;
/** What ends a clause: a polite particle, "try it" or "as for" in Thai, or the end of the line. */
const CLAUSE_END = /["'`*]{0,2} ?(?:(?:นะ)?(?:ครับ|ค่ะ|คะ|จ้า)|ลอง|ส่วน|(?:นะ)?\.?[ \t]{0,8}(?:\r?\n|$))/y;
/** A Thai predicate ("expired", "is wrong") after the value, which then names the password's owner. */
const PREDICATE = / ?(?:คือ|เป็น|อะไร|หมดอายุ|ใช้ไม่|เข้าไม่|ไม่|ผิด|ลืม|ถูก|โดน|หาย|หลุด|เปลี่ยน|อยู่|เก็บ|ยัง|จะ|ต้อง)/y;
/** A word plus a number, or a long number. Excludes suffixes such as 01, which number machines and accounts. */
const SIMPLE_PASSWORD = /^[A-Za-z]{4,}(?:[1-9]\d+|0\d{3,})$|^\d{8,}$/;

/** In "the password is my dog Rex#2024", the word that looks like a password is the last. */
const WORDS_AFTER_LINK = /(?:\b(?:is|was) |: |(?:คือ|เป็น) ?)((?:[\w'-]+ ){1,8})$/;

const VALUE_BEFORE_KEYWORD = joinRegExp(
  'y',
  `(?<=(${LATIN_CHARACTER}{6,66})`,
  /\s?(?:(?:is|as|for|at) (?:the|your|my|our|its|a) (?:[\w-]{1,16} ){0,3}|(?:เป็น|คือ) ?)/,
  ')',
);

interface Keyword extends Span {
  certain: boolean;
}

export function findInProse(text: string): RuleMatch[] {
  if (!PREFILTER.test(text)) return [];
  const hits: RuleMatch[] = [];
  const keywords: Keyword[] = [];
  eachMatch(KEYWORD, text, ({ 0: keyword, 1: certain, index }) => {
    keywords.push({ start: index, end: index + keyword.length, certain: Boolean(certain) });
  });
  keywords.forEach((keyword, index) => {
    const { start, end, certain } = keyword;
    if (start < (hits.at(-1)?.end ?? 0)) return;
    const earlier = certain && valueBeforeKeyword(text, start);
    const isCompound =
      matchesAt(COMPOUND, text, end) && !(earlier && matchesAt(/ (?:prompt|field|box)/y, text, end));
    if (isCompound || matchesAt(PART_OF_A_NAME, text, start)) return;
    if (earlier) {
      hits.push(hitOf(text, earlier, earlier.quoted ? undefined : fromSentenceStart));
      return;
    }
    const phrase = certain ? phraseAfter(text, keyword) : wordBesideAccount(text, keyword);
    if (phrase) hits.push(hitOf(text, phrase, toSentenceEnd));
    hits.push(...valuesAfterKeyword(text, keyword, keywords[index + 1]));
  });
  return hits;
}

function hitOf(text: string, { start, end }: Span, widen?: typeof toSentenceEnd): RuleMatch {
  return { kind: PASSWORD_KIND, start, end, widest: widen?.(text, { start, end }) };
}

/** "Use X as the password." */
function valueBeforeKeyword(text: string, keywordStart: number): ValueSpan | undefined {
  const written = matchAt(VALUE_BEFORE_KEYWORD, text, keywordStart)?.[1];
  const value = written && valueAt(text, text.lastIndexOf(written, keywordStart));
  return value && passwordScore(value.text) >= (value.quoted ? POSSIBLE_PASSWORD : LIKELY_PASSWORD)
    ? value
    : undefined;
}

/** "The password for the NAS is X, and was Y." The search stops at the next keyword, which has its own search. */
function valuesAfterKeyword(text: string, keyword: Keyword, next: Keyword | undefined): RuleMatch[] {
  const { certain } = keyword;
  const limit = next && (next.certain || !certain) ? Math.min(next.start - keyword.end, REACH) : REACH;
  // Includes the keyword's last letter, since a value can directly follow a Thai word but not an English one.
  // Also includes the next keyword, which may be part of a value.
  const reach = text.slice(keyword.end - 1, keyword.end + Math.min(limit + 16, REACH));
  const near = reach.includes(MARKER_PLACEHOLDER) ? reach.slice(0, reach.indexOf(MARKER_PLACEHOLDER)) : reach;

  const hits: RuleMatch[] = [];
  for (let match = matchAt(CANDIDATE, near, 1); match && match.index <= limit; ) {
    const offset = match.index - 1 + match[0].length;
    const value = valueAt(text, keyword.end + offset);
    const last = hits.at(-1);
    const gap = text.slice(last?.end ?? keyword.end, keyword.end + offset).replace(/[“‘«「]$/, '');
    if (/[^:\s]\s*\n\s*\n/.test(gap) && !REFERS_TO_NEXT_LINE.test(gap)) break;
    const score = value ? scoreOf(value) : NOT_A_PASSWORD;
    const fits =
      value &&
      score > PLAIN_WORDS &&
      score >= (last ? requiredScoreOfFurtherValue(gap) : requiredScore(text, keyword, gap, value));
    if (fits && !isIdentifier(text, value)) hits.push(hitAfter(text, value, gap, certain));
    match = matchAt(CANDIDATE, near, Math.max((value?.end ?? 0) - keyword.end, offset) + 2);
  }
  return hits;
}

/** The password score, raised by half a point for plain words in quotes. */
function scoreOf({ text, quoted }: ValueSpan): number {
  const score = passwordScore(text);
  return score === PLAIN_WORDS &&
    quoted &&
    /^[a-z]{4}[a-z\d -]{2,}$|^[ก-๙]+\d+$/.test(text) &&
    !isDescription(text)
    ? PLAIN_WORDS + 0.5
    : score;
}

/** The score that a value needs, given the `gap` of text between the keyword and the value. */
function requiredScore(letter: string, keyword: Keyword, gap: string, value: ValueSpan): number {
  const { start, certain } = keyword;
  const { quoted, text, end } = value;
  const lead = textBefore(letter, start, 40);
  const adjacent = /^[\s*]{0,4}$/.test(gap) && !gap.includes('\n');
  const linked = LINK.test(gap) || SET_TO.test(`${lead} ${gap}`);
  const sameSentence = !NEW_SENTENCE.test(gap);
  const sameClause = sameSentence && !NEW_CLAUSE.test(gap);
  if (certain && isAnswer(lead, gap) && matchesAt(CLAUSE_END, letter, end)) return LIKELY_PASSWORD;
  if (OTHER_LABEL.test(gap) && !(linked && sameClause && QUALIFIER.test(gap))) return UNREACHABLE;
  if (adjacent && !quoted && NEXT_CELLS.test(text) && IN_CSV_CELL.test(lead)) return UNREACHABLE;
  if (ENDS_IN_PREPOSITION.test(gap) || TYPED_FIELD.test(gap)) return UNREACHABLE;
  if (!certain) {
    if (isAccountPassword(letter, keyword, value)) return POSSIBLE_PASSWORD;
    if (sameSentence && (linked || adjacent || INTRODUCES_CREDENTIAL.test(gap))) return LIKELY_PASSWORD;
    return sameSentence && /.[!@#$%^&*]/.test(text) ? CERTAIN_PASSWORD : UNREACHABLE;
  }
  if (REFERS_TO_NEXT_LINE.test(gap) && !linked) return LIKELY_PASSWORD;
  if (sameClause && linked) return quoted ? PLAIN_WORDS + 0.5 : POSSIBLE_PASSWORD;
  if (adjacent && quoted && /\b(?:with|using)(?: the)? $/.test(lead)) return PLAIN_WORDS + 0.5;
  if (adjacent) return /\d/.test(text) || quoted ? POSSIBLE_PASSWORD : LIKELY_PASSWORD;
  if (
    SIMPLE_PASSWORD.test(text) &&
    isThaiLabel(letter.charAt(start), lead, gap) &&
    !matchesAt(PREDICATE, letter, end)
  )
    return POSSIBLE_PASSWORD;
  if (
    sameSentence &&
    (INTRODUCES_CREDENTIAL.test(gap) || /^(?: ?[a-z-]{2,8} )?[ก-๎]{1,16} ?$|^ ?\r?\n$/i.test(gap))
  )
    return LIKELY_PASSWORD;
  if (linked)
    return sameSentence || /\b(?:it|one|try|use)\b|ใหม่|ตอนนี้/i.test(gap) ? LIKELY_PASSWORD : UNREACHABLE;
  return sameSentence ? CERTAIN_PASSWORD : UNREACHABLE;
}

function isAnswer(lead: string, gap: string): boolean {
  return NEXT_TURN.test(gap) && (ASKS_FOR.test(lead) || ASKS_WHAT.test(gap));
}

/** Whether the keyword and the gap together only name a password, as in รหัสไวไฟห้องประชุม. */
function isThaiLabel(initial: string, lead: string, gap: string): boolean {
  return /[ก-๎]/.test(initial + gap) && THAI_QUALIFIER.test(gap) && !THAI_CLAUSE.test(lead.slice(-10) + gap);
}

/** The score that a further value needs: the old password beside the new one, or the next in a list. */
function requiredScoreOfFurtherValue(gap: string): number {
  if (NEW_SENTENCE.test(gap) || OTHER_LABEL.test(gap) || ENDS_IN_PREPOSITION.test(gap)) return UNREACHABLE;
  return FURTHER_VALUE.test(gap) ? LIKELY_PASSWORD : UNREACHABLE;
}

function hitAfter(text: string, value: ValueSpan, gap: string, certain: boolean): RuleMatch {
  const span = spanOf(text, value, gap, certain);
  if (value.quoted) return hitOf(text, span);
  const earlierWords = (certain && !LINK.test(gap) && WORDS_AFTER_LINK.exec(gap)?.[1]) || '';
  const widest = toSentenceEnd(text, { start: span.start - earlierWords.length, end: span.end });
  return { kind: PASSWORD_KIND, ...span, widest };
}

function spanOf(text: string, value: ValueSpan, gap: string, certain: boolean): Span {
  const { start, end } = fullValueSpan(text, value);
  // After "login", admin:X and admin/X name the user too.
  if (!certain) return { start: Math.min(skipMatch(/[a-z]{3,16}[:/](?=\S{6})/y, text, start), end - 1), end };
  // After "Password:" the rest of the line is usually the value. In a sentence, the next words usually are not.
  return { start, end: !value.quoted && /:\*{0,2} +$/.test(gap) ? endOfValueWords(text, end) : end };
}
