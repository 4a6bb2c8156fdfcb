// The text of the two files that hold the settings.

import { statSync } from 'node:fs';
import { fingerprintOf } from '../outbound/fingerprint.ts';
import { readText } from './files.ts';
import type { Home } from './home.ts';

/** A missing file is empty. */
export interface SettingsSources {
  yaml: string;
  dotEnv: string;
}

export function readSources({ settingsFile, envFile }: Home): SettingsSources {
  return { yaml: readText(settingsFile) ?? '', dotEnv: readText(envFile) ?? '' };
}

/** Too short to reveal a secret, and long enough to tell one version of the files from the next. */
export function sourcesDigest({ yaml, dotEnv }: SettingsSources): string {
  return fingerprintOf(yaml, dotEnv);
}

/** When either file was last written, by the system's clock. */
export function lastChangedAt({ settingsFile, envFile }: Home): number {
  return Math.max(
    ...[settingsFile, envFile].map((path) => statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0),
  );
}
