// "Did you mean": the known name that a wrong one most resembles.

/** Undefined unless a known name is spelled similarly, or one of the two names starts or ends with the other's words. */
export function nearestName(name: string, known: string[]): string | undefined {
  const written = name.replace(/(?<=[a-z])(?=[A-Z])|[-. ]/g, '_').toLowerCase();
  const ranked = known
    .map((each) => ({
      each,
      distanceRatio: editDistance(written, each) / Math.max(written.length, each.length),
    }))
    .sort((a, b) => a.distanceRatio - b.distanceRatio);
  const hasAffix = (long: string, short: string) =>
    long.startsWith(`${short}_`) || long.endsWith(`_${short}`);
  return ranked.find(
    ({ each, distanceRatio }) => distanceRatio <= 0.5 || hasAffix(each, written) || hasAffix(written, each),
  )?.each;
}

/** The Levenshtein distance. */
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
