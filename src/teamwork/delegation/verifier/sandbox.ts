// What a check's commands may access. A verification runs the implementer's code, so its sandbox is the strictest.

import { isolatedSandbox, type SandboxOptions } from '../../../platform/sandbox/policy.ts';
import type { CheckKind } from '../../board/run-results.ts';
import { runnerSandbox } from '../runner/sandbox.ts';
import type { SupervisedCommand } from '../runner/supervise.ts';
import type { VerifierProject } from './projects.ts';

type CheckAccess = Pick<SupervisedCommand, 'env' | 'sandbox'>;

/** The names of variables that hold credentials, such as the API key of the review's model. */
const CREDENTIAL =
  /(?:^|_)(?:(?:API)?KEY|(?:AUTH)?TOKEN|SECRET|(?:PG)?PASSWORD|PASSWD|CREDENTIALS?|AUTH)(?:_|$)/i;

export function sandboxAndEnvForCheck(
  kind: CheckKind,
  project: VerifierProject,
  checkout: string,
  { env, sandbox: options = {} }: { env: NodeJS.ProcessEnv; sandbox?: SandboxOptions },
): CheckAccess {
  if (project.sandbox === 'none') return { env };
  const shared = { ...runnerSandbox(options, process.cwd(), env), writable: checkout };
  if (kind === 'review') return { env, sandbox: shared };

  const { readOnly = [], passEnv = [], commands } = project;
  const program = commands.verify?.[0].startsWith('/') ? [commands.verify[0]] : [];
  const passed = Object.entries(env).filter(([name]) => passEnv.includes(name) || !CREDENTIAL.test(name));
  const { sandbox, home } = isolatedSandbox(shared, [...readOnly, ...program], env);
  return { env: { ...Object.fromEntries(passed), HOME: home, TMPDIR: '/tmp' }, sandbox };
}
