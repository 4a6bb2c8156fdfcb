// How the local server wakes its app: by Claude Code's channel, or by Codex's queue.

import type { CallToolRequestParams, Server } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { RING_SENTENCE } from '../../relay/doorbell/ringing/sentence.ts';
import { runRingCommand } from '../../relay/doorbell/watch/exec.ts';
import type { WatcherOptions } from '../../relay/doorbell/watch/watcher.ts';

export type Ringer = Pick<WatcherOptions, 'deliver' | 'unconfirmed'>;

export const CHANNEL_CAPABILITY = { experimental: { 'claude/channel': {} } };

/** Not listed. Codex's hook calls it when a thread starts, so that the watch need not wait for a first real call. */
export const ATTACH_TOOL = 'attach_thread';

/** Claude Code drops these in silence unless it was started with the channel, and does not tell the server which. */
export function channelRinger(server: Server, confirmed: boolean): Ringer {
  const notification = { method: 'notifications/claude/channel', params: { content: RING_SENTENCE } };
  return { deliver: () => server.notification(notification), unconfirmed: !confirmed };
}

const codexMeta = z.object({
  threadId: z.guid(),
  'x-codex-turn-metadata': z.object({ session_id: z.string() }).optional().catch(undefined),
});

/** Codex names its thread only in a call's metadata. A subagent's thread has its parent's session, and is not rung. */
export function codexThreadOf({ _meta }: CallToolRequestParams): string | undefined {
  const { threadId, 'x-codex-turn-metadata': turn } = codexMeta.safeParse(_meta).data ?? {};
  return !turn || turn.session_id === threadId ? threadId : undefined;
}

export function codexRinger(thread: string, cwd: string, env: NodeJS.ProcessEnv): Ringer {
  const command = ['codex', 'queue', '--thread', thread, '--message', RING_SENTENCE] as const;
  return { deliver: (signal) => runRingCommand({ command, cwd, env, signal }) };
}
