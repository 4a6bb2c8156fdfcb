// Takes an erased letter's subject out of the letters that the relay copied it into.

import type { Relay } from '../../../platform/context.ts';
import { subjectlessContent } from '../../boxes/copied-subjects.ts';
import { lockBoxes } from '../../boxes/counters.ts';
import { openLetter, type StoredLetter } from '../../boxes/letters.ts';
import { removeFromIndex } from '../../mail/search/segments.ts';

/** Returns how many fail their seals. Those are left as they are, since they are evidence. */
export async function removeCopiedSubjects(relay: Relay, letters: StoredLetter[]): Promise<number> {
  const changes = letters.flatMap((letter) => {
    const opened = openLetter(relay, letter);
    const content = opened.state === 'valid' && subjectlessContent(relay.identity, opened.content);
    return content && openLetter(relay, { ...letter, content }).state === 'valid' ? { letter, content } : [];
  });
  await relay.store.write(async (tx) => {
    // Whoever answers one of them copies its subject under one of these locks.
    const parties = changes.flatMap(({ letter }) => [letter.box, letter.sender]);
    await lockBoxes(tx, parties);
    for (const { letter, content } of changes) {
      const unchanged = tx.db
        .updateTable('letters')
        .where('id', '=', letter.id)
        .where('content', '=', letter.content);
      await unchanged.set({ content }).execute();
    }
    await removeFromIndex(tx, letters);
  });
  return letters.length - changes.length;
}
