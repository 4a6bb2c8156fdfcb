// Keeps slow and idle callers from using up the process. Behind a proxy or a tunnel they all have one
// address, so none is judged by that. When room runs short, the connection that has kept the relay waiting
// longest gives way; one for which the relay itself is working, such as a reader who waits for mail, never does.

import type { Server, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';

export interface ConnectionLimits {
  connections: number;
  /** Of requests that are half received and answers that are half taken, in all. */
  heldBytes: number;
}

interface SocketState {
  /** More than one if the caller pipelines. */
  answers: Set<ServerResponse>;
  /** How much had been read when the latest request began. */
  readBefore: number;
}

export class ConnectionTracker {
  /** In the order in which each last opened, or began or ended a request. */
  readonly #open = new Map<Socket, SocketState>();
  readonly #room: ConnectionLimits;

  constructor(server: Server, room: ConnectionLimits) {
    this.#room = room;
    server.on('connection', (socket) => this.#admit(socket));
    server.prependListener('request', ({ socket }, answer) => this.#follow(socket, answer));
  }

  /** Drops the callers that have held bytes longest, until the others' fit. */
  enforceByteLimit(): void {
    let held = 0;
    for (const [socket, connection] of [...this.#open].reverse()) {
      held += bytesHeld(socket, connection);
      if (held > this.#room.heldBytes && bytesHeld(socket, connection) > 0) this.#drop(socket);
    }
  }

  /** For a server that is stopping: drops those with no request in flight, and tells the others that theirs is the last. */
  closeIdle(): void {
    for (const [socket, { answers }] of this.#open) {
      if (answers.size === 0) this.#drop(socket);
      for (const answer of answers) answer.shouldKeepAlive = false;
    }
  }

  #admit(socket: Socket): void {
    this.#open.set(socket, { answers: new Set(), readBefore: 0 });
    socket.once('close', () => this.#open.delete(socket));
    // If the relay is working for all the others, this comes to the newcomer.
    for (const [other, { answers }] of this.#open) {
      if (this.#open.size <= this.#room.connections) return;
      if (![...answers].some(isBeingHandled)) this.#drop(other);
    }
  }

  #follow(socket: Socket, answer: ServerResponse): void {
    const connection = this.#open.get(socket);
    if (!connection) return;
    const toTheBack = () => this.#open.delete(socket) && this.#open.set(socket, connection);
    connection.answers.add(answer);
    connection.readBefore = socket.bytesRead;
    toTheBack();
    answer.once('close', () => {
      connection.answers.delete(answer);
      toTheBack();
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

function bytesHeld(socket: Socket, { answers, readBefore }: SocketState): number {
  const receiving = [...answers].some(({ req }) => !req.complete);
  return (receiving ? socket.bytesRead - readBefore : 0) + socket.writableLength;
}
