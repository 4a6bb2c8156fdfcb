// The database, whichever one runs: reads, write transactions, and hints that something was committed.

import { EventEmitter } from 'node:events';
import type { Expression, Kysely } from 'kysely';

/** Each feature adds its own tables to this interface, beside the migration that makes them. */
// biome-ignore lint/suspicious/noEmptyInterface: filled by declaration merging
export interface Tables {}

export type Db = Kysely<Tables>;

/** A feature adds its own topic to this interface. A hint may be lost or repeated, so whoever listens also polls. */
export interface HintTopics {
  mail: true;
  alerts: true;
}

export type HintTopic = keyof HintTopics;

export interface Tx {
  db: Db;
  /** Keeps every other transaction that asks for this name waiting until this one ends. */
  lock(name: string): Promise<void>;
  /** Tells every process, once this transaction has committed. */
  hint(topic: HintTopic): void;
}

/** How long a write waits for another's lock before it fails with nothing stored. */
export const LOCK_WAIT_MS = 10_000;

/** What differs between SQLite and PostgreSQL. */
export interface StoreEngine {
  reader: Db;
  transact<T>(work: (db: Db) => Promise<T>): Promise<T>;
  snapshot<T>(work: (db: Db) => Promise<T>): Promise<T>;
  lock(db: Db, name: string): Promise<void>;
  hasTable(db: Db, name: string): Promise<boolean>;
  bytes(value: Buffer): Expression<Buffer>;
  scrub(): Promise<boolean>;
  checkpoint(): Promise<unknown>;
  announce(topic: HintTopic): Promise<void>;
  listen(onHint: (topic: string) => void): void;
  close(): Promise<void>;
}

export class Store {
  /** For reading only. Inside `write`, read through the transaction. */
  readonly db: Db;
  readonly #engine: StoreEngine;
  readonly #hints = new EventEmitter().setMaxListeners(0);
  readonly #unannounced = new Set<HintTopic>();
  #announcing: Promise<void> | undefined;
  #listening = false;

  constructor(engine: StoreEngine) {
    this.#engine = engine;
    this.db = engine.reader;
  }

  /** Resolves once the transaction is on disk. If `work` throws, nothing of it is kept. */
  async write<T>(work: (tx: Tx) => Promise<T>): Promise<T> {
    const topics = new Set<HintTopic>();
    const result = await this.#engine.transact((db) =>
      work({ db, lock: (name) => this.#engine.lock(db, name), hint: (topic) => topics.add(topic) }),
    );
    for (const topic of topics) {
      this.#hints.emit(topic);
      this.#unannounced.add(topic);
      this.#announcing ??= this.#announce();
    }
    return result;
  }

  /** For long reading: `work` sees the store as it stood at one instant, and keeps no writer waiting. */
  snapshot<T>(work: (db: Db) => Promise<T>): Promise<T> {
    return this.#engine.snapshot(work);
  }

  /** Returns the function that stops listening. */
  onHint(topic: HintTopic, listener: () => void): () => void {
    if (!this.#listening)
      this.#engine.listen((name) => this.#hints.listenerCount(name) && this.#hints.emit(name));
    this.#listening = true;
    this.#hints.on(topic, listener);
    return () => this.#hints.off(topic, listener);
  }

  hasTable(name: keyof Tables, db: Db = this.db): Promise<boolean> {
    return this.#engine.hasTable(db, name);
  }

  /** A parameter that a function such as `substr` must not take for text. */
  bytes(value: Buffer): Expression<Buffer> {
    return this.#engine.bytes(value);
  }

  /** Clears deleted text out of SQLite's files. Writes wait meanwhile. False if another connection was using them. */
  scrub(): Promise<boolean> {
    return this.#engine.scrub();
  }

  /** Call between many large writes. SQLite would otherwise copy them all out of its log in one long step. */
  async checkpoint(): Promise<void> {
    await this.#engine.checkpoint();
  }

  async close(): Promise<void> {
    await this.#announcing;
    await this.#engine.close();
  }

  /** One announcement at a time, so that a burst of commits shares the next. */
  async #announce(): Promise<void> {
    for (const topic of this.#unannounced) {
      this.#unannounced.delete(topic);
      await this.#engine.announce(topic).catch(() => {});
    }
    this.#announcing = undefined;
  }
}
