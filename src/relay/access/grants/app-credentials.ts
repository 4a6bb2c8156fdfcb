// Apps replace their own refresh tokens and subscriptions, too often for the revocation list to name each old one.
// So the current rows are copied to data/, and a restore takes them in place of the backup's. Like the rows, the
// file holds no secret, and a row that is added to it by hand fails its MAC.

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

/** A loopback app can ask for any number of refresh tokens. The oldest are left out. */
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

/** Returns the ids of the backup's subscriptions that had ended. */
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
    // A subscription is renewed in place. A token that the backup has is left alone, since it may be spent there.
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

/** Whatever damaged the database may have damaged this too, and that must not stop the restore. */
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
