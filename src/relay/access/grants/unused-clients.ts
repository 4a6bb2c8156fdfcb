// Removes a host from an agent's `clients` in the allowlist when the agent's last grant for that host ends.

import type { Context } from '../../../platform/context.ts';
import type { Tx } from '../../../platform/store/store.ts';
import { type AllowlistEdit, withoutClients } from '../allowlist/edit.ts';
import {
  type Credential,
  credentialTerms,
  isCredentialLive,
  selectCredentials,
} from '../credentials/credentials.ts';
import { isHostAmong } from '../hosts.ts';

/** An edit that removes a revoked key's or grant's hosts, except those that a live grant or unspent code still uses. */
export async function withoutUnusedClients(
  { clock }: Context,
  { db }: Tx,
  agent: string,
  revokedId: string,
): Promise<AllowlistEdit> {
  const all = await selectCredentials(db, 'grant', 'pairing', 'code').where('owner', '=', agent).execute();
  const isInUse = (each: Credential) =>
    isCredentialLive(each, clock.now()) && (each.type === 'grant' || each.used_at === null);
  const inUse = all.filter(isInUse).flatMap(hostsOf);
  const revokedHosts = all
    .filter(({ id, parent }) => id === revokedId || parent === revokedId)
    .flatMap(hostsOf);
  return withoutClients(revokedHosts.filter((host) => !isHostAmong(host, inUse)));
}

function hostsOf(credential: Credential): string[] {
  const { hosts, host } = credentialTerms(credential);
  return hosts ?? (host ? [host] : []);
}
