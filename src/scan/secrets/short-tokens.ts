// Tokens that are too short or too plain to look random, where a sentence says outright what they are.

import { type Hit, TOKEN } from '../finding.ts';
import { anyOf, eachMatch, joined, matchAt } from '../text.ts';
import { isShortToken, meaningOf } from './names.ts';
import { valueAt } from './values.ts';

const NAMED = joined(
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

export function findShortTokens(text: string): Hit[] {
  const hits: Hit[] = [];
  eachMatch(NAMED, text, ({ 0: lead, index }) => {
    const value = valueAt(text, index + lead.length);
    if (!value || !isShortToken(value.text)) return;
    // A page token or a sync token is no credential.
    if (meaningOf(`${matchAt(QUALIFIER, text, index)?.[1] ?? ''} token`))
      hits.push({ kind: TOKEN, start: value.start, end: value.end });
  });
  return hits;
}
