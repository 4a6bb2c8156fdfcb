// Files for tests of what happens around the scan: plain text, which the gate reads without its child process.

import { createHash } from 'node:crypto';
import { sql } from 'kysely';

export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('base64url');

export const REPORT = 'ยอดขายไตรมาส 3 🔔\r\nSales rose by a tenth.\n';

export function sendFiles(relay, attachments = [{ name: 'report.txt', text: REPORT }], letter = {}) {
  return relay.as('muse').sendLetter({ to: 'grok', body: 'See the files.', attachments, ...letter });
}

export function upload(relay, name = 'report.txt', text = REPORT, options = {}) {
  return relay.as('muse').uploadFile({ name, bytes: Buffer.from(text), ...options });
}

export async function downloadText(relay, agent, id, name = 'report.txt') {
  return Buffer.from(await relay.as(agent).downloadFile({ id, name })).toString();
}

/** How many rows each table of files has. */
export async function fileRows(relay) {
  const tables = ['files', 'file_pieces', 'letter_files', 'uploads'];
  const count = async (table) =>
    (await sql`select count(*) as n from ${sql.table(table)}`.execute(relay.owner.store.db)).rows[0].n;
  return Object.fromEntries(await Promise.all(tables.map(async (table) => [table, await count(table)])));
}

export const NO_FILES = { files: 0, file_pieces: 0, letter_files: 0, uploads: 0 };

/** `[status, error code]` of a response. */
export async function outcomeOf(responding) {
  const response = await responding;
  const body = await response.text();
  return [response.status, response.ok ? undefined : JSON.parse(body).error.code];
}

/** `waxbell mail`, as that agent. */
export function mailAs(relay, agent) {
  const env = { WAXBELL_URL: relay.url, WAXBELL_KEY: relay.keys[agent].key };
  return {
    run: (args, options) => relay.home.run(['mail', ...args], { env, ...options }),
    json: (args, options) => relay.home.json(['mail', ...args], { env, ...options }),
  };
}
