// The guest's side of an invitation: looking at it, which changes nothing, and redeeming it, which works once.

import { HOUR } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Db } from '../../platform/store/store.ts';
import { agentPage, recordAccessChange, withAccessLock } from '../access/changes.ts';
import { checkCredential, denialIfEnded } from '../access/credentials/authenticate.ts';
import {
  type Credential,
  credentialState,
  findCredentialByValue,
  markCredentialUsed,
  revokeCredential,
  revokeUnusedCredentials,
} from '../access/credentials/credentials.ts';
import { storePairingCode } from '../access/grants/pairing.ts';
import { type Party, toParty } from '../access/restrictions.ts';
import { raiseAlert } from '../alerts/raise.ts';
import { keyOf } from './invitations.ts';
import { alerts, errors } from './messages.ts';

/** For this long after redeeming, the guest can come back with its key for another pairing code. */
const SETUP_MS = HOUR;

export interface InvitedGuest extends Party {
  expires_at?: string;
}

export interface Welcome {
  guest: InvitedGuest;
  key: string;
  pairingCode?: string;
}

export async function viewInvitation(relay: Relay, token: string): Promise<InvitedGuest> {
  return (await requireInvitation(relay, relay.store.db, token, isOpen)).guest;
}

/** `hosts` are the redirect hosts of the guest's app, if that signs in with a pairing code. */
export async function redeemInvitation(
  relay: Relay,
  token: string,
  { hosts = [], isRelay = false }: { hosts?: string[]; isRelay?: boolean },
): Promise<Welcome> {
  // Only the holder of a link gets to take the lock.
  await viewInvitation(relay, token);
  return withAccessLock(relay, async (tx) => {
    const { invitation, guest, key } = await requireInvitation(relay, tx.db, token, isOpen);
    const [agent, key_id] = [guest.agent, key.id];
    const pairing =
      hosts.length > 0 ? await storePairingCode(relay, tx, { agent, key_id, hosts }) : undefined;
    await tx.db
      .updateTable('agents')
      .set({ is_relay: Number(isRelay) })
      .where('name', '=', agent)
      .execute();
    await recordAccessChange(relay, tx, { change: 'invitation_used', agent, key_id });
    await raiseAlert(tx, relay.clock.now(), {
      type: 'guest.joined',
      title: alerts.joinedTitle(agent),
      text: alerts.joined(agent, key_id),
      page: agentPage(agent),
      data: { agent, key_id },
    });
    await markCredentialUsed(relay, tx, invitation.id);
    // This puts it in the revocation list, so that no edited row or restore opens the link again.
    await revokeCredential(relay, tx, invitation.id);
    return { guest, key: key.value, pairingCode: pairing?.pairing_code };
  });
}

/** For a guest that chose the wrong app, or whose pairing code ran out. It is given no key but the one that it sent. */
export async function continueSetup(
  relay: Relay,
  token: string,
  sentKey: string,
  hosts: string[],
): Promise<Welcome> {
  const isJustUsed = (_: Relay, { used_at }: Credential) => relay.clock.now() < (used_at ?? 0) + SETUP_MS;
  const { guest, key } = await requireInvitation(relay, relay.store.db, token, isJustUsed);
  if ((await findCredentialByValue(relay, relay.store.db, sentKey, 'key'))?.id !== key.id) throw notUsable();
  await relay.rateLimits.countRequest(key.id);
  if (hosts.length === 0) return { guest, key: sentKey };
  return withAccessLock(relay, async (tx) => {
    await revokeUnusedCredentials(relay, tx, ['pairing'], guest.agent);
    const { pairing_code } = await storePairingCode(relay, tx, { agent: guest.agent, key_id: key.id, hosts });
    return { guest, key: sentKey, pairingCode: pairing_code };
  });
}

function isOpen(relay: Relay, invitation: Credential): boolean {
  return invitation.used_at === null && !denialIfEnded(relay, invitation);
}

/** A link works only while its key does, and while its agent is still a guest. */
async function requireInvitation(relay: Relay, db: Db, token: string, isUsable: typeof isOpen) {
  const invitation = await findCredentialByValue(relay, db, token, 'invitation');
  if (!invitation || !isUsable(relay, invitation)) throw notUsable();
  const key = keyOf(relay, token);
  const stored = await findCredentialByValue(relay, db, key.value, 'key');
  const isActive = stored && credentialState(stored, relay.clock.now()) === 'active';
  const checked = isActive && (await checkCredential(relay, db, stored));
  if (!checked || 'denied' in checked || !checked.rights.guest) throw notUsable();
  const guest: InvitedGuest = {
    ...toParty(stored.owner, checked.rights),
    expires_at: checked.rights.expires,
  };
  return { invitation, guest, key };
}

function notUsable(): Refusal {
  return new Refusal('not_found', errors.notUsable);
}
