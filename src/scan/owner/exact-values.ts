// Secrets whose exact value is known, and so need no format or context.

import type { RuleMatch } from '../finding.ts';

export const EXACT_VALUE = 'secret/exact-value';

export function findExactValues(text: string, values: readonly string[]): RuleMatch[] {
  const hits: RuleMatch[] = [];
  for (const value of values) {
    for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + value.length))
      hits.push({ kind: EXACT_VALUE, start, end: start + value.length });
  }
  return hits;
}
