// Opens a Relay: a Context, the identity in keys/, and each feature's services.

import type { Context, Relay } from '../platform/context.ts';
import { openIdentity, type RelayIdentity } from '../relay/access/identity.ts';
import { ensureSigningKeysRecorded, findUnrecordedKey } from '../relay/boxes/signing-keys.ts';
import { closeStoreOnFailure, openContext, type ProcessDeps } from './context.ts';
import { allExpiries, allServers } from './features.ts';

export async function openRelay(name: string, deps: ProcessDeps, create = false): Promise<Relay> {
  const context = await openContext(name, deps, create);
  return closeStoreOnFailure(context, async () => {
    const identity = (await readBoundIdentity(context)) ?? (await bindIdentity(context, create));
    const servers = await allServers();
    const featureRecipients = async () =>
      (await Promise.all(servers.map((each) => each.recipients?.(context) ?? []))).flat();
    const relay = { ...context, identity, featureRecipients, expiries: await allExpiries() } as Relay;
    for (const { services } of servers) Object.assign(relay, services?.(relay));
    return relay;
  });
}

/** Only reads, so that a command which changes nothing waits for no lock. */
async function readBoundIdentity(context: Context): Promise<RelayIdentity | undefined> {
  const { db } = context.store;
  if (!(await db.selectFrom('relay').select('id').executeTakeFirst())) return undefined;
  const identity = await openIdentity(context, db, false);
  return (await findUnrecordedKey(context.home, db)) ? undefined : identity;
}

function bindIdentity(context: Context, create: boolean): Promise<RelayIdentity> {
  return context.store.write(async (tx) => {
    // Replicas that start together on an empty store must not each make keys.
    await tx.lock('keys');
    const identity = await openIdentity(context, tx.db, create);
    await ensureSigningKeysRecorded(context, tx, create);
    return identity;
  });
}
