import { sql } from 'kysely';
import { describe, expect, test, vi } from 'vitest';
import { allExpiries } from '../../../src/app/features.ts';
import { DAY, HOUR, MINUTE } from '../../../src/platform/clock.ts';
import { firstIdAt } from '../../../src/platform/ids.ts';
import { defineExpiry, deleteExpired } from '../../../src/platform/store/expiry.ts';
import { addKey, listKeys, revokeKey, rotateKey } from '../../../src/relay/access/credentials/keys.ts';
import { raiseAlertInOwnTransaction } from '../../../src/relay/alerts/raise.ts';
import { runAudit } from '../../../src/relay/audit/audit.ts';
import { setBellsPaused } from '../../../src/relay/doorbell/manage.ts';
import { lockBellState, saveBellState } from '../../../src/relay/doorbell/ringing/state.ts';
import { subscribe } from '../../../src/relay/doorbell/subscriptions/subscribe.ts';
import { addWatchUrl } from '../../../src/relay/doorbell/watch-url.ts';
import { alertSaying } from '../../support/alerts.js';
import { MORNING, relayWithBell } from '../../support/bells.js';
import { App, holderOf } from '../../support/oauth.js';
import { LISTED, refusalOf, startRelay } from '../../support/relay.js';
import { notesIn, twoStores } from '../../support/store.js';
import { newWebhookSecret, startTarget } from '../../support/target.js';

const SHORTEST = { retention: { history_days: 1 } };
const note = { to: 'grok', body: 'Hello.' };

/** A table that has no expiry must say here why it needs none. */
const BOUNDED_OTHERWISE = {
  agents: 'made by the owner',
  boxes: 'one for each agent',
  doorbells: 'a doorbell that starts deletes the dead ones',
  file_pieces: 'deleted with their file',
  files: 'deleted by a chore once no letter has it',
  last_audit: 'one row',
  leak_refusals: 'one for each sender',
  letter_files: 'deleted when their letter is pruned',
  letters: 'the chain: pruning leaves each seal',
  migrations: 'one for each migration',
  oauth_clients: 'forgotten unless the owner has let them in',
  relay: 'one row',
  restore_points: 'two for each agent',
  restores: 'one for each restore',
  scheduled_jobs: 'one for each job',
  search_pages: 'deleted with their segment',
  search_segments: 'deleted when one of their letters is pruned',
  signing_keys: 'made by the owner',
};

/** These exist only while src/teamwork/ does. */
const TEAMWORK_BOUNDED_OTHERWISE = {
  decision_lists: 'one for each reader of a decision',
  decisions: 'the record: kept for good, and each costs a send',
  room_channels: 'one for each room',
  room_faults: 'at most two for each room',
  room_notices: 'one for each listed author and reason, until it is posted',
  room_progress: 'one for each room',
  task_links: 'deleted when the awaited task is finished',
  tasks: 'the record of work, limited by the hour as letters are',
  verified_commits: 'one for each verified receipt, and kept as those are',
};

/** These exist only while src/a2a/ does. */
const A2A_BOUNDED_OTHERWISE = {
  a2a_cursors: 'one for each caller and box',
  a2a_pins: 'one for each key or contact',
  contact_jobs: 'two for each contact, deleted with it',
};

test('every table has an expiry, or a reason to need none', async () => {
  const { owner } = await startRelay({ agents: {} });
  const expiring = (await allExpiries()).map(({ table }) => table);
  const tables = (await owner.store.db.introspection.getTables()).map(({ name }) => name);
  const reasons = {
    ...BOUNDED_OTHERWISE,
    ...(tables.includes('tasks') && TEAMWORK_BOUNDED_OTHERWISE),
    ...(tables.includes('a2a_tasks') && A2A_BOUNDED_OTHERWISE),
  };
  expect(tables.filter((name) => !expiring.includes(name)).sort()).toEqual(Object.keys(reasons).sort());
});

test('a backlog goes a thousand rows at a time, and nothing is written when nothing is due', async () => {
  const { store } = await twoStores();
  const notes = Array.from({ length: 2501 }, (_, n) => ({ n }));
  await store.write(({ db }) => db.insertInto('notes').values(notes).execute());
  const rule = defineExpiry('notes', ['n'], (eb, { now }) => eb('n', '<', now));
  const write = vi.spyOn(store, 'write');

  await deleteExpired(store, rule, { now: 2500 }, AbortSignal.abort());
  expect(write).toHaveBeenCalledTimes(0);
  for (let run = 0; run < 2; run++)
    await deleteExpired(store, rule, { now: 2500 }, new AbortController().signal);
  expect([write.mock.calls.length, await notesIn(store.db)]).toEqual([3, [{ n: 2500, text: null }]]);
});

describe('the ledger', () => {
  test('outlasts an idempotency key and the day of a thread, however short the history', async () => {
    const settings = { ...SHORTEST, gate: { thread_letters_per_day: 2 } };
    const relay = await startRelay({ settings });
    const muse = relay.as('muse');
    const { id } = await muse.sendLetter({ ...note, idempotency_key: 'first' });
    await muse.sendLetter({ ...note, in_reply_to: id });
    await relay.advance(12 * HOUR - MINUTE);
    expect(await muse.sendLetter({ ...note, idempotency_key: 'first' })).toMatchObject({
      id,
      duplicate: true,
    });
    await relay.advance(12 * HOUR);
    expect((await muse.sendLetter({ ...note, in_reply_to: id })).quiet).toBe(true);
  });

  test("shrinks to each sender's last row, from which the quota is counted on", async () => {
    const relay = await startRelay({ agents: { muse: { sends_per_hour: 3 }, grok: {} } });
    const send = async () => (await relay.as('muse').sendLetter(note)).quota.remaining;
    const ledger = async () =>
      (await relay.rows('sends')).map(({ sender, number }) => sender + number).sort();
    for (let count = 0; count < 3; count++) await send();
    await relay.as('grok').sendLetter({ ...note, to: 'muse' });
    await relay.advance(3 * DAY);
    expect(await ledger()).toEqual(['grok1', 'muse3']);

    expect([await send(), await send()]).toEqual([2, 1]);
    await relay.settle();
    expect([await send(), (await refusalOf(send())).code]).toEqual([0, 'quota_exceeded']);
    expect(await ledger()).toEqual(['grok1', 'muse4', 'muse5', 'muse6']);
  });
});

describe('the activity log', () => {
  test('goes back 90 days', async () => {
    const relay = await startRelay();
    await relay.advance(1);
    await relay.as('muse').sendLetter(note);
    await relay.advance(90 * DAY);
    expect(await relay.activity()).toMatchObject([{ event: 'send' }]);
    await relay.advance(1);
    expect(await relay.activity()).toEqual([]);
  });

  test('keeps the newest 100,000 refusals, and a flood of them pushes out nothing else', async () => {
    const relay = await startRelay();
    const { store } = relay.owner;
    await refusalOf(relay.as('muse').sendLetter({ ...note, to: 'nobody' }));
    await relay.as('muse').sendLetter(note);
    await relay.stopServe();
    const flood = sql`
      with recursive counted(n) as (select 1 union all select n + 1 from counted where n < 100000)
      insert into activity (id, at, event, data)
      select ${sql.lit(firstIdAt(relay.clock.now() + 1))} || n, 0, 'refusal', '{}' from counted`;
    await store.write(({ db }) => flood.execute(db));
    await relay.startServe();
    await relay.settle();

    expect(await relay.activity({ agent: 'muse' })).toMatchObject([{ event: 'access' }, { event: 'send' }]);
    const { rows } = await sql`select count(*) as n from activity where event = 'refusal'`.execute(store.db);
    expect(rows).toEqual([{ n: 100_000 }]);
  });
});

test('an alert goes with the history once it is delivered, and after a year if it never is', async () => {
  const target = await startTarget();
  const settings = { ...SHORTEST, alerts: [{ kind: 'webhook', url: target.url }] };
  const relay = await startRelay({ settings, agents: {} });
  const kept = async () => [
    (await relay.rows('alerts')).map(({ type }) => type),
    (await relay.rows('alert_deliveries')).length,
  ];
  relay.home.write('config/allowlist.yaml', 'agents: {}');
  await raiseAlertInOwnTransaction(relay.owner, alertSaying('One.', { type: 'delivered' }));
  await relay.settle();
  target.answer = 503;
  await raiseAlertInOwnTransaction(relay.owner, alertSaying('Two.', { type: 'owed' }));

  await relay.advance(365 * DAY);
  expect(await kept()).toEqual([['owed'], 1]);
  await relay.advance(HOUR);
  expect(await kept()).toEqual([[], 0]);
});

describe('credentials', () => {
  const idsIn = async ({ owner }) => new Set((await listKeys(owner)).map(({ id }) => id));

  test('that have ended are listed for as long as the history, and working ones for ever', async () => {
    const relay = await startRelay({ agents: { grok: {} } });
    const { owner, keys } = relay;
    const app = await App.register(relay);
    const { refresh_token } = await app.signIn('grok');
    await addWatchUrl(owner, 'grok');
    const working = await idsIn(relay);

    await relay.advance(1);
    const lost = await addKey(owner, 'grok', LISTED);
    await app.signIn('grok');
    for (const id of [lost.key_id, (await addWatchUrl(owner, 'grok')).id]) await revokeKey(owner, id, LISTED);
    const heir = await rotateKey(owner, keys.grok.key_id, { ...LISTED, graceMs: 0 });
    await relay.advance(90 * DAY);
    expect((await idsIn(relay)).size).toBe(working.size + 4);

    await relay.advance(1);
    working.delete(keys.grok.key_id);
    expect(await idsIn(relay)).toEqual(working.add(heir.key_id));
    expect(await relay.rows('credentials')).toHaveLength(working.size + 1);
    expect((await runAudit(owner)).drift).toEqual([]);
    expect(await holderOf(relay, (await app.refresh(refresh_token)).access_token)).toBe('grok');
    expect(await holderOf(relay, lost.key)).toBe('unauthorized');
  });

  test('that are short-lived are forgotten a day after their end', async () => {
    const relay = await startRelay({ agents: { grok: {} } });
    await (await App.register(relay)).signIn('grok');
    const types = async () => (await relay.rows('credentials')).map(({ type }) => type).sort();
    await relay.advance(DAY);
    expect(await types()).toEqual(['access', 'code', 'grant', 'key', 'pairing', 'refresh']);
    await relay.advance(DAY);
    expect(await types()).toEqual(['grant', 'key', 'refresh']);
  });

  test('through which the audit traces a key in its grace stay until that one has gone', async () => {
    const relay = await startRelay({ settings: SHORTEST, agents: { grok: {} } });
    const rotate = async (id, graceMs) => (await rotateKey(relay.owner, id, { ...LISTED, graceMs })).key_id;
    const last = await rotate(await rotate(relay.keys.grok.key_id, 10 * DAY), 0);
    await relay.advance(5 * DAY);
    expect((await runAudit(relay.owner)).drift).toEqual([]);
    await relay.advance(7 * DAY);
    expect(await idsIn(relay)).toEqual(new Set([last]));
  });

  test('still betray the reuse of a refresh token after 29 days, however short the history', async () => {
    const relay = await startRelay({ settings: SHORTEST });
    const app = await App.register(relay);
    const { refresh_token } = await app.signIn();
    await app.refresh(refresh_token);
    await relay.advance(29 * DAY);
    await app.refresh(refresh_token);
    expect(await relay.alerts('grant.ended')).toHaveLength(1);
  });
});

describe('the doorbell', () => {
  test('keeps its budget for the day, forgets its rings after a week, and repeats none', async () => {
    const bell = { rings_per_day: 1 };
    const { relay, target, send, markRead, listed } = await relayWithBell({ bell, settings: SHORTEST });
    await markRead(await send());
    await relay.advance(DAY - MINUTE);
    expect((await listed()).state).toBe('over_budget');
    await relay.advance(7 * DAY);
    expect([await relay.rows('rings'), target.requests.length]).toEqual([[], 1]);
    await send();
    expect(target.requests).toHaveLength(2);
  });

  test("forgets the state of a subscription that is gone, and keeps a live one's and the owner's", async () => {
    const settings = { outbound: { allow_private: ['127.0.0.1'] } };
    const { relay } = await relayWithBell({ settings, doorbell: false });
    const { url } = await startTarget(({ body }) => ({ status: 200, body }));
    const subscribeFor = (lifeMs) => {
      const caller = { agent: 'grok', keyId: relay.keys.grok.key_id };
      return subscribe(relay.owner, caller, { url: `${url}/${lifeMs}`, secret: newWebhookSecret() }, lifeMs);
    };
    const [gone, live] = [await subscribeFor(HOUR), await subscribeFor(7 * DAY)];
    for (const { id } of [gone, live])
      await relay.owner.store.write(async (tx) => saveBellState(tx, await lockBellState(tx, `grok/${id}`)));
    await setBellsPaused(relay.owner, 'grok', true);
    await relay.advance(2 * DAY);
    const kept = (await relay.rows('bells')).map(({ id }) => id);
    expect(kept.sort()).toEqual(['grok/1', 'grok/events', `grok/${live.id}`, 'grok/watch']);
  });
});

test("a dead holder's lease is forgotten, and a live one's is not", async () => {
  const relay = await startRelay({ agents: {}, now: MORNING });
  const live = { name: 'live', holder: 'b', expires_at: MORNING + 3 * DAY };
  const leases = [{ name: 'dead', holder: 'a', expires_at: MORNING }, live];
  await relay.edit((db) => db.insertInto('leases').values(leases));
  await relay.advance(2 * DAY);
  expect(await relay.rows('leases')).toEqual([live]);
});
