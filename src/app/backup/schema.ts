// Describes waxbell's tables by running the migrations on a scratch database in memory. No list has to be
// maintained, so no table is forgotten, and another program's table in the same database is never touched.

import Database from 'better-sqlite3';
import { Kysely, SqliteDialect } from 'kysely';
import type { Migration } from '../../platform/store/migrate.ts';
import type { Db } from '../../platform/store/store.ts';

export type ColumnValue = string | number | null;
export type BackupRow = ColumnValue[];
type StoredRow = Record<string, ColumnValue | Buffer>;

export interface ColumnSchema {
  name: string;
  /** A backup has its values in base64. */
  isBinary: boolean;
  holds(value: unknown): boolean;
}

export interface TableSchema {
  name: string;
  columns: ColumnSchema[];
  /** The unique columns by which its rows are paged. */
  key: string[];
  /** How many rows the migrations themselves put in it. */
  seededRows: number;
}

/** The types that mean the same in both databases and in JSON. */
const TYPES: Record<string, (value: unknown) => boolean> = {
  text: (value) => typeof value === 'string',
  integer: Number.isInteger,
  bigint: Number.isInteger,
  'double precision': Number.isFinite,
  bytea: (value) => typeof value === 'string' && /^[A-Za-z\d+/]*={0,2}$/.test(value),
};

/** In the order in which they are made, so a table comes after those that it refers to. */
export async function describeTables(migrations: readonly Migration[]): Promise<TableSchema[]> {
  const scratch = new Database(':memory:');
  try {
    const db: Db = new Kysely({ dialect: new SqliteDialect({ database: scratch }) });
    for (const { up } of migrations.toSorted((a, b) => a.name.localeCompare(b.name))) await up(db);
    const made =
      "select name from sqlite_schema where type = 'table' and name not glob 'sqlite_*' order by rowid";
    return namesFrom(scratch, made).map((name) => describeTable(scratch, name));
  } finally {
    scratch.close();
  }
}

export function toBackupRow({ columns }: TableSchema, stored: StoredRow): BackupRow {
  return columns.map(({ name, isBinary }) => {
    const value = stored[name] ?? null;
    return (isBinary && Buffer.isBuffer(value) ? value.toString('base64') : value) as ColumnValue;
  });
}

export function toStoredRow({ columns }: TableSchema, row: BackupRow): StoredRow {
  const entries = columns.map(({ name, isBinary }, at) => {
    const value = row[at];
    return [name, isBinary && typeof value === 'string' ? Buffer.from(value, 'base64') : value];
  });
  return Object.fromEntries(entries);
}

/** The first column that cannot hold its value of the row. */
export function findInvalidColumn({ columns }: TableSchema, row: unknown[]): ColumnSchema | undefined {
  return columns.find(({ holds }, index) => !holds(row[index]));
}

/** For tables that are known only by name. */
export function untyped(db: Db): Kysely<Record<string, StoredRow>> {
  return db as never;
}

function describeTable(scratch: Database.Database, table: string): TableSchema {
  const declared = scratch
    .prepare<[string], { name: string; type: string; notnull: number }>('select * from pragma_table_info(?)')
    .all(table);
  const columns = declared.map(({ name, type, notnull }): ColumnSchema => {
    const isOfType = TYPES[type.toLowerCase()];
    if (!isOfType) throw new Error(`A backup cannot carry ${table}.${name}, which is of the type ${type}`);
    const isBinary = type.toLowerCase() === 'bytea';
    return { name, isBinary, holds: (value) => (value === null ? !notnull : isOfType(value)) };
  });

  // Pages by the unique key with the most columns: (box, seq) keeps a box's letters together, and a random id would not.
  const isRequired = (name: string) => declared.some((column) => column.name === name && column.notnull);
  const [key] = [
    namesFrom(scratch, 'select name from pragma_table_info(?) where pk order by pk', table),
    ...namesFrom(scratch, 'select name from pragma_index_list(?) where "unique" and not partial', table)
      .map((index) => namesFrom(scratch, 'select name from pragma_index_info(?) order by seqno', index))
      .filter((names) => names.every(isRequired)),
  ].sort((a, b) => b.length - a.length);
  if (!key?.length) throw new Error(`A backup cannot page through ${table}, which has no primary key`);
  const seededRows = Number(scratch.prepare(`select count(*) from "${table}"`).pluck().get());
  return { name: table, columns, key, seededRows: seededRows };
}

function namesFrom(scratch: Database.Database, query: string, ...parameters: string[]): string[] {
  return scratch
    .prepare<string[], string>(query)
    .pluck()
    .all(...parameters);
}
