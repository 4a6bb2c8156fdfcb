// A million letters against a thousand: the time of each tool, and the memory of each long command.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync } from 'node:fs';
import { join } from 'node:path';
import { markLettersRead } from '../../dist/relay/boxes/letters.js';
import { storeLetters } from '../../dist/relay/mail/send/gate.js';
import { BenchRelay, MAIN } from './bench-relay.js';
import { Client } from './client.js';
import { letter, SENDERS } from './letters.js';
import { byTurns } from './timing.js';

const [FEW, MANY] = [1000, Number(process.env.LETTERS ?? 1_000_000)];
const BATCH = 500;
const ROUNDS = 300;
const PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** Through the gate's own transaction. Half of the letters are then marked read. Gives some of grok's ids. */
export async function fill({ owner }, count) {
  const ids = [];
  for (let first = 0; first < count; first += BATCH) {
    const letters = Array.from({ length: BATCH }, (_, index) => {
      const { from, draft } = letter(first + index);
      return { sender: { agent: from, sendsPerHour: count }, cc: [], ...draft };
    });
    await owner.store.write(async (tx) => {
      const receipts = (await storeLetters(owner, tx, letters)).map(({ receipt }) => receipt);
      const idsIn = (box) => receipts.filter(({ to }) => to === box).map(({ id }) => id);
      ids.push(...idsIn('grok').slice(0, Math.ceil((ROUNDS * BATCH) / count)));
      if (first < count / 2)
        for (const box of SENDERS) await markLettersRead(tx, box, idsIn(box), Date.now());
    });
  }
  return ids;
}

async function toolsOn(site, count) {
  const ids = await fill(site, count);
  const client = new Client((await site.launch('serve')).url);
  const call = (name, args) => () => client.call(site.keys.grok, name, args());
  let next = 0;
  return {
    list: call('list_inbox', () => ({})),
    'list by sender': call('list_inbox', () => ({ folder: 'all', from: 'claude' })),
    read: call('read_letter', () => ({ id: ids[next++ % ids.length] })),
    status: call('get_status', () => ({})),
    send: call('send_letter', () => letter(1).draft),
  };
}

/** The command's peak of resident memory in MB, and its time in seconds. */
async function costOf({ env, home }, args, output) {
  const startedAt = performance.now();
  const stdio = ['ignore', openSync(join(home.root, output), 'w'), 'pipe'];
  const child = spawn(process.execPath, ['--import', PEAK, MAIN, ...args], { env, cwd: home.root, stdio });
  const [stderr, [code]] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
  if (code !== 0) throw new Error(`waxbell ${args[0]} exited with ${code}: ${stderr.join('')}`);
  const kB = Number(stderr.join('').trim().split('\n').at(-1));
  return { megabytes: (kB * 1024) / 1e6, seconds: (performance.now() - startedAt) / 1000 };
}

export function scale(report) {
  const counts = `${MANY.toLocaleString('en')} letters against ${FEW.toLocaleString('en')}`;
  return BenchRelay.with({}, (small) =>
    BenchRelay.with({}, async (large) => {
      const tools = [await toolsOn(small, FEW), await toolsOn(large, MANY)];
      for (const name of Object.keys(tools[0])) {
        const [few, many] = await byTurns(ROUNDS, [tools[0][name], tools[1][name]]);
        report(`${name}, ${counts} (${many.toFixed(2)} ms)`, many / few, 'times', { atMost: 1.5 });
      }
      for (const args of [['export', 'grok'], ['verify', 'export.out'], ['audit'], ['backup', 'copy']]) {
        const few = await costOf(small, args, `${args[0]}.out`);
        const many = await costOf(large, args, `${args[0]}.out`);
        const what = `${args[0]}, peak memory (${few.megabytes.toFixed(0)} MB with few; ${many.seconds.toFixed(0)} s)`;
        report(what, many.megabytes, 'MB');
      }
    }),
  );
}
