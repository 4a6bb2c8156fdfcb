// The revocation list: which credentials have been ended and which agents removed, kept outside the database so that
// neither a restore nor an edited row brings one back. Every sign-in consults it. It is written to data/, and also to
// config/ where that can be written, so that it survives the loss of either folder.

import { chmodSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { HOUR, iso } from '../../../platform/clock.ts';
import { fileFingerprint } from '../../../platform/config/file-fingerprint.ts';
import { makeFolder, readText, writeText } from '../../../platform/config/files.ts';
import type { Home } from '../../../platform/config/home.ts';
import type { Context } from '../../../platform/context.ts';
import { reasonOf, UsageError } from '../../../platform/errors.ts';
import { isName, OPERATOR } from '../names.ts';
import type { Credential } from './credentials.ts';

export interface Revocation {
  id: string;
  /** `expires` is for a rotated key: `at` is then the end of its grace period. */
  state: 'revoked' | 'expires';
  at: number;
}

/** Codes and refresh tokens are left out: they end with their parent key or grant. */
const RECORDABLE_ID = /^(?:key|grant|watch|subscription|access|console|link|invitation)_[a-z0-9]{12}$/;
const REMOVAL_PREFIX = 'agent:';
const LINE = /^([\w:-]+)(?: +(revoked|expires) +(\S+))?$/;

const cache = new WeakMap<Home, { fingerprint: string; list: Map<string, Revocation> }>();

export function revocationFiles({ data, config }: Home): string[] {
  return [data, config].map((folder) => join(folder, 'revoked.txt'));
}

/** The entries of both files, by id. Throws if a file cannot be read, since any credential might be listed in it. */
export function readRevocations(home: Home): ReadonlyMap<string, Revocation> {
  const files = revocationFiles(home);
  const fingerprint = files.map(fileFingerprint).join();
  const cached = cache.get(home);
  if (cached?.fingerprint === fingerprint) return cached.list;
  const list = merge(files.flatMap(parseFile));
  cache.set(home, { fingerprint, list });
  return list;
}

/** The id under which the list has a removed agent. */
export function removalId(agent: string): string {
  return REMOVAL_PREFIX + agent;
}

export function isAgentRemoved(home: Home, agent: string): boolean {
  return readRevocations(home).has(removalId(agent));
}

/** The credential with the list's revocation or expiry applied. The same object, if the list adds nothing. */
export function withRevocation(home: Home, credential: Credential): Credential {
  const { id, type, owner, created_at, revoked_at, expires_at } = credential;
  if (revoked_at !== null) return credential;
  const list = readRevocations(home);
  const removal = list.get(removalId(owner));
  if (removal) return { ...credential, revoked_at: removal.at };
  const listed = list.get(id);
  if (!listed) return credential;
  const { state, at } = listed;
  if (state === 'expires')
    return at < (expires_at ?? Infinity) ? { ...credential, expires_at: at } : credential;
  // Subscribing to the same URL again reuses the id, so a subscription newer than the revocation is valid.
  return type === 'subscription' && created_at >= at ? credential : { ...credential, revoked_at: at };
}

export function belongsInRevocationList(id: string): boolean {
  return id.startsWith(REMOVAL_PREFIX)
    ? isAgentName(id.slice(REMOVAL_PREFIX.length))
    : RECORDABLE_ID.test(id);
}

/** The console's sign-ins belong to the operator, whom no edited row may get removed. */
function isAgentName(name: string): boolean {
  return isName(name) && name !== OPERATOR;
}

/** The caller holds the access lock. Throws if neither file can be written. */
export function writeRevocations({ home, clock }: Context, added: Revocation[]): void {
  const isNeeded = ({ id, at }: Revocation) => !id.startsWith('access_') || at + HOUR > clock.now();
  const list = [...merge([...readRevocations(home).values(), ...added]).values()].filter(isNeeded);
  const text = list.map(({ id, state, at }) => `${id} ${state} ${iso(at)}\n`).join('');

  const files = revocationFiles(home);
  const failures = files.flatMap((file) => {
    try {
      makeFolder(dirname(file));
      writeText(file, text);
      // World-readable: the file holds no secret, and `serve` may run as a different user from the owner of config/.
      chmodSync(file, 0o644);
      return [];
    } catch (error) {
      return [error];
    }
  });
  if (failures.length === files.length) throw failures[0];
}

/** Never throws: a file error must not block a revocation. `serve` later adds missing entries from the database. */
export function recordRevocations(context: Context, ended: Revocation[]): void {
  const added = ended.filter(({ id }) => belongsInRevocationList(id));
  try {
    if (added.length > 0) writeRevocations(context, added);
  } catch (error) {
    context.log.warn(
      `The access is ended in the database, but not yet in the revocation list: ${reasonOf(error)}`,
    );
  }
}

/** A line with only an id means that the credential is revoked. */
function parseFile(file: string): Revocation[] {
  return (readText(file) ?? '').split('\n').flatMap((line, index) => {
    if (line.trim() === '') return [];
    const [, id = '', state = 'revoked', time] = LINE.exec(line.trim()) ?? [];
    const at = time ? Date.parse(time) : 0;
    if (belongsInRevocationList(id) && !Number.isNaN(at))
      return { id, state: state as Revocation['state'], at };
    throw new UsageError(
      `${file}:${index + 1}: this is not the id of a revoked credential. Nobody can sign in until you correct the line, or remove it.`,
    );
  });
}

/** Of two entries for one id, the stricter stays. */
function merge(entries: Revocation[]): Map<string, Revocation> {
  const list = new Map<string, Revocation>();
  for (const entry of entries) {
    const known = list.get(entry.id);
    if (!known || isStricter(entry, known)) list.set(entry.id, entry);
  }
  return list;
}

function isStricter(entry: Revocation, other: Revocation): boolean {
  if (entry.state !== other.state) return entry.state === 'revoked';
  return entry.state === 'revoked' ? entry.at > other.at : entry.at < other.at;
}
