// list_decisions: a reader's decisions, newest first. The lists only find them; each record speaks for itself.

import type { z } from 'zod';
import type { Relay } from '../../platform/context.ts';
import type { Db } from '../../platform/store/store.ts';
import { decodeCursor, encodeCursor } from '../../relay/access/cursors.ts';
import { isName, normalizeName } from '../../relay/access/names.ts';
import type { Decision } from '../../seal/decision.ts';
import { countVotes } from '../../seal/tally.ts';
import { decisionId, examine, mayRead } from './records.ts';
import { type ListResult, NOTICE, OPEN, type Summary } from './results.ts';
import { ownTeam, teamsOf } from './teams.ts';
import type { listDecisions } from './tools.ts';

export const PAGE = 20;

type Arguments = z.output<typeof listDecisions.input>;

interface Selection extends Omit<Arguments, 'cursor'> {
  /** The place that the page before reached. */
  before?: string;
}

export async function list(
  relay: Relay,
  reader: string,
  { team, status, cursor }: Arguments,
): Promise<ListResult> {
  const { store, identity } = relay;
  const listing = `the decisions of ${reader}`;
  const selection = decodeCursor<Selection>(
    identity,
    listing,
    { team: team && normalizeName(team), status },
    cursor,
  );
  if (selection.team !== undefined) await requireTeam(relay, reader, selection.team);
  const entries = await entriesOf(store.db, reader, selection);
  const page = entries.slice(0, PAGE);
  const ids = page.flatMap(({ decision_id }) => decisionId(decision_id) ?? []);
  const rows =
    ids.length > 0 ? await store.db.selectFrom('decisions').selectAll().where('id', 'in', ids).execute() : [];

  const decisions: ListResult['decisions'] = [];
  for (const row of ids.flatMap((id) => rows.find((each) => each.id === id) ?? [])) {
    const kept = await examine(relay, row);
    if (!kept) decisions.push({ decision_id: row.id, tampered: true });
    else if (mayRead(reader, kept.decision)) decisions.push(summaryOf(kept.decision));
  }
  const next = entries.length > PAGE ? { ...selection, before: page.at(-1)?.place } : undefined;
  return {
    decisions,
    next_cursor: next && encodeCursor(identity, listing, next),
    teams: teamsOf(relay, reader),
    notice: NOTICE,
  };
}

/** One more than a page, if there is more. Each status is asked for alone, so that its index gives the order. */
async function entriesOf(db: Db, reader: string, { team, status, before }: Selection) {
  let query = db
    .selectFrom('decision_lists')
    .select(['decision_id', 'place'])
    .where('reader', '=', reader)
    .orderBy('place', 'desc')
    .limit(PAGE + 1);
  if (team !== undefined) query = query.where('team', '=', team);
  if (before !== undefined) query = query.where('place', '<', before);
  if (status === undefined) return query.execute();

  // In one statement, or a decision that moved on between two would be listed twice.
  const [first, ...others] = (status === 'open' ? OPEN : ([status] as const)).map((each) =>
    db.selectFrom(query.where('status', '=', each).as(each)).selectAll(),
  );
  return (first?.unionAll(others).orderBy('place', 'desc') ?? query).execute();
}

/** One who has left a team, or whose team is gone, still has its decisions. */
async function requireTeam(relay: Relay, reader: string, team: string): Promise<void> {
  if (teamsOf(relay, reader).some(({ name }) => name === team)) return;
  const tookPart = isName(team) && (await entriesOf(relay.store.db, reader, { team })).length > 0;
  if (!tookPart) ownTeam(relay, reader, team);
}

function summaryOf(decision: Decision): Summary {
  const { decision_id, status, team, proposer, question, voting_model, binding, outcome, task_id } = decision;
  const { opened_at, deadline, closed_at, dissent } = decision;
  return {
    ...{ decision_id, status, team, proposer, question, voting_model, binding, outcome, task_id },
    ...{ opened_at, deadline, closed_at },
    waiting_for: closed_at ? undefined : countVotes(decision).silent,
    dissenters: outcome === undefined ? undefined : dissent.map(({ participant }) => participant),
  };
}
