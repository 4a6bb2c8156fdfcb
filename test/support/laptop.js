// An agent's own machine: a user's home with a project in it, and no relay's home.

import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join, relative } from 'node:path';
import { Client as Client2026 } from '@modelcontextprotocol/client';
import { StdioClientTransport as Transport2026 } from '@modelcontextprotocol/client/stdio';
import { Client as Client2025 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as Transport2025 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { onTestFinished } from 'vitest';
import { createPairingCode } from '../../src/relay/access/grants/pairing.ts';
import { MAIN, TestHome } from './home.js';
import { LISTED } from './relay.js';

export function newLaptop() {
  const laptop = TestHome.inNewFolder();
  const project = join(laptop.root, 'project');
  mkdirSync(project);
  laptop.env = { PATH: process.env.PATH, HOME: laptop.root };
  return Object.assign(laptop, {
    project,
    login: (url, secret, ...flags) =>
      laptop.json(['login', url, ...flags], { input: `${secret}\n`, cwd: project }),
    whoAmI: async (options) => (await laptop.json(['mail', 'status'], { cwd: project, ...options })).agent,
    /** The text of every file, by its path in the home. */
    files() {
      const entries = readdirSync(laptop.root, { recursive: true, withFileTypes: true });
      const paths = entries
        .filter((each) => each.isFile())
        .map(({ parentPath, name }) => join(parentPath, name));
      return Object.fromEntries(
        paths.map((path) => [relative(laptop.root, path), readFileSync(path, 'utf8')]),
      );
    },
  });
}

export async function pairingCode(relay, agent, host = 'localhost') {
  return (await createPairingCode(relay.owner, agent, { hosts: [host] }, LISTED)).pairing_code;
}

/** An official client on a real `waxbell mcp`. `heard` grows with its notifications. */
export async function stdioClient(laptop, { era = 2025, flags = [], ...server } = {}) {
  const about = { name: 'test', version: '1.0.0' };
  const [client, Transport] =
    era === 2025
      ? [new Client2025(about), Transport2025]
      : [new Client2026(about, { versionNegotiation: { mode: { pin: '2026-07-28' } } }), Transport2026];
  const heard = [];
  client.fallbackNotificationHandler = async ({ method, params }) => void heard.push({ method, params });
  const started = {
    command: process.execPath,
    args: [MAIN, 'mcp', ...flags],
    env: laptop.env,
    cwd: laptop.project,
  };
  await client.connect(new Transport({ ...started, stderr: 'ignore', ...server }));
  onTestFinished(() => client.close());
  return Object.assign(client, { heard });
}

/** The network between a laptop and a relay. Its URL outlasts a restart of the relay, which moves the relay's port. */
export async function startNetwork(relay) {
  const sockets = new Set();
  const network = {
    isUp: true,
    /** While set, the relay's answers are lost. */
    isDeaf: false,
    lost: '',
    cut() {
      for (const socket of sockets) socket.destroy();
    },
  };
  const server = createServer((near) => {
    if (!network.isUp) return near.on('error', () => {}).once('data', () => near.destroy());
    const far = connect(new URL(relay.url).port, '127.0.0.1');
    near.pipe(far);
    far.on('data', (bytes) => {
      if (network.isDeaf) network.lost += bytes;
      else near.write(bytes);
    });
    for (const socket of [near, far]) {
      sockets.add(socket);
      socket.on('error', () => {}).on('close', () => [near.end(), far.destroy(), sockets.delete(socket)]);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    network.cut();
  });
  return Object.assign(network, { url: `http://127.0.0.1:${server.address().port}` });
}
