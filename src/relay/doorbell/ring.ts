// One ring, by a bell of any kind.

import type { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { randomId } from '../../platform/ids.ts';
import type { Outcome } from '../../platform/outbound/outcome.ts';
import type { Bell } from './bells.ts';
import { KINDS, type Kind } from './kinds.ts';
import { ringSubscriber } from './subscribers.ts';

export function newRingId(): string {
  return randomId('msg');
}

export function ring(context: Context, bell: Bell, noted: string, signal: AbortSignal): Promise<Outcome> {
  // The id is all of a ring that comes from the database, and must bring no words with it.
  const id = /^msg_[a-z0-9]{20}$/.test(noted) ? noted : newRingId();
  if (bell.kind === 'subscription') return ringSubscriber(context, bell, id, signal);
  // The compiler cannot see that a bell has the settings of its own kind.
  const kind = KINDS[bell.kind] as Kind<z.ZodRawShape, unknown>;
  return kind.ring(bell, { context, id, signal });
}
