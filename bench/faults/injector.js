// Loaded into `serve` and `doorbell` by --import. It tells the run what they commit, and on the run's
// order makes one write go wrong. Until then every statement passes through as it is.

import { wrapPostgres, wrapSqlite } from './drivers.js';
import { opensTransaction, pathOf, writeIn } from './writes.js';

/** By connection, the writes of its transaction so far. */
const transactions = new WeakMap();
/** `{write, shown, skip, how}`: strike this write, having let `skip` of its like go by. */
let order;

const tell = (news) => process.send({ injector: news }, () => {});
const die = () => process.kill(process.pid, 'SIGKILL');

process.on('message', (given) => {
  order = given;
});

/** What is to become of a statement: nothing, `lost`, `stored`, `dropped`, `killed before` or `killed after`. */
function faultFor(connection, sql) {
  if (opensTransaction(sql)) transactions.set(connection, []);
  const write = writeIn(sql);
  if (!write) return undefined;
  const writes = transactions.get(connection) ?? [];
  if (write === 'commit' && writes.length === 0) return undefined;
  writes.push(write);
  if (write === 'commit') tell({ committing: writes });

  if (order?.write !== write || order.shown !== pathOf(writes) || order.skip-- > 0) return undefined;
  const { how } = order;
  order = undefined;
  tell({ struck: true });
  if (how === 'killed before') die();
  return how;
}

/** Called once a statement that was struck has run. */
function after(fate) {
  if (fate === 'killed after') die();
  if (fate === 'stored') throw new Error('injected: stored, but reported failed');
}

const wrap = process.env.WAXBELL_DATABASE_URL ? wrapPostgres : wrapSqlite;
await wrap({ faultFor, after, onError: ({ code }) => tell({ failed: code }) });
