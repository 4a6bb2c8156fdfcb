// PostgreSQL through a pooler in transaction mode, where LISTEN succeeds and nothing is ever heard.

import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { pipeline, Transform } from 'node:stream';
import { onTestFinished } from 'vitest';
import { freePort } from './ports.js';
import { findPgBouncer, serverFolder, startServer } from './postgres.js';

/** Another URL for the same database. The pool is small, so that all processes share each session. */
export async function throughPgBouncer(databaseUrl) {
  const url = new URL(databaseUrl);
  const [options, port] = [serverFolder('pgbouncer'), await freePort()];
  onTestFinished(() => rmSync(options.cwd, { recursive: true, force: true }));
  const settings = `[databases]
* = host=${url.hostname} port=${url.port} user=${url.username}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 4
`;
  writeFileSync(join(options.cwd, 'pgbouncer.ini'), settings, { mode: 0o644 });
  const { stop } = await startServer(findPgBouncer(), ['pgbouncer.ini'], options, 'process up');
  onTestFinished(() => stop('SIGQUIT'));
  url.port = port;
  return url.href;
}

/** By a statement of the same length, so that the message stays well formed. */
const deafen = (bytes) =>
  Buffer.from(
    bytes.toString('latin1').replace(/\blisten \w+(?=\0)/i, ({ length }) => 'select 1'.padEnd(length)),
    'latin1',
  );

/** Another URL for the same database, which needs no PgBouncer and is as deaf. */
export async function withoutListen(databaseUrl) {
  const url = new URL(databaseUrl);
  const server = { host: url.hostname, port: url.port, noDelay: true };
  const pooler = createServer({ noDelay: true }, (client) => {
    const deafening = new Transform({ transform: (bytes, _, done) => done(null, deafen(bytes)) });
    pipeline(client, deafening, connect(server), client, () => {});
  });
  await once(pooler.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => pooler.close());
  url.port = pooler.address().port;
  return url.href;
}
