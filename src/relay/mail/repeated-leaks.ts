// One refusal is the gate at work. Several in an hour mean a stuck agent, a false alarm, or a key in the
// wrong hands, and the owner is told.

import { doneWithin } from '../../platform/abort.ts';
import { HOUR, SECOND, utcDate } from '../../platform/clock.ts';
import type { Context } from '../../platform/context.ts';
import type { Tx } from '../../platform/store/store.ts';
import { type Alert, raise } from '../alerts/raise.ts';

const REFUSALS_PER_HOUR = 5;

/** How long a refusal waits to be counted, if the database is locked. */
const COUNTING_MS = SECOND;

interface Refused {
  at: number;
  kinds: string[];
}

/** Never fails: the sender must hear of its leak even when the database is down. */
export async function countRefusal(
  { store, clock, log }: Context,
  agent: string,
  kinds: string[],
): Promise<void> {
  const counting = store
    .write((tx) => count(tx, agent, { at: clock.now(), kinds: [...new Set(kinds)] }))
    .catch((err) => log.error({ err, agent }, 'a refusal could not be counted'));
  await doneWithin(COUNTING_MS, counting);
}

async function count(tx: Tx, agent: string, latest: Refused): Promise<void> {
  // Writing the row first locks it, so refusals that arrive together are each counted.
  const row = await tx.db
    .insertInto('leak_refusals')
    .values({ agent, recent: '[]' })
    .onConflict((conflict) => conflict.column('agent').doUpdateSet({ agent }))
    .returning('recent')
    .executeTakeFirstOrThrow();
  const earlier: Refused[] = JSON.parse(row.recent);
  const recent = [...earlier, latest].filter(({ at }) => at > latest.at - HOUR).slice(-REFUSALS_PER_HOUR);
  await tx.db
    .updateTable('leak_refusals')
    .set({ recent: JSON.stringify(recent) })
    .where('agent', '=', agent)
    .execute();
  if (recent.length === REFUSALS_PER_HOUR) await raise(tx, latest.at, alertFor(agent, recent, latest.at));
}

function alertFor(agent: string, recent: Refused[], now: number): Alert {
  const kinds: Record<string, number> = {};
  for (const kind of recent.flatMap((refused) => refused.kinds)) kinds[kind] = (kinds[kind] ?? 0) + 1;
  const counts = Object.entries(kinds).map(([kind, count]) => `${kind} (${count})`);
  return {
    type: 'leak.repeated',
    text: `${agent} was refused ${recent.length} times within an hour for a secret or an internal address: ${counts.join(', ')}. None of that text was sent or kept.\nTo see when, run: waxbell log --agent ${agent} --since 24h\nIf the text is harmless, try it with waxbell scan, and add it to gate.exceptions.`,
    data: { agent, refusals: recent.length, kinds },
    once: `${agent}:${utcDate(now)}`,
  };
}
