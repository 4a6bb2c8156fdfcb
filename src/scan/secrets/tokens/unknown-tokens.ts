// Tokens in no known format: a random run of characters, with context that marks it as a credential.

import { type RuleMatch, type Span, TOKEN_KIND } from '../../finding.ts';
import { MARKER_PLACEHOLDER } from '../../markers.ts';
import {
  anyOf,
  eachLongRun,
  eachMatch,
  joinRegExp,
  lineBefore,
  matchAt,
  matchesAt,
  memoize,
  textBefore,
} from '../../text.ts';
import { classifyName, isShortToken, isToken } from '../values/names.ts';
import { isHashLike, UUID } from '../values/shapes.ts';
import { valueAt } from '../values/value-span.ts';

const RUN =
  /(?<![\w+/-])[\w+/-]{16}[\w+/.~:|-]*={0,2}|(?<![\w+/.-])(?:[\w-]{1,15}[.:|]){1,4}[\w+-]{16}[\w+/.~:|-]*={0,2}/g;

/** A prefix that says what the token is, as in acme_sk_ and acme_live_. */
const SECRET_PREFIX =
  /^(?:[a-z\d]{1,12}[_-]){0,2}(?:sk|pat|secret|apikey|api[_-]key|(?<=[_-])(?:token|tok|key|api|live|prod))[_-](?:[a-z\d]{1,8}[_-]){0,2}(?=[A-Za-z\d]{20}|[\w-]{32})/;
/** A prefix and a long body, as nearly all new tokens have. */
const PREFIXED = /^[a-z][a-z\d]{1,11}(?:[_-][a-z\d]{1,8}){0,2}[_.-][A-Za-z\d][\w-]{27,}$/;
/** Prefixes of object ids, which look like tokens and are not secret. */
const ID_PREFIX =
  /^(?:msg|req|resp|run|call|toolu|chatcmpl|asst|thread|file|batch|org|proj|user|usr|cus|sub|price|prod|pi|pm|ch|cs|in|evt|txn|acct|ord|order|inv|job|task|trace|span|dpl|prj|team|cache|idem|id|doc|key_id|chrg|cust|trsf|commit|build|img|seti|pay|payment|invoice|customer|event|item|ws|wf|conv|ticket)[_-]/;

const CREDENTIAL = anyOf(
  /(?<![a-z])(?:api[ _-]?keys?|tokens?|secrets?|credentials?|creds|keys?|pat|bearer|auth(?:orization)? (?:header|code)|passwords?|passphrase)(?![a-z])/,
  /โทเ[คก]็?น|โทเค่น|คีย์|กุญแจ|รหัสลับ|รหัสผ่าน|ซีเคร็?ท|รหัสเข้าถึง|รหัส ?api/,
);
/** Weak context words, which are enough only for a token with a prefix. */
const ACCESS =
  /\bauth(?:enticat\w+|oriz\w+)?\b|\b(?:log|sign)[ -]?in\b|\baccess\b|\bapi\b|ยืนยันตัวตน|เข้าสู่ระบบ|เชื่อมต่อ/i;
const NON_SECRET_LABEL = anyOf(
  /(?<![a-z])(?:public|recv|pub|publishable|anon|site|host|ssh|gpg|gnupg|pgp|idempotency|cache(?: \w+){0,3}|primary|foreign|partition|sort|object|s3|redis|dedup\w*|page|pagination|continuation|next|sync|resume|lookup|row|row with|signed with|using (?:rsa|(?:e[cd])?dsa)|kms|spreadsheet|sheet|issue|record|dedupe|message|routing|shard)[ _-]?(?:key|token)s?(?![a-z])/,
  /(?:key|token|secret)s?[ _-]?(?:ids?|names?|hash|fingerprint|prefix|address|contract|version|arn)(?![a-z])/,
  /(?<![a-z])(?:u?u?ids?|guid|sid|kid|commit|sha\d*|md5|hash(?:es)?|digest|checksum|fingerprint|thumbprint|etag|nonce|salt|cursor|signature|revision|trace|integrity|serial|transaction|tx|ssh-\w+|identifier|reference|ticket)(?![a-z])/,
  /(?:คีย์|กุญแจ)สาธารณะ|คีย์หลัก|คีย์บอร์ด|คีย์เวิร์ด|คอมมิ[ตท]|แฮช|ไอดี|ลายนิ้วมือ|หมายเลข|เลขที่/,
);
const LABEL = joinRegExp('gi', `(${NON_SECRET_LABEL})|${CREDENTIAL}`);

/** A gap that links the label to the run, as in "the key for staging is" or "your new token:", or an empty gap. */
const LINK =
  /^,?[\s*"'`(“]*$|(?:\b(?:is|was|now|to|use|it's|below|follows)|[:=→—–]|->| -|คือ|เป็น|ว่า|นี้|ใช้|(?:\bbelow|\bfollows)\.)(?:[\s*"'`:>“-]|(?<=```)\w+)*$/i;
/** A Thai gap such as "the new one" or "for X". Thai needs no "is" after it. */
const THAI_QUALIFIER =
  /^ ?(?:(?:ตัว|อัน)?(?:ใหม่|เก่า|เดิม))?(?: ?(?:ของ|สำหรับ) ?[\p{L}\p{M}]{1,32}(?: [A-Za-z]{1,16})?)?[ *"'`“]{0,4}$/u;
/** Thai for "already", "in", "at", "from", "see" and so on. After one, the label no longer applies to the run. */
const THAI_NEW_PHRASE = /แล้ว|ใน|ที่|จาก|ตาม|ดู|กับ|เมื่อ/;
/** A verb of giving before the label, with only filler after it: "They sent the API key over", "ได้โทเคนมาแล้ว". */
const GIVING_VERB =
  /(?<=(?:\b(?:sent|got|received|issued|gave|created|generated)(?: [\w-]{1,12}){1,3} |(?:ให้|ได้|รับ|ส่ง|สร้าง|ออก) ?(?:[a-z]{1,12} )?))/iy;
const FILLER =
  /^(?: (?:over|today|yesterday|just now|this morning|for you|to us)| ?(?:(?:ตัว|อัน)?ใหม่|มา|ให้|เรียบร้อย|แล้ว|นะ|ครับ|ค่ะ|คะ)){1,7},?[ *"'`“(]{0,4}$/;
/** "Use this key to call the API" offers a credential. So may any Thai sentence, which needs no "is" before the value. */
const OFFERED = /\b(?:(?:use|try|take|paste) this|here(?:'s| is) (?:the|your|a))\b|[ก-๎]/i;
/** The sentence is about code or data, so the run is a commit or a record id. คีย์ also means "to key in". */
const ABOUT_WORK =
  /\b(?:fix|bug|patch|branch|cache|row|table|job|run|build)|แก้|บั๊ก|แพตช์|ย้าย|ลบ|โค้ด|แคช|ตาราง|แถว|คีย์ข้อมูล|ซ้ำ|รีวิว|เรื่อง|หมดอายุ|(?:งาน|ใน|ที่|จาก|ไฟล์|ลูกค้า) ?$/i;
/** Thai's "is here". */
const THAI_IS_HERE = /^ ?(?:ใหม่)?อยู่(?:นี่|ตรงนี้)(?:นะ)?(?:ครับ|ค่ะ|คะ)?[ *"'`“]{0,4}$/;
/** The label ends a line, as a heading does in a provider's console, and the run opens the next. */
const HEADING = /^(?: ?\([^()\n]{1,30}\))?[*: ]*\r?\n\s*$/;
/** The same heading with a qualifier, as in "API key for staging". The run must then be alone on its line. */
const LONG_HEADING = /^(?: ?\([^()\n]{1,30}\))? ?(?:for |of |ของ|สำหรับ)[^\n.!?,;]{1,48}\r?\n\s*$/;
const ENDS_LINE = /[ \t]*(?:\r?\n|$)/y;
/** The first argument of a service's client. */
const OPENS_CLIENT =
  /(?<=(?:\.|\bnew |= ?)(?:[A-Z][A-Za-z]{0,24})?(?:Client(?:V\d)?|Api|API|Bot)\(\s{0,16}["'])/y;
/** The label starts a compound noun ("token refresh"), or the run follows a preposition such as "in". */
const UNRELATED_GAP =
  /^[ -](?:refresh|reset|rotation|bug|fix|count|limit|usage|scan|leak|change|store|vault|manager|point|finding|take|result|step|metric|file|log)|\b(?:in|at|by|under|from|of|see)[\s`(]*$/i;
const LABEL_AFTER = joinRegExp(
  'iy',
  /["'`*]{0,2}\s?(?:(?:is|as) (?:the|your|my|our|an?) (?:[\w-]{1,16} ){0,3}?|เป็น ?|คือ ?|\(|<- ?|← ?)/,
  `(?!${NON_SECRET_LABEL})`,
  CREDENTIAL,
);
const IN_URL = /(?<=(?::\/\/|www\.|data:|arn:)[^\s"'`]{0,200})|\/\//y;

const REACH = 160;

export function findUnknownTokens(text: string): RuleMatch[] {
  const hits: RuleMatch[] = [];
  const labelBefore = labelFinder(text);
  const isCandidate = memoize(isToken);
  eachLongRun(text, (stretch, offset) => {
    eachMatch(RUN, stretch, ({ 0: written, index }) => {
      // A label may touch its token, as in token:abc.
      const label = /^[A-Za-z]{1,15}:/.exec(written)?.[0] ?? '';
      const run = written.slice(label.length, lengthWithoutPunctuation(written));
      const start = offset + index + label.length;
      if (
        run.length >= 16 &&
        isCandidate(run) &&
        isCalledSecret(text, run, start, labelBefore(start, start + run.length))
      )
        hits.push({ kind: TOKEN_KIND, start, end: start + run.length });
    });
  });
  return hits;
}

interface Label extends Span {
  word: string;
  /** Whether it calls the run something other than a credential. */
  isOther: boolean;
}

/** Returns a function that finds the last label within REACH of a run. Call it in text order: it reads no text twice. */
function labelFinder(text: string): (start: number, end: number) => Label | undefined {
  let last: Label | undefined;
  let read = 0;
  return (start, end) => {
    const from = Math.max(read, start - REACH);
    eachMatch(LABEL, splitIdSuffixes(text.slice(from, start)), ({ 0: word, 1: other, index }) => {
      last = { word, isOther: Boolean(other), start: from + index, end: from + index + word.length };
    });
    read = end;
    return last && last.start >= start - REACH ? last : undefined;
  };
}

function lengthWithoutPunctuation(run: string): number {
  let { length } = run;
  while ('.:|'.includes(run.charAt(length - 1))) length--;
  return length;
}

function isCalledSecret(text: string, run: string, start: number, label: Label | undefined): boolean {
  // Markdown's emphasis may stand before a prefix.
  const bare = run.replace(/^_+/, '');
  if (ID_PREFIX.test(bare)) return false;
  const gap = label ? text.slice(label.end, start) : textBefore(text, start, REACH);
  const isLinked =
    label !== undefined &&
    (LINK.test(gap) || isLinkedInThai(label.word, gap, run)) &&
    !UNRELATED_GAP.test(gap);
  if (label?.isOther && (isLinked || gap.length < 24)) return false;
  if (SECRET_PREFIX.test(bare)) return true;
  if (matchesAt(IN_URL, text, start) || gap.includes(MARKER_PLACEHOLDER)) return false;
  if (matchesAt(LABEL_AFTER, text, start + run.length) || matchesAt(OPENS_CLIENT, text, start)) return true;

  const isPrefixed = PREFIXED.test(bare) && !isHashLike(run);
  if (!label || label.isOther)
    return isPrefixed && ACCESS.test(text.slice(Math.max(0, start - REACH), start + run.length + 80));
  const isHeaded =
    HEADING.test(gap) ||
    (LONG_HEADING.test(gap) && !UNRELATED_GAP.test(gap) && matchesAt(ENDS_LINE, text, start + run.length));
  if (isPrefixed || (isHeaded && !isHashLike(run)) || isHandedOver(text, label, gap, run)) return true;
  if (isOffered(text, label, gap, run)) return true;
  // The run is the value of another field, so the label does not apply to it.
  if (/[\n,;&{]\s*["']?[\w-]+["']?\s?[:=]\s*["']?$/.test(gap)) return false;
  const sameSentence = !/[.!?]\s|[^:\s`]\s*\n/.test(gap);
  if (isHashLike(run))
    return isLinked && sameSentence && !/.[,;]|[,;].{2}| and /.test(gap) && !isBareKeyField(text, label, gap);
  return sameSentence
    ? isLinked || (run.length >= 24 && !UNRELATED_GAP.test(gap))
    : isLinked && /\b(?:it|one|here|below|follows)\b|ใหม่|นี้/i.test(gap);
}

/** Excludes a UUID, which may be the owner's id, and the bare label "key", which may mean a row's or a cache's. */
function isLinkedInThai(label: string, gap: string, run: string): boolean {
  if (/^(?:keys?|คีย์)$/i.test(label)) return false;
  return THAI_QUALIFIER.test(gap) && !THAI_NEW_PHRASE.test(gap) && !UUID.test(run);
}

/** Excludes a UUID, which may be the credential's id, and the bare label "key", which may mean a row's. */
function isHandedOver(text: string, { word, start }: Label, gap: string, run: string): boolean {
  if (
    !(THAI_IS_HERE.test(gap) || (FILLER.test(gap) && matchesAt(GIVING_VERB, text, start))) ||
    UUID.test(run)
  )
    return false;
  return !/^(?:keys?|คีย์)$/i.test(word) || matchesAt(/(?<=(?:secret|access|licen[cs]e) )/iy, text, start);
}

function isOffered(text: string, { word, start }: Label, gap: string, run: string): boolean {
  if (
    UUID.test(run) ||
    !/^(?:[\p{L}\p{M}\d ,()_-]|\.(?=\w)){1,80}:?\s{0,4}["'`]?$/u.test(gap) ||
    UNRELATED_GAP.test(gap)
  )
    return false;
  const sentence = lineBefore(text, start, 24) + word + gap;
  return OFFERED.test(sentence) && !ABOUT_WORK.test(sentence);
}

/** Blanks the letter before the "id" of clientId or userid, so that LABEL matches it. Positions do not change. */
function splitIdSuffixes(lead: string): string {
  return lead.replace(/[a-z](?=I[dD]\b|id["']?[:=])/g, ' ');
}

/** Whether the label is a field named just "key", which often holds a hash or a UUID. */
function isBareKeyField(text: string, { word, start }: Label, gap: string): boolean {
  return /^keys?$/i.test(word) && /^["']?\s?[:=]/.test(gap) && !matchesAt(/(?<=[A-Za-z] )/y, text, start);
}

// Tokens that are too short or too plain to look random, where a sentence says outright what they are.

const NAMED = joinRegExp(
  'gi',
  anyOf(
    /\b(?:token|(?:api|access|secret|auth|licen[cs]e|stream)[ _-]?key|secret)\b/,
    /โทเ[คก][็่]?น|สตรีมคีย์|คีย์ ?(?:api|สตรีม)/,
  ),
  anyOf(
    /(?: (?:for|of) [a-z -]{1,32}?)? (?:is|was)(?: now)?:? /,
    / ?(?:ใหม่)?(?:(?:ของ|สำหรับ)[ก-๎a-z ]{1,24}?)?(?:คือ|เป็น):? ?/,
    /(?<=stream.?key|สตรีมคีย์|คีย์สตรีม)[ก-๎]{0,16}:? |(?<=\b(?:the|my|your|with|use) [a-z ]{0,12}(?:token|key)):? /,
  ),
);
const QUALIFIER = /(?<=\b([A-Za-z]{1,16}) )/y;

export function findShortTokens(text: string): RuleMatch[] {
  const hits: RuleMatch[] = [];
  eachMatch(NAMED, text, ({ 0: lead, index }) => {
    const value = valueAt(text, index + lead.length);
    if (!value || !isShortToken(value.text)) return;
    // A page token or a sync token is no credential.
    if (classifyName(`${matchAt(QUALIFIER, text, index)?.[1] ?? ''} token`))
      hits.push({ kind: TOKEN_KIND, start: value.start, end: value.end });
  });
  return hits;
}
