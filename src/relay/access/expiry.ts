// Disables an agent when it expires, and warns the owner beforehand. Signing in and being written to end at the instant
// itself, whether or not this has run. The rest, such as bells and the board, follow the agent's being disabled.

import type { Chore } from '../../platform/chores/chore.ts';
import { DAY, SECOND } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import type { Db, Tx } from '../../platform/store/store.ts';
import { raiseAlert } from '../alerts/raise.ts';
import { rightsInForce } from './allowlist/in-force.ts';
import { agentPage, recordAccessChange, withAccessLock } from './changes.ts';
import { isName } from './names.ts';
import { restrictionAlerts } from './restriction-messages.ts';

interface ExpiringAgent {
  agent: string;
  expires: string;
  step: 'warn' | 'disable';
}

export function agentExpiryChore(relay: Relay): Chore {
  const warned = new Set<string>();
  return {
    name: 'expire agents',
    pauseMs: 10 * SECOND,
    async run() {
      const due = await findExpiring(relay, relay.store.db);
      if (due.every((each) => each.step === 'warn' && warned.has(warningKey(each)))) return;
      await withAccessLock(relay, async (tx) => {
        for (const each of await findExpiring(relay, tx.db))
          await (each.step === 'warn' ? warn : disable)(relay, tx, each);
      });
      for (const each of due) warned.add(warningKey(each));
    },
  };
}

/** The warning comes a day ahead, or for a shorter stay when three quarters of it have passed. */
async function findExpiring(relay: Relay, db: Db): Promise<ExpiringAgent[]> {
  const rows = await db.selectFrom('agents').selectAll().where('disabled_at', 'is', null).execute();
  return rows.flatMap((row) => {
    const { expires } = rightsInForce(relay, row);
    if (!expires || !isName(row.name)) return [];
    const left = Date.parse(expires) - relay.clock.now();
    const notice = Math.min(DAY, (Date.parse(expires) - row.created_at) / 4);
    if (left <= 0) return { agent: row.name, expires, step: 'disable' };
    return left <= notice ? { agent: row.name, expires, step: 'warn' } : [];
  });
}

function warningKey({ agent, expires }: ExpiringAgent): string {
  return `${agent}:${expires}`;
}

function warn({ clock }: Relay, tx: Tx, expiring: ExpiringAgent): Promise<void> {
  const { agent, expires } = expiring;
  return raiseAlert(tx, clock.now(), {
    type: 'agent.expiring',
    title: restrictionAlerts.expiringTitle(agent),
    text: restrictionAlerts.expiring(agent, expires),
    page: agentPage(agent),
    data: { agent, expires },
    once: warningKey(expiring),
  });
}

async function disable(relay: Relay, tx: Tx, { agent, expires }: ExpiringAgent): Promise<void> {
  const columns = { disabled_at: relay.clock.now(), disabled_by_expiry: 1 };
  await tx.db.updateTable('agents').set(columns).where('name', '=', agent).execute();
  await recordAccessChange(relay, tx, { change: 'agent_expired', agent, details: { expires } });
}
