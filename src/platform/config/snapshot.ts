// config/waxbell.yaml, .env and the environment, as they were at one instant. The whole file is checked at once, but
// `${NAME}` is expanded only in the settings that a process asks for, so that it needs no other process's secrets.

import { z } from 'zod';
import { UsageError } from '../errors.ts';
import { parseEnvFile } from './env-file.ts';
import type { Home } from './home.ts';
import { mapping } from './schema.ts';
import type { Setting } from './settings.ts';
import type { SettingsSources } from './sources.ts';
import { YamlFile, type YamlPath } from './yaml-file.ts';

// YAML forbids braces in a bare value inside { } or [ ], so before parsing, the braces of `${NAME}` are replaced by
// private-use characters. The value is substituted after parsing, so it is never read as YAML. `$${NAME}` is literal.
const VARIABLE_REFERENCE = /(\$?)\$\{([A-Za-z_]\w*)\}/g;
const MASKED_REFERENCE = /(\$?)\uE000(\w+)\uE001/g;

export function maskReferences(text: string): string {
  return text.replace(VARIABLE_REFERENCE, '$1\uE000$2\uE001');
}

/** Masks text that someone typed, so that a `${NAME}` in it stays text. */
export function maskAsLiteral(text: string): string {
  return text.replace(VARIABLE_REFERENCE, '$1$$\uE000$2\uE001');
}

/** The reverse of `maskAsLiteral`. A real reference is shown as it is written. */
export function unmaskForDisplay(text: string): string {
  return text.replace(MASKED_REFERENCE, (_, _escaped, name) => `\${${name}}`);
}

export function unmaskReferences(text: string): string {
  return text.replace(MASKED_REFERENCE, (_, escaped, name) => `${escaped}\${${name}}`);
}

/** The variables that a masked text refers to. */
export function referredVariables(masked: string): string[] {
  return [...masked.matchAll(MASKED_REFERENCE)].flatMap(([, escaped, name = '']) => (escaped ? [] : name));
}

/** The variable that overrides a scalar setting. */
export function variableOf(key: string): string {
  return `WAXBELL_${key.toUpperCase()}`;
}

export class UnsetVariableError extends UsageError {}

export class SettingsSnapshot {
  readonly sources: SettingsSources;
  readonly #file: YamlFile;
  readonly #written: Record<string, unknown>;
  readonly #env: NodeJS.ProcessEnv;
  readonly #cache = new Map<Setting<unknown> | z.ZodType, unknown>();
  readonly environmentForCommands: NodeJS.ProcessEnv;

  constructor(
    home: Home,
    known: readonly Setting<unknown>[],
    env: NodeJS.ProcessEnv,
    sources: SettingsSources,
  ) {
    this.sources = sources;
    this.#file = new YamlFile(home.settingsFile, maskReferences(sources.yaml));
    this.#written = (mapText(this.#file.value, [], (text) => text) ?? {}) as Record<string, unknown>;
    this.#env = { ...parseEnvFile(home.envFile, sources.dotEnv), ...env };
    this.#checkWithoutExpanding(known);

    const referred = new Set(referredVariables(JSON.stringify(this.#written)));
    this.environmentForCommands = Object.fromEntries(
      Object.entries(env).filter(([name]) => !name.startsWith('WAXBELL_') && !referred.has(name)),
    );
  }

  get<T>(setting: Setting<T>): T {
    if (!this.#cache.has(setting)) this.#cache.set(setting, this.#resolve(setting));
    return this.#cache.get(setting) as T;
  }

  getUnexpanded<T>({ key }: Setting<unknown>, schema: z.ZodType<T>): T {
    if (!this.#cache.has(schema)) this.#cache.set(schema, this.#parse(key, schema, this.#written[key]));
    return this.#cache.get(schema) as T;
  }

  texts(): { path: YamlPath; text: string }[] {
    const texts: { path: YamlPath; text: string }[] = [];
    mapText(this.#written, [], (text, path) => {
      const isSet = referredVariables(text).every((name) => this.#env[name]);
      if (isSet) texts.push({ path, text: this.#expand(text, path) });
      return text;
    });
    return texts;
  }

  #resolve<T>({ key, schema, scalar }: Setting<T>): T {
    const variable = variableOf(key);
    if (scalar && this.#env[variable]) {
      const result = schema.safeParse(this.#env[variable]);
      if (!result.success) throw new UsageError(`${variable} ${result.error.issues[0]?.message}`);
      return result.data;
    }
    return this.#parse(
      key,
      schema,
      mapText(this.#written[key], [key], (text, path) => this.#expand(text, path)),
    );
  }

  #parse<T>(key: string, schema: z.ZodType<T>, value: unknown): T {
    const result = schema.safeParse(value);
    if (!result.success) throw this.#file.schemaError(result.error.issues, [key]);
    return result.data;
  }

  #expand(text: string, path: YamlPath): string {
    return text.replace(MASKED_REFERENCE, (_, escaped: string, name: string) => {
      const value = escaped ? `\${${name}}` : this.#env[name];
      if (value) return value;
      const problem = `needs ${name}, which is not set. Set it in the environment or in .env`;
      throw new UnsetVariableError(this.#file.error(path, problem).message);
    });
  }

  #checkWithoutExpanding(known: readonly Setting<unknown>[]): void {
    const whole = mapping(Object.fromEntries(known.map(({ key, schema }) => [key, z.optional(schema)])));
    const issues = whole.safeParse(this.#written).error?.issues ?? [];
    const certain = issues.filter(({ path }) => !awaitsExpansion(this.#written, path));
    if (certain.length > 0) throw this.#file.schemaError(certain);
  }
}

/** A copy with `change` applied to every string. Null becomes undefined; its key stays, so an unknown key is still refused. */
function mapText(value: unknown, path: YamlPath, change: (text: string, path: YamlPath) => string): unknown {
  if (typeof value === 'string') return change(value, path);
  if (Array.isArray(value)) return value.map((item, index) => mapText(item, [...path, index], change));
  if (typeof value !== 'object' || value === null) return undefined;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, mapText(item, [...path, key], change)]),
  );
}

function awaitsExpansion(value: unknown, [step, ...rest]: YamlPath): boolean {
  if (typeof value === 'string') return value.includes('\uE000');
  if (step === undefined || typeof value !== 'object' || value === null) return false;
  // `listOf` reports a single value, written without a list, at index 0.
  const isSingleValue = step === 0 && !Array.isArray(value);
  return awaitsExpansion(isSingleValue ? value : (value as Record<PropertyKey, unknown>)[step], rest);
}
