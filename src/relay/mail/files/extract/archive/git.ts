// The objects in a .git folder, which hold every file that was ever committed. See gitformat-pack(5).

import { createHash } from 'node:crypto';
import { MIB } from '../../limits.ts';
import { reasons } from '../messages.ts';
import type { Reader } from '../reader.ts';
import { unscannable } from '../unscannable.ts';

interface GitObject {
  kind?: string;
  data: Buffer;
}

type PackEntry = GitObject & { offset: number };

/** By their numbers in a pack. */
const KINDS = [undefined, 'commit', 'tree', 'blob', 'tag'];
const [OFFSET_DELTA, NAMED_DELTA] = [6, 7];
const HASH_BYTES = 20;

/** Also reads a zlib stream that is not Git's. */
export async function readLooseObject(reader: Reader, bytes: Buffer): Promise<void> {
  const { data, consumed } = reader.inflate(bytes, 'zlib');
  const [header = '', kind] = /^(blob|tree|commit|tag) \d+\0/.exec(data.toString('latin1', 0, 32)) ?? [];
  await readObject(reader, { kind, data: data.subarray(header.length) });
  await reader.readStray(bytes.subarray(consumed));
}

export async function readPack(reader: Reader, bytes: Buffer): Promise<void> {
  const count = bytes.readUInt32BE(8);
  reader.spend('entries', count);
  const objects: PackEntry[] = [];
  /** By the offset or id of their base, which a fetch may have put after them. */
  const deltas = new Map<number | string, PackEntry[]>();
  let position = 12;
  for (let index = 0; index < count; index++) {
    const offset = position;
    const kind = (bytes.readUInt8(position) >> 4) & 7;
    position = skipNumber(bytes, position);
    let base: number | string | undefined;
    if (kind === OFFSET_DELTA) {
      const digits = bytes.subarray(position, skipNumber(bytes, position));
      base = offset - digits.reduce((sum, digit) => (sum + 1) * 128 + (digit & 127), -1);
      position += digits.length;
    } else if (kind === NAMED_DELTA) {
      base = bytes.toString('hex', position, position + HASH_BYTES);
      position += HASH_BYTES;
    }
    const { data, consumed } = reader.inflate(bytes.subarray(position), 'zlib');
    position += consumed;
    if (base === undefined) objects.push({ offset, kind: KINDS[kind], data });
    else deltas.set(base, [...(deltas.get(base) ?? []), { offset, data }]);
  }
  for (const object of objects) {
    await readObject(reader, object);
    for (const base of [object.offset, idOf(object)]) {
      for (const { offset, data } of deltas.get(base) ?? [])
        objects.push({ offset, kind: object.kind, data: applyDelta(reader, object.data, data) });
      deltas.delete(base);
    }
  }
  if (deltas.size > 0) throw unscannable(reasons.damaged);
  await reader.readStray(bytes.subarray(position + HASH_BYTES));
}

async function readObject(reader: Reader, { kind, data }: GitObject): Promise<void> {
  if (kind === 'tree') reader.hideStrings(data);
  else await reader.hidden.readFile(data);
}

function idOf({ kind, data }: GitObject): string {
  return createHash('sha1').update(`${kind} ${data.length}\0`).update(data).digest('hex');
}

/** The last byte of a number is the one without its high bit. */
function skipNumber(bytes: Buffer, start: number): number {
  let position = start;
  while (bytes.readUInt8(position++) & 0x80);
  return position;
}

function applyDelta(reader: Reader, base: Buffer, delta: Buffer): Buffer {
  const pieces: Buffer[] = [];
  let position = skipNumber(delta, skipNumber(delta, 0));
  /** The bits of `present` say which of a number's bytes are written. */
  const readSparse = (present: number) =>
    [0, 1, 2, 3].reduce(
      (sum, bit) => sum + (present & (1 << bit) ? delta.readUInt8(position++) * 256 ** bit : 0),
      0,
    );
  while (position < delta.length) {
    const instruction = delta.readUInt8(position++);
    if (instruction & 0x80) {
      const start = readSparse(instruction & 15);
      pieces.push(base.subarray(start, start + (readSparse((instruction >> 4) & 7) || 0x10000)));
    } else {
      pieces.push(delta.subarray(position, position + instruction));
      position += instruction;
    }
  }
  reader.spend('unpackedMib', pieces.reduce((sum, { length }) => sum + length, 0) / MIB);
  return Buffer.concat(pieces);
}
