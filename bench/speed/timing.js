// Ways to time work, and to sum the times up.

export function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
}

export const median = (values) => quantile(values, 0.5);

export async function timed(work) {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** Keeps `width` calls in flight for `seconds`, and gives how many were done in each second. */
export async function rate({ width, seconds }, call) {
  const startedAt = performance.now();
  let done = 0;
  const lane = async () => {
    for (; performance.now() - startedAt < 1000 * seconds; done++) await call();
  };
  await Promise.all(Array.from({ length: width }, lane));
  return (1000 * done) / (performance.now() - startedAt);
}

/** The median time of each of several calls, made by turns so that changes in the machine's load affect all alike. */
export async function byTurns(rounds, calls) {
  const times = calls.map(() => []);
  for (let round = -rounds / 2; round < rounds; round++) {
    for (const [index, call] of calls.entries()) {
      const ms = await timed(call);
      if (round >= 0) times[index].push(ms);
    }
  }
  return times.map(median);
}
