// Which profile a command uses. A folder's file holds only a name, so a cloned repository has no say in where a key goes.

import { statSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../config/files.ts';
import { UsageError } from '../errors.ts';
import { ancestorsOf } from '../sandbox/paths.ts';
import { isProfileName, listProfiles, PROFILE_NAME_RULE } from './store.ts';

export const DEFAULT_PROFILE = 'default';
export const FOLDER_FILE = '.waxbell-profile';

const MAX_FOLDER_FILE_BYTES = 1024;

export interface ProfileChoice {
  name: string;
  /** The variable or the file that names it, if one does. */
  chosenBy?: string;
}

/** `app` is the name of an app, whose own profile is used in place of the default if there is one. */
export function chooseProfile(env: NodeJS.ProcessEnv, folder: string, app?: string): ProfileChoice {
  if (env.WAXBELL_PROFILE) return parseChoice(env.WAXBELL_PROFILE, 'WAXBELL_PROFILE');
  for (const each of [folder, ...ancestorsOf(folder)]) {
    const file = join(each, FOLDER_FILE);
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) continue;
    const isSmallFile = stats.isFile() && stats.size <= MAX_FOLDER_FILE_BYTES;
    return parseChoice((isSmallFile && readText(file)) || '', file);
  }
  return { name: app && listProfiles(env).includes(app) ? app : DEFAULT_PROFILE };
}

function parseChoice(text: string, chosenBy: string): ProfileChoice {
  const name = text.trim().toLowerCase();
  if (isProfileName(name)) return { name, chosenBy };
  throw new UsageError(`${chosenBy} must hold a profile's name, and nothing else: ${PROFILE_NAME_RULE}.`);
}
