// The steps that every change of access shares: take the lock, log the change, alert the owner, and update the
// allowlist.

import type { Relay } from '../../platform/context.ts';
import { Refusal, reasonOf } from '../../platform/errors.ts';
import { composeMessage, type Message } from '../../platform/messages.ts';
import type { Db, Tables, Tx } from '../../platform/store/store.ts';
import { raiseAlert } from '../alerts/raise.ts';
import { recordActivity } from './activity.ts';
import { type AllowlistEdit, type DELETE_ENTRY, editAllowlist } from './allowlist/edit.ts';
import { changes, errors, titles } from './messages.ts';
import { isName, normalizeName } from './names.ts';

export interface AccessOptions {
  /** Whether to update the allowlist. If false, the audit will report the difference. */
  allowlist: boolean;
  /** Whether a change that gives no access alerts too. A gain always does. */
  alertAlways?: boolean;
}

/** For changes that an app causes. Only the owner writes to the allowlist. */
export const SKIP_ALLOWLIST: AccessOptions = { allowlist: false };

/** A signed-in browser may have been taken over, so the owner hears of all that it changes. */
export const FROM_CONSOLE: AccessOptions = { allowlist: true, alertAlways: true };

/** What an alert says of a change. */
interface ChangeReport {
  title?: Message;
  words: string | Message;
  /** By default the agent's page. */
  page?: string;
  /** The command that undoes it. By default, the one that shuts out whoever used the console. */
  undo?: string;
  /** Deduplicates the alert. */
  once?: string;
}

export interface AccessChange {
  change: string;
  agent: string;
  key_id?: string;
  details?: Record<string, unknown>;
  /** The alert, if access was gained. */
  gain?: ChangeReport & { undo: string };
  /** The alert for any other change, which is raised only with `alertAlways`. */
  report?: ChangeReport;
  edit?: AllowlistEdit | typeof DELETE_ENTRY;
}

/** The audit takes this lock too, so it sees a change in both the database and the allowlist, or in neither. */
export function withAccessLock<T>({ store }: Relay, work: (tx: Tx) => Promise<T>): Promise<T> {
  return store.write(async (tx) => {
    await tx.lock('access');
    return work(tx);
  });
}

/**
 * Call last in the change's transaction. If the allowlist cannot be written, this throws for a gain of access, which
 * rolls it back. For any other change it returns false, and the change is kept.
 */
export async function recordAccessChange(
  { home, clock, log }: Relay,
  tx: Tx,
  { change, agent, key_id, details, gain, report, edit }: AccessChange,
  { allowlist, alertAlways } = SKIP_ALLOWLIST,
): Promise<boolean> {
  await recordActivity(tx, clock.now(), { event: 'access', agent, key_id, change, ...details });
  const alert = gain ?? (alertAlways ? report : undefined);
  const data = { change, agent, key_id, ...details };
  if (alert) await raiseAccessAlert(tx, clock.now(), { page: agentPage(agent), ...alert }, data);
  try {
    if (allowlist && edit) editAllowlist(home, agent, edit);
    return true;
  } catch (error) {
    if (gain) throw error;
    // A broken file must not block the removal of access.
    log.warn(`The change is made, but the allowlist does not show it: ${reasonOf(error)}`);
    return false;
  }
}

export function raiseAccessAlert(
  tx: Tx,
  now: number,
  { title = titles.accessChanged, words, page, undo = 'waxbell console --sign-out', once }: ChangeReport,
  data: Record<string, unknown>,
): Promise<void> {
  const text = composeMessage(
    (language) => `${typeof words === 'string' ? words : words[language]}\n${changes.undo(undo)[language]}`,
  );
  return raiseAlert(tx, now, { type: 'access.changed', title, text, page, data, once });
}

/** The agent's page in the console. */
export function agentPage(agent: string): string {
  return `/access/agents/${encodeURIComponent(agent)}`;
}

/** Also finds a removed agent. */
export async function findAgentRow(db: Db, written: string): Promise<Tables['agents'] | undefined> {
  const name = normalizeName(written);
  if (!isName(name)) return undefined;
  return db.selectFrom('agents').selectAll().where('name', '=', name).executeTakeFirst();
}

export async function requireAgent({ db }: Pick<Tx, 'db'>, written: string): Promise<Tables['agents']> {
  const agent = await findAgentRow(db, written);
  return agent?.removed_at === null ? agent : noSuchAgent();
}

export function noSuchAgent(): never {
  throw new Refusal('not_found', `${errors.noAgent.en} See: waxbell agent list`).withOwnerMessage(
    errors.noAgent,
  );
}
