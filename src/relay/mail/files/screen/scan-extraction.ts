// Scans what was taken out of a file. Each passage is scanned whole, so a table's heading applies to its last row.

import { isUtf8 } from 'node:buffer';
import type { Message } from '../../../../platform/messages.ts';
import { type FindingKind, type FindingLocation, locateFindings } from '../../../../scan/finding.ts';
import type { Scanner } from '../../../../scan/scanner.ts';
import { MAX_FINDINGS } from '../../leaks/scan-job.ts';
import { type Extraction, type Passage, type Place, type Preview, TEXT_TYPE } from '../extract/extraction.ts';
import { mayBeChance } from './chance-findings.ts';

export interface FileJob {
  name: string;
  bytes: Uint8Array;
  /** Only a text file is redacted. */
  redact?: boolean;
}

export interface FileFinding extends FindingLocation {
  rule: string;
  /** The page, sheet or inner path that `line` and `column` count in, or `name`. */
  place?: string;
}

export interface FileScan {
  type: string;
  /** What a model reads of the file. */
  text: string;
  findings: FileFinding[];
  unreadable: { type: string; reason: Message; place?: string }[];
  redacted?: { name: string; bytes: Uint8Array; kinds: FindingKind[] };
  preview?: Preview;
}

/** With its text in UTF-8, which passes from one thread to another without a copy. */
export type EncodedScan = Omit<FileScan, 'text'> & { text: Uint8Array };

export function encodeScan(scan: FileScan): EncodedScan {
  return { ...scan, text: new TextEncoder().encode(scan.text) };
}

const NAME_PLACE = 'name';

const MAX_PLACE_LENGTH = 200;
const BOM = '\uFEFF';

export async function scanExtraction(
  scanner: Scanner,
  job: FileJob,
  extraction: Extraction,
): Promise<FileScan> {
  const { type, preview } = extraction;
  const { passages, redacted } = await redactTextFile(scanner, job, extraction);
  const name: Passage = { place: [NAME_PLACE], text: redacted?.name ?? job.name };
  // The scanner has checked the text that it redacted.
  const findings = await findIn(scanner, [name, ...passages.slice(redacted ? 1 : 0)]);
  // One part of each type is enough to decide, and to say why.
  const unreadable: FileScan['unreadable'] = [];
  for (const { place, ...part } of extraction.unreadable)
    if (!unreadable.some(({ type }) => type === part.type))
      unreadable.push({ ...part, ...(await describePlace(scanner, place)) });
  return { type, text: joinPassages(passages), findings, unreadable, redacted, preview };
}

async function redactTextFile(
  scanner: Scanner,
  { name, bytes, redact }: FileJob,
  { type, passages }: Extraction,
): Promise<Pick<FileScan, 'redacted'> & { passages: Passage[] }> {
  const [own, ...inner] = passages;
  if (!redact || type !== TEXT_TYPE || !own) return { passages };
  const [newName, newText] = await scanner.redactAll([name, own.text]);
  if (!newName || !newText || newName.kinds.length + newText.kinds.length === 0) return { passages };

  // The result is UTF-8. A BOM tells that to a program that expects the encoding that the file had.
  const needsBom = !isUtf8(bytes) || Buffer.from(bytes.subarray(0, 3)).toString() === BOM;
  return {
    passages: [{ ...own, text: newText.text }, ...inner],
    redacted: {
      // A marker has a slash in it, which a file's name cannot.
      name: newName.text.replace(/\[redacted: [^\]]*\]/g, 'redacted'),
      bytes:
        newText.kinds.length > 0 ? new TextEncoder().encode((needsBom ? BOM : '') + newText.text) : bytes,
      kinds: [...new Set([...newName.kinds, ...newText.kinds])],
    },
  };
}

/** Hidden passages repeat much of the others, give or take a character, so they add only values that are new. */
async function findIn(scanner: Scanner, passages: Passage[]): Promise<FileFinding[]> {
  const findings: FileFinding[] = [];
  const values: string[] = [];
  for (const { place, text, hidden, binary } of passages.toSorted(
    (a, b) => Number(!!a.hidden) - Number(!!b.hidden),
  )) {
    const found = (await scanner.scan(text)).filter((finding) => {
      if (binary && mayBeChance(text, finding)) return false;
      const value = text.slice(finding.start, finding.end);
      if (values.length === MAX_FINDINGS) return false;
      if (hidden && values.some((other) => other.includes(value) || value.includes(other))) return false;
      return values.push(value);
    });
    if (found.length === 0) continue;

    const where = await describePlace(scanner, place);
    const located = locateFindings(text, found);
    findings.push(
      ...found.map(({ rule }, index) => ({ ...(located[index] as FindingLocation), rule, ...where })),
    );
    if (findings.length === MAX_FINDINGS) break;
  }
  return findings;
}

/** A path or a sheet's name may itself hold a secret, so the place ends before the first part that does. */
async function describePlace(scanner: Scanner, place: Place): Promise<{ place?: string }> {
  const safe = [];
  for (const part of place) {
    if (part.length > MAX_PLACE_LENGTH || (await scanner.scan(part)).length > 0) break;
    safe.push(part);
  }
  return safe.length > 0 ? { place: formatPlace(safe) } : {};
}

function formatPlace(place: Place): string {
  return place.join(' > ').replace(/[\p{Cc}\p{Cs}\u202A-\u202E\u2066-\u2069]/gu, ' ');
}

function joinPassages(passages: Passage[]): string {
  return passages
    .filter(({ hidden }) => !hidden)
    .map(({ place, text }) => (place.length > 0 ? `## ${formatPlace(place)}\n\n${text.trimEnd()}` : text))
    .join('\n\n')
    .replace(/[\0\p{Cs}]/gu, '');
}
