// What is said when a command cannot have its sandbox.

import { reasonOf } from '../errors.ts';

/** The sandbox could not be set up, so the command did not run. */
export class SandboxError extends Error {
  override readonly name = 'SandboxError';
}

/** For a step of setting up, whose failure must not be taken for the command's. */
export function orSandboxError<T>(step: () => T): T {
  try {
    return step();
  } catch (cause) {
    throw new SandboxError(reasonOf(cause), { cause });
  }
}

/** `optOut` is how this kind of command chooses to have no sandbox. */
export function sandboxAdvice(optOut: string): string {
  return (
    'Install bubblewrap (apt install bubblewrap, or dnf install bubblewrap; Linux only) and allow it user ' +
    `namespaces. Or, to let the command read every key that this user can, choose ${optOut}`
  );
}
