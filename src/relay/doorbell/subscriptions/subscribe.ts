// Creating, renewing and ending an agent's subscriptions. Each is a child of the key or grant that made it.

import { DAY, utcDate } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { randomText } from '../../../platform/ids.ts';
import { isUrlAllowed } from '../../../platform/outbound/address-rule.ts';
import {
  outboundSettings,
  PUBLIC_ONLY,
  requestUntrustedUrl,
} from '../../../platform/outbound/untrusted-urls.ts';
import { warnThrottled } from '../../../platform/rate-limits.ts';
import type { Db, Tx } from '../../../platform/store/store.ts';
import type { Caller } from '../../../platform/tools/tool.ts';
import { recordAccessChange, withAccessLock } from '../../access/changes.ts';
import { checkCredential } from '../../access/credentials/authenticate.ts';
import {
  type Credential,
  createCredential,
  derivedSecret,
  emptySecret,
  findCredentialById,
  isCredentialLive,
  revokeCredential,
} from '../../access/credentials/credentials.ts';
import { saveAppCredentials } from '../../access/grants/app-credentials.ts';
import { newRingId } from '../ringing/ringer.ts';
import { afterTest } from '../ringing/schedule.ts';
import { readBellState, updateBellState } from '../ringing/state.ts';
import { bellGroupOf } from '../settings.ts';
import { MAIL_EVENT, subscribedBells, subscriptionBell } from './bells.ts';
import {
  decryptCallback,
  encryptCallback,
  ensureSubscriptionKey,
  type SubscriptionCallback,
  signedCallbackPost,
} from './callbacks.ts';

const LONGEST_LIFE_MS = 7 * DAY;
const MAX_PER_AGENT = 10;

/** The callback did not prove that it wants these events. */
export class CallbackNotVerified extends Refusal {
  constructor(reason: 'challenge_failed' | 'timeout') {
    super('invalid_argument', 'The callback did not echo the challenge with a 2xx answer in time.', {
      reason,
    });
  }
}

/** Subscribing again with the same URL renews the subscription. */
export async function subscribe(
  relay: Relay,
  caller: Caller,
  callback: SubscriptionCallback,
  lifeMs = LONGEST_LIFE_MS,
): Promise<{ id: string; expires_at: number }> {
  const { store, home, clock } = relay;
  const { agent, keyId: key_id } = caller;
  const id = subscriptionId(relay, agent, callback.url);
  const bell = subscriptionBell(agent, id);

  const known = await liveSubscription(relay, store.db, id);
  const unchanged = known && decryptCallback(home, known)?.secret === callback.secret;
  // Only the doorbell pauses this row, after failures, and a renewal may undo that. The owner pauses the group's row.
  const gaveUp = (await readBellState(store.db, bell.id)).paused_at !== null;
  if (!unchanged || gaveUp) await verifyCallback(relay, caller, id, callback);

  return withAccessLock(relay, async (tx) => {
    const renewed = await liveSubscription(relay, tx.db, id);
    if (!renewed) await checkSubscriptionLimit(relay, tx, agent);
    const callerCredentialId = caller.grantId ?? key_id;
    // A key rotation moves the subscription to the new key. A renewal with the old key does not move it back.
    const isRetired = (await requireLiveKey(relay, tx, callerCredentialId)).replaced_by !== null;
    const parent = (isRetired && renewed?.parent) || callerCredentialId;
    const expires_at = Math.min(
      clock.now() + Math.min(lifeMs, LONGEST_LIFE_MS),
      (await requireLiveKey(relay, tx, parent)).expires_at ?? Number.POSITIVE_INFINITY,
    );

    ensureSubscriptionKey(home);
    const terms = { callback: encryptCallback(home, { id, owner: agent }, callback) };
    await createCredential(
      relay,
      tx,
      { type: 'subscription', owner: agent, parent, terms, expires_at },
      emptySecret(id),
    );
    // Create the group's row, so that the owner can pause the agent's subscriptions even while it has none.
    await updateBellState(tx, bellGroupOf(bell), (state) => state);
    // The callback has just answered its challenge.
    if (gaveUp) await updateBellState(tx, bell.id, (state) => afterTest(state, { result: 'accepted' }));
    tx.hint('mail');
    if (!renewed) {
      const { hostname } = new URL(callback.url);
      const gain = {
        words: `${agent} has subscribed to its mail: ${hostname} is told when some waits. Any more of its subscriptions today raise no alert, and show in: waxbell bell list`,
        undo: `waxbell key revoke ${parent}`,
        once: `${bellGroupOf(bell)}:${utcDate(clock.now())}`,
      };
      const details = { subscription_id: id };
      await recordAccessChange(relay, tx, { change: 'subscription_added', agent, key_id, details, gain });
    }
    await saveAppCredentials(relay, tx);
    return { id, expires_at };
  });
}

export function unsubscribe(relay: Relay, { agent }: Caller, url: string): Promise<void> {
  const id = subscriptionId(relay, agent, url);
  return withAccessLock(relay, async (tx) => {
    if (!(await liveSubscription(relay, tx.db, id))) return;
    await revokeCredential(relay, tx, id);
    await recordAccessChange(relay, tx, { change: 'subscription_revoked', agent, key_id: id });
    await saveAppCredentials(relay, tx);
  });
}

/** Derived from the agent, the URL and the event's name. The event has no arguments to include. */
function subscriptionId({ identity }: Relay, agent: string, url: string): string {
  return derivedSecret(identity, 'subscription', JSON.stringify([agent, url, MAIL_EVENT])).id;
}

async function liveSubscription({ clock }: Relay, db: Db, id: string) {
  const subscription = await findCredentialById(db, id, 'subscription');
  return subscription && isCredentialLive(subscription, clock.now()) ? subscription : undefined;
}

/** Without this, an agent could aim the relay's rings at a server that never asked for them. */
async function verifyCallback(
  relay: Relay,
  caller: Caller,
  id: string,
  callback: SubscriptionCallback,
): Promise<void> {
  const { clock, rateLimits } = relay;
  const settings = caller.guest ? PUBLIC_ONLY : relay.settings;
  const fail = async (reason: string, refusal: Refusal) => {
    await warnThrottled(relay, [caller.agent], { agent: caller.agent, reason }, 'a subscription was refused');
    return refusal;
  };
  if (!isUrlAllowed(callback.url, settings.get(outboundSettings).allow_private)) {
    const rule = 'delivery.url must be public HTTPS on port 443, with no user or password.';
    throw await fail(rule, new Refusal('invalid_argument', rule));
  }
  await rateLimits.countOutboundCall(caller.keyId);

  const challenge = randomText(32);
  const payload = { type: 'verification', challenge };
  const post = signedCallbackPost(callback, id, newRingId(), payload, clock.now());
  const response = await requestUntrustedUrl(settings, { method: 'POST', ...post });
  if ('failure' in response) {
    const refusal = new CallbackNotVerified(response.failure === 'timeout' ? 'timeout' : 'challenge_failed');
    throw await fail(response.reason, refusal);
  }
  const { status, body } = response;
  if (status >= 200 && status < 300 && parseEcho(body) === challenge) return;
  throw await fail(
    `HTTP ${status}, and no echo of the challenge`,
    new CallbackNotVerified('challenge_failed'),
  );
}

/** Only a `challenge` field, or the bare challenge, counts: a body that merely contains it is not consent. */
function parseEcho(body: string): unknown {
  try {
    return JSON.parse(body).challenge;
  } catch {
    return body.trim();
  }
}

async function checkSubscriptionLimit({ clock }: Relay, { db }: Tx, agent: string): Promise<void> {
  const own = (await subscribedBells(db, clock.now())).filter((bell) => bell.agent === agent);
  if (own.length < MAX_PER_AGENT) return;
  throw new Refusal('too_large', `You have ${MAX_PER_AGENT} subscriptions. End one first.`, {
    limit: MAX_PER_AGENT,
  });
}

/**
 * The key with this id, or the key behind this grant. Checked again, since it may have been revoked during
 * `verifyCallback`.
 */
async function requireLiveKey(relay: Relay, { db }: Tx, id: string): Promise<Credential> {
  const credential = await findCredentialById(db, id, 'key', 'grant');
  const checked = credential && (await checkCredential(relay, db, credential));
  if (!checked || 'denied' in checked)
    throw new Refusal('unauthorized', 'Your access has ended. Ask your owner for it.');
  return checked.root;
}
