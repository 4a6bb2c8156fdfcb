// Settings as a process reads them, from files in a temporary home.

import { mkdirSync, writeFileSync } from 'node:fs';
import { allSettings } from '../../src/app/features.ts';
import { homeAt } from '../../src/platform/config/home.ts';
import { Settings } from '../../src/platform/config/settings.ts';
import { temporaryFolder } from './home.js';

export const KNOWN = await allSettings();

export const setting = (name) => KNOWN.find(({ key }) => key === name);

/** A reference to a variable, as it is written in the file. */
export const ref = (name) => `\${${name}}`;

export function openSettings(yaml, { env = {}, dotEnv } = {}) {
  const home = homeAt(temporaryFolder());
  mkdirSync(home.config);
  if (yaml !== undefined) writeFileSync(home.settingsFile, yaml);
  if (dotEnv !== undefined) writeFileSync(home.envFile, dotEnv);
  return new Settings(home, KNOWN, env);
}

/** Every setting's value, by key. */
export function load(yaml, options) {
  const settings = openSettings(yaml, options);
  return Object.fromEntries(KNOWN.map((each) => [each.key, settings.get(each)]));
}
