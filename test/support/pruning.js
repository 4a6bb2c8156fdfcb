import { pruneLetters } from '../../src/relay/retention/prune.ts';

/** Prunes every letter that has been marked read. */
export async function pruneReadLetters(relay) {
  for await (const _ of pruneLetters(relay.owner, Infinity, new AbortController().signal));
}
