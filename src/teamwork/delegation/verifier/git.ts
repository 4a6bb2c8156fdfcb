// Git in one of the verifier's temporary folders.

import { type SupervisedCommand, startSupervised } from '../runner/supervise.ts';

/** Git runs in a sandbox too: the user's git settings can name programs, and a review can write to them. */
export type GitContext = Pick<SupervisedCommand, 'cwd' | 'env' | 'signal' | 'sandbox'>;

/** Any of these would point git at a repository other than the folder's. */
const REPOSITORY_VARIABLES = /^GIT_(?:DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY)$/;
/** A commit's .gitattributes can invoke filters that the user's or the system's git settings define. */
const NO_SETTINGS = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };

/** Each method gives git's output, or rejects with its message. */
export class Git {
  readonly #repository: string;
  readonly #context: GitContext;

  constructor(repository: string, context: GitContext) {
    const env = Object.entries(context.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name));
    this.#repository = repository;
    this.#context = { ...context, env: Object.fromEntries(env) };
  }

  local(...args: string[]): Promise<string> {
    return this.#run(NO_SETTINGS, args);
  }

  /** Only the commands that reach the repository read the operator's own settings, since they may need their credentials. */
  remote(command: string[], ...refs: string[]): Promise<string> {
    return this.#run({ GIT_TERMINAL_PROMPT: '0' }, [
      ...command,
      '--end-of-options',
      this.#repository,
      ...refs,
    ]);
  }

  fetch(...refs: string[]): Promise<string> {
    return this.remote(['fetch', '--quiet', '--no-auto-gc'], ...refs);
  }

  /** Its ref, and its commit, which is fetched. */
  async defaultBranch(): Promise<{ ref: string; tip: string } | undefined> {
    const ref = /^ref: (\S+)\tHEAD$/m.exec(await this.remote(['ls-remote', '--symref'], 'HEAD'))?.[1];
    if (!ref) return undefined;
    await this.fetch(ref);
    return { ref, tip: await this.local('rev-parse', 'FETCH_HEAD') };
  }

  async contains(descendant: string, commit: string): Promise<boolean> {
    return (await this.local('rev-list', '--max-count=1', `${descendant}..${commit}`)) === '';
  }

  async #run(variables: NodeJS.ProcessEnv, args: string[]): Promise<string> {
    const command = ['git', '-c', 'core.hooksPath=/dev/null', ...args] as const;
    const env = { ...this.#context.env, ...variables };
    const { status, stdout, printed } = await (
      await startSupervised({ ...this.#context, env, command, input: '' })
    ).ended;
    if (status !== 0) throw new Error(`git ${args[0]} failed. ${printed}`);
    return stdout.trim();
  }
}
