// Two relays, each the other's contact, exchange letters with files while both are killed at random.

import { setTimeout as sleep } from 'node:timers/promises';
import { compactVerify, createLocalJWKSet } from 'jose';
import { expect, onTestFinished, test, vi } from 'vitest';
import { SeededRandom } from '../../../bench/faults/seeded-random.js';
import { openRelay } from '../../../src/app/relay.ts';
import { MINUTE, systemClock } from '../../../src/platform/clock.ts';
import { freePort } from '../../support/ports.js';
import { TestRelay } from '../../support/relay.js';
import { createHomeToSeed, seedHome } from '../../support/seeded-home.js';

/** Each way, and each has an answer. */
const QUESTIONS = 50;
const KILLS = 5;
const PATIENTLY = { timeout: 10 * MINUTE, interval: 200 };

async function startSite(name) {
  const { home, database } = await createHomeToSeed();
  Object.assign(home.env, { WAXBELL_PORT: String(await freePort()), WAXBELL_CONSOLE_PORT: '0' });
  const relay = new TestRelay(home, systemClock);
  onTestFinished(() => relay.stop());
  const gate = { sends_per_hour: 10_000, requests_per_minute: 100_000 };
  await seedHome(relay, { database, settings: { gate }, agents: { muse: {} } });
  relay.owner = await openRelay('owner', relay.deps);
  let serve = await home.launch('serve');
  relay.url = serve.said.url;
  async function killAndRestart() {
    serve.child.kill('SIGKILL');
    await serve.ended;
    serve = await home.launch('serve');
  }
  const muse = relay.as('muse');
  const call = (method, args) => vi.waitFor(() => muse[method](args), PATIENTLY);
  const send = (body, more) =>
    call('sendLetter', {
      body,
      attachments: [{ name: 'note.txt', text: `ไฟล์ ${body}` }],
      idempotency_key: body,
      ...more,
    });
  return { name, relay, killAndRestart, call, send, received: [] };
}

async function askAll({ name, send }) {
  for (let number = 0; number < QUESTIONS; number++) await send(`${name} asks ${number}`, { to: 'friend' });
}

async function readAndAnswer({ call, send, received }) {
  while (received.length < 2 * QUESTIONS) {
    const { letters } = await call('listInbox', { bodies: true, wait_seconds: 5 });
    for (const letter of letters.toSorted((a, b) => a.seq - b.seq)) {
      const { id, from, body } = letter;
      received.push({ ...letter, file: (await call('readLetter', { id, attachment: 'note.txt' })).text });
      if (from === 'visitor') await send(`answer to ${body}`, { in_reply_to: id });
      await call('markRead', { ids: [id] });
    }
  }
}

async function killAtRandom({ killAndRestart, received }, random) {
  const points = Array.from({ length: KILLS }, () => random.fraction() * 1.8 * QUESTIONS).sort(
    (a, b) => a - b,
  );
  for (const point of points) {
    await vi.waitUntil(() => received.length >= point, PATIENTLY);
    await sleep(random.between(0, 500));
    await killAndRestart();
  }
}

test(
  '200 letters cross, none is lost or doubled, and every seal holds',
  async () => {
    const sites = [await startSite('ann'), await startSite('bob')];
    const pairs = [sites, sites.toReversed()];
    for (const [{ relay }, other] of pairs) {
      const { url } = await other.relay.home.json(['guest', 'invite', 'visitor', '--talks-to', 'muse']);
      await relay.home.json(['contact', 'add', 'friend', url]);
    }
    await Promise.all(
      sites.flatMap((site) => [
        askAll(site),
        readAndAnswer(site),
        killAtRandom(site, new SeededRandom(1, site.name)),
      ]),
    );

    const asked = ({ name }) => Array.from({ length: QUESTIONS }, (_, number) => `${name} asks ${number}`);
    for (const [site, other] of pairs) {
      const { relay, received } = site;
      const bodiesFrom = (sender) => received.filter(({ from }) => from === sender).map(({ body }) => body);
      expect(bodiesFrom('visitor')).toEqual(asked(other));
      expect(bodiesFrom('friend').sort()).toEqual(
        asked(site)
          .map((body) => `answer to ${body}`)
          .sort(),
      );
      expect(received.map(({ file }) => file)).toEqual(received.map(({ body }) => `ไฟล์ ${body}`));
      expect((await relay.rows('letters')).filter(({ box }) => box === 'muse')).toHaveLength(2 * QUESTIONS);

      const { letters } = await relay.home.json(['contact', 'receipts', 'friend']);
      const senders = (await relay.home.json(['contact', 'seals', 'visitor'])).letters.map(
        ({ seal }) => seal,
      );
      const seals = [
        ...letters.flatMap(({ receipt, answers }) => [receipt, ...answers.map(({ seal }) => seal)]),
        ...senders,
      ];
      expect(seals).toHaveLength(3 * QUESTIONS);
      for (const seal of seals) await compactVerify(seal, createLocalJWKSet(other.relay.owner.sealer.jwks));
      expect((await relay.home.json(['audit'])).findings).toEqual([]);
    }
  },
  15 * MINUTE,
);
