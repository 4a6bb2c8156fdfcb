import { text } from 'node:stream/consumers';
import { decodeJwt, importJWK, jwtVerify } from 'jose';
import { describe, expect, test, vi } from 'vitest';
import { DAY, MINUTE, SECOND } from '../../../src/platform/clock.ts';
import { runAudit } from '../../../src/relay/audit/audit.ts';
import { markLettersRead } from '../../../src/relay/boxes/letters.ts';
import { rotateSigningKey } from '../../../src/relay/boxes/signing-keys.ts';
import { exportBox } from '../../../src/relay/mail/export-box.ts';
import { storeLetters } from '../../../src/relay/mail/send/gate.ts';
import { pruneChore, pruneLetters } from '../../../src/relay/retention/prune.ts';
import { verify } from '../../../src/seal/verify.ts';
import { backupOf, loseDatabase, relayToRestoreInto, restoreInto, textOf } from '../../support/backups.js';
import { MORNING } from '../../support/bells.js';
import { onPostgres } from '../../support/home.js';
import { refusalOf, startRelay } from '../../support/relay.js';

const ON = { retention: { read_letters_days: 30 } };
const running = new AbortController().signal;

async function postOffice(settings = ON) {
  const relay = await startRelay({ settings, now: MORNING });
  const send = (letter) => relay.as('muse').sendLetter({ to: 'grok', body: 'The plan is ready.', ...letter });
  return {
    relay,
    send,
    grok: relay.as('grok'),
    async sendAndRead(letter) {
      const sent = await send(letter);
      await relay.as('grok').markRead({ ids: [sent.id] });
      return sent;
    },
    alter: (id, columns) => relay.edit((db) => db.updateTable('letters').set(columns).where('id', '=', id)),
    pruned: async () => (await relay.rows('letters')).filter((row) => row.pruned).map(({ id }) => id),
    findings: async () => (await runAudit(relay.owner)).drift.map(({ finding }) => finding.detail),
  };
}

/** Many letters to grok, past the scanner, and their ids. */
async function fill({ owner }, bodies) {
  const sender = { agent: 'muse', sendsPerHour: bodies.length };
  const letters = bodies.map((body) => ({ sender, to: 'grok', cc: [], subject: '', body }));
  return (await owner.store.write((tx) => storeLetters(owner, tx, letters))).map(({ receipt }) => receipt.id);
}

const markAll = ({ owner, clock }, ids) =>
  owner.store.write((tx) => markLettersRead(tx, 'grok', ids, clock.now()));

describe('what is pruned', () => {
  test('is nothing, unless the owner asks', async () => {
    const { relay, grok, sendAndRead } = await postOffice({});
    const { id } = await sendAndRead();
    await relay.advance(400 * DAY);
    expect((await grok.readLetter({ id })).body).toBe('The plan is ready.');

    await relay.restart(ON);
    await relay.settle();
    expect((await refusalOf(grok.readLetter({ id }))).code).toBe('pruned');
  });

  test('is both old and read, each copy on its own', async () => {
    const { relay, grok, send, sendAndRead, pruned } = await postOffice();
    const unread = await send();
    const old = await sendAndRead({ cc: ['chatgpt'] });
    await relay.advance(2 * DAY);
    await sendAndRead();
    await relay.advance(28 * DAY);
    expect(await pruned()).toEqual([]);
    await relay.advance(DAY);
    expect(await pruned()).toEqual([old.id]);

    await grok.markRead({ ids: [unread.id] });
    await relay.advance(DAY);
    expect(new Set(await pruned())).toEqual(new Set([old.id, unread.id]));
  });

  test('is as old as its seal says, whatever its columns say', async () => {
    const { relay, sendAndRead, alter, pruned } = await postOffice();
    const old = await sendAndRead();
    await relay.advance(20 * DAY);
    const young = await sendAndRead();
    await alter(old.id, { stored_at: relay.clock.now() });
    await alter(young.id, { stored_at: 0, read_at: 0 });
    await relay.advance(11 * DAY);
    expect(await pruned()).toEqual([old.id]);
  });

  test('may lie behind a letter that was sealed while the clock ran ahead', async () => {
    const { relay, sendAndRead, pruned } = await postOffice({});
    relay.clock.advance(365 * DAY);
    await sendAndRead();
    relay.clock.advance(-365 * DAY);
    const { id } = await sendAndRead();
    await relay.restart(ON);
    await relay.advance(31 * DAY);
    expect(await pruned()).toEqual([id]);
  });

  test('is never a letter that was tampered with', async () => {
    const { relay, sendAndRead, alter, pruned, findings } = await postOffice();
    const changes = [
      { content: '{}' },
      { content: null },
      { sender: 'operator' },
      { thread: 'x' },
      { seal: '' },
    ];
    for (const change of changes) await alter((await sendAndRead()).id, change);
    const [evidence, found] = [await relay.rows('letters'), await findings()];
    const sound = await sendAndRead();

    await relay.advance(31 * DAY);
    expect(await pruned()).toEqual([sound.id]);
    expect(await relay.rows('letters')).toEqual(expect.arrayContaining(evidence));
    expect([found.length, await findings()]).toEqual([1, found]);
  });

  test('is not a letter that is tampered with between its check and the write', async () => {
    const { relay, sendAndRead, alter, pruned } = await postOffice({});
    const { id } = await sendAndRead();
    const { owner } = relay;
    const write = (work) => alter(id, { content: '{}' }).then(() => owner.store.write(work));
    const pruning = pruneLetters({ ...owner, store: { db: owner.store.db, write } }, Infinity, running);
    expect([(await pruning.next()).value, await pruned()]).toEqual([0, []]);
  });
});

describe('a pruned letter', () => {
  async function aged() {
    const office = await postOffice();
    const first = await office.send({ body: 'The plan is late.' });
    const old = await office.sendAndRead({ in_reply_to: first.id });
    expect(await office.findings()).toEqual([]);
    await rotateSigningKey(office.relay.owner);
    await office.relay.advance(31 * DAY);
    return { ...office, first, old };
  }

  test('is listed without its text, matches no search, and is refused to its two readers', async () => {
    const { relay, grok, first, old } = await aged();
    const { id, sent_at } = old;
    const envelope = { id, seq: 2, from: 'muse', from_kind: 'agent', to: 'grok', sent_at, read: true };
    for (const listing of [
      grok.listInbox({ folder: 'all' }),
      grok.listInbox({ folder: 'all', thread: first.thread }),
      relay.as('muse').listInbox({ folder: 'sent' }),
    ])
      expect((await listing).letters[0]).toEqual({ ...envelope, pruned: true });
    expect((await grok.listInbox({ folder: 'all', query: 'plan' })).letters).toMatchObject([
      { id: first.id },
    ]);

    const codeFor = async (agent) => (await refusalOf(relay.as(agent).readLetter({ id }))).code;
    expect(await Promise.all(['grok', 'muse', 'chatgpt'].map(codeFor))).toEqual([
      'pruned',
      'pruned',
      'not_found',
    ]);
  });

  test('can be answered in its thread, and in no thread that the database names instead', async () => {
    const { grok, first, old, alter, findings } = await aged();
    const answer = () => grok.sendLetter({ in_reply_to: old.id, body: 'At last.' });
    expect(await answer()).toMatchObject({ to: 'muse', thread: first.thread });

    await alter(old.id, { thread: 'another' });
    expect((await refusalOf(answer())).code).toBe('tampered');
    expect(await findings()).toEqual([expect.stringContaining('letter 2 is filed otherwise')]);
  });

  test('leaves a chain that grows, verifies and passes the audit, with a notice that jose accepts', async () => {
    const { relay, send, old, findings } = await aged();
    await send();
    const { jwks } = relay.owner.sealer;
    const exported = await text(exportBox(relay.owner, 'grok'));
    expect(await verify(exported, { keys: jwks })).toMatchObject({ valid: true, letters: 3 });
    expect(await findings()).toEqual([]);

    const { seal, pruned, ...rest } = JSON.parse(exported.split('\n')[2]);
    const { payload } = await jwtVerify(pruned, await importJWK(jwks.keys.at(-1)), { typ: 'pruned+jwt' });
    const [{ iss }, iat] = [decodeJwt(seal), relay.clock.now() / SECOND];
    expect([payload, rest]).toEqual([{ v: 1, iss, id: old.id, iat, thread: old.thread }, {}]);
  });

  test('is backed up without its text, and restored to a chain that verifies and is pruned on', async () => {
    const { relay, send, first, old } = await aged();
    await send({ body: 'Still here.' });
    const file = await backupOf(relay);
    expect(['is late', 'is ready'].map((words) => textOf(file).includes(words))).toEqual([true, false]);

    const copy = await relayToRestoreInto(relay, 'config');
    expect(await restoreInto(copy, file)).toMatchObject({ letters: 3, findings: [] });
    await copy.startServe();
    const grok = copy.as('grok');
    expect((await refusalOf(grok.readLetter({ id: old.id }))).code).toBe('pruned');
    await grok.markRead({ ids: [first.id] });
    await copy.advance(DAY);
    expect((await refusalOf(grok.readLetter({ id: first.id }))).code).toBe('pruned');
    const verdict = await verify(exportBox(copy.owner, 'grok'), { keys: relay.owner.sealer.jwks });
    expect([verdict, (await runAudit(copy.owner)).drift]).toMatchObject([{ valid: true, letters: 3 }, []]);
  });

  test("lends its notice to no other letter's removal", async () => {
    const { relay, grok, first, alter } = await aged();
    const { pruned } = (await relay.rows('letters')).find((row) => row.pruned);
    await alter(first.id, { content: null, pruned });
    expect((await refusalOf(grok.readLetter({ id: first.id }))).code).toBe('tampered');
  });
});

test('an older backup brings pruned text back, until the next pruning', async () => {
  const { relay, sendAndRead, pruned, findings } = await postOffice();
  const { id } = await sendAndRead();
  const file = await backupOf(relay);
  await relay.advance(31 * DAY);
  await loseDatabase(relay);

  expect([(await restoreInto(relay, file)).findings, await pruned()]).toEqual([[], []]);
  await relay.startServe();
  await relay.settle();
  expect([await pruned(), await findings()]).toEqual([[id], []]);
});

test('a backlog goes in small transactions, stops between two, and is shared by replicas', async () => {
  const { relay, pruned, findings } = await postOffice({});
  await markAll(relay, await fill(relay, Array(180).fill('Hello.')));
  const stopping = new AbortController();
  const cutOff = pruneLetters(relay.owner, Infinity, stopping.signal);
  expect((await cutOff.next()).value).toBe(50);
  stopping.abort();
  await expect(cutOff.next()).rejects.toThrow('aborted');

  let rest = 0;
  const finish = async () => {
    for await (const count of pruneLetters(relay.owner, Infinity, running)) rest += count;
  };
  await Promise.all([finish(), finish()]);
  expect([rest, (await pruned()).length, await findings()]).toEqual([130, 180, []]);
});

describe('the text of a pruned letter', () => {
  const numbersIn = (kept) => new Set(Array.from(kept.matchAll(/<words (\d+)>/g), ([, number]) => +number));

  test('is in no row, file or log', async () => {
    const { relay } = await postOffice();
    // Short and long, and read out of order: that is how SQLite comes to leave copies about.
    const bodies = Array.from({ length: 900 }, (_, n) =>
      `<words ${n}>`.repeat(1 + ((n * n) % (n % 50 ? 23 : 997))),
    );
    const ids = await fill(relay, bodies);
    for (const rest of [3, 1, 2])
      await markAll(
        relay,
        ids.filter((_, n) => n % 4 === rest),
      );
    await relay.advance(31 * DAY);
    expect(numbersIn(await relay.everythingKept())).toEqual(
      new Set([...ids.keys()].filter((n) => n % 4 === 0)),
    );
  });

  test('leaves the files a minute after a long reader, such as a backup, has let go of them', async () => {
    const { relay, sendAndRead } = await postOffice();
    await sendAndRead({ body: '<words 1>' });
    await relay.owner.store.snapshot(async (db) => {
      await db.selectFrom('letters').select('id').execute();
      await relay.advance(31 * DAY);
      expect(numbersIn(await relay.everythingKept()).size).toBe(onPostgres() ? 0 : 1);
    });
    await relay.advance(MINUTE);
    expect(numbersIn(await relay.everythingKept()).size).toBe(0);
  });

  test('that cannot be cleared is alerted, and tried again only at the next due time', async () => {
    const { relay } = await postOffice({});
    const scrub = vi.spyOn(relay.owner.store, 'scrub').mockRejectedValueOnce(new Error('the disk is full'));
    const job = pruneChore(relay.owner, 30, '0 4 * * *');
    const scrubsAfter = async (ms) => {
      relay.clock.advance(ms);
      await job.run(running);
      return scrub.mock.calls.length;
    };
    await relay.stopServe();
    const counts = [];
    for (const ms of [DAY, MINUTE, DAY, DAY]) counts.push(await scrubsAfter(ms));
    expect(counts).toEqual([1, 1, 2, 2]);
    expect(await relay.alerts('retention.failed')).toMatchObject([
      { text: expect.stringContaining('disk is full') },
    ]);
  });
});

test('0 days is refused, since it could mean "at once" or "never"', async () => {
  await expect(postOffice({ retention: { read_letters_days: 0 } })).rejects.toThrow('from 1 to');
});
