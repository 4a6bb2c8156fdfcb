// Whether the `command` bells can have their sandbox: asked by `doctor`, and by the doorbell as it starts.

import type { Context } from '../../platform/context.ts';
import { type DoctorProblem, doctorError } from '../../platform/doctor-check.ts';
import { SandboxError } from '../../platform/sandbox/error.ts';
import { checkSandbox } from '../../platform/sandbox/sandbox.ts';
import { bellsIn } from './bells.ts';
import { SANDBOX_ADVICE } from './command.ts';

export async function* sandboxProblems(
  context: Pick<Context, 'home' | 'settings'>,
): AsyncIterable<DoctorProblem> {
  const bells = bellsIn(context.settings).filter(
    (bell) => bell.kind === 'command' && bell.sandbox !== 'none',
  );
  if (bells.length === 0) return;
  try {
    // A ring's own sandbox would add to the home what it lacks, and a check makes nothing.
    await checkSandbox({ hidden: [context.home.keys], readOnly: [] }, '/');
  } catch (error) {
    if (!(error instanceof SandboxError)) throw error;
    const ids = bells.map(({ id }) => id).join(', ');
    const detail = `No command of ${ids} will run, since there is no sandbox: ${error.message}.`;
    yield doctorError('sandbox_unavailable', detail, `${SANDBOX_ADVICE}.`);
  }
}
