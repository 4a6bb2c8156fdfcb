// Keeps an agent's `clients` in the allowlist from outliving the grants that they stand for.

import type { Context } from '../../../platform/context.ts';
import type { Tx } from '../../../platform/store/store.ts';
import { type AllowlistEdit, withoutClients } from '../allowlist/edit.ts';
import { type Credential, credentialTerms, isCredentialLive } from '../credentials/credentials.ts';
import { isHostAmong } from '../hosts.ts';

/** Strikes the hosts of an ended key or grant, unless the agent has another grant there, or is about to get one. */
export async function withoutUnusedClients(
  { clock }: Context,
  { db }: Tx,
  agent: string,
  ended: string,
): Promise<AllowlistEdit> {
  const all = await db
    .selectFrom('credentials')
    .selectAll()
    .where('owner', '=', agent)
    .where('type', 'in', ['grant', 'pairing', 'code'])
    .execute();
  const isInUse = (each: Credential) =>
    isCredentialLive(each, clock.now()) && (each.type === 'grant' || each.used_at === null);
  const inUse = all.filter(isInUse).flatMap(hostsOf);
  const own = all.filter(({ id, parent }) => id === ended || parent === ended).flatMap(hostsOf);
  return withoutClients(own.filter((host) => !isHostAmong(host, inUse)));
}

function hostsOf(credential: Credential): string[] {
  const { hosts, host } = credentialTerms(credential);
  return hosts ?? (host ? [host] : []);
}
