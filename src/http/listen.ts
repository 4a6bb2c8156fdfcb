// Puts an app on a port, within limits, and takes it off again without cutting short the requests in flight.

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
  /** For a request's head, and so also for a new connection that says nothing. */
  headMs: number;
  /** For a whole request. The time that its answer takes is not counted. */
  requestMs: number;
  /** For a connection on which nothing moves, between requests or in the middle of an answer. */
  idleMs: number;
  /** For the requests in flight, once the server is told to stop. */
  drainMs: number;
}

export const SERVER_LIMITS: ServerLimits = {
  connections: 4096,
  heldBytes: 128 * 1024 * 1024,
  headMs: 10 * SECOND,
  requestMs: 60 * SECOND,
  // Longer than a proxy keeps an idle connection, so that it never sends on one that we are closing.
  idleMs: 125 * SECOND,
  drainMs: 8 * SECOND,
};

/** Node's default of 511 overflows when a proxy opens its connections all at once. */
const BACKLOG = 4096;
const DISMISS_MS = 20;

export async function listen(
  app: Hono,
  { host, port, variable }: ListenAddress,
  limits = SERVER_LIMITS,
): Promise<Listener> {
  const patrolMs = limits.headMs / 10;
  const server = createServer(
    {
      headersTimeout: limits.headMs,
      requestTimeout: limits.requestMs,
      keepAliveTimeout: limits.idleMs,
      connectionsCheckingInterval: patrolMs,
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

  const patrol = setInterval(() => connections.enforceByteLimit(), patrolMs).unref();
  return {
    url: formatHttpUrl(host, (server.address() as AddressInfo).port),
    async close() {
      const dismissing = setInterval(() => connections.closeIdle(), DISMISS_MS);
      const lastResort = setTimeout(() => server.closeAllConnections(), limits.drainMs);
      // The HTTP server's own close takes an answer that is written, but not yet sent, for an idle connection.
      const closed = once(NetServer.prototype.close.call(server), 'close');
      connections.closeIdle();
      await closed;
      server.close();
      for (const timer of [patrol, dismissing, lastResort]) clearTimeout(timer);
    },
  };
}
