// A password in a sentence may contain spaces, so its ends are unknown. These functions return the widest span
// that it could have.

import type { Span } from '../../finding.ts';
import { anyOf, joinRegExp, matchAt, textBefore } from '../../text.ts';

const REACH = 400;

const REMARK =
  /(?:and|but|so|or|if|then|which|because|please|pls|thanks?|same|all|it|its|i|you|we|do|don't|not|no|use|try|until|valid|expires)\b/
    .source;

const END = joinRegExp(
  'gi',
  anyOf(
    // A full stop, or the end of a line, unless that only wraps the sentence
    /["'`*)]{0,2}\.(?=\s|$)|[ \t]*\r?\n(?!(?<=[^\n]{60}\n)[a-z]+[ .,](?![:=]))/,
    // Punctuation and a remark, an aside, or a comment
    `(?:[,;]|(?<=[!?])) +(?=${REMARK}|[ก-๎])`,
    / +(?:[(|│–—;\\]|#\s|--? |\/\/|&&|[-=]>|→)|<\/|<br|\\n|["'`](?:[,;)}\]]|\r?\n|$)/,
    // The next label, or a clause with a subject of its own
    /[,;]? +[\w.-]{1,32}(?::\s|=\S)|,? +(?:and|but|while) (?:the|my|our|your|its) (?:[\w-]+ ){1,3}(?:is|are|was)\b/,
    // Thai has no full stops. Its sentence ends in a polite particle, or the next opens with a conjunction or a request.
    / ?(?:นะ)?(?:ครับ|ค่ะ|คะ|จ้า|จ้ะ|นะ)(?![ก-๎])| ?ส่วน| (?:แต่|ถ้า|หาก|แล้ว|และ|เพราะ|กรุณา|โปรด|ช่วย|อย่า|ห้าม|ลอง)/,
    / *\uFFFC/,
  ),
);

/** From a password's first word to the end of its sentence. */
export function toSentenceEnd(text: string, { start, end }: Span): Span {
  const from = Math.max(end - 80, 0);
  const near = text.slice(from, end + REACH);
  const stop = matchAt(END, near, end - from)?.index ?? near.trimEnd().length;
  return { start, end: Math.max(end, from + stop) };
}

const LEAD = /[.!?:,]\s+|\n\s*|\b(?:use|using|try|type|enter|with|set) |[ก-๎\uFFFC]\s?/i;

/** From the verb or the start of the sentence, for a password that is named after it: "Use X as the password." */
export function fromSentenceStart(text: string, { start, end }: Span): Span {
  const words = textBefore(text, start, 120).split(LEAD).at(-1) ?? '';
  return { start: start - words.length, end };
}
