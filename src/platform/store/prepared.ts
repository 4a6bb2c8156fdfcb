// Compiles frequent queries once, since building one costs more than SQLite takes to answer it.
// Without this, a send takes about a sixth more processor time.

import type { Compilable, CompiledQuery, InsertQueryBuilder, InsertResult } from 'kysely';
import type { Db, Tables } from './store.ts';

type Value = string | number | null;

/** One statement is cached for each number of rows up to this. */
const MAX_ROWS_PER_INSERT = 64;

/** Stands for an argument while the query is built. */
class Placeholder {
  readonly position: number;

  constructor(position: number) {
    this.position = position;
  }
}

/**
 * `build` is called once for each database and number of arguments, with placeholders: it may pass them on as
 * values, and do nothing else with them.
 */
export function preparedQuery<Args extends Value[], Row>(
  build: (db: Db, ...args: Args) => Compilable<Row>,
): (db: Db, ...args: Args) => Promise<Row[]> {
  const builtFor = new WeakMap<object, CompiledQuery<Row>[]>();
  return async (db, ...args) => {
    const dialect = db.getExecutor().adapter;
    const built = builtFor.get(dialect) ?? [];
    const query =
      built[args.length] ??
      build(db, ...(args.map((_, at) => new Placeholder(at)) as unknown as Args)).compile();
    built[args.length] = query;
    builtFor.set(dialect, built);
    const parameters = query.parameters.map((each) =>
      each instanceof Placeholder ? args[each.position] : each,
    );
    return (await db.executeQuery<Row>({ ...query, parameters })).rows;
  };
}

/** An insert of any number of rows, which have these columns. `finish` adds clauses, such as one for conflicts. */
export function preparedInsert<
  Table extends keyof Tables,
  Column extends keyof Tables[Table] & string,
  Row = InsertResult,
>(
  table: Table,
  columns: readonly Column[],
  finish?: (insert: InsertQueryBuilder<Tables, Table, InsertResult>) => Compilable<Row>,
): (db: Db, rows: Pick<Tables[Table], Column>[]) => Promise<Row[]> {
  const insert = preparedQuery((db, ...values: Value[]) => {
    const rows = Array.from({ length: values.length / columns.length }, (_, row) =>
      Object.fromEntries(columns.map((column, at) => [column, values[row * columns.length + at]])),
    );
    const plain = db.insertInto(table).values(rows as never);
    return finish?.(plain) ?? (plain as Compilable<Row>);
  });
  return async (db, rows) => {
    const returned: Row[] = [];
    for (let first = 0; first < rows.length; first += MAX_ROWS_PER_INSERT) {
      const values: Value[] = [];
      for (const row of rows.slice(first, first + MAX_ROWS_PER_INSERT))
        for (const column of columns) values.push(row[column] as Value);
      returned.push(...(await insert(db, ...values)));
    }
    return returned;
  };
}
