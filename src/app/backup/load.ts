// The one transaction of a restore: it rebuilds the backup's schema, loads the rows, migrates forward and
// begins a new epoch. The restore takes effect when this commits. Until then nothing has changed.

import { SECOND } from '../../platform/clock.ts';
import type { Context } from '../../platform/context.ts';
import { codeOf, Refusal } from '../../platform/errors.ts';
import { appliedMigrations, migrateWithin } from '../../platform/store/migrate.ts';
import type { Db, Tx } from '../../platform/store/store.ts';
import { openIdentity, WrongKeysError } from '../../relay/access/identity.ts';
import { latestSavedEpoch } from '../../relay/audit/heads.ts';
import { recordRestore } from '../../relay/audit/restores.ts';
import { ensureSigningKeysRecorded } from '../../relay/boxes/signing-keys.ts';
import { recordRestorePoints } from '../../relay/mail/inbox/after-seq.ts';
import { allMigrations } from '../features.ts';
import { type KeyFiles, type OpenBackup, type RowBatch, readRows } from './format.ts';
import { assertStoreEmpty } from './is-empty.ts';
import { damagedBackup } from './json-lines.ts';
import { assertKeysUnused, discardStagedKeys, stageKeys } from './keys.ts';
import { describeTables, toStoredRow, untyped } from './schema.ts';
import { type WithheldAccess, withholdAccess } from './withhold-access.ts';

export interface LoadOptions {
  backup: OpenBackup;
  /** The keys to install. Without them, the home's keys stay. */
  keys: KeyFiles | undefined;
  onRead(bytes: number): void;
}

/** The classes of error by which the two databases refuse a value or a repeated key. */
const REFUSED_ROW = /^(SQLITE_CONSTRAINT|2[23])/;

export async function loadBackup(
  context: Context,
  tx: Tx,
  { backup, keys, onRead }: LoadOptions,
): Promise<WithheldAccess & { epoch: number; replaced_keys?: string }> {
  const { store, home } = context;
  const { db } = tx;
  for (const name of ['migrations', 'keys', 'access']) await tx.lock(name);
  const unused = await assertStoreEmpty(context, db);
  if (keys) assertKeysUnused(home, unused?.id);

  await rebuildSchema(context, tx, backup);
  for await (const batch of readRows(backup, onRead)) await insert(db, batch);
  await migrateWithin(store, tx, await allMigrations());
  const epoch = await beginEpoch(context, db, unused?.epoch ?? 0);

  discardStagedKeys(home);
  try {
    const staged = keys && stageKeys(home, keys, epoch);
    const withKeys = { ...context, home: { ...home, keys: staged?.folder ?? home.keys } };
    const identity = await openIdentity(withKeys, db, false);
    await ensureSigningKeysRecorded(withKeys, tx, false);
    const madeAt = Date.parse(backup.header.made_at);
    await recordRestore(context, tx, identity, madeAt);
    await recordRestorePoints(tx);
    const withheld = await withholdAccess(context, tx, madeAt);
    return { ...withheld, epoch, replaced_keys: staged?.replaced };
  } catch (error) {
    discardStagedKeys(home);
    if (keys && (error instanceof WrongKeysError || !keys['relay-id']))
      throw damagedBackup('its keys do not fit its rows');
    if (!(error instanceof WrongKeysError)) throw error;
    const advice = backup.header.keys
      ? "To use the backup's keys, move these elsewhere"
      : 'Put its keys there';
    throw new Refusal(
      'invalid_argument',
      `The backup does not belong to the keys in ${home.keys}: ${error.reason}. Nothing was restored. ${advice}.`,
    );
  }
}

/** Leaves the tables that the backup's release had, with no row in them. */
async function rebuildSchema({ store }: Context, tx: Tx, { migrations, tables }: OpenBackup): Promise<void> {
  const { db } = tx;
  const present = await appliedMigrations(store, db, await allMigrations());
  // Tables are dropped only if the schema is newer than the backup's, since dropping them loses their database grants.
  if (present.some((migration) => !migrations.includes(migration))) {
    for (const { name } of (await describeTables(present)).toReversed())
      await db.schema.dropTable(name).execute();
    await db.deleteFrom('migrations').execute();
  }
  await migrateWithin(store, tx, migrations);
  for (const { name } of tables.toReversed()) await untyped(db).deleteFrom(name).execute();
}

async function insert(db: Db, { table, rows }: RowBatch): Promise<void> {
  const values = rows.map((row) => toStoredRow(table, row));
  try {
    await untyped(db).insertInto(table.name).values(values).execute();
  } catch (error) {
    // The database's message may quote the row, so only its code is reported.
    if (!REFUSED_ROW.test(codeOf(error) ?? '')) throw error;
    throw damagedBackup(`the database refuses a row of ${table.name} (${codeOf(error)})`);
  }
}

/** The new epoch exceeds every one known here. It is at least the Unix time in seconds, so it also exceeds a lost server's. */
async function beginEpoch({ home, clock }: Context, db: Db, replaced: number): Promise<number> {
  const [relay, ...others] = await db.selectFrom('relay').select('epoch').limit(2).execute();
  if (!relay || others.length > 0) throw damagedBackup('it does not hold exactly one relay');
  const past = Math.max(relay.epoch, replaced, latestSavedEpoch(home));
  const epoch = Math.max(past + 1, Math.ceil(clock.now() / SECOND));
  if (!Number.isSafeInteger(epoch)) throw damagedBackup('its epoch cannot be raised');
  await db.updateTable('relay').set({ epoch }).execute();
  // These rows belong to processes of the old epoch.
  await db.deleteFrom('leases').execute();
  await db.deleteFrom('doorbells').execute();
  return epoch;
}
