// How a command reaches a relay as an agent: by WAXBELL_URL and WAXBELL_KEY, or else by a saved profile. The two are
// never mixed, so a profile's key goes only to the URL that it was saved with.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Connection } from '../http/rest/client.ts';
import { UsageError } from '../platform/errors.ts';
import { chooseProfile, DEFAULT_PROFILE, type ProfileChoice } from '../platform/profiles/choice.ts';
import { listProfiles, type Profile, ProfileFiles } from '../platform/profiles/store.ts';
import { refreshProfile } from './oauth-client.ts';
import type { CliProcess } from './root-command.ts';
import type { Terminal } from './terminal.ts';

export type AgentConnection = Connection & { profile?: ProfileFiles };

export function findConnection(process: Pick<CliProcess, 'env' | 'cwd'>, app?: string): AgentConnection {
  const { env } = process;
  if (env.WAXBELL_URL || env.WAXBELL_KEY) return connectionFromEnv(env);
  const choice = chooseProfile(env, process.cwd(), app);
  const known = listProfiles(env);
  const files = known.includes(choice.name) ? new ProfileFiles(env, choice.name) : undefined;
  const profile = files?.read();
  if (!files || !profile) throw noProfileError(choice, known);
  return connectionFromProfile(files, profile);
}

/** For a command that the owner also has. In a relay's home, a saved profile alone does not make the owner an agent. */
export function actsAsAgent({ process: { env }, home }: Terminal): boolean {
  if (env.WAXBELL_URL || env.WAXBELL_KEY || env.WAXBELL_PROFILE) return true;
  return listProfiles(env).length > 0 && !existsSync(join(home.keys, 'relay-id'));
}

function connectionFromEnv({ WAXBELL_URL: url = '', WAXBELL_KEY: key }: NodeJS.ProcessEnv): Connection {
  if (!/^https?:\/\//i.test(url.trim()) || !URL.canParse(url))
    throw new UsageError("Set WAXBELL_URL to the relay's URL, such as http://127.0.0.1:8725");
  if (!key)
    throw new UsageError(
      "Set WAXBELL_KEY to an agent's key, or unset WAXBELL_URL to use a profile. The owner makes a key with: waxbell agent add NAME",
    );
  return { url, key };
}

function connectionFromProfile(files: ProfileFiles, { url, agent, key }: Profile): AgentConnection {
  const connection = {
    url,
    key,
    profile: files,
    async renewKey(refused: string): Promise<boolean> {
      // Another process may have refreshed the token, or the user may have logged in with a new key.
      const saved = files.read();
      if (saved?.url !== url || saved.agent !== agent) return false;
      const isUsable = saved.key !== refused && Date.now() < (saved.grant?.expires_at ?? Infinity);
      const current = isUsable ? saved : await refreshAndSave(files, saved);
      if (current) connection.key = current.key;
      return current !== undefined;
    },
  };
  return connection;
}

/** Needs no lock: the relay gives working tokens to every process that presents a local app's refresh token. */
async function refreshAndSave(files: ProfileFiles, saved: Profile): Promise<Profile | undefined> {
  const refreshed = await refreshProfile(saved);
  try {
    if (refreshed && files.read()?.key === saved.key) files.write(refreshed);
  } catch {
    // An app may run its commands with a read-only home. The next process refreshes again.
  }
  return refreshed;
}

function noProfileError({ name, chosenBy }: ProfileChoice, known: string[]): UsageError {
  const login = `waxbell login URL${name === DEFAULT_PROFILE ? '' : ` --profile ${name}`}`;
  if (chosenBy)
    return new UsageError(`${chosenBy} names a profile that is not saved here. Save it with: ${login}`);
  if (known.length > 0)
    return new UsageError(
      `There is no default profile. Set WAXBELL_PROFILE to ${known.join(' or ')}, or save one with: ${login}`,
    );
  return new UsageError(`No agent is logged in. Set WAXBELL_URL and WAXBELL_KEY, or run: ${login}`);
}
