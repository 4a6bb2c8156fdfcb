// Whose key or token is this? Asked of the database on every request, so that a change of rights needs no restart.

import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import { warnThrottled } from '../../platform/rate-limits.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import { recognise, termsOf } from './credentials.ts';
import { rightsOf } from './rules.ts';
import { standingOf } from './standing.ts';

export async function signIn(relay: Relay, value: string): Promise<Caller> {
  const { store, settings, log } = relay;
  if (value === '')
    throw new Refusal('unauthorized', 'Send your key in the header Authorization: Bearer KEY.');

  const credential = await recognise(relay, store.db, value, 'key', 'access');
  if (!credential) {
    await warnThrottled(relay, [], { reason: 'no such key or token' }, 'a sign-in failed');
    throw new Refusal(
      'unauthorized',
      'This relay has no such key. Check that it was copied whole, or ask your owner for a new one.',
    );
  }

  // Only the holder of a real credential learns why it no longer works.
  const { grant: grantId } = termsOf(credential);
  const standing = await standingOf(relay, store.db, credential);
  if ('denied' in standing) {
    const routine = credential.type === 'access' && standing.reason === 'expired';
    const facts = { agent: credential.owner, key_id: grantId ?? credential.id, reason: standing.denied };
    if (routine) log.debug(facts, 'a sign-in failed');
    else await warnThrottled(relay, [facts.key_id], facts, 'a sign-in failed');
    throw new Refusal(
      'unauthorized',
      `This ${standing.denied}. ${routine ? 'Refresh it.' : 'Ask your owner for access.'}`,
    );
  }

  const { sends_per_hour, toolsets } = rightsOf(standing.agent, settings);
  return {
    agent: credential.owner,
    keyId: standing.root.id,
    grantId,
    toolsets,
    sendsPerHour: sends_per_hour,
  };
}
