// Delivers a ring by running a command on the agent's own machine.

import { withAbort } from '../../../platform/abort.ts';
import { MINUTE } from '../../../platform/clock.ts';
import { codeOf } from '../../../platform/errors.ts';
import { runProcess, type SpawnOptions } from '../../../platform/spawn.ts';
import { RING_SENTENCE } from '../ringing/sentence.ts';

const TIMEOUT_MINUTES = 10;

/** Like a `command` bell, it gets the sentence on standard input, and exit code 0 accepts the ring. */
export function runRingCommand({ signal: stopping, ...program }: Omit<SpawnOptions, 'input'>): Promise<void> {
  const [name] = program.command;
  return withAbort({ signals: [stopping], timeoutMs: TIMEOUT_MINUTES * MINUTE }, async (signal) => {
    const status = await runProcess({ ...program, input: `${RING_SENTENCE}\n`, signal }).catch((error) => {
      throw new Error(`${name} could not be started: ${codeOf(error)}.`);
    });
    if (signal.aborted) throw new Error(`${name} did not finish in ${TIMEOUT_MINUTES} minutes.`);
    if (status !== 0)
      throw new Error(`${name} ended with ${typeof status === 'number' ? `exit code ${status}` : status}.`);
  });
}
