// One run on one database: start the load, learn the writes, inject the faults, wait for recovery, check.

import { FAULTS_PER_RATION, rationed, rationsFor, TALKERS } from './agents.js';
import { Deployment } from './deployment.js';
import { checkInvariants } from './invariants.js';
import { kindsOn } from './kinds.js';
import { Load } from './load.js';
import { onceEach, plan } from './plan.js';
import { SeededRandom } from './seeded-random.js';
import { readStoredState } from './stored-state.js';
import { createWaitUntil, StuckError } from './wait.js';
import { REGULAR } from './writes.js';

/** The writes of a send that a run can be told to drop. */
export const DROPS = { letters: 'insert letters', commit: 'commit' };

export async function runTrial({ database, faults, once, seed, drop, signal, onProgress }) {
  const startedAt = performance.now();
  const deployment = new Deployment(createWaitUntil(signal));
  const load = new Load(deployment, seed);
  try {
    await deployment.build(database);
    await load.start();
    await warmUp(deployment, load);
    const kinds = kindsOn(deployment, load);
    const random = new SeededRandom(seed, 'plan');
    const order = once ? onceEach(kinds, once, random) : plan(kinds, faults, random);
    await deployment.addAgents(rationsFor(order.length));
    const fired = new Map(kinds.map(({ name }) => [name, 0]));

    const stuck = [];
    try {
      load.exhaust(rationed(0));
      if (drop) await deployment.serve.strike({ name: drop, write: DROPS[drop], shown: 'send' }, 'dropped');
      for (const [index, { name, inject }] of order.entries()) {
        if ((index + 1) % FAULTS_PER_RATION === 0) load.exhaust(rationed((index + 1) / FAULTS_PER_RATION));
        await inject(new SeededRandom(seed, `fault ${index}`));
        fired.set(name, fired.get(name) + 1);
        await recover(deployment, load, name);
        onProgress(index + 1, order.length);
      }
      await load.finish();
      await lastRings(deployment);
    } catch (error) {
      if (!(error instanceof StuckError)) throw error;
      stuck.push(error.message);
    }

    const { sends, listed, marked } = load;
    const { serve, doorbell, bells, quotas } = deployment;
    await Promise.all([load.abandon(), serve.stop(), doorbell.stop()]);
    const stored = await readStoredState(deployment);
    const problems = checkInvariants({
      ...stored,
      ...{ sends, listed, marked, quotas, readers: TALKERS, rungUpTo: bells.rungUpTo },
      mishaps: [...stuck, ...serve.crashes, ...doorbell.crashes, ...load.unexpectedErrors],
      overlooked: overlooked(deployment, kinds),
    });
    return {
      database,
      seed,
      seconds: Math.round((performance.now() - startedAt) / 1000),
      fired: Object.fromEntries(fired),
      counts: countsOf(load, bells, stored),
      problems,
    };
  } finally {
    await load.abandon();
    await deployment.clear();
  }
}

/** Watches the load until it has done everything that it does, having let the writes of a start go by. */
async function warmUp({ serve, doorbell, bells, until }, load) {
  await until('the first letters', () => load.acknowledged >= 10);
  for (const { sites } of [serve, doorbell]) sites.forget();
  const [first, rings, marks] = [load.sends.length, bells.rings, load.marked.length];
  await until('the load to show every write', () => {
    const sends = load.sends.slice(first);
    const quieted = sends.some(({ draft, receipt }) => receipt?.quiet && !draft.quiet);
    const rarest = Math.min(sends.filter(({ refused }) => refused).length, bells.rings - rings);
    return quieted && load.marked.length > marks && rarest > REGULAR + 1;
  });
}

/** The next fault comes as soon as letters pass again, so it can meet the retries that this one caused. */
async function recover(deployment, load, fault) {
  const { acknowledged } = load;
  await deployment.ageLeases();
  await deployment.until(`a letter to pass after ${fault}`, () => load.acknowledged > acknowledged);
}

async function lastRings(deployment) {
  const { store, bells, until } = deployment;
  const unread = store.db.selectFrom('letters').where('read_at', 'is', null).where('quiet', '=', 0);
  const letters = await unread.select(['box', 'seq']).execute();
  await until('the last rings', async () => {
    await deployment.ageLeases();
    return letters.every(({ box, seq }) => seq <= bells.rungUpTo(box));
  });
}

/** Writes that a send made during the run, and none during the warm-up. */
function overlooked({ serve }, kinds) {
  const sending = serve.sites.list().filter(({ path }) => path === 'send');
  return sending.map(({ name }) => name).filter((name) => !kinds.some(({ site }) => site === name));
}

function countsOf({ sends, acknowledged, retries, marked }, { rings, repeats }, { letters }) {
  const count = (test) => sends.filter(test).length;
  return {
    sends_acknowledged: acknowledged,
    with_copies: count(({ receipt }) => receipt?.copies),
    replies: count(({ receipt, draft }) => receipt && draft.in_reply_to),
    found_stored_by_a_retry: count(({ receipt }) => receipt?.duplicate),
    retries,
    sends_refused: count(({ refused }) => refused),
    refused_for_quota: count(({ refused }) => refused === 'quota_exceeded'),
    letters_stored: letters.length,
    letters_marked: marked.length,
    rings,
    rings_repeated: repeats,
  };
}
