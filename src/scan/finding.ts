// What a rule reports: a kind and a place, never the text itself.

export type FindingKind = `secret/${string}` | `address/${string}`;

/** `start` and `end` index the scanned string, as `slice` takes them. */
export interface Span {
  start: number;
  end: number;
}

export interface RuleMatch extends Span {
  kind: FindingKind;
  /** For a value with no clear delimiters: the widest span that it could have, which is what redaction removes. */
  widest?: Span;
}

export interface ScanFinding extends Span {
  kind: FindingKind;
  /** The name of the rule that matched, for the owner. */
  rule: string;
}

export interface FindingLocation {
  kind: FindingKind;
  line: number;
  column: number;
}

/** The kinds of secret that are recognised by context, and not by their format. */
export const PASSWORD_KIND = 'secret/password';
export const TOKEN_KIND = 'secret/token';

export function isGenericKind(kind: FindingKind): boolean {
  return kind === PASSWORD_KIND || kind === TOKEN_KIND;
}

/** Sorts by position and merges overlapping findings. A merged finding takes the most specific kind. */
export function mergeOverlapping<T extends RuleMatch>(findings: T[]): T[] {
  const merged: T[] = [];
  for (const finding of findings.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (!last || finding.start >= last.end) {
      merged.push(finding);
      continue;
    }
    const mostSpecific = specificity(finding) > specificity(last) ? finding : last;
    merged[merged.length - 1] = { ...mostSpecific, start: last.start, end: Math.max(last.end, finding.end) };
  }
  return merged;
}

function specificity({ kind }: RuleMatch): number {
  if (kind.startsWith('address/')) return 0;
  return isGenericKind(kind) ? 1 : 2;
}

/** The index of the last of the spans, which are in order, that starts at or before `position`; or -1. */
export function spanIndexAt(spans: readonly Span[], position: number): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((spans[middle] as Span).start <= position) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Whether the span overlaps any of `spans`, which must be sorted and disjoint. */
export function overlaps(spans: readonly Span[], { start, end }: Span): boolean {
  return (spans[spanIndexAt(spans, end - 1)]?.end ?? 0) > start;
}

/** Lines and columns, from 1 and in code points, of findings that are in order. */
export function locateFindings(text: string, findings: RuleMatch[]): FindingLocation[] {
  let line = 1;
  let column = 1;
  let reached = 0;
  return findings.map(({ kind, start }) => {
    for (const character of text.slice(reached, start)) {
      line += character === '\n' ? 1 : 0;
      column = character === '\n' ? 1 : column + 1;
    }
    reached = start;
    return { kind, line, column };
  });
}
