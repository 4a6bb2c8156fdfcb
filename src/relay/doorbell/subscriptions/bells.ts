// A subscription to the MCP event `mail.waiting` is a bell: its rings are merged and budgeted, and have no content.

import { iso } from '../../../platform/clock.ts';
import type { Context } from '../../../platform/context.ts';
import { postToUntrustedUrl } from '../../../platform/outbound/untrusted-urls.ts';
import type { DeliveryOutcome } from '../../../platform/retry.ts';
import { preparedQuery } from '../../../platform/store/prepared.ts';
import type { Db } from '../../../platform/store/store.ts';
import { findCredentialById } from '../../access/credentials/credentials.ts';
import { withStateIds } from '../ringing/state-ids.ts';
import {
  type BellWithRateLimits,
  DEFAULT_RING_LIMITS,
  SUBSCRIPTION_GROUP_SUFFIX,
  type SubscribedBell,
  type WithStateId,
} from '../settings.ts';
import { decryptCallback, SUBSCRIPTION_KEY_FILE, signedCallbackPost } from './callbacks.ts';

export const MAIL_EVENT = 'mail.waiting';

/** In MCP Events, 410 and 413 reject one delivery, and do not end the subscription. */
const REJECTIONS: Record<number, DeliveryOutcome> = {
  410: { result: 'failed', reason: 'HTTP 410', doNotResend: true },
  413: { result: 'failed', reason: 'HTTP 413', doNotResend: true },
};

export function subscriptionBell(agent: string, subscription: string): SubscribedBell {
  const id = `${agent}/${subscription}`;
  return { kind: 'subscription', id, stateId: id, agent, subscription, ...DEFAULT_RING_LIMITS };
}

const liveSubscriptions = preparedQuery((db, now: number) =>
  db
    .selectFrom('credentials')
    .select(['id', 'owner'])
    .where('type', '=', 'subscription')
    .where('revoked_at', 'is', null)
    .where('expires_at', '>', now)
    .orderBy('id'),
);

export async function subscribedBells(db: Db, now: number): Promise<SubscribedBell[]> {
  return (await liveSubscriptions(db, now)).map(({ id, owner }) => subscriptionBell(owner, id));
}

/** The subscriptions whose callbacks this home's key does not decrypt. */
export async function undecryptableSubscriptions({
  home,
  store: { db },
  clock,
}: Context): Promise<SubscribedBell[]> {
  const unreadable: SubscribedBell[] = [];
  for (const bell of await subscribedBells(db, clock.now())) {
    const stored = await findCredentialById(db, bell.subscription, 'subscription');
    if (stored && !decryptCallback(home, stored)) unreadable.push(bell);
  }
  return unreadable;
}

/** Returns `configured` with their state ids, followed by a bell for each live subscription. */
export async function withSubscribedBells<Bell extends { id: string }>(
  context: Context,
  configured: Bell[],
): Promise<(WithStateId<Bell> | SubscribedBell)[]> {
  const { store, clock } = context;
  return [...(await withStateIds(context, configured)), ...(await subscribedBells(store.db, clock.now()))];
}

/** A stand-in bell for all of an agent's subscriptions, which the owner can pause even while the agent has none. */
export function groupBellOf(agent: string): WithStateId<BellWithRateLimits> {
  const id = agent + SUBSCRIPTION_GROUP_SUFFIX;
  return { kind: 'subscription', id, stateId: id, agent, ...DEFAULT_RING_LIMITS };
}

/** The groups of all agents that have ever subscribed or been paused. */
export async function groupBells(db: Db): Promise<WithStateId<BellWithRateLimits>[]> {
  const groups = db.selectFrom('bells').select('id').where('id', 'like', `%${SUBSCRIPTION_GROUP_SUFFIX}`);
  return (await groups.orderBy('id').execute()).map(({ id }) =>
    groupBellOf(id.slice(0, -SUBSCRIPTION_GROUP_SUFFIX.length)),
  );
}

/** The callback is read for each ring, since a renewal can change its secret. */
export async function ringSubscriber(
  { home, settings, store, clock }: Context,
  { subscription, agent }: SubscribedBell,
  eventId: string,
  signal: AbortSignal,
): Promise<DeliveryOutcome> {
  const stored = await findCredentialById(store.db, subscription, 'subscription');
  const callback = stored?.owner === agent && decryptCallback(home, stored);
  if (!callback)
    return { result: 'permanent', reason: `its callback cannot be read with keys/${SUBSCRIPTION_KEY_FILE}` };

  const now = clock.now();
  const event = { eventId, name: MAIL_EVENT, timestamp: iso(now), data: {}, cursor: null };
  const post = signedCallbackPost(callback, subscription, eventId, event, now);
  return postToUntrustedUrl(settings, { ...post, statusOverrides: REJECTIONS }, now, signal);
}
