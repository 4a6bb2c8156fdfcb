// Slow, idle and numerous callers, and a stop in the middle of their requests.

import { EventEmitter, once } from 'node:events';
import { Hono } from 'hono';
import { expect, onTestFinished, test } from 'vitest';
import { listen, SERVER_LIMITS } from '../../src/http/listen.ts';
import { HOUR } from '../../src/platform/clock.ts';
import { beginPost, dial, head } from '../support/sockets.js';

/** More than the kernel's buffers take. */
const LARGE = 24 * 1024 * 1024;
const ENDLESS = { headMs: HOUR, requestMs: HOUR, idleMs: HOUR, drainMs: HOUR };

/** Only the limits that a test names can end anything. */
async function serve(limits) {
  const desk = new EventEmitter();
  const app = new Hono()
    .get('/quick', (exchange) => exchange.text('done'))
    .post('/echo', async (exchange) => exchange.text(`got ${(await exchange.req.text()).length}`))
    .get('/wait', async (exchange) => {
      desk.emit('waiting');
      await once(desk, 'release');
      return exchange.text('released');
    })
    .get('/large', (exchange) => {
      exchange.env.outgoing.once('close', () => desk.emit('gone'));
      desk.emit('answering');
      return exchange.text(`${'x'.repeat(LARGE)}end`);
    })
    .onError((_, exchange) => exchange.text('cut off', 400));
  const address = { host: '127.0.0.1', port: 0, variable: 'A_PORT' };
  const listener = await listen(app, address, { ...SERVER_LIMITS, ...ENDLESS, ...limits });
  let closing;
  const close = () => (closing ??= listener.close());
  onTestFinished(close);
  const { url } = listener;
  return {
    url,
    desk,
    close,
    async waiter() {
      const [caller] = await Promise.all([dial(url, head('GET /wait')), once(desk, 'waiting')]);
      return caller;
    },
    /** Asks for a large answer, and takes none of it. */
    async deaf() {
      const caller = await dial(url);
      caller.socket.pause().write(head('GET /large'));
      await once(desk, 'answering');
      return caller;
    },
    async served() {
      const caller = await dial(url, head('GET /quick'));
      await caller.hears('done');
      return caller;
    },
  };
}

function trickle({ socket }) {
  const dripping = setInterval(() => socket.write('x'), 10);
  socket.once('close', () => clearInterval(dripping));
}

test('a caller that says nothing, or never finishes its head, is sent away', async () => {
  const { url } = await serve({ headMs: 100 });
  const [silent, slow] = [await dial(url), await dial(url, 'GET /quick HTTP/1.1\r\nx-slow: ')];
  trickle(slow);
  expect(await silent.closed).toContain('408');
  expect(await slow.closed).not.toContain('done');
});

test('a body that trickles is cut off, while an answer may take longer than any request', async () => {
  const { url, desk, waiter } = await serve({ headMs: 400, requestMs: 400 });
  const patient = await waiter();
  const slow = await beginPost(url, '/echo', 1_000_000);
  trickle(slow);
  expect(await slow.closed).not.toContain('got');
  desk.emit('release');
  await expect.poll(() => patient.heard).toContain('released');
});

test('a connection is closed when nothing moves: between requests, or because its answer is not taken', async () => {
  const { desk, served, deaf } = await serve({ idleMs: 300 });
  const idle = await served();
  const caller = await deaf();
  await Promise.all([once(desk, 'gone'), idle.closed]);
  caller.socket.resume();
  expect((await caller.closed).length).toBeLessThan(LARGE);
});

test('at the limit of connections, whoever has kept the server waiting longest gives way', async () => {
  const { url, desk, waiter, served } = await serve({ connections: 5 });
  const patient = await waiter();
  const [idle, silent, slow] = [await served(), await dial(url), await beginPost(url, '/echo', 10)];
  const busy = await served();
  for (const oldest of [idle, silent, slow]) {
    await served();
    await oldest.closed;
  }
  busy.socket.write(head('POST /echo', { 'content-length': 0 }));
  await busy.hears('got 0');

  const crowd = await Promise.all(Array.from({ length: 100 }, () => dial(url)));
  await served();
  await expect.poll(() => crowd.filter(({ socket }) => !socket.closed).length).toBe(3);
  desk.emit('release');
  await expect.poll(() => patient.heard).toContain('released');
});

test('when the server is working for every connection, it is the newcomer who is turned away', async () => {
  const { url, desk, waiter } = await serve({ connections: 2 });
  const waiters = [await waiter(), await waiter()];
  expect(await (await dial(url, head('GET /quick'))).closed).toBe('');
  desk.emit('release');
  await Promise.all(waiters.map((each) => each.hears('released')));
});

test('unfinished bodies and untaken answers share a budget of memory, and the oldest give way', async () => {
  const { url, desk, deaf } = await serve({ heldBytes: 150_000, headMs: 1000 });
  const [older, newer] = [await beginPost(url, '/echo', 100_001), await beginPost(url, '/echo', 100_001)];
  for (const { socket } of [older, newer]) socket.write('x'.repeat(100_000));
  await older.closed;
  newer.socket.write('x');
  await expect.poll(() => newer.heard).toContain('got 100001');
  await Promise.all([once(desk, 'gone'), deaf()]);
});

test('a stop finishes every request in flight, takes no new one, and waits for no idle caller', async () => {
  const { url, desk, close, waiter, served, deaf } = await serve();
  const idlers = [await dial(url), await served()];
  const [waiting, sending, taking] = [await waiter(), await beginPost(url, '/echo', 5), await deaf()];

  const closed = close();
  await Promise.all(idlers.map((each) => each.closed));
  await expect(dial(url)).rejects.toMatchObject({ code: 'ECONNREFUSED' });
  desk.emit('release');
  sending.socket.write('hello');
  taking.socket.resume();
  expect(await waiting.closed).toMatch(/connection: close.*released$/is);
  expect(await sending.closed).toMatch(/connection: close.*got 5$/is);
  expect((await taking.closed).slice(-4)).toBe('xend');
  await closed;
});

test('a caller that never finishes cannot hold up a stop', async () => {
  const { url, close } = await serve({ drainMs: 50 });
  const stuck = await beginPost(url, '/echo', 5);
  await close();
  expect(await stuck.closed).not.toContain('got');
});

test('a port that is taken is reported with the variable that moves it', async () => {
  const port = Number(new URL((await serve()).url).port);
  await expect(listen(new Hono(), { host: '127.0.0.1', port, variable: 'OTHER_PORT' })).rejects.toThrow(
    /the port is in use.*OTHER_PORT\.$/,
  );
});
