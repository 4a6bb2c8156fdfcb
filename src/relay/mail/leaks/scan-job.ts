// One scan of all the fields of a call. It is plain data in and out, so either thread can run it.

import { type FindingKind, type FindingLocation, locateFindings } from '../../../scan/finding.ts';
import { LinearPattern } from '../../../scan/owner/pattern.ts';
import { Scanner, type ScannerOptions } from '../../../scan/scanner.ts';

/** `ScannerOptions` with the owner's patterns not yet compiled, so that it can be passed to a thread. */
export interface ScannerConfig extends Omit<ScannerOptions, 'patterns'> {
  patterns: { name: string; pattern: string }[];
}

export interface ScanJob {
  fields: Record<string, string>;
  redact: boolean;
}

export interface ScanResult {
  /** Always empty if the job asked for redaction. */
  findings: (FindingLocation & { field: string })[];
  /** The fields that redaction changed. */
  redacted: { field: string; text: string; kinds: FindingKind[] }[];
}

/** Enough to act on, and few enough for a model to read. */
export const MAX_FINDINGS = 50;

export function createScanner({ patterns, ...options }: ScannerConfig): Scanner {
  const compiled = patterns.map(({ name, pattern }) => ({ name, pattern: new LinearPattern(pattern) }));
  return new Scanner({ ...options, patterns: compiled });
}

export async function runScanJob(scanner: Scanner, { fields, redact }: ScanJob): Promise<ScanResult> {
  if (redact) {
    const names = Object.keys(fields);
    const results = await scanner.redactAll(Object.values(fields));
    const redacted = results.map((result, index) => ({ field: names[index] as string, ...result }));
    return { findings: [], redacted: redacted.filter(({ kinds }) => kinds.length > 0) };
  }
  const findings = [];
  for (const [field, text] of Object.entries(fields)) {
    const found = (await scanner.scan(text)).slice(0, MAX_FINDINGS - findings.length);
    findings.push(
      ...locateFindings(text, found).map(({ kind, line, column }) => ({ kind, field, line, column })),
    );
  }
  return { findings, redacted: [] };
}
