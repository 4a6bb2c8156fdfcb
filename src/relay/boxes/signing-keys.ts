// The signing key and the set of public keys in keys/: creating them, checking them against the store, and rotation.

import { join } from 'node:path';
import { SECOND } from '../../platform/clock.ts';
import { writeIfMissing, writeText } from '../../platform/config/files.ts';
import type { Home } from '../../platform/config/home.ts';
import type { Context } from '../../platform/context.ts';
import type { Db, Tables, Tx } from '../../platform/store/store.ts';
import { parseObject } from '../../seal/encoding.ts';
import { type Jwks, readJwks } from '../../seal/format.ts';
import { generateSigningKey, Signer } from '../../seal/sign.ts';
import { recordActivity } from '../access/activity.ts';
import { readKeyFile, wrongKeysError } from '../access/identity.ts';
import { raiseAlert } from '../alerts/raise.ts';
import { alertMessages } from './alert-messages.ts';

export const SIGNING_KEY_FILE = 'signing-key.pem';
const PUBLIC_KEYS_FILE = 'public-keys.json';

export function readSigningKeys(home: Home): { signer: Signer; jwks: Jwks } {
  // Read the private key first. A rotation writes it last, so the public keys read afterwards always include it.
  const signer = readSigner(home);
  const jwks = readJwks(parseObject(readKeyFile(home, PUBLIC_KEYS_FILE)));
  if (!jwks?.keys.some(({ x }) => x === signer.publicKey.x)) {
    throw wrongKeysError(home, `${PUBLIC_KEYS_FILE} does not hold the public half of ${SIGNING_KEY_FILE}`);
  }
  return { signer, jwks };
}

/**
 * Records the current signing key if it is new. With `create`, first generates the keys if the database has recorded
 * none.
 */
export async function ensureSigningKeysRecorded(
  { home }: Context,
  { db }: Tx,
  create: boolean,
): Promise<void> {
  if (create && (await usedKeys(db)).length === 0) {
    writeIfMissing(join(home.keys, SIGNING_KEY_FILE), generateSigningKey);
    writeIfMissing(join(home.keys, PUBLIC_KEYS_FILE), () => asFile({ keys: [readSigner(home).publicKey] }));
  }
  const unrecorded = await findUnrecordedKey(home, db);
  if (unrecorded) await db.insertInto('signing_keys').values(unrecorded).execute();
}

/**
 * The signing key if the store has no record of it, as after a first start or an interrupted rotation.
 * Refuses keys that could not verify this store's seals, and a signing key that has been retired.
 */
export async function findUnrecordedKey(home: Home, db: Db): Promise<Tables['signing_keys'] | undefined> {
  const used = await usedKeys(db);
  const { signer, jwks } = readSigningKeys(home);
  const { kid } = signer.publicKey;

  const lost = used.find((each) => !jwks.keys.some((key) => key.kid === each));
  if (lost)
    throw wrongKeysError(
      home,
      `the database was sealed with the key ${lost}, which ${PUBLIC_KEYS_FILE} lacks`,
    );
  if (used.at(-1) === kid) return undefined;
  if (used.includes(kid)) throw wrongKeysError(home, `${SIGNING_KEY_FILE} is a key that has been retired`);
  return { kid, position: used.length };
}

/** The old private key endorses the new one, and is overwritten. Its public key is kept, to verify earlier seals. */
export function rotateSigningKey(context: Context): Promise<{ kid: string; replaces: string }> {
  const { store, home, clock } = context;
  return store.write(async (tx) => {
    await tx.lock('keys');
    const { signer, jwks } = readSigningKeys(home);
    const pem = generateSigningKey();
    const { publicKey } = new Signer(pem);
    const { id: iss } = await tx.db.selectFrom('relay').select('id').executeTakeFirstOrThrow();
    const claims = { v: 1, iss, iat: Math.floor(clock.now() / SECOND), kid: publicKey.kid } as const;
    const endorsed = { ...publicKey, endorsement: signer.sign('key+jwt', claims).jws };
    writeText(join(home.keys, PUBLIC_KEYS_FILE), asFile({ keys: [...jwks.keys, endorsed] }));
    writeText(join(home.keys, SIGNING_KEY_FILE), pem);
    await ensureSigningKeysRecorded(context, tx, false);

    const rotation = { kid: publicKey.kid, replaces: signer.publicKey.kid };
    const data = { change: 'signing_key_rotated', ...rotation };
    await recordActivity(tx, clock.now(), { event: 'access', ...data });
    await raiseAlert(tx, clock.now(), {
      type: 'access.changed',
      title: alertMessages.rotatedTitle,
      text: alertMessages.rotated(rotation.kid),
      data,
    });
    return rotation;
  });
}

async function usedKeys(db: Db): Promise<string[]> {
  return (await db.selectFrom('signing_keys').select('kid').orderBy('position').execute()).map(
    ({ kid }) => kid,
  );
}

function readSigner(home: Home): Signer {
  const pem = readKeyFile(home, SIGNING_KEY_FILE);
  try {
    return new Signer(pem);
  } catch {
    throw wrongKeysError(home, `${SIGNING_KEY_FILE} is not an Ed25519 private key`);
  }
}

function asFile(jwks: Jwks): string {
  return `${JSON.stringify(jwks, null, 2)}\n`;
}
