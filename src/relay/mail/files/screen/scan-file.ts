import type { Scanner } from '../../../../scan/scanner.ts';
import { extractInChild } from '../extract/extract-in-child.ts';
import { LIMITS, type Limits } from '../extract/limits.ts';
import { extractPlainText } from '../extract/text/plain-text.ts';
import { type FileJob, type FileScan, scanExtraction } from './scan-extraction.ts';

/** Reads a file in a child process, and scans its text on this thread, since the scanner knows the home's secrets. */
export async function scanFile(scanner: Scanner, job: FileJob, limits: Limits = LIMITS): Promise<FileScan> {
  const extraction = extractPlainText(job.bytes) ?? (await extractInChild(job.bytes, limits));
  return scanExtraction(scanner, job, extraction);
}
