// What the database holds once the run is over, and what the relay's own audit says of its chains.

import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { sql } from 'kysely';
import { MAIN } from './relay-process.js';

export async function readStoredState({ store, env, postgres }) {
  const all = (db, table) => db.selectFrom(table).selectAll().execute();
  const [letters, boxes, ledger, activity] = await store.snapshot((db) =>
    Promise.all(['letters', 'boxes', 'sends', 'activity'].map((table) => all(db, table))),
  );
  return {
    letters: letters.map(opened),
    boxes,
    ledger: ledger.map(({ sender }) => sender),
    logged: activity.filter(({ event }) => event === 'send').map(({ data }) => JSON.parse(data).letter_id),
    damage: [...(await auditFindings(env)), ...(postgres ? [] : await sqliteDamage(store))],
  };
}

/** Who sent what to whom is taken from the seal and the content, which the audit vouches for. */
function opened({ seal, content, quiet, read_at }) {
  const { id, from, box, seq } = JSON.parse(Buffer.from(seal.split('.')[1], 'base64url'));
  const { subject, body, in_reply_to } = JSON.parse(content);
  return { id, from, box, seq, subject, body, in_reply_to, quiet: quiet === 1, read: read_at !== null };
}

function auditFindings(env) {
  return new Promise((resolve) => {
    execFile(process.execPath, [fileURLToPath(MAIN), 'audit', '--json'], { env }, (_, stdout, stderr) => {
      const { findings = [{ detail: `The audit could not run: ${stderr}` }] } = JSON.parse(stdout || '{}');
      resolve(findings.map(({ detail }) => detail));
    });
  });
}

async function sqliteDamage({ db }) {
  const { rows } = await sql`select integrity_check as verdict from pragma_integrity_check`.execute(db);
  return rows.map(({ verdict }) => verdict).filter((verdict) => verdict !== 'ok');
}
