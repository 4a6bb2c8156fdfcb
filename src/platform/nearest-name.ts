// "Did you mean": the known name that a wrong one most resembles.

/** Nothing, unless one is spelled much the same, or its words begin or end the other's. */
export function nearestName(name: string, known: string[]): string | undefined {
  const written = name.replace(/(?<=[a-z])(?=[A-Z])|[-. ]/g, '_').toLowerCase();
  const ranked = known
    .map((each) => ({ each, share: editDistance(written, each) / Math.max(written.length, each.length) }))
    .sort((a, b) => a.share - b.share);
  const hasAffix = (long: string, short: string) =>
    long.startsWith(`${short}_`) || long.endsWith(`_${short}`);
  return ranked.find(({ each, share }) => share <= 0.5 || hasAffix(each, written) || hasAffix(written, each))
    ?.each;
}

/** Levenshtein's. */
function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (const [i, letter] of a.split('').entries()) {
    const next = [i + 1];
    for (const [j, other] of b.split('').entries()) {
      const [diagonal = 0, above = 0, left = 0] = [row[j], row[j + 1], next[j]];
      next.push(Math.min(diagonal + Number(letter !== other), above + 1, left + 1));
    }
    row = next;
  }
  return row.at(-1) ?? 0;
}
