// Reading decisions: the list, one record, the letters of its discussion, and its export.

import type { z } from 'zod';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Db } from '../../platform/store/store.ts';
import { decodeCursor, encodeCursor } from '../../relay/access/cursors.ts';
import { isName, normalizeName, OPERATOR } from '../../relay/access/names.ts';
import { toJsonLine } from '../../relay/boxes/chain.ts';
import { type StoredLetter, toSealedLetter } from '../../relay/boxes/letters.ts';
import type { Decision, DiscussionRound } from '../../seal/decision.ts';
import { countVotes } from '../../seal/tally.ts';
import { loadCurrentDecision } from './close.ts';
import { mayReadDecision, parseDecisionId, verifyRowOrAlert } from './records.ts';
import {
  COUNCIL_NOTICE,
  type DecisionListResult,
  type DecisionResult,
  type DecisionSummary,
  OPEN_STATUSES,
} from './results.ts';
import { requireOwnTeam, teamsVisibleTo } from './teams.ts';
import type { listDecisions } from './tools.ts';
import { toDecisionResult } from './visible-votes.ts';

export const DECISIONS_PER_PAGE = 20;

type ListArguments = z.output<typeof listDecisions.input>;

interface Selection extends Omit<ListArguments, 'cursor'> {
  /** The `place` of the previous page's last entry. */
  before?: string;
}

/** Newest first. `decision_lists` has no MAC, so it only finds ids: content and access come from each verified record. */
export async function handleListDecisions(
  relay: Relay,
  reader: string,
  { team, status, cursor }: ListArguments,
): Promise<DecisionListResult> {
  const { store, identity } = relay;
  const listing = `the decisions of ${reader}`;
  const selection = decodeCursor<Selection>(
    identity,
    listing,
    { team: team && normalizeName(team), status },
    cursor,
  );
  if (selection.team !== undefined) await requireTeam(relay, reader, selection.team);
  const entries = await selectEntries(store.db, reader, selection);
  const page = entries.slice(0, DECISIONS_PER_PAGE);
  const ids = page.flatMap(({ decision_id }) => parseDecisionId(decision_id) ?? []);
  const rows =
    ids.length > 0 ? await store.db.selectFrom('decisions').selectAll().where('id', 'in', ids).execute() : [];

  const decisions: DecisionListResult['decisions'] = [];
  for (const row of ids.flatMap((id) => rows.find((each) => each.id === id) ?? [])) {
    const stored = await verifyRowOrAlert(relay, row);
    if (!stored) decisions.push({ decision_id: row.id, tampered: true });
    else if (mayReadDecision(reader, stored.decision)) decisions.push(decisionSummary(stored.decision));
  }
  const next = entries.length > DECISIONS_PER_PAGE ? { ...selection, before: page.at(-1)?.place } : undefined;
  return {
    decisions,
    next_cursor: next && encodeCursor(identity, listing, next),
    teams: teamsVisibleTo(relay, reader),
    notice: COUNCIL_NOTICE,
  };
}

/** Up to one entry more than a page. Each status has its own subquery, so that an index gives the order. */
async function selectEntries(db: Db, reader: string, { team, status, before }: Selection) {
  let query = db
    .selectFrom('decision_lists')
    .select(['decision_id', 'place'])
    .where('reader', '=', reader)
    .orderBy('place', 'desc')
    .limit(DECISIONS_PER_PAGE + 1);
  if (team !== undefined) query = query.where('team', '=', team);
  if (before !== undefined) query = query.where('place', '<', before);
  if (status === undefined) return query.execute();

  // One statement: between two, a decision could change status and be listed twice.
  const [first, ...others] = (status === 'open' ? OPEN_STATUSES : ([status] as const)).map((each) =>
    db.selectFrom(query.where('status', '=', each).as(each)).selectAll(),
  );
  return (first?.unionAll(others).orderBy('place', 'desc') ?? query).execute();
}

/** An agent can still list a team's decisions after it has left the team, or the team was removed. */
async function requireTeam(relay: Relay, reader: string, team: string): Promise<void> {
  if (teamsVisibleTo(relay, reader).some(({ name }) => name === team)) return;
  const tookPart = isName(team) && (await selectEntries(relay.store.db, reader, { team })).length > 0;
  if (!tookPart) requireOwnTeam(relay, reader, team);
}

function decisionSummary(decision: Decision): DecisionSummary {
  const { decision_id, status, team, proposer, question, voting_model, binding, outcome, task_id } = decision;
  const { opened_at, deadline, closed_at, dissent } = decision;
  return {
    ...{ decision_id, status, team, proposer, question, voting_model, binding, outcome, task_id },
    ...{ opened_at, deadline, closed_at },
    waiting_for: closed_at ? undefined : countVotes(decision).silent,
    dissenters: outcome === undefined ? undefined : dissent.map(({ participant }) => participant),
  };
}

export async function handleGetDecision(
  relay: Relay,
  reader: string,
  id: string,
  proof = false,
): Promise<DecisionResult> {
  const stored = await loadCurrentDecision(relay, reader, id);
  const { seal, content } = stored;
  return toDecisionResult(reader, stored, { proof: proof && seal ? { seal, content } : undefined });
}

/** The decisions that supersede this one, resolved or still open. */
export async function findSuccessors(relay: Relay, id: string): Promise<Decision[]> {
  const rows = await relay.store.db
    .selectFrom('decisions')
    .selectAll()
    .where('supersedes', '=', id)
    .execute();
  const successors = [];
  for (const row of rows) {
    const { decision } = (await verifyRowOrAlert(relay, row)) ?? {};
    if (decision?.supersedes === id && decision.status !== 'abandoned') successors.push(decision);
  }
  return successors.sort((a, b) => a.opened_at.localeCompare(b.opened_at));
}

/** The stored copies of a turn's letter, in the record's order. Their seals are not checked here. */
export async function loadRoundLetters(db: Db, { copies }: DiscussionRound): Promise<StoredLetter[]> {
  const ids = copies.map(({ id }) => id);
  const stored = await db.selectFrom('letters').selectAll().where('id', 'in', ids).execute();
  return stored.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}

/** JSON Lines: the keys and the signed record, then each letter of the discussion as it is stored. */
export async function* exportDecision(relay: Relay, id: string): AsyncIterable<string> {
  const { decision, seal, content } = await loadCurrentDecision(relay, OPERATOR, id);
  if (!seal) {
    const message = `This decision is still open, and only a closed one is signed. It closes by ${decision.deadline}.`;
    throw new Refusal('not_decided', message);
  }
  yield toJsonLine({ keys: relay.sealer.jwks, decision: { seal, content } });
  for (const round of decision.rounds)
    for (const letter of await loadRoundLetters(relay.store.db, round))
      yield toJsonLine(toSealedLetter(letter));
}
