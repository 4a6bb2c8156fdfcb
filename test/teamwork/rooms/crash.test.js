import { expect, test } from 'vitest';
import { createClient } from '../../../src/index.ts';
import { LEASE_MS } from '../../../src/platform/store/leases.ts';
import { textIn } from '../support/discord.js';
import { relayWithRoom } from '../support/rooms.js';

test('after a kill, posting resumes with the part that was in flight', async () => {
  const { relay, discord, isRead } = await relayWithRoom();
  await relay.stopServe();
  const serve = await relay.home.launch('serve');
  discord.onPost = async () => {
    if (discord.posts.length !== 3) return;
    serve.child.kill('SIGKILL');
    await serve.ended;
  };
  const body = Array.from({ length: 800 }, (_, n) => `line ${n}\n`).join('');
  const muse = createClient({ url: serve.said.url, key: relay.keys.muse.key });
  const sent = await muse.sendLetter({ to: 'room:team', body });
  await serve.ended;

  // The dead process kept real time.
  relay.clock.advance(Date.now() - relay.clock.now() + LEASE_MS);
  await relay.startServe();
  await relay.settle();
  const parts = discord.posts.map(textIn);
  expect(parts[3]).toBe(parts[2]);
  expect(parts.toSpliced(2, 1).join('')).toBe(body);
  expect(await isRead(sent)).toBe(true);
});
