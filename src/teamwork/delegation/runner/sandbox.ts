// The sandbox of a worker's or a verifier's commands.

import { lstatSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { UsageError } from '../../../platform/errors.ts';
import { type SandboxError, sandboxAdvice } from '../../../platform/sandbox/error.ts';
import type { SandboxPolicy } from '../../../platform/sandbox/mounts.ts';
import { type SandboxOptions, sharedSandbox } from '../../../platform/sandbox/policy.ts';

/** Holds this user's checkouts. A command sees only its own, so it cannot change what another verification tests. */
export function checkoutsFolder(): string {
  const user = process.getuid?.();
  const folder = join(tmpdir(), `waxbell-checks-${user}`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stats = lstatSync(folder);
  if (!stats.isDirectory() || stats.uid !== user)
    throw new UsageError(
      `${folder} is not this user's own folder. Remove it, or set TMPDIR to another place.`,
    );
  return folder;
}

export function runnerSandbox(options: SandboxOptions, cwd: string, env: NodeJS.ProcessEnv): SandboxPolicy {
  return sharedSandbox({ ...options, hidden: [...(options.hidden ?? []), checkoutsFolder()] }, cwd, env);
}

export function noSandboxError({ message }: SandboxError, optOut: string): UsageError {
  return new UsageError(
    `No command can run, since there is no sandbox: ${message}. ${sandboxAdvice(optOut)}.`,
  );
}
