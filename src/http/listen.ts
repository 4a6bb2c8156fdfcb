// Serves an app on a port, with timeouts and connection limits. Closing lets the requests in flight finish.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, Server as NetServer } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono';
import { SECOND } from '../platform/clock.ts';
import { codeOf, reasonOf } from '../platform/errors.ts';
import { type ConnectionLimits, ConnectionTracker } from './connections.ts';
import { formatHttpUrl } from './settings.ts';

export interface ListenAddress {
  host: string;
  port: number;
  /** The variable that sets this port, such as WAXBELL_PORT, for the advice when it is taken. */
  variable: string;
}

export interface Listener {
  url: string;
  close(): Promise<void>;
}

export interface ServerLimits extends ConnectionLimits {
  /** For a request's head, and so also for a new connection that sends nothing. */
  headMs: number;
  /** For a whole request. The time that its response takes is not counted. */
  requestMs: number;
  /** For a connection on which nothing moves, between requests or in the middle of a response. */
  idleMs: number;
  /** For the requests in flight, once the server is told to stop. */
  drainMs: number;
}

export const SERVER_LIMITS: ServerLimits = {
  connections: 4096,
  heldBytes: 128 * 1024 * 1024,
  headMs: 10 * SECOND,
  // Long enough for the largest file over a phone's connection.
  requestMs: 300 * SECOND,
  // Longer than a proxy keeps an idle connection, so that it never sends on one that we are closing.
  idleMs: 125 * SECOND,
  drainMs: 8 * SECOND,
};

/** Node's default of 511 overflows when a proxy opens its connections all at once. */
const BACKLOG = 4096;
const CLOSE_IDLE_INTERVAL_MS = 20;

export async function listen(
  app: Hono,
  { host, port, variable }: ListenAddress,
  limits = SERVER_LIMITS,
): Promise<Listener> {
  const checkIntervalMs = limits.headMs / 10;
  const server = createServer(
    {
      headersTimeout: limits.headMs,
      requestTimeout: limits.requestMs,
      keepAliveTimeout: limits.idleMs,
      connectionsCheckingInterval: checkIntervalMs,
    },
    getRequestListener(app.fetch),
  ).setTimeout(limits.idleMs);
  const connections = new ConnectionTracker(server, limits);
  try {
    await once(server.listen({ host, port, backlog: BACKLOG }), 'listening');
  } catch (error) {
    const reason =
      codeOf(error) === 'EADDRINUSE'
        ? 'the port is in use. Stop what uses it, or'
        : `${reasonOf(error)}. Check host, or`;
    throw new Error(`Cannot listen on ${host} port ${port}: ${reason} choose another port with ${variable}.`);
  }

  const byteCheck = setInterval(() => connections.enforceByteLimit(), checkIntervalMs).unref();
  return {
    url: formatHttpUrl(host, (server.address() as AddressInfo).port),
    async close() {
      const idleCheck = setInterval(() => connections.closeIdle(), CLOSE_IDLE_INTERVAL_MS);
      const forceClose = setTimeout(() => server.closeAllConnections(), limits.drainMs);
      // The HTTP server's own close would drop a connection whose response is written but not yet sent.
      const closed = once(NetServer.prototype.close.call(server), 'close');
      connections.closeIdle();
      await closed;
      server.close();
      for (const timer of [byteCheck, idleCheck, forceClose]) clearTimeout(timer);
    },
  };
}
