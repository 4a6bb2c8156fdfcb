import type { FeatureServer } from '../../feature.ts';
import type { Chore } from '../../platform/chores/chore.ts';
import { DAY, HOUR } from '../../platform/clock.ts';
import type { Context } from '../../platform/context.ts';
import { deleteExpired, type Expiry } from '../../platform/store/expiry.ts';
import { pruneChore } from './prune.ts';
import { retentionSettings } from './settings.ts';

declare module '../../platform/context.ts' {
  interface Relay {
    /** Every feature's rules for deleting expired rows. */
    expiries: Expiry[];
  }
}

export const server: FeatureServer = {
  chores(relay) {
    const { history_days, read_letters_days: days, schedule } = relay.settings.get(retentionSettings);
    const expireRows = expireRowsChore(relay, relay.expiries, history_days);
    return days === undefined ? [expireRows] : [expireRows, pruneChore(relay, days, schedule)];
  },
};

function expireRowsChore({ store, clock }: Context, expiries: Expiry[], historyDays: number): Chore {
  return {
    name: 'expire rows',
    pauseMs: HOUR,
    async run(stopping) {
      const now = clock.now();
      const horizon = { now, historyFrom: now - historyDays * DAY };
      for (const each of expiries) await deleteExpired(store, each, horizon, stopping);
    },
  };
}
