// Passphrases of plain or short words. No single word looks like a password, so the sentence must state that the
// phrase is the password, and the phrase must not be a remark about one.

import type { Span } from '../../finding.ts';
import { anyOf, joinRegExp, matchAt, matchesAt, wordSet } from '../../text.ts';
import { isStopWord } from '../structured/extend-value.ts';
import { isPlaceholder } from '../values/placeholders.ts';
import {
  isCommonWordNearPassword,
  LIKELY_PASSWORD,
  LONE_WORD,
  passwordScore,
  withoutJargon,
} from './score.ts';

const IS = joinRegExp(
  'y',
  anyOf(
    /(?: (?:for|of|to|on) [\w -]{1,32}?)?(?: is(?: now)?:?| was|\*{0,2}:\*{0,2}) /,
    /[ก-๎ ]{0,24}?(?:คือ|เป็น|ว่า):? ?|[ก-๎]{0,24} (?=[A-Z][a-z]+\d)/,
  ),
);
const WORDS = /[A-Za-z\d][\w!#$%&*@^+?-]{0,40}(?: [A-Za-z\d][\w!#$%&*@^+?-]{0,40}){0,9}/y;
const ENDS_SENTENCE =
  /\.(?:\s|$)|[ \t]*(?:\r?\n|$)| ?(?:นะ|ครับ|ค่ะ|คะ|จ้า)|, (?:all|no|with)|,? (?:so|if|for now|please|thanks)\b/y;
/** The keyword names a specific password. A bare "The password is" is more common in manuals than in leaks. */
const SPECIFIC_PASSWORD = /(?<=\b(?:my|our|wi-?fi|guest|admin|root|new|router|zip|pdf) )|รหัส|พาส|wi-?fi/iy;

const ADJECTIVES =
  wordSet(`about around over under below between either both always never often sometimes very quite
  almost already somewhere public private secure insecure safe unsafe broken stolen known shown kept held read
  hard easy blank clear plain visible right different identical similar shorter longer stronger weaker better
  present absent gone down out away back off ready stale temporary mine yours ours garbage rubbish nonsense`);

/** The span of a passphrase of plain words that follows the keyword, if there is one. */
export function phraseAfter(text: string, keyword: Span): Span | undefined {
  const link = matchAt(IS, text, keyword.end)?.[0];
  const start = keyword.end + (link?.length ?? 0);
  const all = (link && matchAt(WORDS, text, start)?.[0].split(' ')) || [];
  const remark = all.findIndex(
    (word) => isStopWord(word) || isCommonWordNearPassword(word) || ADJECTIVES.has(word),
  );
  const words = remark < 0 ? all : all.slice(0, remark);
  const phrase = words.join(' ');
  if (!/^[A-Za-z]/.test(phrase) || /^[a-z]+(?:ing|ble|less|ive|ent)\b/.test(phrase) || isPlaceholder(phrase))
    return undefined;

  const span = { start, end: start + phrase.length };
  const numbered = words.filter((word) => /^[A-Za-z]{2,}\d/.test(withoutJargon(word)));
  const looksLikePassword =
    numbered.length > 1 ||
    /^[A-Z][a-z]{2,}\d/.test(withoutJargon(phrase)) ||
    words.some((word) => passwordScore(word) >= LIKELY_PASSWORD);
  if (words.length > 1 && looksLikePassword) return span;
  // After a colon, plain words are as likely a note as a password.
  if (link?.includes(':') || !matchesAt(ENDS_SENTENCE, text, span.end)) return undefined;
  if (!/^(?:[A-Za-z][a-z]{2,}(?: |$)|\d{2,}!?(?: |$))+$/.test(phrase)) return undefined;
  const isWord = matchAt(LONE_WORD, phrase, 0)?.[0] === phrase;
  return words.length > 2 ||
    ((words.length > 1 || isWord) && matchesAt(SPECIFIC_PASSWORD, text, keyword.start))
    ? span
    : undefined;
}
