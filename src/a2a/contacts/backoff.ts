// Runs a contact's job under its lease. After a failure no process runs it until the stored time, and once the failures
// last, the owner and the senders are told. A contact is never given up.

import { MINUTE, SECOND } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import {
  NO_FAILURES,
  type RetryPolicy,
  type RetryState,
  scheduleRetry,
  shouldAlertOwner,
  withDeliveryLease,
} from '../../platform/retry.ts';
import type { Tables, Tx } from '../../platform/store/store.ts';
import { reasons } from './messages.ts';
import { reportDown } from './notices.ts';
import { ContactError } from './remote/errors.ts';
import type { Contact } from './settings.ts';
import { type ContactJob, findAgentsNamed } from './status.ts';

export const NEVER = Number.POSITIVE_INFINITY;

export interface Job {
  /** When there is something to do, which may be `NEVER`. */
  dueAt(): Promise<number>;
  run(signal: AbortSignal, retries: Pick<RetryState, 'waited_ms'>): Promise<void>;
}

type JobRow = Tables['contact_jobs'];

const RETRY_POLICY: RetryPolicy = { maxBackoffMs: 5 * MINUTE, jitter: 0.1 };
const HEALTHY = { ...NO_FAILURES, reason: null, down: 0 };
const BUSY_PAUSE_MS = 2 * SECOND;

/** The function returns when it should next be called. */
export function withBackoff(relay: Relay, { name: contact }: Contact, job: ContactJob, { dueAt, run }: Job) {
  const { store, clock, log } = relay;
  const key = { contact, job };
  const readRow = () =>
    store.db
      .selectFrom('contact_jobs')
      .selectAll()
      .where((eb) => eb.and(key))
      .executeTakeFirst();
  // A contact starts afresh when its settings are corrected, so the first attempt skips the backoff.
  let isFirst = true;

  async function attempt(signal: AbortSignal, stopping: AbortSignal): Promise<void> {
    const before = (await readRow()) ?? (await insertRow());
    try {
      if ((await findAgentsNamed(store.db, [contact])).length > 0)
        throw new ContactError('needs_owner', reasons.nameTaken);
      await run(signal, before);
      if (before.failures > 0) await clearFailures();
    } catch (error) {
      if (stopping.aborted || signal.aborted) return;
      if (!(error instanceof ContactError)) log.error({ ...key, err: error }, 'a contact is held up');
      await recordFailure(
        before,
        error instanceof ContactError ? error : new ContactError('outage', reasons.internal),
      );
    }
  }

  async function insertRow(): Promise<JobRow> {
    const row = { ...key, ...HEALTHY, listed_to: null };
    await store.write(({ db }) => db.insertInto('contact_jobs').values(row).execute());
    return row;
  }

  function updateRow({ db }: Tx, values: Partial<JobRow>): Promise<unknown> {
    return db
      .updateTable('contact_jobs')
      .set(values)
      .where((eb) => eb.and(key))
      .execute();
  }

  const clearFailures = () => store.write((tx) => updateRow(tx, HEALTHY));

  async function recordFailure(before: JobRow, error: ContactError): Promise<void> {
    log.warn({ ...key, reason: error.message }, 'a contact is held up');
    const retry = scheduleRetry(before, error, clock.now(), RETRY_POLICY);
    const { not_before: _, ...state } = retry;
    const isDown = before.down === 1 || error.kind === 'needs_owner' || shouldAlertOwner(retry);
    await store.write(async (tx) => {
      await updateRow(tx, { ...state, reason: error.message, down: Number(isDown) });
      if (isDown) await reportDown(relay, tx, { ...key, error, isNew: before.down === 0 });
    });
  }

  async function nextAt(): Promise<number> {
    const [row, due] = [await readRow(), await dueAt()];
    // With nothing left to do, as when the waiting letter was erased, nothing is held up.
    if (row?.failures && due === NEVER) await clearFailures();
    return Math.max(due, isFirst ? 0 : (row?.retry_at ?? 0));
  }

  return async (stopping: AbortSignal): Promise<number> => {
    const at = await nextAt();
    if (at > clock.now() || stopping.aborted) return at;
    isFirst = false;
    const lease = { lease: `contact:${contact}`, stopping, finishInFlight: true };
    const ran = await withDeliveryLease(relay, lease, ({ signal }) => attempt(signal, stopping));
    return ran ? nextAt() : clock.now() + BUSY_PAUSE_MS;
  };
}
