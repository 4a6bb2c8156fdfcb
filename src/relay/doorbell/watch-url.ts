// A watch URL is for an agent that cannot be called but can poll cheaply. Like a ring, it reveals only
// whether mail waits, so the polling script does not need the agent's key.

import { Hono } from 'hono';
import { sql } from 'kysely';
import { remoteAddress } from '../../http/request.ts';
import { HOUR, MINUTE } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import { preparedQuery } from '../../platform/store/prepared.ts';
import type { Db } from '../../platform/store/store.ts';
import { recordAccessChange, requireAgent, withAccessLock } from '../access/changes.ts';
import { checkCredential, hasLiveKey } from '../access/credentials/authenticate.ts';
import {
  type CredentialSecret,
  createCredential,
  findCredentialByValue,
  markCredentialUsed,
} from '../access/credentials/credentials.ts';
import { changes, errors, titles } from '../access/messages.ts';
import { readBox } from '../boxes/counters.ts';
import { whyCannotRead } from './can-read.ts';

/** `used_at` is updated at most this often, so that most polls write nothing. */
const RECORD_USE_EVERY_MS = 10 * MINUTE;
/** A watcher that has not polled for this long counts as down. */
const DOWN_AFTER_MS = 2 * HOUR;

export function addWatchUrl(relay: Relay, name: string): Promise<CredentialSecret & { agent: string }> {
  return withAccessLock(relay, async (tx) => {
    const { name: agent } = await requireAgent(tx, name);
    if (!(await hasLiveKey(relay, tx.db, agent))) throw new Refusal('not_found', errors.watchNeedsKey(agent));
    const { id, value } = await createCredential(relay, tx, { type: 'watch', owner: agent });
    const gain = {
      title: titles.watchUrlAdded,
      words: changes.watchUrlAdded(agent, id),
      undo: `waxbell key revoke ${id}`,
    };
    await recordAccessChange(relay, tx, { change: 'watch_added', agent, key_id: id, gain });
    return { agent, id, value };
  });
}

export function watchRoutes(relay: Relay): Hono {
  return new Hono().get('/watch/:secret', async (c) =>
    c.json(await pollWatchUrl(relay, c.req.param('secret'), remoteAddress(c))),
  );
}

export async function pollWatchUrl(
  relay: Relay,
  value: string,
  address: string,
): Promise<{ mail_waiting: boolean; marker: string }> {
  const { store, identity, clock, rateLimits, log } = relay;
  const watch = await findCredentialByValue(relay, store.db, value, 'watch');
  const checked = watch && (await checkCredential(relay, store.db, watch));
  if (!watch || !checked || 'denied' in checked) {
    await rateLimits.countFailedSignIn(address);
    throw new Refusal(
      'unauthorized',
      'This watch URL does not work. The owner makes one with: waxbell key watch NAME',
    );
  }
  await rateLimits.countRequest(watch.id);
  if (clock.now() >= (watch.used_at ?? 0) + RECORD_USE_EVERY_MS) {
    await store
      .write((tx) => markCredentialUsed(relay, tx, watch.id))
      .catch((err) => log.error({ err }, 'the use of a watch URL could not be recorded'));
  }
  const { last_loud } = await readBox(store.db, watch.owner);
  const seq = await newestNonQuietSeq(store.db, watch.owner);
  return {
    mail_waiting: last_loud > 0 && !whyCannotRead(checked.agent),
    marker: identity.derive(16, 'marker', watch.id, identity.epoch, seq),
  };
}

/** The `seq` of the newest non-quiet letter, read or not. The box's `last_loud` will not do: it falls as mail is read. */
async function newestNonQuietSeq(db: Db, box: string): Promise<number> {
  const nonQuiet = db
    .selectFrom('letters')
    .select('seq')
    .where('box', '=', box)
    .where('quiet', '=', sql.lit(0));
  return (await nonQuiet.orderBy('seq', 'desc').limit(1).executeTakeFirst())?.seq ?? 0;
}

const liveWatches = preparedQuery((db) =>
  db
    .selectFrom('credentials')
    .select(['owner', 'used_at'])
    .where('type', '=', 'watch')
    .where('revoked_at', 'is', null),
);

/** The watch URLs that have ever been polled, and whether they still are. */
export async function listWatchers(db: Db, now: number): Promise<{ agent: string; isPolling: boolean }[]> {
  return (await liveWatches(db)).flatMap(({ owner, used_at }) =>
    used_at === null ? [] : { agent: owner, isPolling: now < used_at + DOWN_AFTER_MS },
  );
}
