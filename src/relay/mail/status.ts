// get_status: an agent's own standing, and whom it can write to.

import type { Relay } from '../../platform/context.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import { boxOf } from '../boxes/counters.ts';
import { shown, usageOf } from './quota.ts';
import { recipientsFor, wakes } from './recipients.ts';
import type { StatusResult } from './results.ts';

export async function status(relay: Relay, caller: Caller, withProof = false): Promise<StatusResult> {
  const { store, clock, notary } = relay;
  const { agent } = caller;
  const box = await boxOf(store.db, agent);
  const wakeOf = await wakes(relay);
  return {
    agent,
    quota: shown(await usageOf(store.db, caller, clock.now())),
    unread: box.unread,
    wake: wakeOf(agent),
    recipients: (await recipientsFor(relay, agent)).map((each) => ({ ...each, wake: wakeOf(each.name) })),
    proof: withProof ? { head: notary.head(box) } : undefined,
  };
}
