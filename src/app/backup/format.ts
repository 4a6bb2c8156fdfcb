// A backup's records: a header, then each table's heading and rows. The file is untrusted: its table and
// column names are only compared with those that the migrations create, and never used in SQL.

import type { FileHandle } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { Refusal } from '../../platform/errors.ts';
import type { Migration } from '../../platform/store/migrate.ts';
import { allMigrations } from '../features.ts';
import { damagedBackup, readLines } from './json-lines.ts';
import { type BackupRow, describeTables, findInvalidColumn, type TableSchema } from './schema.ts';

export const BACKUP_FORMAT = { format: 'waxbell-backup', v: 1 } as const;

export const KEY_FILES = [
  'relay-id',
  'credential-secret',
  'signing-key.pem',
  'public-keys.json',
  'subscription-key',
] as const;

const headerSchema = z.object({
  format: z.literal(BACKUP_FORMAT.format),
  v: z.literal(BACKUP_FORMAT.v),
  made_at: z.iso.datetime(),
  relay_id: z.string().regex(/^\P{C}{1,200}$/u),
  /** Tells the store from another that was made later for the same keys. */
  store_created_at: z.iso.datetime(),
  /** Tells a restored store from the one that it took over from. */
  epoch: z.number().optional(),
  migrations: z.array(z.string()),
  keys: z.partialRecord(z.enum(KEY_FILES), z.string()).optional(),
});

export type BackupHeader = z.output<typeof headerSchema>;
export type KeyFiles = NonNullable<BackupHeader['keys']>;

/** A backup file whose header has been read and validated. */
export interface OpenBackup {
  file: FileHandle;
  header: BackupHeader;
  migrations: Migration[];
  tables: TableSchema[];
}

export interface RowBatch {
  table: TableSchema;
  rows: BackupRow[];
}

const BATCH = { rows: 100, bytes: 2 ** 20 };

export function tableHeading({ name, columns }: TableSchema): { table: string; columns: string[] } {
  return { table: name, columns: columns.map((column) => column.name) };
}

export async function readHeader(file: FileHandle): Promise<BackupHeader> {
  for await (const line of readLines(file)) {
    const written = parse(line) as Partial<BackupHeader> | null;
    if (written?.format === BACKUP_FORMAT.format && Number(written.v) > BACKUP_FORMAT.v)
      throw fromNewerRelease();
    const { data } = headerSchema.safeParse(written);
    if (data) return data;
    break;
  }
  throw damagedBackup('it does not start with a header');
}

export async function openBackup(file: FileHandle): Promise<OpenBackup> {
  const header = await readHeader(file);
  const migrations = (await allMigrations()).filter(({ name }) => header.migrations.includes(name));
  if (migrations.length < new Set(header.migrations).size) throw fromNewerRelease();
  const tables = await describeTables(migrations).catch(() => []);
  if (!tables.some(({ name }) => name === 'relay'))
    throw damagedBackup('no release had its list of migrations');
  return { file, header, migrations, tables };
}

/** Every row, checked against its table. The backup is known to be whole only when this ends without an error. */
export async function* readRows(
  { file, tables }: OpenBackup,
  onRead?: (bytes: number) => void,
): AsyncIterable<RowBatch> {
  const remaining = new Set(tables);
  const lines = readLines(file, onRead);
  await lines.next();

  let table: TableSchema | undefined;
  let [rows, bytes]: [BackupRow[], number] = [[], 0];
  for await (const line of lines) {
    const record = parse(line);
    const isRow = Array.isArray(record);
    if (table && rows.length > 0 && (!isRow || rows.length === BATCH.rows || bytes > BATCH.bytes)) {
      yield { table, rows };
      [rows, bytes] = [[], 0];
    }
    if (isRow) {
      if (!table || record.length !== table.columns.length || findInvalidColumn(table, record))
        throw damagedBackup(`a row does not fit ${table?.name ?? 'any table'}`);
      rows.push(record);
      bytes += line.length;
    } else {
      table = [...remaining].find((each) => isDeepStrictEqual(record, tableHeading(each)));
      if (!table) throw damagedBackup('a table is repeated, or is not one that its migrations make');
      remaining.delete(table);
    }
  }
  const [missing] = remaining;
  if (missing) throw damagedBackup(`it lacks the table ${missing.name}`);
  if (table && rows.length > 0) yield { table, rows };
}

function parse(line: Buffer): unknown {
  try {
    return JSON.parse(line.toString());
  } catch {
    throw damagedBackup('a line is not JSON');
  }
}

function fromNewerRelease(): Refusal {
  return new Refusal(
    'invalid_argument',
    'The backup was made by a newer waxbell. Nothing was restored. Upgrade this one.',
  );
}
