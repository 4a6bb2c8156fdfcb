// A file as an HTTP response, for agents and for the console. A browser saves it, and never shows or runs it.

import { ReadableStream } from 'node:stream/web';
import type { Relay } from '../../../../platform/context.ts';
import type { FoundLetter } from '../../inbox/read.ts';
import { withAttachment } from './open.ts';

/**
 * The file is read twice, so that a damaged one is refused before its first byte is sent, and yet a slow reader holds
 * only one piece in memory. If it is changed or erased between the two, the response is cut short.
 */
export function downloadAttachment(
  relay: Relay,
  reader: string,
  letter: FoundLetter,
  name: string,
): Promise<Response> {
  return withAttachment(relay, letter, name, async ({ file, attachment }) => {
    await relay.fileQueues.outgoing.run(reader, 0, () => file.verifyBytes());
    return new Response(ReadableStream.from(file.bytes()) as unknown as globalThis.ReadableStream, {
      headers: {
        'content-type': attachment.type,
        'content-length': String(attachment.size),
        'content-disposition': contentDisposition(attachment.name),
        'content-security-policy': "sandbox; default-src 'none'",
        'x-content-type-options': 'nosniff',
      },
    });
  });
}

/** RFC 6266: the name in UTF-8, and a plain one for programs such as curl that read only `filename`. */
function contentDisposition(name: string): string {
  const percentEncode = (character: string) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  const encoded = encodeURIComponent(name).replace(/['()*]/g, percentEncode);
  return `attachment; filename="${name.replace(/[^\w .()-]/gu, '_')}"; filename*=UTF-8''${encoded}`;
}
