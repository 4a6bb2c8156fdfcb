import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { SECOND } from '../../../../src/platform/clock.ts';
import { SearchQuery } from '../../../../src/platform/search/query.ts';
import { searchAllBoxes } from '../../../../src/relay/mail/console/search.ts';
import { findPage } from '../../../../src/relay/mail/inbox/search.ts';
import { findCandidates } from '../../../../src/relay/mail/search/candidates.ts';
import { indexChore } from '../../../../src/relay/mail/search/indexer.ts';
import { eraseLetter } from '../../../../src/relay/retention/erase/erase.ts';
import { backupOf, relayToRestoreInto, restoreInto } from '../../../support/backups.js';
import { seedLetters, signedIn } from '../../../support/console.js';
import { intruderOn } from '../../../support/intruder.js';
import { startRelay } from '../../../support/relay.js';

const running = new AbortController().signal;
const hay = (count) => Array(count).fill({ body: 'hay ฟาง' });
const index = (relay) => relay.advance(2 * SECOND);

/** The `seq` of each of grok's letters that the index does not rule out. */
async function candidatesFor({ owner }, typed) {
  const { listed } = await findCandidates(
    owner.store,
    (step) => step(),
    new SearchQuery(typed).terms,
    'grok',
  );
  return listed.map(({ seq }) => seq);
}

const rangesIn = async (relay) =>
  (await relay.rows('search_segments'))
    .map((row) => [row.first_seq, row.last_seq])
    .sort((a, b) => a[0] - b[0]);

describe('the index', () => {
  test('narrows a search to the letters that hold a word of any length, and to those not yet indexed', async () => {
    const relay = await startRelay();
    await seedLetters(relay, [{ body: 'ซื้อยา' }, ...hay(38), { subject: 'Café', body: '猫' }]);
    await index(relay);
    await seedLetters(relay, hay(1));
    expect(await candidatesFor(relay, 'ยา')).toEqual([1, 41]);
    expect(await candidatesFor(relay, '猫 cafe\u0301')).toEqual([40, 41]);
    expect(await candidatesFor(relay, 'nowhere')).toEqual([41]);
  });

  test('tells long numbers apart that share all their short grams', async () => {
    const relay = await startRelay();
    await seedLetters(relay, [{ body: '000000007' }, { body: '000007000' }, ...hay(20)]);
    await index(relay);
    expect(await candidatesFor(relay, '000000007')).toEqual([1]);
    expect(await candidatesFor(relay, '000007')).toEqual([1, 2]);
  });

  test('grows its last segment, and ends one at 256 letters or 1 MiB', async () => {
    const relay = await startRelay();
    await seedLetters(relay, hay(20));
    await index(relay);
    await seedLetters(relay, [...hay(236), ...Array(5).fill({ body: 'x'.repeat(256 * 1024) }), ...hay(2)]);
    await index(relay);
    expect(await rangesIn(relay)).toEqual([
      [1, 256],
      [257, 260],
      [261, 263],
    ]);
    expect(await relay.rows('search_pages')).toHaveLength(3 * 256);
  });

  test('gives way to mail that arrives while it is built', async () => {
    const relay = await startRelay();
    await relay.stopServe();
    await seedLetters(relay, hay(300));
    const { store } = relay.owner;
    vi.spyOn(store, 'write').mockImplementationOnce((work) =>
      seedLetters(relay, hay(3)).then(() => store.write(work)),
    );
    await indexChore(relay.owner).run(running);
    expect(await rangesIn(relay)).toEqual([[1, 256]]);
  });

  test('never takes in a letter that was erased while its segment was built', async () => {
    const relay = await startRelay();
    await relay.stopServe();
    const [{ id }] = await seedLetters(relay, [{ body: 'needle' }, ...hay(20)]);
    const { store } = relay.owner;
    vi.spyOn(store, 'write').mockImplementationOnce((work) =>
      eraseLetter(relay.owner, id).then(() => store.write(work)),
    );
    await indexChore(relay.owner).run(running);
    expect(await relay.rows('search_pages')).toEqual([]);
    await indexChore(relay.owner).run(running);
    expect(await candidatesFor(relay, 'needle')).toEqual([]);
  });

  test('never takes in a subject that was erased from a reply while its segment was built', async () => {
    const relay = await startRelay();
    const { id } = await relay.as('grok').sendLetter({ to: 'muse', subject: 'needle', body: 'Hello' });
    await relay.as('muse').sendLetter({ in_reply_to: id, body: 'Hello' });
    await relay.stopServe();
    await seedLetters(relay, hay(20));
    const { store } = relay.owner;
    vi.spyOn(store, 'write').mockImplementationOnce((work) =>
      eraseLetter(relay.owner, id).then(() => store.write(work)),
    );
    await indexChore(relay.owner).run(running);
    await indexChore(relay.owner).run(running);
    expect(await candidatesFor(relay, 'needle')).toEqual([]);
  });

  test('is left out of a backup, and built again after a restore', async () => {
    const relay = await startRelay();
    await seedLetters(relay, [{ body: 'needle' }, ...hay(20)]);
    await index(relay);
    const restored = await relayToRestoreInto(relay);
    await restoreInto(restored, await backupOf(relay, { withKeys: true }));
    await restored.restart();
    await index(restored);
    expect(await candidatesFor(restored, 'needle')).toEqual([1]);
    const [before, after] = [await relay.rows('search_segments'), await restored.rows('search_segments')];
    expect(after[0].id).not.toBe(before[0].id);
  });

  test('is only a hint: a letter whose text was changed matches neither its old words nor its new', async () => {
    const relay = await startRelay();
    const [{ id }] = await seedLetters(relay, [{ body: 'needle' }, ...hay(70)]);
    await index(relay);
    const { read, change, remove } = intruderOn(relay);
    await change(
      'letters',
      { id },
      { content: (await read('letters', { id })).content.replace('needle', 'needle pin') },
    );
    expect((await relay.as('grok').listInbox({ folder: 'all', query: 'needle' })).letters).toEqual([]);
    await remove('search_pages');
    expect((await relay.as('grok').listInbox({ folder: 'all', query: 'pin' })).letters).toEqual([]);
    expect((await relay.as('grok').listInbox({ query: 'hay', limit: 5 })).letters).toHaveLength(5);
  });
});

describe('a search', () => {
  test('finds exactly the letters that match, in every folder and in the console', async () => {
    const relay = await startRelay();
    const word = fc.constantFrom(
      'ยา',
      'น้ำ',
      'รายงาน',
      'Report',
      'port',
      'x',
      '😀',
      'é',
      'rare',
      'rarer',
      '42',
      '0000007',
      '000070000',
    );
    const words = (maxLength) => fc.array(word, { minLength: 1, maxLength }).map((some) => some.join(' '));
    const party = fc.constantFrom('muse', 'grok');
    const drafts = fc.sample(fc.tuple(party, party, words(4)), { seed: 1, numRuns: 310 });
    const letters = drafts.map(([agent, to, body]) => ({ sender: { agent, sendsPerHour: 999 }, to, body }));
    const indexed = await seedLetters(relay, letters.slice(0, 300));
    await index(relay);
    const sent = [...indexed, ...(await seedLetters(relay, letters.slice(300)))].map(({ id }, at) => ({
      id,
      ...letters[at],
    }));

    async function listAll(filter) {
      const { letters: ids, position } = await findPage(relay.owner, 'grok', filter, 25, ({ id }) => id);
      return position === undefined ? ids : [...ids, ...(await listAll({ ...filter, position }))];
    }
    for (const query of fc.sample(words(2), { seed: 2, numRuns: 8 })) {
      const hits = sent.filter(({ body }) => query.split(' ').every((each) => body.includes(each)));
      const ids = (test) => hits.filter(test).map(({ id }) => id);
      expect(await listAll({ folder: 'unread', query })).toEqual(ids(({ to }) => to === 'grok'));
      expect(await listAll({ folder: 'sent', query })).toEqual(
        ids(({ sender }) => sender.agent === 'grok').reverse(),
      );
      expect(await listAll({ folder: 'all', from: 'muse', query })).toEqual(
        ids(({ to, sender }) => to === 'grok' && sender.agent === 'muse').reverse(),
      );
      const shown = (await searchAllBoxes(relay.owner, new SearchQuery(query), {})).letters;
      expect(hits.map(({ id }) => id)).toEqual(expect.arrayContaining(shown.map(({ stored }) => stored.id)));
      expect(shown).toHaveLength(Math.min(30, hits.length));
    }
  });

  test('stops with a cursor after its share of letters, and needs none once they are indexed', async () => {
    const relay = await startRelay();
    const [{ id }] = await seedLetters(relay, [{ body: 'needle' }]);
    await relay.settle();
    for (let count = 0; count < 2100; count += 700) await seedLetters(relay, hay(700));
    const grok = relay.as('grok');
    const first = await grok.listInbox({ folder: 'all', query: 'needle' });
    expect(first).toMatchObject({ letters: [], notice: expect.stringContaining('next_cursor') });
    expect((await grok.listInbox({ cursor: first.next_cursor })).letters).toMatchObject([{ id }]);

    await index(relay);
    expect((await grok.listInbox({ folder: 'all', query: 'needle' })).letters).toMatchObject([{ id }]);
    expect((await grok.listInbox({ query: 'ฟาง', limit: 2 })).letters).toMatchObject([
      { seq: 2 },
      { seq: 3 },
    ]);
  });

  test('passes over newer letters to thousands of hits in two boxes, and loses none from page to page', async () => {
    const relay = await startRelay();
    await relay.settle();
    const needles = Array.from({ length: 700 }, (_, at) => ({
      to: at % 7 ? 'grok' : 'muse',
      body: 'needle',
    }));
    const hits = [];
    for (let round = 0; round < 4; round++) hits.unshift(...(await seedLetters(relay, needles)).reverse());
    for (let round = 0; round < 3; round++) await seedLetters(relay, hay(700));
    await index(relay);

    async function firstHits(agent, folder) {
      const list = (position) =>
        findPage(relay.owner, agent, { folder, query: 'needle', position }, 300, ({ id }) => id);
      const first = await list();
      return [...first.letters, ...(await list(first.position)).letters];
    }
    const ids = (letters, count) => letters.slice(0, count).map(({ id }) => id);
    expect(await firstHits('muse', 'sent')).toEqual(ids(hits, 600));
    const received = hits.filter(({ to }) => to === 'grok');
    expect(await firstHits('grok', 'all')).toEqual(ids(received, 600));
    const shown = (await searchAllBoxes(relay.owner, new SearchQuery('needle'), {})).letters;
    expect(shown.map(({ stored }) => stored.id)).toEqual(ids(hits, 30));
  });

  test('gives an offset from which read_letter shows the line, also in forwarded text', async () => {
    const relay = await startRelay();
    const line = '09:14 ท่อน\u0e4d\u0e49\u0e32 burst';
    const log = '😀 all\u200b  is well\r\n'.repeat(200);
    const { id } = await relay
      .as('muse')
      .sendLetter({ to: 'grok', subject: 'Pipes', body: `${log}${line}\r\n${log}` });
    await relay.as('grok').sendLetter({ to: 'chatgpt', forward: id, body: 'See 👇' });
    for (const reader of [relay.as('grok'), relay.as('chatgpt')]) {
      const [hit] = (await reader.listInbox({ query: 'BURST น้ำ' })).letters;
      const read = await reader.readLetter({
        id: hit.id,
        offset: hit.match.offset,
        max_chars: [...line].length,
      });
      expect([hit.match.text, read.forwarded?.body ?? read.body]).toEqual([line, line]);
      expect((await reader.listInbox({ query: 'pipes' })).letters[0].match).toEqual({
        offset: 0,
        text: 'Pipes',
      });
    }
  });

  test('in the console marks each word as it was written', async () => {
    const relay = await startRelay();
    await seedLetters(relay, [{ body: `${'hay '.repeat(99)}cafe\u0301 <b> ดื่มน\u0e4d\u0e49\u0e32` }]);
    const page = await (await signedIn(relay)).get(`/mail?q=${encodeURIComponent('น้ำ CAFÉ')}`);
    expect(page.each('mark')).toEqual(['cafe\u0301', 'น\u0e4d\u0e49\u0e32']);
  });
});
