// A gzip file is one or more members, each with a header that may have a name and a comment (RFC 1952).

import type { Reader } from '../reader.ts';
import { findStrings } from '../text/strings.ts';

const [HAS_CRC, HAS_EXTRA, HAS_NAME, HAS_COMMENT] = [2, 4, 8, 16];
const [FIXED_HEADER_BYTES, TRAILER_BYTES] = [10, 8];

export async function readGzip(reader: Reader, bytes: Buffer): Promise<void> {
  const members: Buffer[] = [];
  let rest = bytes;
  while (rest[0] === 0x1f && rest[1] === 0x8b) {
    reader.spend('entries', 1);
    const start = headerLength(rest);
    reader.at('header').hide(findStrings(rest.subarray(FIXED_HEADER_BYTES, start)));
    const { data, consumed } = reader.inflate(rest.subarray(start), 'raw');
    members.push(data);
    rest = rest.subarray(start + consumed + TRAILER_BYTES);
  }
  await reader.readFile(Buffer.concat(members));
  await reader.at('data after the end').readStray(rest);
}

function headerLength(member: Buffer): number {
  const flags = member.readUInt8(3);
  let length = FIXED_HEADER_BYTES;
  if (flags & HAS_EXTRA) length += 2 + member.readUInt16LE(length);
  for (const flag of [HAS_NAME, HAS_COMMENT])
    if (flags & flag) length = member.indexOf(0, length) + 1 || member.length;
  return flags & HAS_CRC ? length + 2 : length;
}
