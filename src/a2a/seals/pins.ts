// Trust on first use: another relay's id and keys are pinned at first contact. The id never changes after that, and a
// key is added only if the newest pinned key has endorsed it, directly or through other new keys.

import type { Relay } from '../../platform/context.ts';
import type { Db } from '../../platform/store/store.ts';
import { thumbprint } from '../../seal/format.ts';
import { nativeCrypto } from '../../seal/native.ts';
import { SealVerifier } from '../../seal/seal-verifier.ts';
import { MAX_KEYS, type RelayKeys } from './extension.ts';

/** Whether `offered` is the relay that is pinned for `subject`. If it is, or if none is, the pin gains its keys. */
export async function pinRelay(relay: Relay, subject: string, offered: RelayKeys): Promise<boolean> {
  const { store, identity } = relay;
  const known = await readPin(relay, store.db, subject);
  if (known && known !== 'altered' && known.id === offered.id && newKeys(known, offered).length === 0)
    return true;

  return store.write(async ({ db, lock }) => {
    await lock(`a2a pin:${subject}`);
    const pinned = await readPin(relay, db, subject);
    if (pinned === 'altered' || (pinned && !isContinuedBy(pinned, offered))) return false;

    const keys = pinned ? [...pinned.keys, ...newKeys(pinned, offered)] : offered.keys;
    const pin = JSON.stringify({ id: offered.id, keys: keys.map(({ endorsement: _, ...key }) => key) });
    const row = { subject, pin, mac: identity.mac('a2a pin', subject, pin) };
    await db
      .insertInto('a2a_pins')
      .values(row)
      .onConflict((conflict) => conflict.column('subject').doUpdateSet(row))
      .execute();
    return true;
  });
}

export async function isPinned(relay: Relay, subject: string): Promise<boolean> {
  return (await readPin(relay, relay.store.db, subject)) !== undefined;
}

export async function readPin(
  { identity }: Relay,
  db: Db,
  subject: string,
): Promise<RelayKeys | 'altered' | undefined> {
  const row = await db.selectFrom('a2a_pins').selectAll().where('subject', '=', subject).executeTakeFirst();
  if (!row) return undefined;
  return identity.verifyMac(String(row.mac), 'a2a pin', subject, row.pin) ? JSON.parse(row.pin) : 'altered';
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
