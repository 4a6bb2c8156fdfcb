// A home that has been in use never starts as a new relay, and `restore` mends it.

import { existsSync, readdirSync, rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { restoreBackup } from '../../src/app/backup/restore.ts';
import { initHome } from '../../src/app/init.ts';
import { openRelay } from '../../src/app/relay.ts';
import { backupOf, emptyRelay, loseDatabase, relayWithMail, restoreInto } from '../support/backups.js';
import { doctorReport } from '../support/doctor.js';
import { onPostgres } from '../support/home.js';
import { startRelay, UNLISTED } from '../support/relay.js';

const fileOf = ({ home }) => join(home.data, 'waxbell.db');
const whenStopped = (damage) => (relay) => relay.stop().then(() => damage(relay));

const LOSSES = {
  'has lost its tables': loseDatabase,
  'has lost its rows': async (relay) => {
    await relay.stopServe();
    const tables = await relay.owner.store.db.introspection.getTables();
    for (const { name } of tables) if (name !== 'migrations') await relay.edit((db) => db.deleteFrom(name));
    await relay.stop();
  },
  ...(!onPostgres() && {
    'is cut to 0 bytes': whenStopped((relay) => truncateSync(fileOf(relay))),
    'is missing': whenStopped((relay) => rmSync(fileOf(relay))),
    'is missing with all of data/': whenStopped(({ home }) => rmSync(home.data, { recursive: true })),
  }),
};

test.each(Object.keys(LOSSES))('a database that %s is refused until it is restored', async (loss) => {
  const relay = await relayWithMail();
  const file = await backupOf(relay, {});
  await LOSSES[loss](relay);

  await expect(initHome(relay.deps)).rejects.toThrow('run: waxbell restore FILE');
  await expect(relay.startServe()).rejects.toThrow('run: waxbell restore FILE');
  const { problems } = await doctorReport(relay);
  expect(problems).toContainEqual(expect.objectContaining({ fix: expect.stringContaining('restore') }));
  expect(problems.map(({ detail }) => detail).join()).not.toContain('waxbell init');

  expect(await restoreInto(relay, file)).toMatchObject({ letters: 3, findings: [] });
  await initHome(relay.deps);
  await relay.startServe();
  expect((await relay.as('grok').getStatus()).unread).toBe(3);
});

test('a home is in use even if its agents are not in the allowlist', async () => {
  const relay = await startRelay({ agents: {} });
  await relay.addAgent('grok', {}, UNLISTED);
  await loseDatabase(relay);
  await expect(initHome(relay.deps)).rejects.toThrow('waxbell restore');
});

test('a home that never had an agent takes a new database, and so does an allowlist without keys/', async () => {
  const relay = await startRelay({ agents: {} });
  const { relayId } = relay.owner.identity;
  await loseDatabase(relay);
  expect((await initHome(relay.deps)).relay_id).toBe(relayId);

  const { home, deps } = await emptyRelay();
  home.write('config/allowlist.yaml', 'agents: { grok: {} }');
  expect(await initHome(deps)).toEqual(await initHome(deps));
});

test('a broken allowlist does not stop a start', async () => {
  const { home, deps, owner } = await startRelay();
  home.write('config/allowlist.yaml', 'agents: [');
  expect((await initHome(deps)).relay_id).toBe(owner.identity.relayId);
});

describe.runIf(!onPostgres())('an SQLite file', () => {
  test('of 0 bytes stops `start`, which leaves it and its WAL as they are', async () => {
    const relay = await relayWithMail();
    await relay.stop();
    truncateSync(fileOf(relay));
    relay.home.write('data/waxbell.db-wal', 'the last commits');
    expect(await relay.home.run(['start'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('waxbell restore'),
    });
    expect([statSync(fileOf(relay)).size, relay.home.read('data/waxbell.db-wal')]).toEqual([
      0,
      'the last commits',
    ]);
  });

  test.each([1, 100, 5000])('that is cut to %i bytes is refused too', async (size) => {
    const relay = await relayWithMail();
    await relay.stop();
    truncateSync(fileOf(relay), size);
    await expect(initHome(relay.deps)).rejects.toThrow('waxbell restore');
  });
});

test.runIf(onPostgres())(
  'a move to PostgreSQL in the same home leaves no SQLite file for a command to use',
  async () => {
    const { home, deps } = await emptyRelay(Date.now());
    const sqlite = { ...deps, env: { ...deps.env, WAXBELL_DATABASE_URL: undefined } };
    await restoreBackup(sqlite, await backupOf(await relayWithMail()));
    home.write('config/allowlist.yaml', 'agents: { muse: {}, grok: {} }');
    const file = await backupOf({ deps: sqlite }, {});

    await expect(initHome(deps)).rejects.toThrow('waxbell restore');
    const { letters, replaced_database } = await restoreBackup(deps, file);
    expect([letters, readdirSync(replaced_database)]).toEqual([3, ['waxbell.db']]);
    await expect(openRelay('command', sqlite)).rejects.toThrow('Check database_url');

    const back = await restoreBackup(sqlite, await backupOf({ deps }, {}));
    expect([back.letters, existsSync(join(home.data, 'waxbell.db'))]).toEqual([3, true]);
  },
);

describe('a damaged subscription-key', () => {
  const PATH = 'keys/subscription-key';

  test.each(['', 'cut short\n', Buffer.alloc(44, 0xff)])(
    '(%#) is refused, is not backed up, and is restored',
    async (damage) => {
      const relay = await relayWithMail();
      const [key, withKeys, withoutKeys] = [
        relay.home.read(PATH),
        await backupOf(relay),
        await backupOf(relay, {}),
      ];
      relay.home.write(PATH, damage);
      await expect(initHome(relay.deps)).rejects.toThrow(/subscription-key is damaged.*waxbell restore/);
      await expect(relay.startServe()).rejects.toThrow('subscription-key is damaged');
      await expect(relay.startDoorbell()).rejects.toThrow('subscription-key is damaged');
      await expect(backupOf(relay)).rejects.toThrow('subscription-key is damaged');

      await loseDatabase(relay);
      await expect(restoreBackup(relay.deps, withoutKeys)).rejects.toThrow('subscription-key is damaged');
      await restoreBackup(relay.deps, withKeys);
      expect(relay.home.read(PATH)).toBe(key);
    },
  );

  test('is made anew once it is deleted', async () => {
    const { home, deps } = await startRelay();
    rmSync(join(home.root, PATH));
    await initHome(deps);
    expect(home.read(PATH)).toMatch(/^[\w-]{43}\n$/);
  });
});
