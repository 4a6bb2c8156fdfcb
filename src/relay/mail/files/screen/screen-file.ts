// The gate's check of one file, before any of it is stored: it passes, is redacted, or is refused.

import type { Relay } from '../../../../platform/context.ts';
import { Refusal } from '../../../../platform/errors.ts';
import type { FindingKind } from '../../../../scan/finding.ts';
import { OPERATOR } from '../../../access/names.ts';
import { gateSettings } from '../../../access/settings.ts';
import { countLeakRefusal, isRedacting, type ScreeningOptions } from '../../leaks/screen.ts';
import { TEXT_TYPE } from '../extract/extraction.ts';
import { messages } from './messages.ts';
import { refuseUnreadable } from './refuse-unreadable.ts';
import type { EncodedScan } from './scan-extraction.ts';
import { scanInRelay } from './scan-in-relay.ts';

export interface FileScreeningOptions extends Pick<ScreeningOptions, 'redact'> {
  /** Who sent the file. Left out for the owner. */
  agent?: string;
  /** The file's position among a letter's attachments. */
  index?: number;
}

export interface ScreenedFile {
  name: string;
  type: string;
  /** These differ from the bytes that came only after redaction. */
  bytes: Buffer;
  /** What a model reads, in UTF-8: in reading order, with a heading for each page, sheet or inner file. */
  text?: Buffer;
  /** False if some of it could not be read, and `gate.allow_unscanned` let it pass. */
  scanned: boolean;
  redactions?: { kind: FindingKind; field: 'attachments'; index: number }[];
  /** For an image: a copy of a type and size that model apps accept. */
  preview?: { type: string; bytes: Buffer };
}

/** Throws the Refusal `leak_detected` or `unscannable`. */
export async function screenFile(
  relay: Relay,
  file: { name: string; bytes: Uint8Array },
  { agent, redact, index = 0 }: FileScreeningOptions = {},
): Promise<ScreenedFile> {
  const job = { name: file.name, bytes: file.bytes, redact: isRedacting(relay, redact) };
  const scan = await scanInRelay(relay, agent ?? OPERATOR, job);
  const { type, text, findings, unreadable, redacted, preview } = scan;
  const { on_leak, allow_unscanned } = relay.settings.get(gateSettings);
  if (findings.length > 0) {
    const kinds = findings.map(({ kind }) => kind);
    if (agent) await countLeakRefusal(relay, agent, kinds);
    const mayRedact = type === TEXT_TYPE && !job.redact && on_leak !== 'refuse';
    throw leakRefusal(scan, index, mayRedact);
  }
  refuseUnreadable(scan, allow_unscanned, index);

  const { name, bytes } = redacted ?? file;
  return {
    name,
    type,
    bytes: asBuffer(bytes),
    ...((text.length > 0 || type === TEXT_TYPE) && { text: asBuffer(text) }),
    scanned: unreadable.length === 0,
    ...(redacted && { redactions: redacted.kinds.map((kind) => ({ kind, field: 'attachments', index })) }),
    ...(preview && { preview: { type: preview.type, bytes: asBuffer(preview.bytes) } }),
  };
}

function leakRefusal({ findings }: EncodedScan, index: number, mayRedact: boolean): Refusal {
  const advice = `Take out what findings points to and send again${mayRedact ? ', or send with redact: true' : ''}.`;
  return new Refusal(
    'leak_detected',
    `The file holds a secret or an internal address. Nothing was sent. ${advice}`,
    {
      findings: findings.map(({ kind, rule: _, ...where }) => ({
        kind,
        field: 'attachments',
        index,
        ...where,
      })),
    },
  ).withOwnerMessage(messages.leak(findings[0]?.place));
}

function asBuffer({ buffer, byteOffset, byteLength }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}
