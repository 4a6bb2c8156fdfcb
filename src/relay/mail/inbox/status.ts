// get_status: an agent's quota and unread count, and whom it can write to.

import type { Relay } from '../../../platform/context.ts';
import type { Caller } from '../../../platform/tools/tool.ts';
import { readBox } from '../../boxes/counters.ts';
import type { StatusResult } from '../results.ts';
import { loadRecipientWakeModes } from '../send/address.ts';
import { readQuotaUsage, toQuota } from '../send/limits.ts';
import { listRecipients } from '../send/recipients.ts';

export async function handleGetStatus(
  relay: Relay,
  caller: Caller,
  withProof = false,
): Promise<StatusResult> {
  const { store, clock, sealer } = relay;
  const { agent } = caller;
  const box = await readBox(store.db, agent);
  const wakeModeOf = await loadRecipientWakeModes(relay);
  return {
    agent,
    guest: caller.guest || undefined,
    expires_at: caller.expires,
    quota: toQuota(await readQuotaUsage(store.db, caller, clock.now())),
    unread: box.unread,
    wake: wakeModeOf(agent),
    recipients: (await listRecipients(relay, caller)).map((each) => ({
      ...each,
      wake: wakeModeOf(each.name),
    })),
    proof: withProof ? { head: sealer.signHead(box) } : undefined,
  };
}
