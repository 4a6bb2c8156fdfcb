// Sends a second, as a share of another checkout's. That checkout must be built.
//
//   npm run build && node bench/speed/compare-sends.js OTHER_CHECKOUT
//
// The two relays take many short turns, so that changes in the machine's speed affect both alike. The one that waits is
// suspended, so that its background work does not slow the other.

import { resolve } from 'node:path';
import { BenchRelay } from './bench-relay.js';
import { Client } from './client.js';
import { letter } from './letters.js';
import { median, rate } from './timing.js';

const CONNECTIONS = 32;
const WARM_UP_ROUNDS = 3;
const ROUNDS = 40;
const SECONDS = 1;

const other = await import(resolve(process.argv[2], 'bench/speed/bench-relay.js'));

/** Gives a function that measures the relay for one turn. */
async function launch(site) {
  const processes = [await site.launch('serve'), await site.launch('doorbell')];
  const signal = (name) => {
    for (const { pid } of processes) process.kill(pid, name);
  };
  let number = 0;
  signal('SIGSTOP');
  async function takeTurn() {
    signal('SIGCONT');
    const client = new Client(processes[0].url, { connections: CONNECTIONS, year: 2025 });
    const measured = await rate({ width: CONNECTIONS, seconds: SECONDS }, () => {
      const { from, draft } = letter(number++);
      return client.call(site.keys[from], 'send_letter', draft);
    });
    await client.close();
    signal('SIGSTOP');
    return measured;
  }
  return { rates: [], takeTurn, resume: () => signal('SIGCONT') };
}

async function compare(sites) {
  const relays = [await launch(sites[0]), await launch(sites[1])];
  try {
    for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
      for (const relay of round % 2 ? relays : relays.toReversed()) {
        const measured = await relay.takeTurn();
        if (round >= 0) relay.rates.push(measured);
      }
    }
  } finally {
    for (const relay of relays) relay.resume();
  }
  const [own, others] = relays.map(({ rates }) => rates);
  const share = median(own.map((measured, round) => measured / others[round]));
  console.log(
    `${median(own).toFixed(0)} a second against ${median(others).toFixed(0)}; median share ${share.toFixed(2)}`,
  );
}

await BenchRelay.with({}, (site) => other.BenchRelay.with({}, (otherSite) => compare([site, otherSite])));
