// The least that a signed, durable mailbox can do: a bare Hono route that signs its request and makes
// one synced SQLite insert. It has no key, protocol, scan, quota or chain.

import { generateKeyPairSync, sign } from 'node:crypto';
import { serve } from '@hono/node-server';
import Database from 'better-sqlite3';
import { Hono } from 'hono';

const database = new Database(process.argv[2]);
database.pragma('journal_mode = WAL');
database.pragma('synchronous = FULL');
database.exec('create table letters (id integer primary key, content text, signature text)');
const insert = database.prepare('insert into letters (content, signature) values (?, ?)');
const { privateKey } = generateKeyPairSync('ed25519');

const app = new Hono().post('/mcp', async (c) => {
  const { id, params } = await c.req.json();
  const content = JSON.stringify(params.arguments);
  const signature = sign(null, Buffer.from(content), privateKey).toString('base64url');
  const { lastInsertRowid } = insert.run(content, signature);
  return c.json({ jsonrpc: '2.0', id, result: { structuredContent: { id: lastInsertRowid } } });
});

serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) =>
  process.send({ url: `http://127.0.0.1:${port}` }),
);
