// The error and the advice for a sandbox that cannot be set up.

import { reasonOf } from '../errors.ts';

/** The sandbox could not be set up, so the command did not run. */
export class SandboxError extends Error {
  override readonly name = 'SandboxError';
}

/** Wraps a setup step, so that its failure is not mistaken for the command's. */
export function orSandboxError<T>(step: () => T): T {
  try {
    return step();
  } catch (cause) {
    throw new SandboxError(reasonOf(cause), { cause });
  }
}

/** `optOut` is the flag or setting that turns the sandbox off for this kind of command. */
export function sandboxAdvice(optOut: string): string {
  return (
    'Install bubblewrap (apt install bubblewrap, or dnf install bubblewrap; Linux only) and allow it user ' +
    `namespaces. Or, to let the command read every key that this user can, choose ${optOut}`
  );
}
