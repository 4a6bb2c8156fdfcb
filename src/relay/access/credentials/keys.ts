// The owner's operations on keys and their child credentials: add, rotate, replace, revoke and list.

import { iso } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { Db, Tx } from '../../../platform/store/store.ts';
import { type AllowlistEdit, withKey, withoutKey } from '../allowlist/edit.ts';
import {
  type AccessOptions,
  noSuchAgent,
  recordAccessChange,
  requireAgent,
  withAccessLock,
} from '../changes.ts';
import { withoutUnusedClients } from '../grants/unused-clients.ts';
import { changes, errors, titles } from '../messages.ts';
import {
  type Credential,
  type CredentialSecret,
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
import { attestRevocations } from './owner-revocations.ts';
import { revokeWatchUrlsWithoutKey } from './revocation-sync.ts';
import { isAgentRemoved, recordRevocations, withRevocation } from './revocations.ts';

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
  /** Set while its agent is disabled, when it does not work whatever its state. */
  agent_disabled?: true;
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

export function addKey(
  relay: Relay,
  name: string,
  options: AccessOptions,
  secret?: CredentialSecret,
): Promise<NewKey> {
  return withAccessLock(relay, async (tx) => {
    const { name: agent } = await requireAgent(tx, name);
    // The row may have been edited to hide a removal.
    if (isAgentRemoved(relay.home, agent)) noSuchAgent();
    // A watch URL that stopped when the last key expired must not start again.
    await revokeWatchUrlsWithoutKey(relay, tx);
    const { id: key_id, value: key } = await createCredential(
      relay,
      tx,
      { type: 'key', owner: agent },
      secret,
    );
    const words = changes.keyAdded(agent, key_id);
    const gain = { title: titles.keyAdded, words, undo: `waxbell key revoke ${key_id}` };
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
    const { successor, endsAt, change } = await createSuccessor(relay, tx, id, options.graceMs);
    const { agent, key_id, replaces } = successor;
    const details = { replaces, old_key_expires_at: iso(endsAt) };
    const gain = {
      ...change.gain,
      words: changes.keyRotated(agent, key_id, replaces, details.old_key_expires_at),
    };
    await recordAccessChange(relay, tx, { ...change, change: 'key_rotated', details, gain }, options);
    // Done last: a rollback would not undo this file write, and the old key would still expire.
    recordRevocations(relay, [{ id: replaces, state: 'expires', at: endsAt }]);
    return { ...successor, ...details };
  });
}

/**
 * For a key that has leaked: revokes it at once, with the subscriptions that anyone who had it could have made. Grants
 * move to the new key, since only the owner's pairing code makes one.
 */
export function replaceKey(
  relay: Relay,
  id: string,
  options: AccessOptions,
): Promise<NewKey & { replaces: string }> {
  return withAccessLock(relay, async (tx) => {
    const { successor, change } = await createSuccessor(relay, tx, id, 0);
    const { agent, key_id, replaces } = successor;
    const gain = { ...change.gain, words: changes.keyReplaced(agent, key_id, replaces) };
    await recordAccessChange(
      relay,
      tx,
      { ...change, change: 'key_replaced', details: { replaces }, gain },
      options,
    );
    // Done last, since a rollback would not undo the writes to the revocation list.
    const subscriptions = await selectCredentials(tx.db, 'subscription')
      .where('parent', '=', key_id)
      .execute();
    for (const each of [{ id: replaces, type: 'key' }, ...subscriptions])
      await revokeForGood(relay, tx, each);
    return successor;
  });
}

/** Also returns the parts of the change that rotating and replacing share. */
async function createSuccessor(relay: Relay, tx: Tx, id: string, graceMs: number) {
  const now = relay.clock.now();
  const old = withRevocation(relay.home, await requireCredential(tx, id, ['key']));
  const { owner: agent, id: replaces } = old;
  if (credentialState(old, now) !== 'active') {
    const problem = old.replaced_by ? `was already replaced by ${old.replaced_by}` : 'is revoked';
    const message = `${replaces} ${problem}. For one more key, run: waxbell key add ${agent}`;
    throw new Refusal('invalid_argument', message).withOwnerMessage(errors.keyEnded(replaces));
  }

  const { id: key_id, value: key } = await createCredential(relay, tx, { type: 'key', owner: agent });
  const endsAt = Math.min(now + graceMs, old.expires_at ?? Infinity);
  await retireKey(relay, tx, replaces, key_id, endsAt);
  const gain = { title: titles.keyReplaced, undo: `waxbell key revoke ${key_id}` };
  const edit: AllowlistEdit = ({ keys }) => ({ keys: [...keys.filter((id) => id !== replaces), key_id] });
  return { successor: { agent, key, key_id, replaces }, endsAt, change: { agent, key_id, gain, edit } };
}

/**
 * Revokes a key, grant, watch URL or subscription, and its descendants. Updates the allowlist even if it was already
 * revoked.
 */
export function revokeKey(relay: Relay, written: string, options: AccessOptions): Promise<RevokedKey> {
  return withAccessLock(relay, async (tx) => {
    const { id, type, owner: agent } = await requireCredential(tx, written, LISTED_TYPES);
    await revokeForGood(relay, tx, { id, type });
    const watches = await revokeWatchUrlsWithoutKey(relay, tx);

    const withoutHosts = await withoutUnusedClients(relay, tx, agent, id);
    const edit: AllowlistEdit = (entry) => ({ ...withoutKey(id)(entry), ...withoutHosts(entry) });
    const report = { title: titles.revoked, words: changes.revoked(type, id, agent) };
    const change = { change: `${type}_revoked`, agent, key_id: id, report, edit };
    const allowlist_updated = await recordAccessChange(relay, tx, change, options);
    if (type === 'key' && !allowlist_updated) await attestRevocations(relay, tx, [id]);
    return {
      ...toListedKey(relay, await requireCredential(tx, id, LISTED_TYPES), await findListable(tx.db)),
      watches_ended: watches.filter(({ owner }) => owner === agent).map((watch) => watch.id),
      allowlist_updated,
    };
  });
}

/** Also lists a subscription as revoked, which is not done when its app ends it. */
async function revokeForGood(
  relay: Relay,
  tx: Tx,
  { id, type }: Pick<Credential, 'id' | 'type'>,
): Promise<void> {
  await revokeCredential(relay, tx, id);
  if (type === 'subscription') recordRevocations(relay, [{ id, state: 'revoked', at: relay.clock.now() }]);
}

export async function listKeys(relay: Relay): Promise<ListedKey[]> {
  const { db } = relay.store;
  const all = await findListable(db);
  const disabled = await db
    .selectFrom('agents')
    .select('name')
    .where('disabled_at', 'is not', null)
    .execute();
  return all.map((each) => ({
    ...toListedKey(relay, withRevocation(relay.home, each), all),
    agent_disabled: disabled.some(({ name }) => name === each.owner) || undefined,
  }));
}

/** Takes an id, a key or a watch URL: an owner who finds a leaked secret does not know its id. */
export function parseKeyId(written: string): string {
  return parseCredentialId(written.trim().split('/').at(-1) ?? '') ?? written.trim();
}

async function requireCredential({ db }: Tx, written: string, types: CredentialType[]): Promise<Credential> {
  const found = await findCredentialById(db, parseKeyId(written), ...types);
  if (!found)
    throw new Refusal('not_found', `${errors.noKey.en} See: waxbell key list`).withOwnerMessage(errors.noKey);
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
