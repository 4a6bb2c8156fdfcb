// Limits the connections and buffered bytes that slow or idle callers can hold. Behind a proxy or a tunnel all
// callers have one address, so the limits are global. At a limit, the connection that has been waiting longest for its
// caller is dropped. One whose request is being handled, such as a long poll for mail, is never dropped.

import type { Server, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';

export interface ConnectionLimits {
  connections: number;
  /** The total bytes of partly received requests and unsent responses. */
  heldBytes: number;
}

interface SocketState {
  /** More than one if the caller pipelines. */
  responses: Set<ServerResponse>;
  /** How much had been read when the latest request began. */
  readBefore: number;
}

export class ConnectionTracker {
  /** In the order in which each last opened, or began or ended a request. */
  readonly #open = new Map<Socket, SocketState>();
  readonly #limits: ConnectionLimits;

  constructor(server: Server, limits: ConnectionLimits) {
    this.#limits = limits;
    server.on('connection', (socket) => this.#trackSocket(socket));
    server.prependListener('request', ({ socket }, response) => this.#trackRequest(socket, response));
  }

  /** Drops the connections that have held bytes longest, until the total is within the limit. */
  enforceByteLimit(): void {
    let held = 0;
    for (const [socket, connection] of [...this.#open].reverse()) {
      held += bytesHeld(socket, connection);
      if (held > this.#limits.heldBytes && bytesHeld(socket, connection) > 0) this.#drop(socket);
    }
  }

  /** For a server that is stopping: drops those with no request in flight, and turns off keep-alive on the others. */
  closeIdle(): void {
    for (const [socket, { responses }] of this.#open) {
      if (responses.size === 0) this.#drop(socket);
      for (const response of responses) response.shouldKeepAlive = false;
    }
  }

  #trackSocket(socket: Socket): void {
    this.#open.set(socket, { responses: new Set(), readBefore: 0 });
    socket.once('close', () => this.#open.delete(socket));
    // If every other connection has a request being handled, the new one is dropped.
    for (const [other, { responses }] of this.#open) {
      if (this.#open.size <= this.#limits.connections) return;
      if (![...responses].some(isBeingHandled)) this.#drop(other);
    }
  }

  #trackRequest(socket: Socket, response: ServerResponse): void {
    const connection = this.#open.get(socket);
    if (!connection) return;
    const moveToEnd = () => this.#open.delete(socket) && this.#open.set(socket, connection);
    connection.responses.add(response);
    connection.readBefore = socket.bytesRead;
    moveToEnd();
    response.once('close', () => {
      connection.responses.delete(response);
      moveToEnd();
    });
  }

  #drop(socket: Socket): void {
    this.#open.delete(socket);
    socket.destroy();
  }
}

function isBeingHandled({ req, writableEnded }: ServerResponse): boolean {
  return req.complete && !writableEnded;
}

function bytesHeld(socket: Socket, { responses, readBefore }: SocketState): number {
  const receiving = [...responses].some(({ req }) => !req.complete);
  return (receiving ? socket.bytesRead - readBefore : 0) + socket.writableLength;
}
