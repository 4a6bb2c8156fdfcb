// The one request that a watcher makes, again and again. It reports on the ring that it was given, and waits for the
// next. This is no MCP tool, but it is declared as one so that the same client and parser serve it.

import { z } from 'zod';
import { SECOND } from '../../../platform/clock.ts';
import type { ToolDeclaration } from '../../../platform/tools/tool.ts';

/** A ring that its watcher has not reported on for this long is offered again, to any watcher. */
export const RING_HOLD_MS = 10 * SECOND;

export const pollWatch = {
  name: 'watch',
  title: 'Wait for a ring',
  toolset: 'mail',
  description: "Waits until the agent's watch is due to ring.",
  input: z.object({
    /** The same for a watcher's life, and sorts after those that started before it. Without one, it is not attached. */
    watcher: z
      .string()
      .regex(/^[a-z0-9]{8,32}$/, 'must be 8 to 32 lowercase letters and digits')
      .optional(),
    /** Set until the watcher's first answer. */
    first: z.boolean().optional(),
    /** Set by a watcher that is ending, so that it no longer counts as attached. */
    last: z.boolean().optional(),
    /** The caller cannot tell whether its app shows a ring, so its rings do not count as the watch's. */
    unconfirmed: z.boolean().optional(),
    wait_seconds: z.int().min(0).max(50).default(0),
    /** A call that reports on a ring is not given another. */
    report: z.object({ ring: z.string(), outcome: z.enum(['delivering', 'accepted', 'failed']) }).optional(),
  }),
  output: z.object({ agent: z.string(), ring: z.string().optional() }),
  annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: false },
  route: { method: 'POST', path: '/v1/watch' },
} satisfies ToolDeclaration;

export type WatchPoll = z.output<typeof pollWatch.input>;
export type RingReport = NonNullable<WatchPoll['report']>;
