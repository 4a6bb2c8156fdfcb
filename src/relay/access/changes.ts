// What every change of access has in common: it is logged, a gain is alerted, and the allowlist follows.

import type { Relay } from '../../platform/context.ts';
import { Refusal, reasonOf } from '../../platform/errors.ts';
import type { Tables, Tx } from '../../platform/store/store.ts';
import { raiseAlert } from '../alerts/raise.ts';
import { recordActivity } from './activity.ts';
import { type AllowlistEdit, editAllowlist } from './allowlist/edit.ts';
import { isName, normalizeName } from './names.ts';

export interface AccessOptions {
  /** False leaves the allowlist as it is, for the audit to notice. */
  allowlist: boolean;
}

/** Only the owner's own changes are written to the allowlist. */
export const SKIP_ALLOWLIST: AccessOptions = { allowlist: false };

export interface AccessChange {
  change: string;
  agent: string;
  key_id?: string;
  details?: Record<string, unknown>;
  /** If access was gained: what happened, and the command that takes it back. `once` is the alert's. */
  gain?: { words: string; undo: string; once?: string };
  amend?: AllowlistEdit;
}

/** One at a time, and never while the audit compares, so that it sees both records of a change or neither. */
export function withAccessLock<T>({ store }: Relay, work: (tx: Tx) => Promise<T>): Promise<T> {
  return store.write(async (tx) => {
    await tx.lock('access');
    return work(tx);
  });
}

/**
 * The last step of a change's transaction. A gain that the allowlist cannot take is rolled back. A loss is
 * kept, and the result is then false.
 */
export async function recordAccessChange(
  { home, clock, log }: Relay,
  tx: Tx,
  { change, agent, key_id, details, gain, amend }: AccessChange,
  { allowlist }: AccessOptions,
): Promise<boolean> {
  await recordActivity(tx, clock.now(), { event: 'access', agent, key_id, change, ...details });
  if (gain) {
    const text = `${gain.words}\nIf this was not you, run: ${gain.undo}`;
    await raiseAlert(tx, clock.now(), {
      type: 'access.changed',
      text,
      data: { change, agent, key_id, ...details },
      once: gain.once,
    });
  }
  try {
    if (allowlist && amend) editAllowlist(home, agent, amend);
    return true;
  } catch (error) {
    if (gain) throw error;
    // Taking access away must never wait for a file to be mended.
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
