// The files in deploy/postgres, run by psql as Compose runs them, and a real doorbell process under that role.
// The roles belong to the whole server, so no other file may make them.

import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { expect, inject, onTestFinished, test } from 'vitest';
import { allMigrations } from '../../src/app/features.ts';
import { initHome } from '../../src/app/init.ts';
import { HOUR } from '../../src/platform/clock.ts';
import { migrate } from '../../src/platform/store/migrate.ts';
import { BELL_KINDS } from '../../src/relay/doorbell/ringing/kinds.ts';
import { subscribe } from '../../src/relay/doorbell/subscriptions/subscribe.ts';
import { SENTENCE } from '../support/bells.js';
import { ROOT, TestHome } from '../support/home.js';
import { startRelay } from '../support/relay.js';
import { ROUTINES } from '../support/routines.js';
import { randomWord } from '../support/secrets.js';
import { newWebhookSecret, startTarget } from '../support/target.js';

const urlOf = (role, database = 'waxbell') =>
  `postgres://${role}@${new URL(inject('postgres')).host}/${database}`;

async function query(url, statement) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(statement).finally(() => client.end())).rows;
}

const asDoorbell = (statement) => query(urlOf('waxbell_doorbell'), statement);

/** A relay under its own role, and a home for the doorbell with the settings and one key. */
async function deploy(settings) {
  const outbound = { allow_private: ['127.0.0.1'] };
  const relay = await startRelay({
    agents: {},
    now: Date.now(),
    doorbell: false,
    settings: { ...settings, outbound },
  });
  const [{ home }, doorbellHome] = [relay, await TestHome.create()];
  const psql = async (url, file) => {
    const args = ['--quiet', '--no-psqlrc', '--file', join(ROOT, 'deploy/postgres', file), url];
    const env = { RELAY_PASSWORD: randomWord(32), DOORBELL_PASSWORD: randomWord(32) };
    const result = await home.run(args, { program: ['psql'], env });
    expect(result).toEqual({ code: 0, stdout: '', stderr: '' });
  };
  const superuser = `${inject('postgres')}/postgres`;
  await psql(superuser, 'roles.sql');
  onTestFinished(async () => {
    await relay.stop();
    await query(superuser, 'drop database waxbell with (force)');
    await query(superuser, 'drop role waxbell_relay, waxbell_doorbell');
  });

  relay.deps.env.WAXBELL_DATABASE_URL = urlOf('waxbell_relay');
  await initHome(relay.deps);
  await relay.restart();
  for (const name of ['muse', 'grok', 'chatgpt']) await relay.addAgent(name);
  const grant = () => psql(urlOf('waxbell_relay'), 'doorbell-grants.sql');
  await grant();

  doorbellHome.env.WAXBELL_DATABASE_URL = urlOf('waxbell_doorbell');
  for (const path of ['config', 'keys/subscription-key'])
    cpSync(join(home.root, path), join(doorbellHome.root, path), { recursive: true });

  const callback = await startTarget(({ body }) => ({ status: 200, body: JSON.parse(body).challenge }));
  const caller = { agent: 'grok', keyId: relay.keys.grok.key_id };
  await subscribe(relay.owner, caller, { url: callback.url, secret: newWebhookSecret() });
  return { relay, doorbellHome, grant, callback };
}

test('the role is enough for every kind of bell, a subscription, and each alert', async () => {
  const routines = await Promise.all(Object.values(ROUTINES).map((start) => start()));
  const [hook, gone] = [await startTarget(), await startTarget(410)];
  const grok = [
    { kind: 'webhook', url: hook.url, rings_per_hour: 1, merge_seconds: 0 },
    { kind: 'command', command: ['touch', 'rung'] },
    ...Object.keys(ROUTINES).map((kind, index) => ({ kind, ...routines[index].bell })),
  ];
  expect(grok.map(({ kind }) => kind).sort()).toEqual(Object.keys(BELL_KINDS).sort());
  const { relay, doorbellHome, callback } = await deploy({
    doorbells: { grok, chatgpt: { kind: 'webhook', url: gone.url } },
  });
  const doorbell = await doorbellHome.launch('doorbell');

  const letter = { to: 'grok', cc: ['chatgpt'], body: 'Hello' };
  expect(await relay.as('muse').sendLetter(letter)).toMatchObject({ wake: 'automatic' });
  const accepted = async () => (await relay.rows('rings')).filter(({ seq }) => seq > 0);
  await expect.poll(accepted).toHaveLength(grok.length + 1);
  expect(routines.map(({ runs }) => runs)).toEqual(routines.map(() => [SENTENCE]));
  expect(callback.bodies().at(-1).name).toBe('mail.waiting');
  expect(existsSync(join(doorbellHome.root, 'rung'))).toBe(true);

  await relay.edit((db) =>
    db
      .updateTable('rings')
      .set({ at: Date.now() - 5 * HOUR })
      .where('bell', '=', 'grok/2'),
  );
  await relay.as('muse').sendLetter(letter);
  const types = async () =>
    (await relay.rows('alerts')).map(({ type }) => type).filter((type) => type.startsWith('bell.'));
  await expect
    .poll(async () => (await types()).sort())
    .toEqual(['bell.over_budget', 'bell.paused', 'bell.stalled']);

  doorbell.child.kill('SIGTERM');
  const { code, stderr } = await doorbell.ended;
  expect([code, stderr.match(/.*"level":"error".*/g)]).toEqual([0, null]);
});

test('it reads no letter or credential and changes no right, before or after an upgrade', async () => {
  const { relay, grant } = await deploy({});
  await relay.as('muse').sendLetter({ to: 'grok', body: 'Hello' });
  const upgrade = {
    name: '9999-upgrade',
    async up({ schema }) {
      await schema.createTable('diaries').addColumn('text', 'text').execute();
      for (const table of ['boxes', 'bells', 'credentials'])
        await schema.alterTable(table).addColumn('more', 'text').execute();
    },
  };

  async function expectWalls() {
    const tablesOpenTo = async (rights) => {
      const open = await asDoorbell(
        `select relname from pg_class where relnamespace = 'public'::regnamespace and relkind = 'r' and (${rights}) order by 1`,
      );
      return open.map(({ relname }) => relname).join(' ');
    };
    expect(await tablesOpenTo("has_any_column_privilege(oid, 'select')")).toBe(
      'agents alerts bells boxes credentials doorbells leases migrations rings running_settings',
    );
    expect(
      await tablesOpenTo(
        "has_any_column_privilege(oid, 'insert, update') or has_table_privilege(oid, 'delete, truncate')",
      ),
    ).toBe('alerts bells doorbells leases rings running_settings');
    expect(await asDoorbell('select * from credentials')).toMatchObject([{ type: 'subscription' }]);
    expect(await asDoorbell('select * from boxes')).toHaveLength(2);
    expect(await asDoorbell("select * from running_settings where process <> 'doorbell'")).toEqual([]);
    for (const statement of [
      'select content from letters',
      'select text from alerts',
      'delete from alerts',
      'create table mine (n int)',
      "insert into leases values ('job:audit', 'me', 0)",
      "insert into alerts (id, type, text, data, raised_at) values ('a', 'audit.clean', '', '{}', 0)",
      "insert into alerts (id, type, text, data, raised_at, once) values ('a', 'bell.paused', '', '{}', 0, 'audit.drift:1')",
    ])
      await expect(asDoorbell(statement), statement).rejects.toMatchObject({ code: '42501' });
  }

  await expectWalls();
  await migrate(relay.owner.store, [...(await allMigrations()), upgrade]);
  await expectWalls();
  await query(urlOf('waxbell_relay'), 'grant select (content) on letters to waxbell_doorbell');
  await grant();
  await expectWalls();
});
