// Two doorbell processes and a real command. The one that runs the command loses its way to PostgreSQL.

import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { LEASE_MS } from '../../../src/platform/store/leases.ts';
import { relayWithBells } from '../../support/bells.js';

async function listen(onConnection) {
  const sockets = [];
  const server = createServer((socket) => {
    sockets.push(socket.on('error', () => {}));
    onConnection(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(close);
  return { port: server.address().port, close };
}

/** After `refuse` every connection fails. After `hang` they stay open, and nothing is answered. */
async function proxyTo(databaseUrl) {
  const url = new URL(databaseUrl);
  const { hostname, port } = url;
  let silent = false;
  const proxy = await listen((client) => {
    const server = connect(port, hostname).on('error', () => {});
    client.on('data', (data) => silent || server.write(data)).on('close', () => server.destroy());
    server.on('data', (data) => silent || client.write(data));
  });
  url.port = proxy.port;
  const hang = () => {
    silent = true;
  };
  return { url: url.href, refuse: proxy.close, hang };
}

/** It holds a connection open for as long as it lives, and only SIGKILL ends it early. */
const STUBBORN = `process.on('SIGTERM', () => {}); require('net').connect(process.argv[1], '127.0.0.1').resume()`;

test.each(['refuse', 'hang'])(
  'a command has ended before another doorbell starts it, when connections to the database %s',
  { timeout: 6 * LEASE_MS },
  async (cut) => {
    const runs = [];
    const witness = await listen((run) => {
      runs.push('started');
      run.resume().on('close', () => runs.push('ended'));
    });
    const command = [process.execPath, '-e', STUBBORN, String(witness.port)];
    const { relay, post } = await relayWithBells(
      { grok: { kind: 'command', command } },
      { doorbell: false, now: Date.now() },
    );
    const proxy = await proxyTo(relay.home.env.WAXBELL_DATABASE_URL);
    const first = await relay.home.launch('doorbell', { env: { WAXBELL_DATABASE_URL: proxy.url } });
    await post();
    await expect.poll(() => runs).toEqual(['started']);
    await relay.home.launch('doorbell');

    proxy[cut]();
    await expect.poll(() => runs.length, { timeout: 3 * LEASE_MS }).toBeGreaterThan(2);
    expect(runs).toEqual(['started', 'ended', 'started']);
    witness.close();
    first.child.kill('SIGKILL');
  },
);
