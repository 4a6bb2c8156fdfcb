// Finds credentials that the revocation list has ended and the database has as working, after an edit of their rows.

import type { Relay } from '../../platform/context.ts';
import type { Db } from '../../platform/store/store.ts';
import { isLive } from '../access/credentials.ts';
import { revived } from '../access/revocation-sync.ts';
import { type Drift, found } from './finding.ts';

export async function revivals(relay: Relay, db: Db): Promise<Drift[]> {
  const ended = (await revived(relay, db)).filter((each) => !isLive(each, relay.clock.now()));
  return ended.map(({ id: key_id, type, owner: agent }) => {
    const detail = `${key_id} was revoked, but the database no longer says so.`;
    const command = ['console', 'link'].includes(type) ? 'console --sign-out' : `key revoke ${key_id}`;
    return {
      finding: found({ code: 'unknown_key', agent, key_id, detail }),
      remedy: `The database was changed outside waxbell. To end it there too, run: waxbell ${command}`,
    };
  });
}
