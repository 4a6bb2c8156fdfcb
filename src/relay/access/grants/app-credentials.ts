// Apps replace their refresh tokens and subscriptions too often for the revocation list to hold every old one. Instead,
// the current rows are copied to a file in data/, and a restore prefers them to the backup's rows. The file holds no
// secret, and a row added to it by hand fails its MAC check.

import { join } from 'node:path';
import { makeFolder, readText, writeText } from '../../../platform/config/files.ts';
import type { Home } from '../../../platform/config/home.ts';
import type { Context } from '../../../platform/context.ts';
import { reasonOf } from '../../../platform/errors.ts';
import type { Db, Tx } from '../../../platform/store/store.ts';
import {
  type Credential,
  findCredentialById,
  revokeCredential,
  SPENT_TOKEN_KEPT_MS,
  selectCredentials,
  updateCredential,
} from '../credentials/credentials.ts';

interface Snapshot {
  at: number;
  rows: Credential[];
}

/** A loopback app can get any number of refresh tokens, so the snapshot leaves out the oldest beyond this limit. */
const MAX_ROWS = 1000;

/** The caller holds the access lock. A failure to write is only logged, so that the sign-in succeeds. */
export async function saveAppCredentials({ home, clock, log }: Context, { db }: Tx): Promise<void> {
  const at = clock.now();
  const rows = await currentRows(db, at)
    .orderBy('type', 'desc')
    .orderBy('created_at', 'desc')
    .limit(MAX_ROWS)
    .execute();
  try {
    makeFolder(home.data);
    writeText(snapshotFile(home), JSON.stringify({ at, rows } satisfies Snapshot));
  } catch (error) {
    log.warn(`A restore would not know of an app's latest token or subscription: ${reasonOf(error)}`);
  }
}

/** Applies the snapshot to a restored database. Returns the ids of the subscriptions that ended after the backup. */
export async function restoreAppCredentials(context: Context, tx: Tx, backupAt: number): Promise<string[]> {
  const saved = readSnapshot(context);
  if (!saved || saved.at <= backupAt) return [];
  const now = context.clock.now();

  const ended: string[] = [];
  for (const { id, type, parent } of await currentRows(tx.db, now).orderBy('id').execute()) {
    if (saved.rows.some((row) => row.id === id)) continue;
    if (type === 'subscription') {
      await revokeCredential(context, tx, id);
      ended.push(id);
    } else if (saved.rows.some((row) => row.type === 'refresh' && row.parent === parent)) {
      await updateCredential(tx, id, { used_at: backupAt, expires_at: now + SPENT_TOKEN_KEPT_MS });
    }
  }
  for (const row of saved.rows) {
    if (!(await findCredentialById(tx.db, row.parent ?? '', 'key', 'grant'))) continue;
    // An existing subscription is overwritten, since renewal keeps its id. An existing token is not: it may be marked
    // as spent.
    await tx.db
      .insertInto('credentials')
      .values(row)
      .onConflict((conflict) =>
        conflict.column('id').doUpdateSet(row).where('credentials.type', '=', 'subscription'),
      )
      .execute();
  }
  return ended;
}

function currentRows(db: Db, now: number) {
  return selectCredentials(db, 'refresh', 'subscription')
    .where('used_at', 'is', null)
    .where('revoked_at', 'is', null)
    .where((eb) => eb('expires_at', 'is', null).or('expires_at', '>', now));
}

/** Tolerates a damaged file: the fault that damaged the database may have hit it too, and the restore must go on. */
function readSnapshot({ home, log }: Context): Snapshot | undefined {
  const file = snapshotFile(home);
  try {
    const text = readText(file);
    return text === undefined ? undefined : JSON.parse(text);
  } catch {
    log.warn(`${file} cannot be read, so refresh tokens and subscriptions are as in the backup.`);
    return undefined;
  }
}

function snapshotFile({ data }: Home): string {
  return join(data, 'app-credentials.json');
}
