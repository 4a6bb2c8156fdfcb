// The owner's side of an invitation. The guest, its key and its entry in the allowlist are all made now, so that
// opening the link changes no file in config/. The key is derived from the link's token, and neither is stored.

import { looksPublic } from '../../http/settings.ts';
import { relayUrl } from '../../http/urls.ts';
import { DAY, iso } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import { addAgent, getAgent, type ListedAgent, updateAgent } from '../access/agents.ts';
import { withClients } from '../access/allowlist/edit.ts';
import { APPS, redirectHosts } from '../access/apps/apps.ts';
import { type AccessOptions, findAgentRow, recordAccessChange, withAccessLock } from '../access/changes.ts';
import { denialIfEnded } from '../access/credentials/authenticate.ts';
import {
  type Credential,
  type CredentialSecret,
  createCredential,
  derivedSecret,
  randomSecret,
  selectCredentials,
} from '../access/credentials/credentials.ts';
import { addKey, revokeKey } from '../access/credentials/keys.ts';
import { errors as accessErrors } from '../access/messages.ts';
import type { AgentProfile } from '../access/profile.ts';
import { errors } from './messages.ts';

export const INVITATION_PATH = '/invite';
const LINK_LIFE_MS = 7 * DAY;

export type GuestProfile = Pick<AgentProfile, 'description' | 'talks_to' | 'expires'>;

export interface Invitation {
  agent: string;
  url: string;
  /** When the guest expires. Absent if it never does. */
  expires_at?: string;
  link_expires_at: string;
}

export async function inviteGuest(
  relay: Relay,
  name: string,
  profile: GuestProfile,
  options: AccessOptions,
): Promise<Invitation> {
  const existing = await findAgentRow(relay.store.db, name);
  if (existing?.removed_at === null)
    throw new Refusal(
      'invalid_argument',
      (existing.guest ? errors.alreadyGuest : errors.isOwnAgent)(existing.name),
    );
  const token = randomSecret('invitation');
  const { agent } = await addAgent(
    relay,
    name,
    { ...profile, guest: true },
    options,
    keyOf(relay, token.value),
  );
  return storeInvitation(relay, await getAgent(relay, agent), token, options);
}

/** A new link to a guest's box, with one more key. An earlier link that was not opened ends. */
export async function inviteAgain(
  relay: Relay,
  name: string,
  profile: GuestProfile,
  options: AccessOptions,
): Promise<Invitation> {
  let guest: ListedAgent = await getAgent(relay, name);
  if (!guest.guest) throw new Refusal('invalid_argument', errors.isOwnAgent(guest.name));
  if (Object.values(profile).some((value) => value !== undefined))
    guest = await updateAgent(relay, name, profile, options);
  if (guest.disabled)
    throw new Refusal(
      'invalid_argument',
      (guest.expired ? errors.hasExpired : accessErrors.agentDisabled)(guest.name),
    );

  const token = randomSecret('invitation');
  await addKey(relay, name, options, keyOf(relay, token.value));
  for (const { parent } of await findOpenInvitations(relay, guest.name))
    if (parent) await revokeKey(relay, parent, options);
  return storeInvitation(relay, guest, token, options);
}

/** The links that can still be opened: one guest's, or everyone's. */
export async function findOpenInvitations(relay: Relay, agent?: string): Promise<Credential[]> {
  const all = await selectCredentials(relay.store.db, 'invitation').execute();
  return all.filter((each) => each.owner === (agent ?? each.owner) && !denialIfEnded(relay, each));
}

/** A friend cannot open a link to an address that only this machine or network has. */
export function isLinkPublic({ url }: Invitation): boolean {
  return looksPublic(url);
}

export function keyOf({ identity }: Relay, token: string): CredentialSecret {
  return derivedSecret(identity, 'key', token);
}

/** The guest chooses its app later, so the allowlist gets the redirect hosts of all known apps. */
function storeInvitation(
  relay: Relay,
  { name: agent, expires }: ListedAgent,
  token: CredentialSecret,
  options: AccessOptions,
): Promise<Invitation> {
  const expires_at = Math.min(relay.clock.now() + LINK_LIFE_MS, expires ? Date.parse(expires) : Infinity);
  const key_id = keyOf(relay, token.value).id;
  return withAccessLock(relay, async (tx) => {
    await createCredential(
      relay,
      tx,
      { type: 'invitation', owner: agent, parent: key_id, expires_at },
      token,
    );
    const edit = withClients([...new Set(APPS.flatMap(redirectHosts))]);
    await recordAccessChange(relay, tx, { change: 'guest_invited', agent, key_id, edit }, options);
    const url = `${relayUrl(relay)}${INVITATION_PATH}/${token.value}`;
    return { agent, url, expires_at: expires, link_expires_at: iso(expires_at) };
  });
}
