import { extract } from 'tar-stream';
import { reasons } from '../messages.ts';
import type { Reader } from '../reader.ts';
import { findStrings, joinSeparately } from '../text/strings.ts';
import { unscannable } from '../unscannable.ts';

const BLOCK = 512;

export async function readTar(reader: Reader, bytes: Buffer): Promise<void> {
  const entries: { name: string; data: Buffer }[] = [];
  // All that is not a file's content: names, link targets, owners, extended attributes and padding.
  const headers: Buffer[] = [];
  let position = 0;
  const tar = extract();
  tar.end(bytes);
  for await (const entry of tar) {
    reader.spend('entries', 1);
    const { name, size = 0 } = entry.header;
    const start = (entry as unknown as { offset: number }).offset + BLOCK;
    if (start + size > bytes.length) throw unscannable(reasons.damaged);
    headers.push(bytes.subarray(position, start));
    position = start + size;
    entries.push({ name, data: bytes.subarray(start, position) });
    entry.resume();
  }
  headers.push(bytes.subarray(position));
  const names = entries.map(({ name }) => name);
  reader.at('names and headers').hide(joinSeparately([...names, findStrings(Buffer.concat(headers))]));
  for (const { name, data } of entries) await reader.at(name).readFile(data);
}
