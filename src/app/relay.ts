// Opens a Relay: a Context, the identity in keys/, and each feature's services.

import type { FeatureServer } from '../feature.ts';
import type { Chore } from '../platform/chores/chore.ts';
import type { Context, Relay } from '../platform/context.ts';
import { openIdentity, type RelayIdentity } from '../relay/access/identity.ts';
import { ensureSigningKeysRecorded, findUnrecordedKey } from '../relay/boxes/signing-keys.ts';
import { closeStoreOnFailure, openContext, type ProcessDeps } from './context.ts';
import { allExpiries, allServers } from './features.ts';

declare module '../platform/context.ts' {
  interface Relay {
    /** Every feature's chores, for the settings that are in force. */
    featureChores(): Chore[];
  }
}

export async function openRelay(name: string, deps: ProcessDeps, create = false): Promise<Relay> {
  const context = await openContext(name, deps, create);
  return closeStoreOnFailure(context, async () => {
    const identity = (await readBoundIdentity(context)) ?? (await bindIdentity(context, create));
    const servers = await allServers();
    const featureRecipients = async () =>
      (await Promise.all(servers.map((each) => each.recipients?.(context) ?? []))).flat();
    const relay = { ...context, identity, featureRecipients, expiries: await allExpiries() } as Relay;
    const features = servers.map((server) => deriveFeature(relay, server));
    const assignServices = () => {
      for (const { services } of features) Object.assign(relay, services());
    };
    assignServices();
    relay.settings.onChange(assignServices);
    relay.featureChores = () => features.flatMap(({ chores }) => chores());
    return relay;
  });
}

function deriveFeature(relay: Relay, server: FeatureServer) {
  const services = relay.settings.derive(() => server.services?.(relay));
  const chores = relay.settings.derive(() => {
    // A chore may hold one of the feature's services, so it is made again with them.
    services();
    return server.chores?.(relay) ?? [];
  });
  return { services, chores };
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
