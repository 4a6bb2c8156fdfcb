// What a backup's lines say: a header, then each table's heading and rows. A file is a stranger's word.
// Its names are only ever compared with those that the migrations make, and none of them is used.

import type { FileHandle } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { Refusal } from '../../platform/errors.ts';
import type { Migration } from '../../platform/store/migrate.ts';
import { allMigrations } from '../features.ts';
import { damaged, readLines } from './lines.ts';
import { misfit, type Row, type Table, tablesOf } from './schema.ts';

export const FORMAT = { format: 'waxbell-backup', v: 1 } as const;

export const KEY_FILES = [
  'relay-id',
  'credential-secret',
  'signing-key.pem',
  'public-keys.json',
  'subscription-key',
] as const;

const headerShape = z.object({
  format: z.literal(FORMAT.format),
  v: z.literal(FORMAT.v),
  made_at: z.iso.datetime(),
  relay_id: z.string().regex(/^\P{C}{1,200}$/u),
  /** Tells the store from another that was made later for the same keys. */
  store_created_at: z.iso.datetime(),
  /** Tells a restored store from the one that it took over from. */
  epoch: z.number().optional(),
  migrations: z.array(z.string()),
  keys: z.partialRecord(z.enum(KEY_FILES), z.string()).optional(),
});

export type Header = z.output<typeof headerShape>;
export type KeyFiles = NonNullable<Header['keys']>;

/** All that the first line of a backup settles. */
export interface Backup {
  file: FileHandle;
  header: Header;
  migrations: Migration[];
  tables: Table[];
}

export interface Batch {
  table: Table;
  rows: Row[];
}

const BATCH = { rows: 100, bytes: 2 ** 20 };

export function headingOf({ name, columns }: Table): { table: string; columns: string[] } {
  return { table: name, columns: columns.map((column) => column.name) };
}

export async function readHeader(file: FileHandle): Promise<Header> {
  for await (const line of readLines(file)) {
    const written = parse(line) as Partial<Header> | null;
    if (written?.format === FORMAT.format && Number(written.v) > FORMAT.v) throw fromNewerRelease();
    const { data } = headerShape.safeParse(written);
    if (data) return data;
    break;
  }
  throw damaged('it does not start with a header');
}

export async function openBackup(file: FileHandle): Promise<Backup> {
  const header = await readHeader(file);
  const migrations = (await allMigrations()).filter(({ name }) => header.migrations.includes(name));
  if (migrations.length < new Set(header.migrations).size) throw fromNewerRelease();
  const tables = await tablesOf(migrations).catch(() => []);
  if (!tables.some(({ name }) => name === 'relay')) throw damaged('no release had its list of migrations');
  return { file, header, migrations, tables };
}

/** Every row, checked against its table. Only an end without an error says that the backup is whole. */
export async function* rowsIn(
  { file, tables }: Backup,
  onRead?: (bytes: number) => void,
): AsyncIterable<Batch> {
  const awaited = new Set(tables);
  const lines = readLines(file, onRead);
  await lines.next();

  let table: Table | undefined;
  let [rows, bytes]: [Row[], number] = [[], 0];
  for await (const line of lines) {
    const record = parse(line);
    const isRow = Array.isArray(record);
    if (table && rows.length > 0 && (!isRow || rows.length === BATCH.rows || bytes > BATCH.bytes)) {
      yield { table, rows };
      [rows, bytes] = [[], 0];
    }
    if (isRow) {
      if (!table || record.length !== table.columns.length || misfit(table, record))
        throw damaged(`a row does not fit ${table?.name ?? 'any table'}`);
      rows.push(record);
      bytes += line.length;
    } else {
      table = [...awaited].find((each) => isDeepStrictEqual(record, headingOf(each)));
      if (!table) throw damaged('a table is repeated, or is not one that its migrations make');
      awaited.delete(table);
    }
  }
  const [missing] = awaited;
  if (missing) throw damaged(`it lacks the table ${missing.name}`);
  if (table && rows.length > 0) yield { table, rows };
}

function parse(line: Buffer): unknown {
  try {
    return JSON.parse(line.toString());
  } catch {
    throw damaged('a line is not JSON');
  }
}

function fromNewerRelease(): Refusal {
  return new Refusal(
    'invalid_argument',
    'The backup was made by a newer waxbell. Nothing was restored. Upgrade this one.',
  );
}
