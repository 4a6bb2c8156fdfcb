// The share of secrets that the gate catches in generated files, and of clean files that it refuses.
// FILES_SEED chooses other files, and FILES_COUNT how many with a secret and without. FILES_SHOW=1 lists the mistakes.

import { detectType } from '../../dist/relay/mail/files/extract/file-type.js';
import { stopOcr } from '../../dist/relay/mail/files/extract/image/index.js';
import { LIMITS } from '../../dist/relay/mail/files/extract/limits.js';
import { Reader } from '../../dist/relay/mail/files/extract/reader.js';
import { scanExtraction } from '../../dist/relay/mail/files/screen/scan-extraction.js';
import { Scanner } from '../../dist/scan/scanner.js';
import { generateDocuments } from './documents.js';
import { generateScreenshots } from './screenshots/generate.js';

/** The default seed is for reporting. To tune the readers, use another. */
const SAMPLE = { seed: process.env.FILES_SEED ?? 'held out', count: Number(process.env.FILES_COUNT ?? 100) };

const scanner = new Scanner();

export function screenshots(report) {
  return score(report, 'screenshots', generateScreenshots, 90);
}

export function documents(report) {
  return score(report, 'documents', generateDocuments, 99);
}

/** A secret counts as caught only by a finding. A clean file counts as refused for any reason. */
async function score(report, kind, generate, atLeast) {
  const [withSecret, clean] = [[], []];
  for await (const file of await generate(SAMPLE)) {
    const { findings, unreadable } = await scan(file);
    const isStopped = findings.length > 0 || (!file.secret && unreadable.length > 0);
    (file.secret ? withSecret : clean).push(isStopped);
    if (process.env.FILES_SHOW && isStopped !== file.secret)
      console.log(file.secret ? 'missed' : 'refused', file.name, JSON.stringify(file.place));
  }
  await stopOcr();
  const percent = (results) => (100 * results.filter(Boolean).length) / results.length;
  report(`secrets caught, in ${withSecret.length} ${kind}`, percent(withSecret), '%', { atLeast });
  report(`wrongly refused, of ${clean.length} clean ${kind}`, percent(clean), '%', { atMost: 1 });
}

/** The gate's readers and scanner, in this process: to start a child for each file would take most of the time. */
async function scan({ name, bytes }) {
  const extraction = await Reader.extract(bytes, await detectType(bytes), LIMITS);
  return scanExtraction(scanner, { name, bytes }, extraction);
}
