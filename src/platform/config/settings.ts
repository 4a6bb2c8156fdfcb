// The settings that are in force in this process. The object lasts as long as the process, and `reload` replaces what
// it holds, so code that calls `get` when it needs a value always has the current one.

import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import { UsageError } from '../errors.ts';
import type { Home } from './home.ts';
import { SettingsSnapshot } from './snapshot.ts';
import { readSources, type SettingsSources } from './sources.ts';
import type { YamlPath } from './yaml-file.ts';

/** One top-level key of the file. Its schema supplies the default. */
export interface Setting<T> {
  key: string;
  schema: z.ZodType<T>;
  /** A scalar can also be set as WAXBELL_KEY_IN_CAPITALS, which wins over the file. */
  scalar?: true;
}

export function scalarSetting<T>(key: string, schema: z.ZodType<T>): Setting<T> {
  return { key, schema, scalar: true };
}

export function sectionSetting<T>(key: string, schema: z.ZodType<T>): Setting<T> {
  return { key, schema };
}

interface Dependency {
  read(snapshot: SettingsSnapshot): unknown;
  value: unknown;
}

export class Settings {
  /** Checks the files' text, and changes nothing. */
  readonly parse: (sources: SettingsSources) => SettingsSnapshot;
  /** The process's own environment, which wins over .env. */
  readonly env: NodeJS.ProcessEnv;
  readonly #fileName: string;
  readonly #listeners = new Set<() => void>();
  readonly #pinned = new Map<Setting<unknown>, unknown>();
  #snapshot: SettingsSnapshot;
  /** Collects what is read while a derived value is being made. */
  #dependencies?: Dependency[];

  constructor(
    home: Home,
    known: readonly Setting<unknown>[],
    env: NodeJS.ProcessEnv,
    sources = readSources(home),
  ) {
    this.env = env;
    this.#fileName = home.settingsFile;
    this.parse = (texts) => new SettingsSnapshot(home, known, env, texts);
    this.#snapshot = this.parse(sources);
  }

  get sources(): SettingsSources {
    return this.#snapshot.sources;
  }

  get<T>(setting: Setting<T>): T {
    if (this.#pinned.has(setting)) return this.#pinned.get(setting) as T;
    return this.#read((snapshot) => snapshot.get(setting));
  }

  /** A setting as written, for a process that needs its structure and none of its secrets. */
  getUnexpanded<T>(setting: Setting<unknown>, schema: z.ZodType<T>): T {
    return this.#read((snapshot) => snapshot.getUnexpanded(setting, schema));
  }

  /** Every text in the file that this process could expand, unchecked, so that the scanner can recognise the secrets among them. */
  texts(): { path: YamlPath; text: string }[] {
    return this.#read((snapshot) => snapshot.texts());
  }

  /** The process's environment without waxbell's own variables and those that the file refers to. */
  get environmentForCommands(): NodeJS.ProcessEnv {
    return this.#read((snapshot) => snapshot.environmentForCommands);
  }

  /** Returns a function that gives what `make` made, and calls it again only once a setting that it read has changed. */
  derive<T>(make: () => T): () => T {
    let last: { value: T; dependencies: Dependency[]; checkedAgainst: SettingsSnapshot } | undefined;
    return () => {
      const snapshot = this.#snapshot;
      const outer = this.#dependencies;
      const isUnchanged = ({ read, value }: Dependency) => isDeepStrictEqual(read(snapshot), value);
      if (!last || (last.checkedAgainst !== snapshot && !last.dependencies.every(isUnchanged))) {
        this.#dependencies = [];
        try {
          last = { value: make(), dependencies: this.#dependencies, checkedAgainst: snapshot };
        } finally {
          this.#dependencies = outer;
        }
      }
      last.checkedAgainst = snapshot;
      outer?.push(...last.dependencies);
      return last.value;
    };
  }

  /** Listeners are called in the order in which they were added. One that throws refuses the new settings. */
  onChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Takes up new text of the files. If it throws, the settings are as they were. */
  reload(sources: SettingsSources): void {
    const previous = this.#snapshot;
    if (isDeepStrictEqual(sources, previous.sources)) return;
    // A save that stalls leaves an empty file, which would end every bell, channel and rule of the scanner.
    if (sources.yaml === '' && previous.sources.yaml !== '')
      throw new UsageError(
        `${this.#fileName} is missing or empty. To have only defaults, leave a comment in it`,
      );
    try {
      this.#switchTo(this.parse(sources));
    } catch (error) {
      if (this.#snapshot !== previous) this.#switchTo(previous);
      throw error;
    }
  }

  /** These keep their present values through every reload, since the process cannot follow them. */
  pin(settings: Setting<unknown>[]): void {
    for (const setting of settings) this.#pinned.set(setting, this.get(setting));
  }

  /** The keys of the pinned settings that the files now give another value. */
  needingRestart(): string[] {
    return [...this.#pinned].flatMap(([setting, value]) =>
      isDeepStrictEqual(this.#snapshot.get(setting), value) ? [] : setting.key,
    );
  }

  #switchTo(snapshot: SettingsSnapshot): void {
    this.#snapshot = snapshot;
    for (const listener of this.#listeners) listener();
  }

  #read<T>(read: (snapshot: SettingsSnapshot) => T): T {
    const value = read(this.#snapshot);
    this.#dependencies?.push({ read, value });
    return value;
  }
}
