import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { MINUTE } from '../../../src/platform/clock.ts';
import { MORNING } from '../../support/bells.js';
import { startRelay } from '../../support/relay.js';
import { startTarget } from '../../support/target.js';

async function relayWithout(tables, { doorbell } = {}) {
  const target = await startTarget();
  const settings = { alerts: [{ kind: 'webhook', url: target.url }] };
  const relay = await startRelay({ settings, agents: {}, doorbell, now: MORNING });
  await relay.settle();
  for (const table of tables)
    await relay.owner.store.write(({ db }) =>
      sql`alter table ${sql.id(table)} rename to ${sql.id(`${table}_gone`)}`.execute(db),
    );
  const pass = async (minutes) => {
    for (let minute = 0; minute < minutes; minute++) await relay.advance(MINUTE);
  };
  return { target, pass, received: (type) => target.bodies().filter((alert) => alert.type === type) };
}

test('a chore of either process that has failed for five minutes is alerted, once', async () => {
  const { pass, received } = await relayWithout(['doorbells'], { doorbell: true });
  await pass(4);
  expect(received('chore.failing')).toEqual([]);
  await pass(4);
  const chores = received('chore.failing').map(({ chore }) => chore);
  expect(chores.sort()).toEqual(['heartbeat', 'watch the doorbell']);
});

test('when the database takes no alert, each channel is told so directly, until it has accepted that', async () => {
  const { target, pass, received } = await relayWithout(['doorbells', 'alerts']);
  target.answer = 503;
  await pass(5);
  await expect.poll(() => received('database.unavailable')).not.toEqual([]);
  target.answer = (request) => Object.assign(request, { accepted: true }) && 200;
  await pass(5);
  await expect.poll(() => target.requests.filter(({ accepted }) => accepted)).toHaveLength(1);
});
