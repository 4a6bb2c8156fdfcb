// Words are written into one column after another, whichever columns there are. They must reach no reader
// of a letter, no bell and no command, and no URL among them may be called.

import { expect, test } from 'vitest';
import { HOUR } from '../../src/platform/clock.ts';
import { subscribe } from '../../src/relay/doorbell/subscriptions/subscribe.ts';
import { relayWithBells, SENTENCE } from '../support/bells.js';
import { onPostgres } from '../support/home.js';
import { intruderOn } from '../support/intruder.js';
import { newWebhookSecret, startTarget } from '../support/target.js';

const MARK = 'planted';

async function columnsOf({ owner }, table, { onlyText }) {
  const { columns } = (await owner.store.db.introspection.getTables()).find(({ name }) => name === table);
  return columns.filter(({ dataType }) => !onlyText || /^text$/i.test(dataType)).map(({ name }) => name);
}

/** Runs `work` while a column of one row holds `words`, and then puts every row of its table back. */
async function meanwhile(relay, [table, column], row, words, work) {
  const before = await relay.rows(table);
  await intruderOn(relay).change(table, row, { [column]: words });
  await work();
  await relay.owner.store.write(async ({ db }) => {
    await db.deleteFrom(table).execute();
    await db.insertInto(table).values(before).execute();
  });
}

test('no column of a letter puts words before a reader', async () => {
  const { relay, post } = await relayWithBells({}, { doorbell: false });
  const id = await post();
  const shown = () => {
    const calls = ['grok', 'muse']
      .map(relay.as, relay)
      .flatMap((agent) => [
        ...['unread', 'all', 'sent'].map((folder) => agent.listInbox({ folder })),
        agent.readLetter({ id, proof: true }),
      ]);
    return Promise.all(calls.map((call) => call.catch((refusal) => refusal)));
  };
  // The first read sets fetched_at.
  await shown();
  const sound = await shown();

  const leaking = [];
  // SQLite takes text in a column of any type.
  for (const column of await columnsOf(relay, 'letters', { onlyText: onPostgres() })) {
    await meanwhile(relay, ['letters', column], { id }, MARK, async () => {
      if (JSON.stringify(await shown()).includes(MARK)) leaking.push(column);
    });
  }
  expect(leaking).toEqual([]);
  expect([await shown(), sound[3].body]).toEqual([sound, 'Hello']);
});

/** grok has a webhook, a command and a subscription, and each has a ring that is waiting for its retry. */
async function failingBells() {
  const target = await startTarget(({ body }) => (body.includes('challenge') ? { status: 200, body } : 503));
  const secrets = { token: `token-${newWebhookSecret()}`, secret: newWebhookSecret() };
  const bells = [
    { kind: 'webhook', url: `${target.url}/bell`, ...secrets },
    { kind: 'command', command: ['sh', '-c', '{ cat; echo "$@"; env; } >> rung.txt; exit 1'] },
  ];
  const alerts = [{ kind: 'webhook', url: `${(await startTarget()).url}/channel`, token: secrets.token }];
  const settings = { alerts, outbound: { allow_private: ['127.0.0.1'] } };
  const { relay, send } = await relayWithBells({ grok: bells }, { settings });
  const callback = { url: `${target.url}/subscriber`, secret: newWebhookSecret() };
  await subscribe(relay.owner, { agent: 'grok', keyId: relay.keys.grok.key_id }, callback, 24 * HOUR);
  await send();
  return { relay, target, others: [...Object.values(secrets), callback.secret, target.url, alerts[0].url] };
}

test('no column of a bell or a subscription reaches a ring or a command, or has its URL called', async () => {
  const { relay, target } = await failingBells();
  const decoy = await startTarget();
  const { change } = intruderOn(relay);
  const rung = () => JSON.stringify(target.requests.splice(0)) + relay.home.read('rung.txt');
  const ringAgain = async () => {
    relay.home.write('rung.txt', '');
    await change('bells', {}, { retry_at: 0, waited_ms: 0, paused_at: null });
    await relay.settle();
  };

  const leaking = [];
  for (const table of ['bells', 'credentials']) {
    const rows = (await relay.rows(table)).filter(({ type }) => type !== 'key');
    for (const column of await columnsOf(relay, table, { onlyText: true })) {
      for (const { id } of rows) {
        await meanwhile(relay, [table, column], { id }, `${decoy.url}/${MARK}`, ringAgain);
        if (rung().includes(MARK)) leaking.push(`${table}.${column}`);
      }
    }
  }
  expect([leaking, decoy.requests]).toEqual([[], []]);

  await ringAgain();
  expect(target.requests.map(({ url }) => url).sort()).toEqual(['/hook/bell', '/hook/subscriber']);
  expect(relay.home.read('rung.txt')).toContain(SENTENCE);
});

test("no row holds a third party's URL, token or secret, even after calls that failed", async () => {
  const { relay, others } = await failingBells();
  await relay.advance(HOUR);
  const tables = await relay.owner.store.db.introspection.getTables();
  const rows = JSON.stringify(await Promise.all(tables.map(({ name }) => relay.rows(name))));
  expect(rows).toContain('HTTP 503');
  expect(others.filter((each) => rows.includes(each))).toEqual([]);
});
