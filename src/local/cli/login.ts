import { rmSync, writeFileSync } from 'node:fs';
import { type Command, InvalidArgumentError } from 'commander';
import { Terminal } from '../../cli/terminal.ts';
import { Refusal, UsageError } from '../../platform/errors.ts';
import { chooseProfile, DEFAULT_PROFILE, FOLDER_FILE } from '../../platform/profiles/choice.ts';
import {
  isProfileName,
  listProfiles,
  PROFILE_NAME_RULE,
  type Profile,
  ProfileFiles,
  readIfSound,
} from '../../platform/profiles/store.ts';
import { isLoopbackHost } from '../../relay/access/hosts.ts';
import { logIn, logOut, parseRelayUrl } from '../login.ts';
import { ask } from './prompt.ts';

interface Flags {
  profile?: string;
  here?: boolean;
  remove?: boolean;
}

export function define(login: Command): void {
  login
    .argument('[url]', "the relay's URL. The key or the pairing code is read from standard input")
    .option('--profile <name>', 'its name (default: WAXBELL_PROFILE, or "default")', parseName)
    .option('--here', `use it in this folder, by writing its name in ${FOLDER_FILE}`)
    .option('--remove', 'delete the profile, and end the sign-in that its pairing code made')
    .addHelpText('after', '\nJSON: {profile, url, agent?}, or with --remove {profile, still_valid}')
    .action(async (url: string | undefined, { profile, here, remove }: Flags) => {
      const terminal = Terminal.of(login);
      const { env } = terminal.process;
      const name = profile ?? (env.WAXBELL_PROFILE ? chooseProfile(env, '/').name : DEFAULT_PROFILE);
      const files = new ProfileFiles(env, name);
      if (remove) return removeProfile(terminal, files);
      if (here && !profile) throw new UsageError('--here needs a name for the profile. Add --profile NAME.');
      await saveProfile(terminal, files, parseRelayUrl(url ?? ''), here);
    });
}

async function saveProfile(
  terminal: Terminal,
  files: ProfileFiles,
  url: string,
  here = false,
): Promise<void> {
  const { process } = terminal;
  const { protocol, hostname } = new URL(url);
  if (protocol === 'http:' && !isLoopbackHost(hostname))
    terminal.warn(
      `The key and all mail will travel to ${hostname} unencrypted. Use https, unless the network is private.`,
    );
  const old = readIfSound(files);
  if (old)
    terminal.note(
      `This replaces the profile ${files.name}: ${describeProfile(old)}. To keep both, name the new one with --profile.`,
    );
  const typed = process.stdin.isTTY
    ? await ask(process, 'Key or pairing code (not shown): ', { secret: true })
    : await terminal.readStdin('a pipe');

  const saved = await logIn(files, url, typed);
  if (here) chooseInFolder(terminal.resolvePath(FOLDER_FILE), files.name);
  terminal.show(
    { profile: files.name, url, agent: saved.agent },
    `Saved the profile ${files.name}: ${describeProfile(saved)}.`,
  );
  if (process.env.WAXBELL_URL || process.env.WAXBELL_KEY)
    terminal.warn('While WAXBELL_URL or WAXBELL_KEY is set, no profile is used. Unset both.');
}

function describeProfile({ agent = 'an agent', url }: Profile): string {
  return `${agent} at ${url}`;
}

/** A cloned repository may have a link by this name, which is replaced and not followed. */
function chooseInFolder(file: string, name: string): void {
  rmSync(file, { force: true });
  writeFileSync(file, `${name}\n`, { flag: 'wx' });
}

async function removeProfile(terminal: Terminal, files: ProfileFiles): Promise<void> {
  if (!listProfiles(terminal.process.env).includes(files.name))
    throw new Refusal('not_found', `There is no profile ${files.name}.`);
  const { still_valid } = await logOut(files);
  terminal.show({ profile: files.name, still_valid }, `Removed the profile ${files.name}.`);
  if (still_valid) terminal.note('What it held works until the owner revokes it: waxbell key revoke ID');
}

function parseName(written: string): string {
  const name = written.trim().toLowerCase();
  if (!isProfileName(name)) throw new InvalidArgumentError(`It must be ${PROFILE_NAME_RULE}.`);
  return name;
}
