// Homes are copied and databases are lent again, and yet no test may meet anything of another's.

import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { runAudit } from '../src/relay/audit/audit.ts';
import { everyRow } from './support/backups.js';
import { MORNING } from './support/bells.js';
import { startRelay } from './support/relay.js';

async function stoppedRelay() {
  const relay = await startRelay({ now: MORNING });
  await relay.settle();
  await relay.stopServe();
  return relay;
}

describe('whatever the test before it did, a relay starts the same', () => {
  let first;

  test.each([
    ['deleting rows', 'delete from credentials'],
    ['adding a row', "insert into signing_keys (kid, position) values ('planted', 1)"],
    ['adding a column', 'alter table agents add column planted text'],
    ['adding a table', 'create table planted (name text)'],
    ['dropping a table', 'drop table letters'],
    ['claiming a migration', "insert into migrations (name) values ('9999-planted')"],
    ['nothing', 'select 1'],
  ])('and this one ends by: %s', async (_, statement) => {
    const { owner } = await stoppedRelay();
    const rows = await everyRow(owner.store.db);
    first ??= rows;
    expect(rows).toEqual(first);
    expect((await runAudit(owner)).drift).toEqual([]);
    await owner.store.write(({ db }) => sql.raw(statement).execute(db));
  });
});

test('two relays in one test share no key', async () => {
  const [one, other] = [await stoppedRelay(), await stoppedRelay()];
  expect(one.keys.muse.key).not.toBe(other.keys.muse.key);
  expect(one.home.read('keys/signing-key.pem')).not.toBe(other.home.read('keys/signing-key.pem'));
});
