// A head is a signed record of a box's latest letter. The last audit's heads are kept in data/, outside the database,
// so that letters deleted from the end of a chain are detected.

import { join } from 'node:path';
import { makeFolder, readText, writeText } from '../../platform/config/files.ts';
import type { Home } from '../../platform/config/home.ts';
import { parseObject } from '../../seal/encoding.ts';

/** Signed heads, by box. */
export type SignedHeads = Record<string, string>;

export function headsFile({ data }: Home): string {
  return join(data, 'heads.json');
}

/** Undefined if the file is damaged. */
export function readSavedHeads(home: Home): Map<string, string> | undefined {
  const saved = parseObject(readText(headsFile(home)) ?? '{}');
  return saved && new Map(Object.entries(saved).map(([box, head]) => [box, String(head)]));
}

export function saveHeads(home: Home, heads: SignedHeads): void {
  makeFolder(home.data);
  writeText(headsFile(home), `${JSON.stringify(heads, null, 2)}\n`);
}

/** Read without checking the signature: a restore can bring back a key set that lacks the head's key. */
export function headEpoch(head: string): number | undefined {
  const epoch = parseObject(Buffer.from(head.split('.')[1] ?? '', 'base64url').toString())?.epoch;
  return Number.isSafeInteger(epoch) ? Number(epoch) : undefined;
}

export function latestSavedEpoch(home: Home): number {
  return [...(readSavedHeads(home)?.values() ?? [])].reduce(
    (latest, head) => Math.max(latest, headEpoch(head) ?? 0),
    0,
  );
}
