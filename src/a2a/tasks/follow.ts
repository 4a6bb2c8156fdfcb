// Waiting for a task's answer, in one call or as a stream. Both are bounded, since a letter can take hours.

import type { StreamResponse } from '@a2a-js/sdk';
import { HOUR } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { type BoxCall, hasEnded, loadTask, type TaskRecord } from './records.ts';
import { handOverTask } from './view.ts';

/** As long as list_inbox can wait: less than the minute after which clients and proxies give up. */
const WAIT_SECONDS = 50;
const MAX_STREAM_MS = HOUR;
/** A reply wakes a stream at once. Other changes of state, and a revoked key, are noticed this often. */
const STREAM_POLL_SECONDS = 15;

/** The task once it has ended, or as it is when the time is up. */
export async function waitForEnd(relay: Relay, call: BoxCall, { id }: TaskRecord): Promise<TaskRecord> {
  await waitUntil(relay, call, id, WAIT_SECONDS, hasEnded);
  await call.recheckAccess();
  return loadTask(relay, call, id);
}

/** The events after `start`. It stops early if the caller leaves or the relay stops. */
export async function* streamTask(
  relay: Relay,
  call: BoxCall,
  start: TaskRecord,
): AsyncGenerator<StreamResponse> {
  const { clock } = relay;
  const deadline = clock.now() + MAX_STREAM_MS;
  for (let last = start; !hasEnded(last) && clock.now() < deadline; ) {
    await call.recheckAccess();
    const changed = await waitUntil(
      relay,
      call,
      last.id,
      STREAM_POLL_SECONDS,
      ({ state }) => state !== last.state,
    );
    if (call.signal.aborted || (!changed && relay.boxWatcher.stopped)) return;
    if (!changed) continue;

    last = changed;
    const { id: taskId, contextId, status, artifacts } = await handOverTask(relay, call, last, 0);
    const event = { taskId, contextId, metadata: undefined };
    for (const artifact of artifacts)
      yield {
        payload: { $case: 'artifactUpdate', value: { ...event, artifact, append: false, lastChunk: true } },
      };
    yield { payload: { $case: 'statusUpdate', value: { ...event, status } } };
  }
}

function waitUntil(
  relay: Relay,
  call: BoxCall,
  id: string,
  seconds: number,
  isWanted: (record: TaskRecord) => boolean,
): Promise<TaskRecord | undefined> {
  return relay.boxWatcher.until(call, seconds, {
    key: call.caller.agent,
    async attempt() {
      const record = await loadTask(relay, call, id);
      return isWanted(record) ? record : undefined;
    },
  });
}
