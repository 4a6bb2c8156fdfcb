// Two `serve` and two `doorbell` as real processes on one database. On PostgreSQL, also through PgBouncer.

import { describe, expect, onTestFinished, test } from 'vitest';
import { initHome } from '../src/app/init.ts';
import { openRelay } from '../src/app/relay.ts';
import { createClient } from '../src/index.ts';
import { openSqlite } from '../src/platform/store/sqlite.ts';
import { addAgent } from '../src/relay/access/agents.ts';
import { runAudit } from '../src/relay/audit/audit.ts';
import { onPostgres, TestHome } from './support/home.js';
import { throughPgBouncer } from './support/pgbouncer.js';
import { findPgBouncer } from './support/postgres.js';
import { startTarget } from './support/target.js';

const BELLED = ['grok', 'chatgpt', 'claude', 'gemini'];
const WAYS = [{ way: 'directly', reach: (url) => url }];
if (onPostgres() && findPgBouncer()) WAYS.push({ way: 'through PgBouncer', reach: throughPgBouncer });

async function ownerOf(home, agents) {
  const owner = await openRelay('owner', home.deps);
  onTestFinished(() => owner.store.close());
  const keys = {};
  for (const name of agents) keys[name] = (await addAgent(owner, name, {}, { allowlist: true })).key;
  return { owner, as: (agent, { said: { url } }) => createClient({ url, key: keys[agent] }) };
}

/** Resolves with every line that they logged. */
async function stopAll(processes) {
  for (const { child } of processes) child.kill();
  const ends = await Promise.all(processes.map(({ ended }) => ended));
  return ends.flatMap(({ stderr }) => stderr.match(/^{.*/gm) ?? []).map((line) => JSON.parse(line));
}

describe.each(WAYS)('connected $way', ({ reach }) => {
  test('four processes start at once on an empty database, and work as one relay', async () => {
    const [home, bell, channel] = await Promise.all([TestHome.create(), startTarget(), startTarget()]);
    const bellOf = (name) => [name, { kind: 'webhook', url: `${bell.url}/${name}`, merge_seconds: 3600 }];
    home.configure({
      doorbells: Object.fromEntries(BELLED.map(bellOf)),
      alerts: [{ kind: 'webhook', url: channel.url }],
      audit: { schedule: '* * * * * *', report: 'always' },
    });
    // Only the keys are kept. SQLite gets a database without tables, since a file of 0 bytes is refused.
    await initHome({ ...home.deps, env: {} });
    await (await openSqlite(home.write('data/waxbell.db', ''))).close();

    const env = { WAXBELL_DATABASE_URL: await reach(home.env.WAXBELL_DATABASE_URL) };
    const commands = ['serve', 'serve', 'doorbell', 'doorbell'];
    const processes = await Promise.all(commands.map((command) => home.launch(command, { env })));
    const [one, other] = processes;
    const { owner, as } = await ownerOf(home, ['muse', 'reader', ...BELLED]);

    const waiting = as('reader', other).listInbox({ wait_seconds: 50 });
    await as('reader', other).getStatus();
    const { id } = await as('grok', one).sendLetter({ to: 'reader', body: 'ตื่นได้แล้ว' });
    expect((await waiting).letters).toMatchObject([{ id }]);

    // Each of 30 letters goes to both replicas at once, under one key.
    const [to, ...cc] = BELLED;
    const sendToBoth = (_, number) => {
      const draft = { to, cc, body: `Letter ${number}`, idempotency_key: `letter-${number}` };
      const outcomeAt = (serve) =>
        as('muse', serve)
          .sendLetter(draft)
          .then(
            ({ id }) => id,
            ({ code }) => code,
          );
      return Promise.all([one, other].map(outcomeAt));
    };
    const outcomes = await Promise.all(Array.from({ length: 30 }, sendToBoth));
    expect(outcomes.filter(([here, there]) => here !== there)).toEqual([]);
    expect(outcomes.filter(([outcome]) => outcome === 'quota_exceeded')).toHaveLength(10);
    for (const name of BELLED) expect((await as(name, other).getStatus()).unread).toBe(20);

    // By three audits from now each doorbell has looked again, even one that only polls.
    const reports = () => channel.bodies().filter(({ type }) => type === 'audit.clean').length;
    await bell.request(BELLED.length);
    const soFar = reports();
    await expect.poll(reports).toBeGreaterThan(soFar + 3);
    const logged = await stopAll(processes);
    expect(logged.filter(({ level }) => level !== 'info')).toEqual([]);
    expect(bell.requests.map(({ url }) => url.split('/').at(-1)).sort()).toEqual(BELLED.toSorted());

    // A report is stored once for each due time, however often the audit runs for it.
    const alerts = await owner.store.db.selectFrom('alerts').select('type').execute();
    const dueTimes = alerts.filter(({ type }) => type === 'audit.clean').length;
    expect(logged.filter(({ msg }) => msg === 'the audit ran')).toHaveLength(dueTimes);
    const delivered = channel.requests.map(({ headers }) => headers['webhook-id']);
    expect(delivered).toEqual([...new Set(delivered)]);
    expect((await runAudit(owner)).drift).toEqual([]);
  });
});

test('two of start make one set of keys between them, and one carries on without the other', async () => {
  const [home, bell] = await Promise.all([TestHome.create(), startTarget()]);
  home.configure({ doorbells: { grok: { kind: 'webhook', url: bell.url } } });
  const [one, other] = await Promise.all([home.launch('start'), home.launch('start')]);
  const { owner, as } = await ownerOf(home, ['muse', 'grok']);
  const draft = { to: 'muse', body: 'Before.', idempotency_key: 'before' };
  const { id } = await as('grok', one).sendLetter(draft);

  for (const pid of [...Object.values(one.said.pids), one.child.pid]) process.kill(pid, 'SIGKILL');
  await one.ended;
  expect(await as('grok', other).sendLetter(draft)).toMatchObject({ id, duplicate: true });
  await as('muse', other).sendLetter({ to: 'grok', body: 'After.', in_reply_to: id });
  await bell.request(1);
  expect((await runAudit(owner)).drift).toEqual([]);
});
