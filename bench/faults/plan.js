// Which faults a run injects, and in what order.

/** A shorter run leaves out the slow kinds, which take 10 to 30 seconds each. */
const LONG_RUN = 200;

export class NoSuchKind extends Error {}

/** Every kind once, as far as `faults` allows, and the rest by weight. A slow kind comes only that once. */
export function plan(kinds, faults, random) {
  const quick = kinds.filter(({ slow }) => !slow);
  const each = faults >= LONG_RUN ? kinds : quick;
  const rest = Array.from({ length: faults - each.length }, () => random.pickByWeight(quick));
  return random.shuffled([...each, ...rest]).slice(0, faults);
}

/** One fault of each kind that has `words` in its name, or, given `true`, of each quick kind. */
export function onceEach(kinds, words, random) {
  const chosen = kinds.filter(({ name, slow }) => (words === true ? !slow : name.includes(words)));
  if (chosen.length === 0) throw new NoSuchKind(`no kind of fault has '${words}' in its name`);
  return random.shuffled(chosen);
}
