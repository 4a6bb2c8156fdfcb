// The steps that every change of access shares: take the lock, log the change, alert if access was gained, and update
// the allowlist.

import type { Relay } from '../../platform/context.ts';
import { Refusal, reasonOf } from '../../platform/errors.ts';
import type { Tables, Tx } from '../../platform/store/store.ts';
import { raiseAlert } from '../alerts/raise.ts';
import { recordActivity } from './activity.ts';
import { type AllowlistEdit, editAllowlist } from './allowlist/edit.ts';
import { isName, normalizeName } from './names.ts';

export interface AccessOptions {
  /** Whether to update the allowlist. If false, the audit will report the difference. */
  allowlist: boolean;
}

/** For changes that an app or a browser causes. Only the owner's commands write to the allowlist. */
export const SKIP_ALLOWLIST: AccessOptions = { allowlist: false };

export interface AccessChange {
  change: string;
  agent: string;
  key_id?: string;
  details?: Record<string, unknown>;
  /** If access was gained: what happened, and the command that undoes it. `once` deduplicates the alert. */
  gain?: { words: string; undo: string; once?: string };
  edit?: AllowlistEdit;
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
  { change, agent, key_id, details, gain, edit }: AccessChange,
  { allowlist } = SKIP_ALLOWLIST,
): Promise<boolean> {
  await recordActivity(tx, clock.now(), { event: 'access', agent, key_id, change, ...details });
  if (gain) {
    const text = `${gain.words}\nIf this was not you, run: ${gain.undo}`;
    const data = { change, agent, key_id, ...details };
    await raiseAlert(tx, clock.now(), { type: 'access.changed', text, data, once: gain.once });
  }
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

export async function requireAgent({ db }: Tx, written: string): Promise<Tables['agents']> {
  const name = normalizeName(written);
  const agent =
    isName(name) && (await db.selectFrom('agents').selectAll().where('name', '=', name).executeTakeFirst());
  if (!agent) throw new Refusal('not_found', 'There is no agent of that name. See: waxbell agent list');
  return agent;
}
