// mark_read: the only call that takes a letter out of the unread folder.

import type { Context } from '../../platform/context.ts';
import { splitAtCommas } from '../../platform/tools/arguments.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import { recordActivity } from '../access/activity.ts';
import { letterId, markRead } from '../boxes/letters.ts';
import type { MarkResult } from './results.ts';
import { MAX_MARKED } from './tools.ts';

export function mark(
  { store, clock }: Context,
  { agent, keyId }: Caller,
  written: string[],
): Promise<MarkResult> {
  const ids = splitAtCommas('ids', written, MAX_MARKED).flatMap((id) => letterId(id) ?? []);
  return store.write(async (tx) => {
    const { marked, box } = await markRead(tx, agent, ids, clock.now());
    if (marked.length > 0)
      await recordActivity(tx, clock.now(), { event: 'mark', agent, key_id: keyId, letter_ids: marked });
    return { marked: marked.length, unread: box.unread };
  });
}
