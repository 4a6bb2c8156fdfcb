// Trust on first use: another relay's id and keys are pinned at first contact. The id never changes after that, and a
// key is added only if the newest pinned key has endorsed it, directly or through other new keys. Each pin has a copy in
// data/pins/, so that neither a deleted row nor a restore makes the next contact a first one.

import { dirname, join } from 'node:path';
import { makeFolder, readText, writeText } from '../../platform/config/files.ts';
import type { Relay } from '../../platform/context.ts';
import type { Db, Tables } from '../../platform/store/store.ts';
import { parseObject } from '../../seal/encoding.ts';
import { thumbprint } from '../../seal/format.ts';
import { nativeCrypto } from '../../seal/native.ts';
import { SealVerifier } from '../../seal/seal-verifier.ts';
import { MAX_KEYS, type RelayKeys } from './extension.ts';

type PinRow = Tables['a2a_pins'];

/** Whether `offered` is the relay that is pinned for `subject`. If it is, or if none is, the pin gains its keys. */
export async function pinRelay(relay: Relay, subject: string, offered: RelayKeys): Promise<boolean> {
  const known = await readPin(relay, relay.store.db, subject);
  const isKnown = known && known !== 'altered' && includes(known, offered);
  const pin = isKnown ? known : await extendPin(relay, subject, offered);
  if (pin) saveCopy(relay, toRow(relay, subject, pin));
  return pin !== undefined;
}

export async function isPinned(relay: Relay, subject: string): Promise<boolean> {
  return (await readPin(relay, relay.store.db, subject)) !== undefined;
}

/** The row counts only if it has all that the copy has. It can have more, from another replica. */
export async function readPin(
  relay: Relay,
  db: Db,
  subject: string,
): Promise<RelayKeys | 'altered' | undefined> {
  const row = await db.selectFrom('a2a_pins').selectAll().where('subject', '=', subject).executeTakeFirst();
  const text = readText(copyFile(relay, subject));
  const stored = row && openRow(relay, subject, row);
  const copy = text === undefined ? undefined : openRow(relay, subject, parseObject(text) ?? {});
  if (stored === 'altered' || copy === 'altered') return 'altered';
  return stored && (!copy || includes(stored, copy)) ? stored : copy;
}

/** Undefined if `offered` is another relay. */
function extendPin(relay: Relay, subject: string, offered: RelayKeys): Promise<RelayKeys | undefined> {
  return relay.store.write(async ({ db, lock }) => {
    await lock(`a2a pin:${subject}`);
    const pinned = await readPin(relay, db, subject);
    if (pinned === 'altered' || (pinned && !isContinuedBy(pinned, offered))) return undefined;

    const keys = pinned ? [...pinned.keys, ...newKeys(pinned, offered)] : offered.keys;
    const pin = { id: offered.id, keys: keys.map(({ endorsement: _, ...key }) => key) };
    const row = toRow(relay, subject, pin);
    await db
      .insertInto('a2a_pins')
      .values(row)
      .onConflict((conflict) => conflict.column('subject').doUpdateSet(row))
      .execute();
    return pin;
  });
}

function toRow({ identity }: Relay, subject: string, keys: RelayKeys): PinRow {
  const pin = JSON.stringify(keys);
  return { subject, pin, mac: identity.mac('a2a pin', subject, pin) };
}

function openRow({ identity }: Relay, subject: string, row: Partial<PinRow>): RelayKeys | 'altered' {
  const pin = String(row.pin);
  return identity.verifyMac(String(row.mac), 'a2a pin', subject, pin) ? JSON.parse(pin) : 'altered';
}

function saveCopy(relay: Relay, row: PinRow): void {
  const [file, text] = [copyFile(relay, row.subject), JSON.stringify(row)];
  if (readText(file) === text) return;
  makeFolder(dirname(file));
  writeText(file, text);
}

function copyFile({ home, identity }: Relay, subject: string): string {
  return join(home.data, 'pins', `${identity.derive(32, 'a2a pin file', subject)}.json`);
}

function includes(pinned: RelayKeys, other: RelayKeys): boolean {
  return pinned.id === other.id && newKeys(pinned, other).length === 0;
}

function newKeys(pinned: RelayKeys, offered: RelayKeys): RelayKeys['keys'] {
  return offered.keys.filter(({ x }) => !pinned.keys.some((key) => key.x === x));
}

/** A retired key endorses nothing, since it may have been retired because it was stolen. */
function isContinuedBy(pinned: RelayKeys, offered: RelayKeys): boolean {
  const [newest, added] = [pinned.keys.slice(-1), newKeys(pinned, offered)];
  if (pinned.id !== offered.id || pinned.keys.length + added.length > MAX_KEYS) return false;
  const verifier = new SealVerifier({ keys: [...newest, ...added] }, nativeCrypto);
  const endorsers = newest.map(({ x }) => thumbprint(x, nativeCrypto));
  for (const { x, endorsement } of added) {
    const checked = verifier.token('key+jwt', endorsement);
    const kid = thumbprint(x, nativeCrypto);
    if (typeof checked === 'string' || !endorsers.includes(checked.kid) || checked.claims.kid !== kid)
      return false;
    endorsers.push(kid);
  }
  return true;
}
