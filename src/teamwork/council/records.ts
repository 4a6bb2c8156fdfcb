// Reads and writes decisions. The whole record is one JSON text under one MAC, so someone with only database
// access can neither add nor remove a vote, and the relay signs nothing that it did not write.

import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import { orderedId, randomId } from '../../platform/ids.ts';
import type { Db, Tables, Tx } from '../../platform/store/store.ts';
import type { RelayIdentity } from '../../relay/access/identity.ts';
import { OPERATOR } from '../../relay/access/names.ts';
import { raiseAlertInOwnTransaction } from '../../relay/alerts/raise.ts';
import type { Decision } from '../../seal/decision.ts';
import { alertMessages } from './alert-messages.ts';

type Row = Tables['decisions'];

/** A record whose MAC has been verified. */
export interface StoredDecision extends Pick<Row, 'epoch' | 'seal' | 'content'> {
  decision: Decision;
}

export function newDecisionId(): string {
  return randomId('dec');
}

/** The normalized id, or undefined if it is malformed. */
export function parseDecisionId(text: string): string | undefined {
  return /^dec_[a-z0-9]{20}$/.exec(text.trim().toLowerCase())?.[0];
}

/** Refuses an unknown id, a tampered record, and a reader who is neither a participant nor the owner. */
export async function findDecision(relay: Relay, reader: string, id: string): Promise<StoredDecision> {
  const row = await requireRow(relay.store.db, parseDecisionId(id));
  const stored = await verifyRowOrAlert(relay, row);
  if (!stored) throw tamperedRefusal();
  if (!mayReadDecision(reader, stored.decision))
    throw new Refusal(
      'forbidden',
      'Only those who were in its team when it was proposed take part in this decision.',
    );
  return stored;
}

export function mayReadDecision(reader: string, { participants }: Decision): boolean {
  return reader === OPERATOR || participants.includes(reader);
}

/** Undefined if the decision is missing or was tampered with. */
export async function loadDecision(relay: Relay, id: string): Promise<StoredDecision | undefined> {
  const row = await selectRow(relay.store.db, id);
  return row && verifyRowOrAlert(relay, row);
}

/** Alerts the owner if the row was tampered with. A failure to store the alert does not fail the read. */
export async function verifyRowOrAlert(relay: Relay, row: Row): Promise<StoredDecision | undefined> {
  const stored = verifyRow(relay.identity, row);
  if (stored) return stored;
  const id = parseDecisionId(row.id);
  await raiseAlertInOwnTransaction(relay, {
    type: 'decision.tampered',
    title: alertMessages.tamperedTitle,
    text: alertMessages.tampered(id),
    page: '/access/audit',
    data: { decision_id: id },
    once: id ?? 'malformed',
  }).catch((err) => relay.log.error({ err }, 'a decision was changed, and no alert could be stored'));
  return undefined;
}

/** Locks the record until the transaction ends, and reads it. Take this lock before any box's. */
export async function lockDecision({ identity }: Relay, tx: Tx, id: string): Promise<StoredDecision> {
  await tx.lock(`decision:${id}`);
  const stored = verifyRow(identity, await requireRow(tx.db, id));
  if (!stored) throw tamperedRefusal();
  return stored;
}

export async function insertDecision(
  { identity }: Relay,
  { db }: Tx,
  decision: Decision,
): Promise<StoredDecision> {
  const { decision_id, team, status, participants, opened_at } = decision;
  const row = toRow(identity, decision, identity.epoch, () => null);
  await db.insertInto('decisions').values(row).execute();
  const place = orderedId(Date.parse(opened_at));
  const entries = [...participants, OPERATOR].map((reader) => ({ decision_id, reader, place, team, status }));
  await db.insertInto('decision_lists').values(entries).execute();
  return { ...row, decision };
}

/** Stores a change to a locked record, and signs the record if it is now closed. */
export async function updateDecision(
  { identity, sealer }: Relay,
  { db }: Tx,
  before: StoredDecision,
  change: Partial<Decision>,
): Promise<StoredDecision> {
  const decision = { ...before.decision, ...change };
  const { decision_id, status, closed_at } = decision;
  const sign = (content: string) => (closed_at ? sealer.signDecision(decision_id, content) : null);
  const { id, ...columns } = toRow(identity, decision, before.epoch, sign);
  await db.updateTable('decisions').set(columns).where('id', '=', id).execute();
  if (status !== before.decision.status)
    await db.updateTable('decision_lists').set({ status }).where('decision_id', '=', id).execute();
  return { ...columns, decision };
}

/** Refuses from the instant of the deadline, even if the relay has not closed the decision yet. */
export function requireOpen({ status, closed_at, deadline }: Decision, now: number): void {
  if (closed_at === undefined && now < Date.parse(deadline)) return;
  const state = closed_at === undefined ? 'past its deadline' : status;
  throw new Refusal(
    'invalid_argument',
    `This decision is ${state}, so it is closed and takes nothing more. To reopen the question, call propose_decision with supersedes.`,
    { status },
  );
}

function toRow(
  identity: RelayIdentity,
  decision: Decision,
  epoch: number,
  sign: (content: string) => string | null,
): Row {
  const { decision_id: id, deadline, closed_at, supersedes = null } = decision;
  const content = JSON.stringify(decision);
  const seal = sign(content);
  const mac = identity.mac('decision', id, epoch, seal, content);
  return { id, due_at: closed_at ? null : Date.parse(deadline), supersedes, epoch, mac, seal, content };
}

function verifyRow(
  identity: RelayIdentity,
  { id, epoch, mac, seal, content }: Row,
): StoredDecision | undefined {
  const isValid = identity.verifyMac(mac, 'decision', id, epoch, seal, content);
  return isValid ? { epoch, seal, content, decision: JSON.parse(content) } : undefined;
}

function selectRow(db: Db, id: string): Promise<Row | undefined> {
  return db.selectFrom('decisions').selectAll().where('id', '=', id).executeTakeFirst();
}

async function requireRow(db: Db, id: string | undefined): Promise<Row> {
  const row = id && (await selectRow(db, id));
  if (!row)
    throw new Refusal(
      'not_found',
      'There is no decision with that id. Take ids from the list of decisions.',
    ).withOwnerMessage({ en: 'There is no such decision.', th: 'ไม่พบมตินี้' });
  return row;
}

function tamperedRefusal(): Refusal {
  return new Refusal(
    'tampered',
    'The record of this decision was changed outside the relay, so it is withheld. The owner has been alerted. Propose it anew.',
  );
}
