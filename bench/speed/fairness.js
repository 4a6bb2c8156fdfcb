// How long one agent's small calls take while another keeps 16 costly ones in flight.

import { setTimeout as sleep } from 'node:timers/promises';
import { BenchRelay } from './bench-relay.js';
import { Client } from './client.js';
import { letter } from './letters.js';
import { quantile, timed } from './timing.js';

const CONNECTIONS = 16;
const SECONDS = 10;
const INTERVAL_MS = 20;
const LARGEST = 256 * 1024;

const filled = (piece) => piece.repeat(Math.floor(LARGEST / Buffer.byteLength(piece)));

/** The slowest text that `npm run bench:leaks` knows. */
const WORST_LETTER = { to: 'operator', body: filled('password: key:'), redact: true };

/** Each is an agent, its call, and the outcome that the call must have. */
const loads = ({ id }) => ({
  'lists of 690,000 ids': ['muse', 'mark_read', { ids: Array(690_000).fill('') }, 'too_large'],
  'worst-case letters of 256 KiB': ['muse', 'send_letter', WORST_LETTER, 'ok'],
  'the same, over quota': ['spent', 'send_letter', WORST_LETTER, 'quota_exceeded'],
  'searches of 16 MiB': ['muse', 'list_inbox', { query: 'nowhere' }, 'ok'],
  'listings of 64 large letters': ['muse', 'list_inbox', { limit: 64 }, 'ok'],
  'reads of a whole large letter': ['muse', 'read_letter', { id, max_chars: LARGEST }, 'ok'],
});

export function fairness(report) {
  return BenchRelay.with({}, async (site) => {
    await site.addAgent('spent', { sends_per_hour: 0 });
    const { url } = await site.launch('serve');
    const other = new Client(url, { connections: 64 });
    const large = { to: 'muse', body: filled('อ่านร่างรายงานประจำไตรมาสแล้ว ') };
    let stored;
    for (let count = 0; count < 64; count++)
      stored = await other.call(site.keys.claude, 'send_letter', large);
    const small = (number) =>
      other.call(site.keys.grok, 'send_letter', { ...letter(number).draft, to: 'chatgpt' });

    report("another agent's send, 99th percentile, with no load", await slowest(small), 'ms');
    for (const [name, [agent, tool, args, expected]] of Object.entries(loads(stored))) {
      const heavy = new Client(url, { connections: CONNECTIONS });
      const request = heavy.prepare(site.keys[agent], tool, args);
      const stop = keepSending(heavy, { ...request, body: Buffer.from(request.body) }, expected);
      report(`  beside ${name}`, await slowest(small), 'ms', { atMost: 100 });
      report('    of which were answered', await stop(), 'calls');
      await heavy.close();
    }
    await other.close();
  });
}

/** Calls start by the clock and not one after another, so a stall counts for every call that it delays. */
async function slowest(call) {
  const times = [];
  for (let number = 0; number < (1000 * SECONDS) / INTERVAL_MS; number++) {
    times.push(timed(() => call(number)));
    await sleep(INTERVAL_MS);
  }
  return quantile(await Promise.all(times), 0.99);
}

/** Gives the function that waits for the calls in flight, and then says how many there were in all. */
function keepSending(client, request, expected) {
  let [running, answered] = [true, 0];
  const lane = async () => {
    for (; running; answered++) {
      const { result, error } = await client.send(request);
      const outcome = (error ?? JSON.parse(result.content[0].text).error)?.code ?? 'ok';
      if (outcome !== expected) throw new Error(`The load was answered with ${outcome}, not ${expected}`);
    }
  };
  const failure = Promise.all(Array.from({ length: CONNECTIONS }, lane)).then(
    () => undefined,
    (error) => error,
  );
  return async () => {
    running = false;
    if (await failure) throw await failure;
    return answered;
  };
}
