// An edit of waxbell.yaml and .env, made in memory. Each step is checked to have changed what it meant to and nothing else.

import { rmSync, statSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { parseEnvFile, withoutVariables, withVariables } from '../../platform/config/env-file.ts';
import { isWritable, writeLinesInPlace, writeText } from '../../platform/config/files.ts';
import type { Home } from '../../platform/config/home.ts';
import { maskReferences, referredVariables, unmaskReferences } from '../../platform/config/snapshot.ts';
import type { SettingsSources } from '../../platform/config/sources.ts';
import { YamlEditor } from '../../platform/config/yaml-editor.ts';
import { YamlFile } from '../../platform/config/yaml-file.ts';
import type { YamlMapping, YamlValue } from '../../platform/config/yaml-print.ts';
import type { Context } from '../../platform/context.ts';
import { UsageError } from '../../platform/errors.ts';
import { messages } from './edit-messages.ts';

/** Its values have their `${NAME}` references masked, as in snapshot.ts. */
export class SettingsDraft {
  readonly #home: Home;
  readonly #env: NodeJS.ProcessEnv;
  readonly #before: SettingsSources;
  readonly #editor: YamlEditor;
  readonly #added: Record<string, string> = {};
  readonly #dropped: string[] = [];

  constructor({ home, settings }: Pick<Context, 'home' | 'settings'>) {
    this.#home = home;
    this.#env = settings.env;
    this.#before = settings.sources;
    this.#editor = new YamlEditor(maskReferences(this.#before.yaml), (key) => key);
  }

  get(path: string[]): unknown {
    return valueAt(this.#parse(), path);
  }

  /** The items of a list, for which one may stand alone. */
  entries(path: string[]): YamlMapping[] {
    return [this.get(path) ?? []].flat() as YamlMapping[];
  }

  /** `undefined` deletes it. */
  set(path: string[], value: YamlValue | undefined): void {
    this.#apply(path, [value ?? []].flat(), () => this.#setOrDelete(path, value));
  }

  addEntry(path: string[], entry: YamlMapping): void {
    this.#apply(path, [...this.entries(path), entry], () => this.#editor.appendItem(path, entry));
  }

  editEntry(path: string[], index: number, changes: Record<string, YamlValue | undefined>): void {
    const entryPath = Array.isArray(this.get(path)) ? [...path, String(index)] : path;
    const intended = this.entries(path).map((entry, at) => (at === index ? { ...entry, ...changes } : entry));
    this.#apply(path, intended, () => {
      for (const [field, value] of Object.entries(changes)) this.#setOrDelete([...entryPath, field], value);
    });
  }

  removeEntry(path: string[], index: number): void {
    const intended = this.entries(path).filter((_, at) => at !== index);
    this.#apply(path, intended, () => this.#editor.removeItem(path, index));
  }

  /**
   * Puts a secret in .env, and returns the reference to it. The variable is always a new one: the environment wins over
   * .env and may hold an old copy of it, and this way the one write of waxbell.yaml switches from old to new.
   */
  storeSecret(label: string, value: string): string {
    const base = label.toUpperCase().replaceAll('-', '_');
    const taken = { ...parseEnvFile(this.#home.envFile, this.#before.dotEnv), ...this.#env, ...this.#added };
    const referred = referredVariables(maskReferences(this.#before.yaml));
    let name = base;
    for (let number = 2; name in taken || referred.includes(name); number++) name = `${base}_${number}`;
    this.#added[name] = value;
    return maskReferences(`\${${name}}`);
  }

  dropVariable(name: string): void {
    this.#dropped.push(name);
  }

  /** The files as they will be. A variable that only the old settings used is gone from .env. */
  result(): SettingsSources {
    const yaml = unmaskReferences(this.#editor.toString());
    const stillUsed = this.#variablesIn(yaml);
    const unused = this.#variablesIn(this.#before.yaml).filter((name) => !name.startsWith('WAXBELL_'));
    const gone = [...unused, ...this.#dropped].filter((name) => !stillUsed.includes(name));
    // A running relay takes an empty file for one that is being saved.
    return { yaml: yaml || '\n', dotEnv: withoutVariables(this.#home.envFile, this.#withSecrets(), gone) };
  }

  /** A file that has to change, and that this process cannot write. */
  readOnlyFile(): string | undefined {
    const { envFile, settingsFile } = this.#home;
    const { yaml, dotEnv } = this.result();
    if (yaml !== this.#before.yaml && !isWritable(settingsFile)) return settingsFile;
    return dotEnv !== this.#before.dotEnv && !isWritable(envFile) ? envFile : undefined;
  }

  /** New secrets are written first and old ones removed last, so the two files agree at every instant. */
  save(): void {
    const { envFile, settingsFile } = this.#home;
    const { yaml, dotEnv } = this.result();
    const hadEnvFile = statSync(envFile, { throwIfNoEntry: false }) !== undefined;
    const steps = [
      [envFile, this.#before.dotEnv, this.#withSecrets()],
      [settingsFile, this.#before.yaml, yaml],
      [envFile, this.#withSecrets(), dotEnv],
    ] as const;
    const write = (path: string, text: string) =>
      (path === envFile ? writeLinesInPlace : writeText)(path, text);
    const done: (typeof steps)[number][] = [];
    for (const step of steps.filter(([, from, to]) => from !== to)) {
      const [path, , to] = step;
      try {
        write(path, to);
        done.unshift(step);
      } catch (error) {
        for (const [written, from] of done) write(written, from);
        if (!hadEnvFile) rmSync(envFile, { force: true });
        throw error;
      }
    }
  }

  #withSecrets(): string {
    return withVariables(this.#before.dotEnv, this.#added);
  }

  #variablesIn(yaml: string): string[] {
    return referredVariables(
      JSON.stringify(new YamlFile(this.#home.settingsFile, maskReferences(yaml)).value),
    );
  }

  #parse(): unknown {
    return new YamlFile(this.#home.settingsFile, this.#editor.toString()).value;
  }

  #setOrDelete(path: string[], value: YamlValue | undefined): void {
    if (value === undefined) this.#editor.delete(path);
    else this.#editor.set(path, value);
  }

  #apply(path: string[], intended: unknown[], edit: () => void): void {
    const others = without(this.#parse(), path);
    const isAsIntended = () =>
      isDeepStrictEqual(without(this.#parse(), path), others) &&
      isDeepStrictEqual(unordered(this.entries(path)), unordered(intended));
    try {
      edit();
      if (isAsIntended()) return;
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
    }
    throw new UsageError(messages.cannotEditAlone(path.join('.'), this.#home.settingsFile));
  }
}

function valueAt(value: unknown, path: string[]): unknown {
  return path.reduce<unknown>(
    (inner, key) =>
      inner && Object.hasOwn(inner, key) ? (inner as Record<string, unknown>)[key] : undefined,
    value,
  );
}

/** A mapping without the value at `path`. A missing mapping on the way counts as an empty one. */
function without(value: unknown, [key = '', ...rest]: string[]): object {
  const { [key]: inner, ...others } = (value ?? {}) as Record<string, unknown>;
  return rest.length === 0 ? others : { ...others, [key]: without(inner, rest) };
}

/** For a comparison that ignores deleted fields, and the order of a field's list. */
function unordered(entries: unknown[]): unknown {
  return entries.map((entry) =>
    typeof entry === 'object' && entry !== null
      ? new Map(
          Object.entries(entry).flatMap(([field, value]) =>
            value === undefined ? [] : [[field, Array.isArray(value) ? new Set(value) : value]],
          ),
        )
      : entry,
  );
}
