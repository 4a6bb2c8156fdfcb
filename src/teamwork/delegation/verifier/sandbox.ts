// What a check's commands may reach. A verification runs the implementer's code, and so gets the least.

import { isolatedSandbox, type SandboxOptions } from '../../../platform/sandbox/policy.ts';
import type { CheckKind } from '../../board/run-results.ts';
import { runnerSandbox } from '../running/sandbox.ts';
import type { SupervisedRun } from '../running/supervise.ts';
import type { Project } from './projects.ts';

export type Access = Pick<SupervisedRun, 'env' | 'sandbox'>;

/** Such as the API key of the review's model. */
const CREDENTIAL =
  /(?:^|_)(?:(?:API)?KEY|(?:AUTH)?TOKEN|SECRET|(?:PG)?PASSWORD|PASSWD|CREDENTIALS?|AUTH)(?:_|$)/i;

export function accessFor(
  kind: CheckKind,
  project: Project,
  checkout: string,
  { env, sandbox: options = {} }: { env: NodeJS.ProcessEnv; sandbox?: SandboxOptions },
): Access {
  if (project.sandbox === 'none') return { env };
  const shared = { ...runnerSandbox(options, process.cwd(), env), writable: checkout };
  if (kind === 'review') return { env, sandbox: shared };

  const { readOnly = [], passEnv = [], commands } = project;
  const program = commands.verify?.[0].startsWith('/') ? [commands.verify[0]] : [];
  const passed = Object.entries(env).filter(([name]) => passEnv.includes(name) || !CREDENTIAL.test(name));
  const { sandbox, home } = isolatedSandbox(shared, [...readOnly, ...program], env);
  return { env: { ...Object.fromEntries(passed), HOME: home, TMPDIR: '/tmp' }, sandbox };
}
