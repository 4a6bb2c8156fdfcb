// Turns what the owner typed for a bell or a channel into the fields of its entry. Secrets go to .env.

import type { z } from 'zod';
import { quoteEnvValue } from '../../platform/config/env-file.ts';
import type { Settings } from '../../platform/config/settings.ts';
import { maskAsLiteral, unmaskForDisplay } from '../../platform/config/snapshot.ts';
import type { YamlMapping, YamlValue } from '../../platform/config/yaml-print.ts';
import { UsageError } from '../../platform/errors.ts';
import type { Message } from '../../platform/messages.ts';
import { fingerprintOf } from '../../platform/outbound/fingerprint.ts';
import type { SettingsDraft } from './draft.ts';
import { messages } from './edit-messages.ts';

/** A missing field is kept, and `null` clears it. An empty one is cleared too, unless it is a secret, which a form cannot show. */
export type TypedFields = Record<string, string | null | undefined>;

/** The schema of each field of one kind of bell or channel. */
export type FieldSchemas = Record<string, z.ZodType>;

export interface FieldDescription {
  name: string;
  required: boolean;
  secret: boolean;
  /** What it is when left out. */
  fallback?: string;
}

/** What a form may show of an entry. */
export interface EntryDescription {
  kind: string;
  /** Give it back with an edit or a removal, which is then refused if the id has come to mean another entry. */
  version: string;
  values: Record<string, string>;
  /** The names of the secret fields that are set. */
  secrets: string[];
}

export class FieldError extends UsageError {
  readonly field: string;

  constructor(field: string, message: Message) {
    super(message);
    this.field = field;
  }
}

const CREDENTIAL_FIELDS = ['token', 'secret'];
/** Any URL counts, since whoever knows a hook's or a topic's can post to it. */
const SECRET_FIELDS = ['url', ...CREDENTIAL_FIELDS];
const LIST_FIELDS = ['to'];
const MAX_LENGTH = 4096;
/** Control characters, line separators, broken surrogates, and the two characters that mask a reference. */
const FORBIDDEN = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\uE000\uE001\uFEFF]/u;

export function describeFields(schemas: FieldSchemas): FieldDescription[] {
  return Object.entries(schemas).map(([name, schema]) => {
    const { success, data } = schema.safeParse(undefined);
    return { name, required: !success, secret: SECRET_FIELDS.includes(name), fallback: data?.toString() };
  });
}

/** Only the fields in `schemas` are shown, so a command's arguments and environment are not. */
export function describeEntry(entry: YamlMapping, schemas: FieldSchemas = {}): EntryDescription {
  const names = Object.keys(schemas).filter((name) => entry[name]);
  const shown = names.filter((name) => !SECRET_FIELDS.includes(name));
  return {
    kind: String(entry.kind),
    version: fingerprintOf(entry),
    values: Object.fromEntries(shown.map((name) => [name, displayValue(entry[name])])),
    secrets: names.filter((name) => SECRET_FIELDS.includes(name)),
  };
}

export function checkVersion(entry: YamlMapping, version: string | undefined): void {
  if (version !== undefined && version !== fingerprintOf(entry))
    throw new UsageError(messages.changedMeanwhile);
}

/** The fields to write: all of a new entry's, or those of `existing` that change. `label` starts the names of its variables. */
export function toWrittenFields(
  draft: SettingsDraft,
  { schemas, label, existing = {} }: { schemas: FieldSchemas; label: string; existing?: YamlMapping },
  typed: TypedFields,
): Record<string, YamlValue | undefined> {
  if (Object.entries(typed).some(([name, value]) => value && !Object.hasOwn(schemas, name)))
    throw new UsageError(messages.unknownField(Object.keys(schemas).join(', ')));
  // Otherwise whoever can edit the URL could have the stored token, or a signature, sent to them.
  const carriedOver = CREDENTIAL_FIELDS.find(
    (name) => existing[name] && typed[name] !== null && !typed[name]?.trim(),
  );
  if (carriedOver && typed.url?.trim())
    throw new FieldError(carriedOver, messages.credentialAgain(carriedOver));

  const fields: Record<string, YamlValue | undefined> = {};
  for (const { name, required, secret } of describeFields(schemas)) {
    const value = typed[name]?.replace(/\r\n?/g, '\n').trim();
    const isKept =
      typed[name] === undefined || (secret ? value === '' : value === displayValue(existing[name]));
    if (isKept ? required && !existing[name] : required && !value)
      throw new FieldError(name, messages.fieldMissing(name));
    if (isKept) continue;
    if (!value) {
      if (existing[name]) fields[name] = undefined;
    } else if (secret) {
      checkValue(name, schemas[name] as z.ZodType, value);
      if (!quoteEnvValue(value)) throw new FieldError(name, messages.fieldCharacters(name));
      fields[name] = draft.storeSecret(`${label}_${name}`, value);
    } else {
      const parsed =
        LIST_FIELDS.includes(name) && value.includes(',') ? [...new Set(value.split(/\s*,\s*/))] : value;
      checkValue(name, schemas[name] as z.ZodType, parsed);
      fields[name] = typeof parsed === 'string' ? maskAsLiteral(parsed) : parsed.map(maskAsLiteral);
    }
  }
  return fields;
}

/** Returns what the schema makes of it. */
export function checkValue<T>(name: string, schema: z.ZodType<T>, value: string | string[]): T {
  const text = String(value);
  if (text.length > MAX_LENGTH) throw new FieldError(name, messages.fieldTooLong(name, MAX_LENGTH));
  if (FORBIDDEN.test(name === 'text' ? text.replaceAll('\n', '') : text))
    throw new FieldError(name, messages.fieldCharacters(name));
  const { data, error } = schema.safeParse(value);
  if (error) throw new FieldError(name, messages.fieldInvalid(name, error.issues[0]?.message ?? 'is wrong'));
  return data;
}

/** Whether an entry under `path` already has this URL, as after a form was sent twice. */
export function hasUrl(settings: Settings, path: string[], url: string | null | undefined): boolean {
  const texts = settings.texts().filter((each) => path.every((key, index) => each.path[index] === key));
  return texts.some((each) => each.path.at(-1) === 'url' && each.text === url?.trim());
}

/** The flags of the command that sets the same fields, with placeholders for their values. */
export function placeholderFlags(fields: Record<string, YamlValue | undefined>): string {
  const flag = (name: string) =>
    ` --${name.replaceAll('_', '-')} ${fields[name] ? name.toUpperCase() : "''"}`;
  return Object.keys(fields).map(flag).join('');
}

function displayValue(value: YamlValue | undefined): string {
  return unmaskForDisplay([value ?? []].flat().join(', '));
}
