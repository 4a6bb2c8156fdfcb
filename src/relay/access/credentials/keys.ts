// The owner's operations on keys and their child credentials: add, rotate, revoke and list.

import { iso } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { Db, Tx } from '../../../platform/store/store.ts';
import { type AllowlistEdit, withKey, withoutKey } from '../allowlist/edit.ts';
import { type AccessOptions, recordAccessChange, requireAgent, withAccessLock } from '../changes.ts';
import { withoutUnusedClients } from '../grants/unused-clients.ts';
import {
  type Credential,
  type CredentialType,
  createCredential,
  credentialState,
  credentialTerms,
  findCredentialById,
  parseCredentialId,
  retireKey,
  revokeCredential,
  selectCredentials,
} from './credentials.ts';
import { revokeWatchUrlsWithoutKey } from './revocation-sync.ts';
import { recordRevocations, withRevocation } from './revocations.ts';

export interface NewKey {
  agent: string;
  key: string;
  key_id: string;
}

export interface ListedKey {
  id: string;
  type: string;
  /** Its own id if it is a key, or that of its ancestor key. */
  key_id?: string;
  agent: string;
  state: ReturnType<typeof credentialState>;
  /** A grant's redirect host. */
  client?: string;
  created_at: string;
  used_at?: string;
  expires_at?: string;
  revoked_at?: string;
  replaced_by?: string;
}

export interface RevokedKey extends ListedKey {
  /** The ids of the watch URLs that ended because this was their agent's last key. */
  watches_ended: string[];
  /** False if updating the allowlist failed. */
  allowlist_updated: boolean;
}

/** The long-lived types, which the owner can list and revoke. */
const LISTED_TYPES: CredentialType[] = ['key', 'grant', 'watch', 'subscription'];

export function addKey(relay: Relay, name: string, options: AccessOptions): Promise<NewKey> {
  return withAccessLock(relay, async (tx) => {
    const { name: agent } = await requireAgent(tx, name);
    // A watch URL that stopped when the last key expired must not start again.
    await revokeWatchUrlsWithoutKey(relay, tx);
    const { id: key_id, value: key } = await createCredential(relay, tx, { type: 'key', owner: agent });
    const gain = { words: `${agent} has a new key, ${key_id}.`, undo: `waxbell key revoke ${key_id}` };
    const change = { change: 'key_added', agent, key_id, gain, edit: withKey(key_id) };
    await recordAccessChange(relay, tx, change, options);
    return { agent, key, key_id };
  });
}

/** The old key stays valid for `graceMs`. The new one takes its children and its place in the allowlist. */
export function rotateKey(
  relay: Relay,
  id: string,
  options: AccessOptions & { graceMs: number },
): Promise<NewKey & { replaces: string; old_key_expires_at: string }> {
  return withAccessLock(relay, async (tx) => {
    const now = relay.clock.now();
    const old = withRevocation(relay.home, await requireCredential(tx, id, ['key']));
    const { owner: agent, id: replaces } = old;
    if (credentialState(old, now) !== 'active') {
      const problem = old.replaced_by ? `was already replaced by ${old.replaced_by}` : 'is revoked';
      throw new Refusal(
        'invalid_argument',
        `${replaces} ${problem}. For one more key, run: waxbell key add ${agent}`,
      );
    }

    const { id: key_id, value: key } = await createCredential(relay, tx, { type: 'key', owner: agent });
    const endsAt = Math.min(now + options.graceMs, old.expires_at ?? Infinity);
    await retireKey(relay, tx, replaces, key_id, endsAt);
    const details = { replaces, old_key_expires_at: iso(endsAt) };
    const words = `${agent} has a new key, ${key_id}. It replaces ${replaces}, which works until ${details.old_key_expires_at}.`;
    const gain = { words, undo: `waxbell key revoke ${key_id}` };
    const edit: AllowlistEdit = ({ keys }) => ({ keys: [...keys.filter((id) => id !== replaces), key_id] });
    await recordAccessChange(
      relay,
      tx,
      { change: 'key_rotated', agent, key_id, details, gain, edit },
      options,
    );
    // Done last: a rollback would not undo this file write, and the old key would still expire.
    recordRevocations(relay, [{ id: replaces, state: 'expires', at: endsAt }]);
    return { agent, key, key_id, ...details };
  });
}

/**
 * Revokes a key, grant, watch URL or subscription, and its descendants. Updates the allowlist even if it was already
 * revoked.
 */
export function revokeKey(relay: Relay, written: string, options: AccessOptions): Promise<RevokedKey> {
  return withAccessLock(relay, async (tx) => {
    const { id, type, owner: agent } = await requireCredential(tx, written, LISTED_TYPES);
    await revokeCredential(relay, tx, id);
    if (type === 'subscription') recordRevocations(relay, [{ id, state: 'revoked', at: relay.clock.now() }]);
    const watches = await revokeWatchUrlsWithoutKey(relay, tx);

    const withoutHosts = await withoutUnusedClients(relay, tx, agent, id);
    const edit: AllowlistEdit = (entry) => ({ ...withoutKey(id)(entry), ...withoutHosts(entry) });
    const change = { change: `${type}_revoked`, agent, key_id: id, edit };
    const allowlist_updated = await recordAccessChange(relay, tx, change, options);
    return {
      ...toListedKey(relay, await requireCredential(tx, id, LISTED_TYPES), await findListable(tx.db)),
      watches_ended: watches.filter(({ owner }) => owner === agent).map((watch) => watch.id),
      allowlist_updated,
    };
  });
}

export async function listKeys(relay: Relay): Promise<ListedKey[]> {
  const all = await findListable(relay.store.db);
  return all.map((each) => toListedKey(relay, withRevocation(relay.home, each), all));
}

/** Takes an id, a key or a watch URL: an owner who finds a leaked secret does not know its id. */
export function parseKeyId(written: string): string {
  return parseCredentialId(written.trim().split('/').at(-1) ?? '') ?? written.trim();
}

async function requireCredential({ db }: Tx, written: string, types: CredentialType[]): Promise<Credential> {
  const found = await findCredentialById(db, parseKeyId(written), ...types);
  if (!found) throw new Refusal('not_found', 'There is no key with that id. See: waxbell key list');
  return found;
}

function findListable(db: Db): Promise<Credential[]> {
  return selectCredentials(db, ...LISTED_TYPES)
    .orderBy('owner')
    .orderBy('created_at')
    .orderBy('id')
    .execute();
}

function toListedKey({ clock }: Relay, credential: Credential, all: Credential[]): ListedKey {
  const { id, type } = credential;
  return {
    id,
    type,
    key_id: rootKeyId(credential, all),
    agent: credential.owner,
    state: credentialState(credential, clock.now()),
    client: credentialTerms(credential).host,
    created_at: iso(credential.created_at),
    used_at: iso(credential.used_at),
    expires_at: iso(credential.expires_at),
    revoked_at: iso(credential.revoked_at),
    replaced_by: credential.replaced_by ?? undefined,
  };
}

/** A watch URL has no root key. */
function rootKeyId({ id, type, parent }: Credential, all: Credential[]): string | undefined {
  if (type === 'key') return id;
  const grant = all.find((each) => each.id === parent && each.type === 'grant');
  return (grant ? grant.parent : parent) ?? undefined;
}
