// Adds to a context what needs keys/: the relay's identity and its notary, and with them the gate's tools.

import type { Context } from '../platform/feature.ts';
import { floodLimits } from '../platform/rate-limits.ts';
import { type Identity, openIdentity } from '../relay/access/identity.ts';
import { gateRules } from '../relay/access/rules.ts';
import { Notary } from '../relay/boxes/notary.ts';
import { bindSigningKeys, unrecordedKey } from '../relay/boxes/signing-keys.ts';
import { BoxWatch } from '../relay/boxes/watch.ts';
import { mailbag } from '../relay/mail/gate.ts';
import { createScanner } from '../relay/mail/scan-job.ts';
import { ScanThread } from '../relay/mail/scan-thread.ts';
import { scannerConfig } from '../relay/mail/scanning.ts';
import { BoardWatch } from '../teamwork/board/watch.ts';
import { closingOnFailure, openContext, type Surroundings } from './context.ts';
import { features, type Relay } from './features.ts';

export async function openRelay(name: string, surroundings: Surroundings, create = false): Promise<Relay> {
  const context = await openContext(name, surroundings, create);
  return closingOnFailure(context, async () => {
    const { requests_per_minute } = context.settings.get(gateRules);
    const identity = (await boundIdentity(context)) ?? (await bind(context, create));
    const offered = async () =>
      (await Promise.all(features.map((each) => each.recipients?.(context) ?? []))).flat();
    const sealing = { ...context, identity, notary: new Notary({ ...context, identity }), offered };
    const scanning = scannerConfig(context);
    return {
      ...sealing,
      mailbag: mailbag(sealing),
      scanner: createScanner(scanning),
      scanThread: new ScanThread(scanning),
      floods: floodLimits(requests_per_minute),
      watch: new BoxWatch(context.store),
      boardWatch: new BoardWatch(context),
    };
  });
}

/** Only reads, so that a command which changes nothing waits for no lock. */
async function boundIdentity(context: Context): Promise<Identity | undefined> {
  const { db } = context.store;
  if (!(await db.selectFrom('relay').select('id').executeTakeFirst())) return undefined;
  const identity = await openIdentity(context, db, false);
  return (await unrecordedKey(context.home, db)) ? undefined : identity;
}

function bind(context: Context, create: boolean): Promise<Identity> {
  return context.store.write(async (tx) => {
    // Replicas that start together on an empty store must not each make keys.
    await tx.lock('keys');
    const identity = await openIdentity(context, tx.db, create);
    await bindSigningKeys(context, tx, create);
    return identity;
  });
}
