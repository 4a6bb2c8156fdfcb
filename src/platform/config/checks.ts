// Whether there is a home, whether this user can work in it, and whether other users are kept out.

import {
  accessSync,
  closeSync,
  constants,
  openSync,
  readdirSync,
  type Stats,
  statfsSync,
  statSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { type DoctorCodes, type DoctorProblem, problemFactory, shellQuote } from '../doctor-check.ts';
import { codeOf } from '../errors.ts';
import { exposedKeyFiles, type Home } from './home.ts';

export const codes = {
  home_missing: ['home', 'error', 'the folder is not a home'],
  disk_low: ['home', 'warning', 'the disk of `data/` has less than 256 MiB left'],
  keys_exposed: ['permissions', 'error', 'other users have access to `keys/`'],
  config_writable: ['permissions', 'error', 'any user can change the settings, which name commands to run'],
  file_exposed: ['permissions', 'warning', 'any user can read `.env`, the settings or the SQLite file'],
  wrong_owner: [
    'permissions',
    'error',
    "`keys/`, `data/` or a file in them is not the home's user's, or the settings are closed to that user",
  ],
  data_unwritable: ['permissions', 'error', 'this user cannot write to `data/`'],
} satisfies DoctorCodes;

const doctorProblem = problemFactory(codes);

const OTHERS = { enter: 0o001, write: 0o002, read: 0o004 };
const GROUP = { read: 0o040 };
const MIB = 1024 * 1024;
const LOW_DISK_BYTES = 256 * MIB;

export function* homeProblems(home: Home): Iterable<DoctorProblem> {
  if (!statOf(home.settingsFile) && !statOf(home.data) && !statOf(join(home.keys, 'relay-id'))) {
    const fix = 'Name the home with --home, or make one with: waxbell init';
    yield doctorProblem('home_missing', `There is no home in ${home.root}.`, fix);
  } else if (statOf(home.data)) {
    const { bavail, bsize } = statfsSync(home.data);
    if (bavail * bsize >= LOW_DISK_BYTES) return;
    const detail = `The disk of ${home.data} has ${Math.floor((bavail * bsize) / MIB)} MiB left.`;
    yield doctorProblem('disk_low', detail, 'Free some space. A relay that cannot write refuses letters.');
  }
}

/** Throws if this user cannot read the home, since no later check could then be trusted. */
export function* permissionProblems(home: Home): Iterable<DoctorProblem> {
  yield* wronglyOwnedFiles(home);
  for (const path of [...configFiles(home), ...filesIn(home.keys)].filter(statOf))
    closeSync(openSync(path, 'r'));
  if (statOf(home.keys)) {
    for (const path of exposedKeyFiles(home))
      yield doctorProblem(
        'keys_exposed',
        `Other users have access to ${path}.`,
        'Close it with: waxbell init',
      );
  }
  yield* openToOthers(home);
  for (const path of [home.data, ...filesIn(home.data)]) {
    try {
      accessSync(path, constants.R_OK | constants.W_OK);
    } catch (error) {
      if (codeOf(error) === 'ENOENT') continue;
      const fix = 'Run waxbell as the user who owns the home, on a disk that is not read-only.';
      yield doctorProblem('data_unwritable', `This user cannot write to ${path}: ${codeOf(error)}.`, fix);
    }
  }
}

function* openToOthers(home: Home): Iterable<DoctorProblem> {
  if (!grants(home.root, OTHERS.enter)) return;
  const close = (path: string, rights: string) => `Close it with: chmod o-${rights} ${shellQuote(path)}`;

  // The settings name commands to run, so whoever can replace them can act as the relay.
  for (const path of [home.root, home.config, home.settingsFile, home.allowlistFile, home.envFile]) {
    if (grants(path, OTHERS.write))
      yield doctorProblem('config_writable', `Any user can change ${path}.`, close(path, 'w'));
  }
  const secrets = [
    [home.envFile, dirname(home.envFile), 'secrets'],
    [home.settingsFile, home.config, "bells' and channels' URLs"],
    [join(home.data, 'waxbell.db'), home.data, 'letters'],
  ] as const;
  for (const [path, folder, what] of secrets) {
    if (grants(folder, OTHERS.enter) && grants(path, OTHERS.read))
      yield doctorProblem(
        'file_exposed',
        `Any user can read ${path}, and the ${what} in it.`,
        close(path, 'rwx'),
      );
  }
}

/** Finds files that root has copied or edited. `doctor` run as root can read them, but the relay cannot. */
function* wronglyOwnedFiles(home: Home): Iterable<DoctorProblem> {
  // Root can read anybody's files, so an owner of 0 is ignored.
  const user = statOf(home.root)?.uid;
  const hasOtherOwner = (path: string, owner: number) => (statOf(path)?.uid ?? owner) !== owner;
  for (const folder of [home.keys, home.data]) {
    const owner = user || statOf(folder)?.uid;
    if (!owner) continue;
    const misowned = hasOtherOwner(folder, owner)
      ? folder
      : filesIn(folder).find((path) => hasOtherOwner(path, owner));
    if (misowned) yield wrongOwner(misowned, owner, folder);
  }
  // The relay only reads the config files, so another user may own them if they are readable.
  for (const path of configFiles(home))
    if (user && hasOtherOwner(path, user) && !grants(path, GROUP.read | OTHERS.read))
      yield wrongOwner(path, user, path);
}

function wrongOwner(misowned: string, owner: number, top: string): DoctorProblem {
  const fix = `As root, run: chown -R ${owner} ${shellQuote(top)}`;
  return doctorProblem('wrong_owner', `${misowned} does not belong to the home's user.`, fix);
}

function configFiles({ settingsFile, allowlistFile, envFile }: Home): string[] {
  return [settingsFile, allowlistFile, envFile];
}

function grants(path: string, rights: number): boolean {
  return ((statOf(path)?.mode ?? 0) & rights) !== 0;
}

function filesIn(folder: string): string[] {
  return statOf(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
}

function statOf(path: string): Stats | undefined {
  return statSync(path, { throwIfNoEntry: false });
}
