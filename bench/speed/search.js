// Searches through 100,000 letters in one box, on both databases, and what indexing them costs other callers.

import { setTimeout as sleep } from 'node:timers/promises';
import { storeLetters } from '../../dist/relay/mail/send/gate.js';
import { findPostgres, startPostgres } from '../../test/support/postgres.js';
import { BenchRelay } from './bench-relay.js';
import { Client } from './client.js';
import { letter } from './letters.js';
import { median, timed } from './timing.js';

const LETTERS = Number(process.env.LETTERS ?? 100_000);
const BATCH = 500;
const ROUNDS = 5;

/** Each query, and how many letters its first page must have. Those with few hits must reach the oldest letter. */
const QUERIES = {
  'a two-letter Thai word': ['งู', 1],
  'a word that matches nothing': ['zeppelin', 0],
  'a word that matches everything': ['quarterly', 20],
  'a common word and a number': ['report 000000007', 1],
  'a word of every tenth letter': ['reviewed', 20],
  'a word of the oldest twentieth': ['archived', 20],
  'a word of the oldest half and a few others': ['migrated', 20],
};

/** Which letters have each of the words above. */
const WORDS = {
  เจองูในสวน: (number) => number === 0,
  reviewed: (number) => number % 10 === 0,
  archived: (number) => number < LETTERS / 20,
  migrated: (number) => number < LETTERS / 2 || number % 5000 === 0,
};

/** All from muse to grok, through the gate's own transaction. */
async function fill({ owner }) {
  const sender = { agent: 'muse', sendsPerHour: LETTERS };
  for (let first = 0; first < LETTERS; first += BATCH) {
    const letters = Array.from({ length: BATCH }, (_, index) => {
      const number = first + index;
      const { subject, body } = letter(number).draft;
      const words = Object.keys(WORDS).filter((word) => WORDS[word](number));
      return { sender, to: 'grok', cc: [], subject, body: [body, ...words].join(' ') };
    });
    await owner.store.write((tx) => storeLetters(owner, tx, letters));
  }
}

async function isIndexed({ owner }) {
  const segments = owner.store.db.selectFrom('search_segments').select('id');
  return Boolean(await segments.where('last_seq', '=', LETTERS).executeTakeFirst());
}

/** The time of the slowest call that another agent makes while `work` runs. */
async function slowestCallDuring(call, work) {
  let [slowest, isDone] = [0, false];
  const working = work().finally(() => {
    isDone = true;
  });
  for (; !isDone; await sleep(10)) slowest = Math.max(slowest, await timed(call));
  await working;
  return slowest;
}

async function measure(report, database, site) {
  await fill(site);
  const { url, private_url } = await site.launch('serve');
  const [client, getPage] = [new Client(url), await site.signIn(private_url)];
  const list = (agent, folder) => async (query) =>
    (await client.call(site.keys[agent], 'list_inbox', { folder, query })).letters.length;
  // Each gives the number of hits.
  const places = {
    inbox: list('grok', 'all'),
    sent: list('muse', 'sent'),
    console: async (query) =>
      (await getPage(`/mail?q=${encodeURIComponent(query)}`)).split('/mail/threads/').length - 1,
  };
  const other = new Client(url);
  const status = () => other.call(site.keys.claude, 'get_status', {});
  await status();
  // The first page loads the console's code.
  await getPage('/mail');

  async function index() {
    const ms = await timed(async () => {
      while (!(await isIndexed(site))) await sleep(100);
    });
    report(`${database}: indexing ${LETTERS.toLocaleString('en')} letters`, ms / 1000, 's');
  }
  async function searchAll() {
    for (const [what, [query, hits]] of Object.entries(QUERIES)) {
      for (const [place, find] of Object.entries(places)) {
        const times = [];
        while (times.length < ROUNDS) {
          const startedAt = performance.now();
          const found = await find(query);
          times.push(performance.now() - startedAt);
          if (Math.min(found, 20) !== hits) throw new Error(`${what} found ${found} letters`);
        }
        report(`${database}, ${place}: ${what}`, median(times), 'ms', { atMost: 500 });
      }
    }
  }
  for (const [what, work] of Object.entries({ indexing: index, searches: searchAll })) {
    const slowest = await slowestCallDuring(status, work);
    report(`${database}: another agent's slowest call during ${what}`, slowest, 'ms', { atMost: 100 });
  }
}

export async function search(report) {
  await BenchRelay.with({}, (site) => measure(report, 'SQLite', site));
  if (!findPostgres()) return console.log('PostgreSQL is not installed, so it was not measured.');
  const { url, remove } = await startPostgres({ durable: true });
  const settings = { database_url: `${url}/postgres` };
  await BenchRelay.with({ settings }, (site) => measure(report, 'PostgreSQL', site)).finally(remove);
}
