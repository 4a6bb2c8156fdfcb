// Puts the injector between the relay and each database driver, and carries out a statement's fate there.

import { writeIn } from './writes.js';

const LOST = 'injected: lost';

export async function wrapSqlite({ faultFor, after, onError }) {
  const { default: Database } = await import('better-sqlite3');
  const sample = new Database(':memory:');
  const statements = Object.getPrototypeOf(sample.prepare('select 1'));
  const { exec } = Database.prototype;
  sample.close();

  /** `nothing` is what the method returns for a write that had no effect. */
  function wrap(owner, method, nothing) {
    const real = owner[method];
    owner[method] = function (...args) {
      const [connection, sql] = owner === statements ? [this.database, this.source] : [this, args[0]];
      const fate = faultFor(connection, sql);
      // SQLite may leave a transaction open after any error, so it is the relay that has to end it.
      if (fate === 'lost') throw new Error(LOST);
      if (fate === 'dropped') {
        if (writeIn(sql) === 'commit') exec.call(connection, 'rollback');
        return nothing;
      }
      let result;
      try {
        result = real.apply(this, args);
      } catch (error) {
        onError(error);
        throw error;
      }
      after(fate);
      return result;
    };
  }
  wrap(statements, 'run', { changes: 0, lastInsertRowid: 0 });
  wrap(statements, 'all', []);
  wrap(statements, 'get');
  wrap(Database.prototype, 'exec');
}

export async function wrapPostgres({ faultFor, after }) {
  const { Client } = (await import('pg')).default;
  const { query } = Client.prototype;
  /** A named statement needs its text only the first time. */
  const named = new Map();

  function textOf(statement) {
    if (typeof statement === 'string') return statement;
    if (statement.name && statement.text) named.set(statement.name, statement.text);
    return statement.text ?? named.get(statement.name);
  }

  async function strike(client, fate, sql, args) {
    if (fate === 'stored' || fate === 'killed after') {
      await query.apply(client, args);
      return after(fate);
    }
    if (writeIn(sql) === 'commit') await query.call(client, 'rollback');
    // The server raises the error, so that it aborts the transaction as any real one does.
    if (fate === 'lost') await query.call(client, `do $$ begin raise exception '${LOST}'; end $$`);
    return { command: sql.trim().split(/\s/)[0].toUpperCase(), rowCount: 0, rows: [] };
  }

  Client.prototype.query = function (...args) {
    const sql = textOf(args[0]);
    const fate = faultFor(this, sql);
    if (!fate) return query.apply(this, args);
    if (typeof args.at(-1) !== 'function') return strike(this, fate, sql, args);
    const done = args.pop();
    strike(this, fate, sql, args).then((result) => done(null, result), done);
  };
}
