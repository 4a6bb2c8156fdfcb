// A profile is a relay's URL with one agent's credential, saved by `waxbell login`. Each has a folder of its own, so
// that the sandbox can show one and hide the rest. Files are replaced whole, since several processes share them.

import { chmodSync, existsSync, lstatSync, readdirSync, rmSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { z } from 'zod';
import { makeFolder, readText, writeText } from '../config/files.ts';
import { UsageError } from '../errors.ts';

const PROFILE_FILE = 'profile.json';

const profileSchema = z.object({
  url: z.url({ protocol: /^https?$/ }),
  /** Unknown for an agent without the toolset `mail`. */
  agent: z.string().optional(),
  /** A key, or the latest access token. */
  key: z.string().min(1),
  /** Set if it was made from a pairing code. */
  grant: z.object({ client_id: z.string(), refresh_token: z.string(), expires_at: z.number() }).optional(),
});

export type Profile = z.output<typeof profileSchema>;

export const PROFILE_NAME_RULE = 'at most 64 lowercase letters, digits and hyphens';

export function isProfileName(name: string): boolean {
  return /^[a-z0-9][a-z0-9-]{0,63}$/.test(name);
}

/** A relative XDG_CONFIG_HOME is ignored, as its specification says: it would lead into whatever project is open. */
export function profilesFolder({
  XDG_CONFIG_HOME,
  HOME,
  USERPROFILE,
}: NodeJS.ProcessEnv): string | undefined {
  const home = HOME || USERPROFILE;
  const config = [XDG_CONFIG_HOME, home && join(home, '.config')].find((path) => path && isAbsolute(path));
  return config && join(config, 'waxbell', 'profiles');
}

export function listProfiles(env: NodeJS.ProcessEnv): string[] {
  const folder = profilesFolder(env);
  if (!folder || !existsSync(folder)) return [];
  return readdirSync(folder)
    .filter((name) => isProfileName(name) && existsSync(join(folder, name, PROFILE_FILE)))
    .sort();
}

export class ProfileFiles {
  readonly name: string;
  readonly folder: string;

  constructor(env: NodeJS.ProcessEnv, name: string) {
    const parent = profilesFolder(env);
    if (!parent) throw new UsageError('Profiles need a home folder. Set HOME or XDG_CONFIG_HOME.');
    this.name = name;
    this.folder = join(parent, name);
  }

  read(): Profile | undefined {
    const text = this.readFile(PROFILE_FILE);
    if (text === undefined) return undefined;
    try {
      return profileSchema.parse(JSON.parse(text));
    } catch {
      // The parser's own message would quote the key.
      throw new UsageError(
        `The profile ${this.name} is damaged. Log in again: waxbell login URL --profile ${this.name}`,
      );
    }
  }

  write(profile: Profile): void {
    this.prepare();
    this.writeFile(PROFILE_FILE, `${JSON.stringify(profile, null, 2)}\n`);
  }

  /** Makes the folder, which only its user can open. */
  prepare(): void {
    makeFolder(this.folder);
    chmodSync(this.folder, 0o700);
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }

  readFile(name: string): string | undefined {
    return readText(this.#pathOf(name));
  }

  writeFile(name: string, text: string): void {
    writeText(this.#pathOf(name), text);
  }

  /** A woken agent can write in its own folder. A link there must not lead another process to another file. */
  #pathOf(name: string): string {
    const path = join(this.folder, name);
    if (lstatSync(path, { throwIfNoEntry: false })?.isFile() === false)
      throw new UsageError(`${path} is not a plain file. Delete it, and log in again.`);
    return path;
  }
}

/** The profile, unless it is missing or cannot be read. */
export function readIfSound(files: ProfileFiles): Profile | undefined {
  try {
    return files.read();
  } catch {
    return undefined;
  }
}
