// Every kind of fault. `inject` resolves only once its fault has been seen to happen, and is over.
// Weights favour the cheap kinds. A slow kind lasts `until` one of the relay's own timeouts.

import { setTimeout as sleep } from 'node:timers/promises';
import { SLEEPERS, TALKERS } from './agents.js';
import { fillPostgresDisk, fillSqliteDisk } from './disk.js';
import { SUBJECT } from './drafts.js';

const LETTER = new RegExp(SUBJECT);
const COMMIT = /commit\0/i;

export function kindsOn(deployment, load) {
  const disk = deployment.postgres ? fillPostgresDisk : fillSqliteDisk;
  return [
    ...failedWrites(deployment, load),
    ...kills(deployment, load),
    ...heldLocks(deployment, load),
    {
      name: 'full disk',
      weight: deployment.postgres ? 15 : 40,
      inject: (random) => disk(deployment, random),
    },
    ...httpBreaks(deployment),
    ...(deployment.postgres ? [...databaseBreaks(deployment, load), ...restarts(deployment)] : []),
  ];
}

function failedWrites({ serve, doorbell }, load) {
  const words = { lost: 'lost', stored: 'stored but reported failed' };
  return [serve, doorbell].flatMap((target) =>
    target.sites.list().flatMap((site) =>
      Object.keys(words).map((how) => ({
        name: `${site.name}, ${words[how]}`,
        site: site.name,
        weight: site.path !== 'send' ? 5 : site.write === 'commit' ? 70 : site.shown ? 35 : 10,
        inject: (random) => strike(load, target, site, how, random),
      })),
    ),
  );
}

function strike(load, target, site, how, random) {
  // A ring is four transactions, and letting a few writes go by reaches each of them.
  const now = () => target.strike(site, how, site.path === 'ring' ? random.between(0, 3) : 0);
  // Until a send has stored its letters it looks like a mark, so the readers stand aside.
  return site.path === 'send' && !site.shown ? load.withoutMarks(now) : now();
}

function kills({ serve, doorbell, bells, until }, load) {
  const sending = serve.sites.list().filter(({ path }) => path === 'send');
  const commit = sending.find(({ write }) => write === 'commit');
  const around = (target, sites) => (random) =>
    strike(load, target, random.pick(sites), random.pick(['killed before', 'killed after']), random);
  const anyTime = (target) => (random) => sleep(random.between(0, 50)).then(() => target.kill());
  const inMidRing = async (random) => {
    const sleeper = random.pick(SLEEPERS);
    const trap = bells.swallowNextRing(sleeper);
    await until(`a ring for ${sleeper}`, () => trap.sprung);
    const rung = bells.rungUpTo(sleeper);
    await doorbell.kill();
    await until("a dead doorbell's lease to lapse", () => bells.rungUpTo(sleeper) > rung);
  };
  return [
    { name: 'kill -9 serve, at any moment', weight: 15, inject: anyTime(serve) },
    { name: 'kill -9 serve, at a write of a send', weight: 15, inject: around(serve, sending) },
    {
      name: 'kill -9 serve, between commit and answer',
      weight: 15,
      inject: () => serve.strike(commit, 'killed after'),
    },
    { name: 'kill -9 doorbell, at any moment', weight: 10, inject: anyTime(doorbell) },
    {
      name: 'kill -9 doorbell, at a write of a ring',
      weight: 20,
      inject: around(doorbell, doorbell.sites.list()),
    },
    { name: 'kill -9 doorbell, in mid-ring, until its lease lapses', slow: true, inject: inMidRing },
  ];
}

/** On SQLite that locks the whole database, and on PostgreSQL one busy box. */
function heldLocks({ store, until }, load) {
  const hold = (box, meanwhile) =>
    store.write(async ({ db }) => {
      await db
        .updateTable('boxes')
        .set((eb) => ({ seq: eb.ref('seq') }))
        .where('name', '=', box)
        .execute();
      await until('a send to meet the lock', () => [...load.unsettled].some(({ from }) => from === box));
      await meanwhile();
    });
  const aSendGivesUp = async () => {
    // By then the attempts that an earlier fault cut short have all been counted.
    await sleep(1000);
    const { retries } = load;
    await until('a send to give up on the lock', () => load.retries > retries);
  };
  return [
    {
      name: 'held lock',
      weight: 40,
      inject: (random) => hold(random.pick(TALKERS), () => sleep(random.between(20, 200))),
    },
    {
      name: 'held lock, until sends give up',
      slow: true,
      inject: (random) => hold(random.pick(TALKERS), aSendGivesUp),
    },
  ];
}

function httpBreaks({ httpProxy: proxy, until }) {
  const kind = (words, how) => ({
    name: `HTTP connection dropped, ${words}`,
    weight: 40,
    inject: () => waitForTrap(until, proxy.setTrap({ at: /"idempotency_key"/, how })),
  });
  return [
    kind('inside a request', 'torn'),
    kind('after a request', 'abandoned'),
    kind('with its answer', 'unanswered'),
    {
      name: 'HTTP connections dropped, all',
      weight: 20,
      inject: () => until('a connection', () => proxy.cutAll()),
    },
  ];
}

function databaseBreaks({ databaseProxy: proxy, until }, load) {
  const kind = (words, at, how) => ({
    name: `database connection dropped, ${words}`,
    weight: 25,
    inject: () => waitForTrap(until, proxy.setTrap({ after: LETTER, at, how })),
  });
  return [
    kind('inside a letter', LETTER, 'torn'),
    kind('inside a commit', COMMIT, 'torn'),
    kind('after a commit', COMMIT, 'abandoned'),
    kind("with a commit's answer", COMMIT, 'unanswered'),
    {
      name: 'database connections dropped, all',
      weight: 20,
      inject: () => until('a connection', () => proxy.cutAll()),
    },
    {
      name: 'database connection silent, until its boxes are freed',
      slow: true,
      async inject() {
        await waitForTrap(until, proxy.setTrap({ after: LETTER, at: COMMIT, how: 'silent' }));
        const caught = [...load.unsettled];
        await until('the boxes that a silent connection has locked', () =>
          caught.every((send) => !load.unsettled.has(send)),
        );
      },
    },
  ];
}

function restarts({ postgres }) {
  return [
    { name: 'PostgreSQL restart, in good order', weight: 10, inject: () => postgres.restart('SIGINT') },
    { name: 'PostgreSQL restart, as after a crash', weight: 10, inject: () => postgres.restart('SIGQUIT') },
  ];
}

function waitForTrap(until, trap) {
  return until(`a connection to be ${trap.how}`, () => trap.sprung);
}
