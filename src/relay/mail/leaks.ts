// Keeps secrets and internal addresses in: by refusing the text, or by scrubbing it. Whatever one party
// writes for another to read passes here, before any transaction is opened for it.

import type { Context } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { RateLimits } from '../../platform/rate-limits.ts';
import type { FindingKind } from '../../scan/finding.ts';
import type { Scanner } from '../../scan/scanner.ts';
import { OPERATOR } from '../access/names.ts';
import { gateSettings } from '../access/settings.ts';
import type { Draft } from './draft.ts';
import { countRefusal } from './repeated-leaks.ts';
import { runScanJob, type ScanJob, type ScanResult } from './scan-job.ts';
import type { ScanThread } from './scan-thread.ts';

export interface Screening extends Context {
  scanner: Scanner;
  scanThread: ScanThread;
  floods: RateLimits;
}

export interface Terms {
  /** The agent that wrote the text. The owner is told when one is refused again and again. */
  writer?: string;
  /** The writer's wish, which `gate.on_leak` may overrule; or `always`, where nobody could try again. */
  redact?: boolean | 'always';
}

/** The fields as they may be stored, and what was taken out of them if anything was. */
export type Screened<Field extends string = 'subject' | 'body'> = Record<Field, string> & {
  redactions?: { kind: FindingKind; field: Field }[];
};

/** The slowest text of this size takes about 10 ms to scan. Larger text leaves the main thread. */
export const LARGE_TEXT_BYTES = 8 * 1024;

export function screen(
  office: Screening,
  { subject = '', body, redact }: Draft,
  writer?: string,
): Promise<Screened> {
  return screenFields(office, { subject, body }, { writer, redact });
}

export async function screenFields<Field extends string>(
  office: Screening,
  fields: Record<Field, string>,
  { writer, redact }: Terms = {},
): Promise<Screened<Field>> {
  const { on_leak } = office.settings.get(gateSettings);
  const redacting =
    redact === 'always' || on_leak === 'redact' || (redact === true && on_leak === 'sender_chooses');
  const { findings, redacted } = await scan(office, writer ?? OPERATOR, { fields, redact: redacting });
  if (findings.length === 0) return withRedactions(fields, redacted);

  const kinds = findings.map(({ kind }) => kind);
  if (writer) await countRefusal(office, writer, kinds);
  const advice = `Take out what findings points to and send again${on_leak === 'refuse' ? '' : ', or send with redact: true'}.`;
  throw new Refusal(
    'leak_detected',
    `The text holds a secret or an internal address. Nothing was sent. ${advice}`,
    {
      findings,
    },
  );
}

function scan({ scanner, scanThread, floods }: Screening, writer: string, job: ScanJob): Promise<ScanResult> {
  const bytes = Object.values(job.fields).reduce((sum, text) => sum + Buffer.byteLength(text), 0);
  return bytes > LARGE_TEXT_BYTES
    ? scanThread.run(writer, bytes, job)
    : floods.mainThread.run(writer, bytes, () => runScanJob(scanner, job));
}

function withRedactions<Field extends string>(
  fields: Record<Field, string>,
  redacted: ScanResult['redacted'],
): Screened<Field> {
  if (redacted.length === 0) return fields;
  return {
    ...fields,
    ...Object.fromEntries(redacted.map(({ field, text }) => [field, text])),
    redactions: redacted.flatMap(({ field, kinds }) =>
      kinds.map((kind) => ({ kind, field: field as Field })),
    ),
  };
}
