// Creates, finds and revokes credentials. A credential's value is shown once. The store keeps only a MAC over
// the value, type, owner, id, terms and expiry, so a row that is inserted or edited by hand does not authenticate.

import type { Selectable, Updateable } from 'kysely';
import { DAY } from '../../../platform/clock.ts';
import type { Context, Relay } from '../../../platform/context.ts';
import { randomText } from '../../../platform/ids.ts';
import { preparedQuery } from '../../../platform/store/prepared.ts';
import type { Db, Tables, Tx } from '../../../platform/store/store.ts';
import type { RelayIdentity } from '../identity.ts';
import { recordRevocations } from './revocations.ts';

export type Credential = Selectable<Tables['credentials']>;

/** Each type of credential, and the types that its parent may have. It is valid only while its parent is. */
const PARENT_TYPES = {
  key: [],
  watch: [],
  pairing: ['key'],
  code: ['key'],
  grant: ['key'],
  access: ['grant'],
  refresh: ['grant'],
  subscription: ['key', 'grant'],
  invitation: ['key'],
  link: ['console'],
  console: [],
} as const;

export type CredentialType = keyof typeof PARENT_TYPES;

/** The conditions of a credential's use, stored as JSON and covered by its MAC. */
export interface CredentialTerms {
  /** The redirect hosts at which a pairing code works. */
  hosts?: string[];
  /** The redirect host of an authorization code or a grant. */
  host?: string;
  client_id?: string;
  redirect_uri?: string;
  code_challenge?: string;
  /** On an authorization code from a resubmitted consent form: the id of the code that the first submission made. */
  repeats?: string;
  /** A token's grant. It duplicates `parent`, which the MAC cannot cover because rotating a key changes that column. */
  grant?: string;
  /** A subscription's URL and secret, encrypted. */
  callback?: string;
  /** A console sign-in's browser and system, such as Safari, iPhone. */
  device?: string;
  /** The time past which use does not renew a console sign-in. */
  until?: number;
}

export interface CredentialSecret {
  id: string;
  value: string;
}

export interface NewCredential {
  type: CredentialType;
  owner: string;
  parent?: string;
  terms?: CredentialTerms;
  expires_at?: number;
}

/** How long a spent refresh token is kept to detect its reuse. Afterwards it is refused, but its grant is not revoked. */
export const SPENT_TOKEN_KEPT_MS = 30 * DAY;

/** wxb_, the id, and 160 bits or more that cannot be guessed. */
const VALUE_FORMAT = /^wxb_([a-z]+_[a-z0-9]{12})_[a-z0-9]{40}$/;

export function randomSecret(type: string): CredentialSecret {
  const id = `${type}_${randomText(12)}`;
  return { id, value: `wxb_${id}_${randomText(40)}` };
}

/** Deterministic, so the same secret can be returned again without being stored. */
export function derivedSecret(identity: RelayIdentity, type: CredentialType, seed: string): CredentialSecret {
  const id = `${type}_${identity.derive(12, 'id', type, seed)}`;
  return { id, value: `wxb_${id}_${identity.derive(40, 'value', type, seed)}` };
}

/** For a credential, such as a grant, that no caller ever sends. Its MAC only detects edits to its row. */
export function emptySecret(id: string): CredentialSecret {
  return { id, value: '' };
}

/** Replaces any credential that has the same id. */
export async function createCredential(
  { identity, clock }: Relay,
  { db }: Tx,
  { type, owner, parent, terms, expires_at }: NewCredential,
  secret = randomSecret(type),
): Promise<CredentialSecret> {
  const fields = {
    id: secret.id,
    type,
    owner,
    terms: terms ? JSON.stringify(terms) : null,
    expires_at: expires_at ?? null,
  };
  const row = {
    ...fields,
    mac: identity.mac(...macParts(fields, secret.value)),
    parent: parent ?? null,
    created_at: clock.now(),
    revoked_at: null,
    used_at: null,
    wrong_guesses: 0,
  };
  await db
    .insertInto('credentials')
    .values(row)
    .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
    .execute();
  return secret;
}

/** Changes the terms and expiry of a credential whose `value` was presented, and so can be given a new MAC. */
export function extendCredential(
  { identity }: Relay,
  tx: Tx,
  credential: Credential,
  value: string,
  { terms, expires_at }: { terms: CredentialTerms; expires_at: number },
): Promise<void> {
  const changed = { terms: JSON.stringify(terms), expires_at };
  const mac = identity.mac(...macParts({ ...credential, ...changed }, value));
  return updateCredential(tx, credential.id, { ...changed, mac });
}

type MacFields = Pick<Credential, 'type' | 'owner' | 'id' | 'terms' | 'expires_at'>;

/** Keys and refresh tokens get an expiry only when they are rotated or spent, so their MAC cannot cover it. */
const EXPIRY_OUTSIDE_MAC = ['key', 'refresh'];

function macParts({ type, owner, id, terms, expires_at }: MacFields, value: string): [string, ...string[]] {
  const expiry =
    expires_at === null || EXPIRY_OUTSIDE_MAC.includes(type) ? [] : ['until', String(expires_at)];
  return ['credential', type, owner, id, value, ...(terms === null ? [] : [terms]), ...expiry];
}

export function matchesCredential(
  credential: MacFields & { mac: string },
  value: string,
  identity: RelayIdentity,
): boolean {
  return identity.verifyMac(credential.mac, ...macParts(credential, value));
}

/** The id inside a credential's value, unverified. */
export function parseCredentialId(value: string): string | undefined {
  return VALUE_FORMAT.exec(value)?.[1];
}

export function selectCredentials(db: Db, ...types: CredentialType[]) {
  return db.selectFrom('credentials').selectAll().where('type', 'in', types);
}

export async function updateCredential({ db }: Tx, id: string, values: Updateable<Tables['credentials']>) {
  await db.updateTable('credentials').set(values).where('id', '=', id).execute();
}

const credentialById = preparedQuery((db, id: string) =>
  db.selectFrom('credentials').selectAll().where('id', '=', id),
);

export async function findCredentialById(
  db: Db,
  id: string,
  ...types: CredentialType[]
): Promise<Credential | undefined> {
  return (await credentialById(db, id)).find(({ type }) => types.includes(type as CredentialType));
}

/** Verifies the MAC, but does not check for expiry or revocation. */
export async function findCredentialByValue(
  { identity }: Relay,
  db: Db,
  value: string,
  ...types: CredentialType[]
) {
  const id = parseCredentialId(value);
  const credential = id === undefined ? undefined : await findCredentialById(db, id, ...types);
  return credential && matchesCredential(credential, value, identity) ? credential : undefined;
}

/** Only the terms of a credential whose MAC has been checked can be trusted. */
export function credentialTerms({ terms }: Pick<Credential, 'terms'>): CredentialTerms {
  try {
    return JSON.parse(terms ?? '{}') ?? {};
  } catch {
    return {};
  }
}

export function parentTypesOf({ type }: Credential): readonly CredentialType[] {
  return PARENT_TYPES[type as CredentialType];
}

type LifetimeFields = Pick<Credential, 'revoked_at' | 'expires_at' | 'replaced_by'>;

export function credentialState(
  { revoked_at, expires_at, replaced_by }: LifetimeFields,
  now: number,
): 'active' | 'expiring' | 'expired' | 'revoked' {
  if (revoked_at !== null) return 'revoked';
  if (expires_at !== null && expires_at <= now) return 'expired';
  return replaced_by === null ? 'active' : 'expiring';
}

export function isLiveState(state: ReturnType<typeof credentialState>): boolean {
  return state === 'active' || state === 'expiring';
}

export function isCredentialLive(credential: LifetimeFields, now: number): boolean {
  return isLiveState(credentialState(credential, now));
}

export function markCredentialUsed({ clock }: Context, tx: Tx, id: string, expires_at?: number) {
  return updateCredential(tx, id, { used_at: clock.now(), expires_at });
}

/** Keeps a replaced key valid until `expires_at`, and moves its children to its successor. */
export async function retireKey(
  { identity }: Relay,
  tx: Tx,
  id: string,
  replaced_by: string,
  expires_at: number,
) {
  const retirement_mac = identity.mac('retirement', id, replaced_by, expires_at);
  await updateCredential(tx, id, { replaced_by, expires_at, retirement_mac });
  await tx.db.updateTable('credentials').set({ parent: replaced_by }).where('parent', '=', id).execute();
}

/** The id of the key that replaced this one, if the retirement's MAC verifies. */
export function verifiedSuccessor(credential: Credential, identity: RelayIdentity): string | undefined {
  const { id, replaced_by, expires_at, retirement_mac } = credential;
  const isVerified = identity.verifyMac(retirement_mac ?? '', 'retirement', id, replaced_by, expires_at);
  return (isVerified && replaced_by) || undefined;
}

/** Revokes a credential with its children and grandchildren, and adds them to the revocation list. */
export async function revokeCredential(context: Context, { db }: Tx, id: string): Promise<void> {
  const at = context.clock.now();
  const children = db.selectFrom('credentials').select('id').where('parent', '=', id);
  const ended = await db
    .updateTable('credentials')
    .set({ revoked_at: at })
    .where('revoked_at', 'is', null)
    .where((eb) => eb.or([eb('id', '=', id), eb('parent', '=', id), eb('parent', 'in', children)]))
    .returning(['id', 'type'])
    .execute();
  // An access token is not listed if its grant is. Subscriptions are tracked in grants/app-credentials.ts instead.
  const recorded = ended.filter((each) =>
    each.type === 'access' ? each.id === id : each.type !== 'subscription',
  );
  recordRevocations(
    context,
    recorded.map(({ id }) => ({ id, state: 'revoked', at })),
  );
}

/** Newest first. */
export function findAgentKeys(db: Db, agent: string): Promise<Credential[]> {
  return selectCredentials(db, 'key').where('owner', '=', agent).orderBy('created_at', 'desc').execute();
}

/** Revokes the unspent credentials of these types: one owner's, or everyone's. */
export async function revokeUnusedCredentials(
  { clock }: Context,
  { db }: Tx,
  types: CredentialType[],
  owner?: string,
) {
  const update = db
    .updateTable('credentials')
    .set({ revoked_at: clock.now() })
    .where('type', 'in', types)
    .where('used_at', 'is', null)
    .where('revoked_at', 'is', null);
  await (owner === undefined ? update : update.where('owner', '=', owner)).execute();
}
