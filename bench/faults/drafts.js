// What the load writes: letters in Thai and English, some with copies, some quiet, some to be refused.

import { TALKERS } from './agents.js';

const WORDS = [
  'สวัสดี',
  'จดหมาย',
  'ตู้ไปรษณีย์',
  'ขอบคุณ',
  'wax',
  'bell',
  'report',
  "it's",
  '"so"',
  '\\',
  '\n',
  '🔔',
];

/** Every subject starts with this, which is how a proxy knows a letter when it sees one. */
export const SUBJECT = 'under-fault';

function text(random) {
  const line = Array.from({ length: 12 }, () => random.pick(WORDS)).join(' ');
  // A few are long enough to span many pages of either database.
  return `${line} `.repeat(random.chance(0.02) ? 200 : random.between(1, 10));
}

/** The subject is also the idempotency key, and no two drafts share one. */
export function plainDraft(random, from, label) {
  const [to, ...others] = random.shuffled(TALKERS.filter((name) => name !== from));
  const subject = `${SUBJECT} ${label}`;
  const cc = random.chance(0.3) ? others : [];
  return { to, cc, subject, body: text(random), idempotency_key: subject };
}

/** `{draft, refusable?}`, the latter being the code that it has to be refused with. */
export function talkersDraft(random, from, label, answerable) {
  const draft = plainDraft(random, from, label);
  const odds = random.fraction();
  if (odds < 0.05)
    return { draft: { ...draft, cc: [...draft.cc, 'nobody'] }, refusable: 'unknown_recipient' };
  if (odds < 0.1)
    return { draft: { ...draft, body: `${draft.body} 10.20.30.40` }, refusable: 'leak_detected' };
  if (odds < 0.2) return { draft: { ...draft, quiet: true } };
  if (odds < 0.6 && answerable)
    return { draft: { ...draft, to: answerable.from, cc: [], in_reply_to: answerable.id } };
  return { draft };
}
