// Asks a contact for its answers. The relay only calls out, so it needs no public address. An open task is polled, less
// often as it ages. Another relay is asked instead which of its tasks have changed, since more replies can follow the first.

import { iso, MINUTE, SECOND } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { REPLY_WINDOW_MS } from '../tasks/relay-guests.ts';
import { type DeliveredLetter, type Progress, takeResult } from './answers.ts';
import { type Job, NEVER } from './backoff.ts';
import { reasons } from './messages.ts';
import { reportUnanswered } from './notices.ts';
import type { ContactClient } from './remote/client.ts';
import { ContactError } from './remote/errors.ts';
import { readResult } from './remote/result.ts';
import type { Contact } from './settings.ts';

/** Covers replies that commit out of order, and clocks of replicas that differ. */
const OVERLAP_MS = MINUTE;
const MAX_PAGES = 100;

function pauseAfter(ageMs: number): number {
  return Math.min(Math.max(ageMs / 10, 2 * SECOND), MINUTE);
}

export function createFetchingJob(relay: Relay, contact: Contact, client: ContactClient): Job {
  const { store, clock } = relay;
  const letters = () => store.db.selectFrom('contact_letters').where('contact', '=', contact.name);
  const nextToCheck = () =>
    letters()
      .selectAll()
      .where('check_at', 'is not', null)
      .orderBy('check_at')
      .orderBy('seq')
      .limit(1)
      .executeTakeFirst();
  let listedAt = 0;

  async function nextListingAt(): Promise<number> {
    const sealed = letters().select('delivered_at').where('receipt', 'is not', null);
    const { delivered_at = 0 } =
      (await sealed.orderBy('delivered_at', 'desc').limit(1).executeTakeFirst()) ?? {};
    return clock.now() - delivered_at > REPLY_WINDOW_MS
      ? NEVER
      : listedAt + pauseAfter(listedAt - delivered_at);
  }

  /** Makes each letter due whose task has changed. The position is saved after that, so a crash misses none. */
  async function findChangedTasks(signal: AbortSignal): Promise<void> {
    const job = { contact: contact.name, job: 'fetching' } as const;
    const { listed_to } = await store.db
      .selectFrom('contact_jobs')
      .select('listed_to')
      .where((eb) => eb.and(job))
      .executeTakeFirstOrThrow();
    const after = listed_to === null ? undefined : iso(listed_to - OVERLAP_MS);
    let [newest, pageToken] = [listed_to ?? 0, ''];
    for (let pages = 0; pages < MAX_PAGES && (pages === 0 || pageToken); pages++) {
      const { tasks, nextPageToken } = await client.listTasks(
        { statusTimestampAfter: after, pageToken },
        signal,
      );
      for (const { id, status } of tasks) {
        const letter = await letters().selectAll().where('task_id', '=', id).executeTakeFirst();
        if (letter?.check_at === null && letter.changed_at !== status?.timestamp)
          await save(letter, { check_at: clock.now() });
        newest = Math.max(newest, Date.parse(status?.timestamp ?? '') || 0);
      }
      pageToken = nextPageToken;
    }
    if (newest > (listed_to ?? 0))
      await store.write(({ db }) =>
        db
          .updateTable('contact_jobs')
          .set({ listed_to: newest })
          .where((eb) => eb.and(job))
          .execute(),
      );
  }

  async function check(letter: DeliveredLetter, signal: AbortSignal): Promise<void> {
    const result = readResult(await client.getTask(letter.task_id ?? '', signal), letter.receipt !== null);
    const progress = await takeResult(relay, { contact, client, letter, signal }, result);
    const age = clock.now() - letter.delivered_at;
    const needsPolling = progress.state === 'open' && progress.check_at === null && letter.receipt === null;
    if (needsPolling && age > REPLY_WINDOW_MS) throw new ContactError('refused', reasons.tooLate);
    await save(
      letter,
      needsPolling ? { ...progress, check_at: Math.round(clock.now() + pauseAfter(age)) } : progress,
    );
  }

  function save({ id }: DeliveredLetter, progress: Partial<Progress>): Promise<unknown> {
    return store.write(({ db }) =>
      db.updateTable('contact_letters').set(progress).where('id', '=', id).execute(),
    );
  }

  async function handleFailure(letter: DeliveredLetter, error: unknown): Promise<void> {
    const isTooLate = clock.now() - letter.delivered_at > REPLY_WINDOW_MS;
    if (!(error instanceof ContactError) || (error.kind !== 'refused' && !isTooLate)) {
      // It goes to the back of the queue, so that one task which cannot be read hides no other.
      await save(letter, { check_at: clock.now() });
      throw error;
    }
    await store.write(async (tx) => {
      if (letter.state === 'open') await reportUnanswered(relay, tx, letter, error.reason);
      await tx.db
        .updateTable('contact_letters')
        .set({ state: 'ended', check_at: null })
        .where('id', '=', letter.id)
        .execute();
    });
  }

  return {
    dueAt: async () => Math.min((await nextToCheck())?.check_at ?? NEVER, await nextListingAt()),
    async run(signal) {
      if ((await nextListingAt()) <= clock.now()) {
        if (await client.isRelay(signal)) await findChangedTasks(signal);
        listedAt = clock.now();
      }
      const letter = await nextToCheck();
      if (letter && Number(letter.check_at) <= clock.now())
        await check(letter, signal).catch((error) => handleFailure(letter, error));
    },
  };
}
