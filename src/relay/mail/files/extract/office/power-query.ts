// Excel keeps a workbook's queries, with their addresses and keys, in a zip inside base64 ([MS-QDEFF]).

import type { Reader } from '../reader.ts';
import { findStrings } from '../text/strings.ts';

const DATA_MASHUP = /<DataMashup\b[^<>]*>([^<]+)/;
/** A version, and the zip's length. */
const HEADER_BYTES = 8;

export async function readPowerQuery(reader: Reader, xml: string): Promise<void> {
  const bytes = Buffer.from(DATA_MASHUP.exec(xml)?.[1] ?? '', 'base64');
  if (bytes.length < HEADER_BYTES) return;
  const end = HEADER_BYTES + bytes.readUInt32LE(4);
  const queries = reader.at('Power Query').hidden;
  await queries.readFile(bytes.subarray(HEADER_BYTES, end));
  queries.show(findStrings(bytes.subarray(end)));
}
