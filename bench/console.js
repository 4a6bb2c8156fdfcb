// The console with 100,000 letters, all of the last day and 5,000 of them in one thread: the time of each page.
//
//   npm run build && node bench/console.js

import { markLettersRead } from '../dist/relay/boxes/letters.js';
import { storeLetters } from '../dist/relay/mail/send/gate.js';
import { BenchRelay, memoryOf } from './speed/bench-relay.js';
import { letter, SENDERS } from './speed/letters.js';
import { median, timed } from './speed/timing.js';

const LETTERS = Number(process.env.LETTERS ?? 100_000);
const BATCH = 500;
const ROUNDS = 21;

/** Every twentieth letter is in one long thread, and only the very first is to the owner. */
async function fill({ owner }) {
  const ids = [];
  for (let first = 0; first < LETTERS; first += BATCH) {
    const letters = Array.from({ length: BATCH }, (_, index) => {
      const { from, draft } = letter(first + index);
      const sender = { agent: from, sendsPerHour: LETTERS };
      const to = first + index === 0 ? 'operator' : draft.to;
      return { sender, cc: [], ...draft, to, thread: index % 20 === 19 ? 'long' : undefined };
    });
    await owner.store.write(async (tx) => {
      const added = (await storeLetters(owner, tx, letters)).map(({ receipt }) => receipt.id);
      for (const box of SENDERS) await markLettersRead(tx, box, added, Date.now());
      ids.push(added[1]);
    });
  }
  return ids;
}

await BenchRelay.with({}, async (site) => {
  const ids = await fill(site);
  const middle = ids[Math.floor(ids.length / 2)];
  const { pid, private_url } = await site.launch('serve');
  const idle = memoryOf(pid);

  const get = await site.signIn(private_url);
  await get('/');
  console.log(
    `serve: ${idle.toFixed(0)} MB before the console is opened, ${memoryOf(pid).toFixed(0)} MB after`,
  );

  const pages = {
    'the pulse': '/pulse',
    overview: '/',
    'newest threads': '/mail',
    'threads, half way back': `/mail?before=${middle}`,
    "one agent's threads": '/mail?agent=grok',
    'your box, whose one letter is the oldest': '/box',
    'a short thread': `/mail/threads/${middle}`,
    'the long thread': '/mail/threads/long',
    'a search for a common Thai word': `/mail?q=${encodeURIComponent('รายงาน')}`,
    refusals: '/access/refusals',
  };
  for (const [name, path] of Object.entries(pages)) {
    const times = [];
    for (let round = 0; round < ROUNDS; round++) times.push(await timed(() => get(path)));
    console.log(`${name}: ${median(times).toFixed(1)} ms`);
  }

  // As the browser does it, one request after another.
  let found = false;
  const ms = await timed(async () => {
    for (let path = '/mail?q=000000000'; path; ) {
      const page = await get(path);
      found ||= page.includes('<mark>000000000</mark>');
      path = /class="button more" href="([^"]*)"/
        .exec(page)?.[1]
        .slice(basePath.length)
        .replaceAll('&amp;', '&');
    }
  });
  if (!found) throw new Error('The search missed the oldest letter.');
  console.log(`a search through every letter: ${(ms / 1000).toFixed(1)} s`);
});
