// Uploads and downloads, for the library and the command line.

import type { z } from 'zod';
import { type Connection, fetchFromRelay, readRelayJson, relayEndpoint } from '../../../http/rest/client.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { LetterResult } from '../results.ts';
import type { readLetter } from '../tools.ts';
import { MAX_FILE_BYTES } from './limits.ts';
import { messages } from './messages.ts';
import type { AttachmentResult, UploadResult } from './schemas.ts';

export interface FileClient {
  /** Has the gate scan a file. For an hour, `upload` can then go in `sendLetter`'s attachments. */
  uploadFile(
    file: { name: string; bytes: Uint8Array; redact?: boolean },
    signal?: AbortSignal,
  ): Promise<UploadResult>;
  /** The bytes of a file of the letter `id`. */
  downloadFile(file: { id: string; name: string }, signal?: AbortSignal): Promise<Uint8Array>;
}

type ReadArguments = z.input<typeof readLetter.input>;

/** With `attachment`, `readLetter` gives a file's text in place of the letter. */
export interface LetterReader {
  readLetter(
    args: ReadArguments & { attachment: string },
    signal?: AbortSignal,
  ): Promise<AttachmentResult & { ignored?: string[] }>;
  readLetter(
    args: Omit<ReadArguments, 'attachment'>,
    signal?: AbortSignal,
  ): Promise<LetterResult & { ignored?: string[] }>;
}

/** Where Node's fetch keeps its connections. */
const GLOBAL_DISPATCHER = Symbol.for('undici.globalDispatcher.1');

/** Fetch gives up after 300 seconds without an answer, and the gate may read a long scan for longer. */
const withoutTimeout = {
  dispatch: (options: object, handler: object) =>
    Reflect.get(globalThis, GLOBAL_DISPATCHER).dispatch({ ...options, headersTimeout: 0 }, handler),
};

export function createFileClient(connection: Connection): FileClient {
  return {
    async uploadFile({ name, bytes, redact }, signal) {
      if (bytes.length > MAX_FILE_BYTES)
        throw new Refusal('too_large', messages.tooLarge, { limit: MAX_FILE_BYTES });
      const url = relayEndpoint(connection, '/v1/files');
      url.search = String(new URLSearchParams({ name, ...(redact && { redact: 'true' }) }));
      const headers = { 'content-type': 'application/octet-stream' };
      return readRelayJson(
        await fetchFromRelay(connection, url, {
          method: 'POST',
          headers,
          body: bytes,
          signal,
          dispatcher: withoutTimeout,
        }),
      );
    },

    async downloadFile({ id, name }, signal) {
      const path = `/v1/letters/${encodeURIComponent(id)}/attachments/${encodeURIComponent(name)}`;
      const response = await fetchFromRelay(connection, relayEndpoint(connection, path), { signal });
      try {
        return new Uint8Array(await response.arrayBuffer());
      } catch {
        signal?.throwIfAborted();
        throw new Refusal('unavailable', 'The download was cut short. Try again.');
      }
    },
  };
}
