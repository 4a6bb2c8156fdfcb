// OAuth clients that the relay keeps: those that registered themselves, and those that the owner preset.

import { DAY, iso } from '../../platform/clock.ts';
import type { Context, Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Tables, Tx } from '../../platform/store/store.ts';
import { recordActivity } from '../access/activity.ts';
import { type AccessOptions, withAccessLock } from '../access/changes.ts';
import { credentialTerms, randomSecret, selectCredentials } from '../access/credentials/credentials.ts';
import { listValidGrants, revokeGrant } from '../access/grants/grants.ts';
import { isHostAmong } from '../access/hosts.ts';
import { raiseAlert } from '../alerts/raise.ts';
import { messages } from './messages.ts';

export interface OAuthClient {
  client_id: string;
  /** Chosen by the app, and not verified. */
  client_name?: string;
  redirect_uris: string[];
  secret_mac?: string;
  /** Added by the owner with `waxbell client add`, so its redirect URIs are trusted. */
  preset?: boolean;
}

interface ClientRegistration {
  client_name?: string;
  redirect_uris: string[];
  confidential: boolean;
}

type NewClient = Omit<OAuthClient, 'secret_mac' | 'preset'> & { client_secret?: string };

/** Long enough for an owner who adds the app today, and makes its pairing code another day. */
const UNUSED_LIFE_MS = 7 * DAY;
const MAX_UNUSED = 1000;

export const UNKNOWN_CLIENT = 'The client is unknown, or its registration has expired.';

export function registerClient(relay: Relay, registration: ClientRegistration): Promise<NewClient> {
  return relay.store.write(async (tx) => {
    const client = await insertClient(relay, tx, registration, false);
    await deleteUnusedClients(relay, tx);
    return client;
  });
}

export function addPresetClient(relay: Relay, registration: ClientRegistration): Promise<NewClient> {
  return withAccessLock(relay, async (tx) => {
    const client = await insertClient(relay, tx, registration, true);
    const { client_id } = client;
    const data = { change: 'client_added', client_id };
    const alert = {
      title: messages.clientAddedTitle,
      text: messages.clientAdded(client_id),
      page: '/access',
    };
    await recordActivity(tx, relay.clock.now(), { event: 'access', ...data });
    await raiseAlert(tx, relay.clock.now(), { type: 'access.changed', ...alert, data });
    return client;
  });
}

export async function findClient(relay: Relay, id: string): Promise<OAuthClient | undefined> {
  if (!/^client_[a-z0-9]{12}$/.test(id)) return undefined;
  const row = await relay.store.db
    .selectFrom('oauth_clients')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirst();
  return row && parseClientRow(relay, row);
}

export function verifyClientSecret(
  { identity }: Relay,
  { client_id, secret_mac = '' }: OAuthClient,
  secret: string,
): boolean {
  return identity.verifyMac(secret_mac, 'client secret', client_id, secret);
}

/** Whether the owner has approved this client at this host: by presetting it, or by a grant that still works. */
export async function isClientApproved(
  relay: Relay,
  { client_id, preset }: OAuthClient,
  host: string,
): Promise<boolean> {
  if (preset) return true;
  const grants = await listValidGrants(relay, relay.store.db, client_id);
  return isHostAmong(
    host,
    grants.map((grant) => grant.host),
  );
}

/** A client that has had a grant never expires: its app will come back with the same id. */
export async function markClientUsed({ store }: Context, id: string): Promise<void> {
  await store.write(({ db }) =>
    db.updateTable('oauth_clients').set({ expires_at: null }).where('id', '=', id).execute(),
  );
}

export async function deleteUnusedClients({ clock }: Context, { db }: Tx): Promise<void> {
  const unused = db.selectFrom('oauth_clients').select('id').where('expires_at', '>', clock.now());
  await db
    .deleteFrom('oauth_clients')
    .where('expires_at', 'is not', null)
    .where('id', 'not in', unused.orderBy('expires_at', 'desc').limit(MAX_UNUSED))
    .execute();
}

/** Lists the clients that are preset or in use. */
export async function listClients(relay: Relay) {
  const permanent = relay.store.db.selectFrom('oauth_clients').selectAll().where('expires_at', 'is', null);
  return (await permanent.orderBy('created_at').execute()).flatMap((row) => {
    const client = parseClientRow(relay, row);
    if (!client) return [];
    const { client_id, client_name, redirect_uris, preset } = client;
    return { client_id, client_name, redirect_uris, preset, created_at: iso(row.created_at) };
  });
}

/** Deletes a client and revokes its grants. */
export function removeClient(
  relay: Relay,
  client_id: string,
  options: AccessOptions,
): Promise<{ client_id: string; grants_ended: number }> {
  return withAccessLock(relay, async (tx) => {
    const removed = await tx.db
      .deleteFrom('oauth_clients')
      .where('id', '=', client_id)
      .returning('id')
      .executeTakeFirst();
    if (!removed) throw new Refusal('not_found', 'There is no client with that id. See: waxbell client list');
    await recordActivity(tx, relay.clock.now(), { event: 'access', change: 'client_removed', client_id });

    const grants = selectCredentials(tx.db, 'grant').where('revoked_at', 'is', null);
    const own = (await grants.execute()).filter((grant) => credentialTerms(grant).client_id === client_id);
    for (const { id, owner } of own)
      await revokeGrant(relay, tx, { id, agent: owner }, 'its client was removed', options);
    return { client_id, grants_ended: own.length };
  });
}

async function insertClient(
  { identity, clock }: Relay,
  { db }: Tx,
  { client_name, redirect_uris, confidential }: ClientRegistration,
  preset: boolean,
): Promise<NewClient> {
  const { id, value } = randomSecret('client');
  const secret_mac = confidential ? identity.mac('client secret', id, value) : undefined;
  const registration = JSON.stringify({ client_name, redirect_uris, secret_mac });
  const now = clock.now();
  await db
    .insertInto('oauth_clients')
    .values({
      id,
      registration,
      mac: identity.mac('client', id, registration),
      preset: Number(preset),
      created_at: now,
      expires_at: preset ? null : now + UNUSED_LIFE_MS,
    })
    .execute();
  return { client_id: id, client_secret: confidential ? value : undefined, client_name, redirect_uris };
}

function parseClientRow(
  { identity, clock }: Relay,
  { id, registration, mac, preset, expires_at }: Tables['oauth_clients'],
): OAuthClient | undefined {
  const isValid =
    identity.verifyMac(mac, 'client', id, registration) && (expires_at === null || expires_at > clock.now());
  return isValid ? { client_id: id, ...JSON.parse(registration), preset: preset === 1 } : undefined;
}
