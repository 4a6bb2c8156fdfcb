// Megabytes of sound or compressed data hold thousands of printable strings, and some of them read like `pw=a&)2`.

import { isGenericKind, type ScanFinding } from '../../../../scan/finding.ts';

/** Each is too long to come up by chance just before a value. */
const LABEL =
  /pass(?:w(?:or)?d|phrase|code)|[_.-](?:pass|pwd|key|auth)\b|(?:^|[\s;&])(?:pass|pwd) ?=|secret|token|(?:api|access|account|private).?key|bearer|authorization|masterauth|credential|รหัส|พาส|[a-z]{3}:\/\//i;
const LABEL_DISTANCE = 80;
/** By rule. Shorter ones come up as well: `B.LaN`, or a few letters after `<P>`. */
const MIN_LENGTHS: Record<string, number> = { 'host-name': 8, 'private-key': 40 };

/** For a finding in the strings of binary data. */
export function mayBeChance(text: string, { kind, rule, start, end }: ScanFinding): boolean {
  if (end - start < (MIN_LENGTHS[rule] ?? 0)) return true;
  return isGenericKind(kind) && !LABEL.test(text.slice(Math.max(0, start - LABEL_DISTANCE), end));
}
