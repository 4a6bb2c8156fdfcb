// Runs the leak scanner on every string in a board or council call's arguments, however deeply it is nested.

import type { Relay } from '../../platform/context.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import { type ScreeningOptions, screenFields } from '../../relay/mail/leaks/screen.ts';
import type { TaskResult } from './results.ts';

/** The calling agent, or undefined for the owner. */
export type Writer = Pick<Caller, 'agent' | 'keyId'> | undefined;

/** Returns `texts` with any redactions made. A finding's field is a path, such as `artifacts.0.uri`. */
export async function screenTexts<Texts extends object>(
  relay: Relay,
  writer: Writer,
  texts: Texts,
  redact?: ScreeningOptions['redact'],
): Promise<Texts & Pick<TaskResult, 'redactions'>> {
  const fields: Record<string, string> = {};
  mapTexts(texts, [], (text, path) => (fields[path] = text));
  if (writer)
    await relay.rateLimits.countScannedBytes(writer.keyId, Buffer.byteLength(Object.values(fields).join('')));
  const clean = await screenFields(relay, fields, { writer: writer?.agent, redact });
  return { ...mapTexts(texts, [], (text, path) => clean[path] ?? text), redactions: clean.redactions };
}

function mapTexts<T>(value: T, path: (string | number)[], change: (text: string, path: string) => string): T {
  if (typeof value === 'string') return change(value, path.join('.')) as T;
  if (Array.isArray(value)) return value.map((item, index) => mapTexts(item, [...path, index], change)) as T;
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(([name, item]) => [
    name,
    mapTexts(item, [...path, name], change),
  ]);
  return Object.fromEntries(entries);
}
