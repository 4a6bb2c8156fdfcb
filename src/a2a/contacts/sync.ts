// One round of a contact's work: send the next letter, and fetch answers. Each has its own backoff, so answers
// still come while the contact's quota holds letters back.

import { SECOND } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { withBackoff } from './backoff.ts';
import { createFetchingJob } from './fetching.ts';
import { ContactClient } from './remote/client.ts';
import { createSendingJob } from './sending.ts';
import type { Contact } from './settings.ts';

/** A hint can be lost, so the box is looked at this often too. */
const POLL_MS = 10 * SECOND;

/** The function returns when the next round is due. */
export function createContactSync(
  relay: Relay,
  contact: Contact,
): (stopping: AbortSignal) => Promise<number> {
  const client = new ContactClient(relay, contact);
  const send = withBackoff(relay, contact, 'sending', createSendingJob(relay, contact, client));
  const fetch = withBackoff(relay, contact, 'fetching', createFetchingJob(relay, contact, client));
  return async (stopping) =>
    Math.min(await send(stopping), await fetch(stopping), relay.clock.now() + POLL_MS);
}
