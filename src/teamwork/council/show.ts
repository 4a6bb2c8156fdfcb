// A decision for those who look back on it: its record, the letters of its discussion, and its export.

import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Db } from '../../platform/store/store.ts';
import { OPERATOR } from '../../relay/access/names.ts';
import { toJsonLine } from '../../relay/boxes/chain.ts';
import { type StoredLetter, toSealedLetter } from '../../relay/boxes/letters.ts';
import type { Decision, DiscussionRound } from '../../seal/decision.ts';
import { current } from './close.ts';
import { examine, resultOf } from './records.ts';
import type { DecisionResult } from './results.ts';

export async function show(
  relay: Relay,
  reader: string,
  written: string,
  proof = false,
): Promise<DecisionResult> {
  const kept = await current(relay, reader, written);
  const { seal, content } = kept;
  return resultOf(kept, { proof: proof && seal ? { seal, content } : undefined });
}

/** Those that have superseded a decision, or still may. */
export async function successorsOf(relay: Relay, id: string): Promise<Decision[]> {
  const successors = [];
  for (const row of await relay.store.db
    .selectFrom('decisions')
    .selectAll()
    .where('supersedes', '=', id)
    .execute()) {
    const { decision } = (await examine(relay, row)) ?? {};
    if (decision?.supersedes === id && decision.status !== 'abandoned') successors.push(decision);
  }
  return successors.sort((a, b) => a.opened_at.localeCompare(b.opened_at));
}

/** Those of a turn's copies that are in the store, sound or not, in the order of the record. */
export async function lettersOf(db: Db, { copies }: DiscussionRound): Promise<StoredLetter[]> {
  const ids = copies.map(({ id }) => id);
  const stored = await db.selectFrom('letters').selectAll().where('id', 'in', ids).execute();
  return stored.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}

/** JSON Lines: the keys and the signed record, then each letter of the discussion as it is stored. */
export async function* exportDecision(relay: Relay, written: string): AsyncIterable<string> {
  const { decision, seal, content } = await current(relay, OPERATOR, written);
  if (!seal) {
    const message = `This decision is still open, and only a closed one is signed. It closes by ${decision.deadline}.`;
    throw new Refusal('not_decided', message);
  }
  yield toJsonLine({ keys: relay.notary.jwks, decision: { seal, content } });
  for (const round of decision.rounds)
    for (const letter of await lettersOf(relay.store.db, round)) yield toJsonLine(toSealedLetter(letter));
}
