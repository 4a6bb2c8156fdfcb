// Saves and removes profiles. A credential is saved only once the relay has accepted it.

import { redeemPairingCode, revokeGrant } from '../cli/oauth-client.ts';
import { callRelay } from '../http/rest/client.ts';
import { isRefusal } from '../http/rest/retrying-client.ts';
import { SECOND } from '../platform/clock.ts';
import { Refusal, UsageError } from '../platform/errors.ts';
import { type Profile, type ProfileFiles, readIfSound } from '../platform/profiles/store.ts';
import { getStatus } from '../relay/mail/tools.ts';

const TIMEOUT_MS = 20 * SECOND;

/** Also takes the MCP URL that `agent connect` prints. */
export function parseRelayUrl(written: string): string {
  const url = URL.parse(written.trim());
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash)
    throw new UsageError(
      "Give the relay's URL alone, such as https://mail.example.com. The key or the code goes on standard input.",
    );
  return url.origin + url.pathname.replace(/(?:\/mcp)?\/*$/, '');
}

export async function logIn(files: ProfileFiles, url: string, typed: string): Promise<Profile> {
  // Before a pairing code is spent.
  files.prepare();
  const profile = await signIn(url, typed);
  const agent = await agentOf(profile);
  const replaced = readIfSound(files);
  files.write({ ...profile, agent });
  if (replaced) await revokeGrant(replaced);
  return { ...profile, agent };
}

/** Says whether the profile's credential may still work, as a key does until the owner revokes it. */
export async function logOut(files: ProfileFiles): Promise<{ still_valid: boolean }> {
  const profile = readIfSound(files);
  const ended = profile?.grant !== undefined && (await revokeGrant(profile));
  files.remove();
  return { still_valid: !ended };
}

async function signIn(url: string, typed: string): Promise<Profile> {
  const secret = typed.trim().replace(/^bearer\s+|^["']|["']$/gi, '');
  if (/^wxb_[\w-]+$/.test(secret)) return { url, key: secret };
  if (/^(?:[\p{L}\p{N}][\s\p{Pd}]*){12}$/u.test(secret)) return redeemPairingCode(url, secret);
  throw new UsageError(
    'That is neither a key, which starts with wxb_, nor a pairing code, which has three groups of four. Nothing was sent.',
  );
}

/** An agent without `mail` cannot ask for its name, but the refusal shows that its key works. */
async function agentOf(profile: Profile): Promise<string | undefined> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    return (await callRelay(profile, getStatus, {}, signal)).agent;
  } catch (error) {
    if (isRefusal(error, 'forbidden')) return undefined;
    throw signal.aborted
      ? new Refusal('unavailable', 'The relay did not answer in time. Check the URL.')
      : error;
  }
}
