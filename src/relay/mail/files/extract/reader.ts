// What every format's reader writes to. It stands for one place in the file, and counts all places against the limits.

import { createHash } from 'node:crypto';
import { inflateRawSync, inflateSync, type Zlib, type ZlibOptions } from 'node:zlib';
import { codeOf, Refusal } from '../../../../platform/errors.ts';
import { MIB } from '../limits.ts';
import { DeferredReads, type Read } from './deferred-reads.ts';
import {
  type Extraction,
  type Place,
  type Preview,
  TEXT_TYPE,
  UNKNOWN_TYPE,
  type UnreadablePart,
} from './extraction.ts';
import { detectType } from './file-type.ts';
import { loadFormat } from './formats.ts';
import { type LimitName, type Limits, limitReason } from './limits.ts';
import { reasons } from './messages.ts';
import { findStrings } from './text/strings.ts';
import { StopReading, unscannable } from './unscannable.ts';

interface Shared {
  extraction: Extraction;
  limits: Limits;
  spent: Partial<Limits>;
  seen: Set<string>;
  deferred: DeferredReads;
}

/** Headers and padding are no longer than this. */
const MAX_UNKNOWN_STRAY_BYTES = 512;

export class Reader {
  readonly #shared: Shared;
  readonly #place: Place;
  readonly #depth: number;
  readonly #hidden: boolean;

  private constructor(shared: Shared, place: Place, depth: number, hidden: boolean) {
    this.#shared = shared;
    this.#place = place;
    this.#depth = depth;
    this.#hidden = hidden;
  }

  /** Rejects only if a parser could not be loaded. */
  static async extract(bytes: Buffer, type: string, limits: Limits): Promise<Extraction> {
    const extraction: Extraction = { type, passages: [], unreadable: [] };
    const deferred = new DeferredReads(extraction.passages);
    try {
      await new Reader({ extraction, limits, spent: {}, seen: new Set(), deferred }, [], 0, false).#read(
        bytes,
        type,
      );
      await deferred.run();
    } catch (error) {
      const { reason, cause } = error as StopReading;
      if (!reason) throw cause;
      extraction.unreadable.unshift({ place: [], type, reason });
    }
    return extraction;
  }

  /** Whether this is the file that was sent, and not one inside it. */
  get isOutermost(): boolean {
    return this.#depth === 0;
  }

  /** The reader of a page, sheet or entry. */
  at(name: string): Reader {
    return new Reader(this.#shared, [...this.#place, name], this.#depth, this.#hidden);
  }

  /** A reader whose text is scanned, but never shown. */
  get hidden(): Reader {
    return new Reader(this.#shared, this.#place, this.#depth, true);
  }

  /** Adds text that a model will read. */
  show(text: string): void {
    const { passages, type } = this.#shared.extraction;
    const isOwnText = type === TEXT_TYPE && passages.length === 0;
    if (!isOwnText && (!/\S/.test(text) || (this.#hidden && !this.isNew(text)))) return;
    this.spend('characters', text.length);
    passages.push({ place: this.#place, text, hidden: this.#hidden });
  }

  /** Adds text that is only scanned. */
  hide(text: string): void {
    this.hidden.show(text);
  }

  /** Adds the strings that stand in binary data. They are only scanned. */
  hideStrings(bytes: Buffer): void {
    const text = findStrings(bytes);
    if (text === '' || !this.isNew(`strings ${text}`)) return;
    this.spend('characters', text.length);
    this.#shared.extraction.passages.push({ place: this.#place, text, hidden: true, binary: true });
  }

  setPreview(preview: Preview): void {
    this.#shared.extraction.preview = preview;
  }

  /** False if the same content has been seen before, as a logo is on every page. */
  isNew(content: string | Uint8Array | Uint8ClampedArray): boolean {
    const { seen } = this.#shared;
    return seen.size < seen.add(createHash('sha256').update(content).digest('base64')).size;
  }

  /** Leaves `read` until the whole file has been counted. `pictures` are counted for it until it counts its own. */
  defer(read: Read, pictures = 0): Promise<void> {
    this.spend('pictures', pictures);
    return this.#shared.deferred.add(() => {
      this.spend('pictures', -pictures);
      return read();
    });
  }

  /** Reads a file that is inside this one. */
  async readFile(bytes: Buffer, type?: string): Promise<void> {
    if (bytes.length === 0) return;
    this.check('depth', this.#depth + 1);
    const inner = new Reader(this.#shared, this.#place, this.#depth + 1, this.#hidden);
    await inner.#read(bytes, type ?? (await detectType(bytes)));
  }

  /** Reads what may be only the start of a file. That it cannot be read is then no fault, unless it is encrypted. */
  async readExcerpt(bytes: Buffer): Promise<void> {
    const { unreadable } = this.#shared.extraction;
    const isFault = ({ place, reason }: UnreadablePart) =>
      place !== this.#place || reason === reasons.encrypted;
    const keepFaults = async (read: Read) => {
      const { length } = unreadable;
      await read();
      unreadable.push(...unreadable.splice(length).filter(isFault));
    };
    await this.#shared.deferred.within(keepFaults, () => this.readFile(bytes));
  }

  /** Reads bytes that the format gives no meaning to, such as those between an archive's entries. */
  async readStray(bytes: Buffer): Promise<void> {
    const type = await detectType(bytes);
    if (type !== UNKNOWN_TYPE) return this.hidden.readFile(bytes, type);
    this.hideStrings(bytes);
    if (bytes.length > MAX_UNKNOWN_STRAY_BYTES)
      await this.attempt(type, () => Promise.reject(unscannable(reasons.strayData)));
  }

  /** If `read` fails, this place is listed as unreadable. A parser's own message may quote the file, so it is dropped. */
  async attempt(type: string, read: Read): Promise<void> {
    let isListed = false;
    const listFailure = async (step: Read) => {
      try {
        await step();
      } catch (error) {
        if (error instanceof StopReading) throw error;
        const reason = (error instanceof Refusal && error.forOwner) || reasons.damaged;
        if (!isListed) this.#shared.extraction.unreadable.push({ place: this.#place, type, reason });
        isListed = true;
      }
    };
    await this.#shared.deferred.within(listFailure, read);
  }

  async #read(bytes: Buffer, type: string): Promise<void> {
    const read = await loadFormat(type).catch((cause) =>
      Promise.reject(new StopReading(undefined, { cause })),
    );
    await this.attempt(type, () => {
      if (read) return read(this, bytes);
      // If the owner lets this type pass unscanned, a secret that stands in it in plain is still found.
      this.hideStrings(bytes);
      throw unscannable(reasons.unknownType);
    });
  }

  /** Stops the reading if `amount`, with what is spent, is past the limit. */
  check(limit: LimitName, amount: number): void {
    const { limits, spent } = this.#shared;
    if ((spent[limit] ?? 0) + amount > limits[limit]) throw new StopReading(limitReason(limits, limit));
  }

  spend(limit: LimitName, amount: number): void {
    this.check(limit, amount);
    this.#shared.spent[limit] = (this.#shared.spent[limit] ?? 0) + amount;
  }

  /** Inflates the stream that `bytes` start with. `consumed` is that stream's length. */
  inflate(bytes: Buffer, format: 'raw' | 'zlib', options?: ZlibOptions): { data: Buffer; consumed: number } {
    const { limits, spent } = this.#shared;
    const maxOutputLength = Math.floor((limits.unpackedMib - (spent.unpackedMib ?? 0)) * MIB) + 1;
    try {
      const inflate = format === 'raw' ? inflateRawSync : inflateSync;
      const result: unknown = inflate(bytes, { ...options, maxOutputLength, info: true });
      const { buffer, engine } = result as { buffer: Buffer; engine: Zlib };
      this.spend('unpackedMib', buffer.length / MIB);
      return { data: buffer, consumed: engine.bytesWritten };
    } catch (error) {
      if (codeOf(error) === 'ERR_BUFFER_TOO_LARGE') this.check('unpackedMib', Number.POSITIVE_INFINITY);
      throw error;
    }
  }
}
