// The verifier's loops, one for each kind of check: wait for a commit of its own projects, check it, report.

import { randomUUID } from 'node:crypto';
import { isAccessDenied, RetryingClient } from '../../../http/rest/retrying-client.ts';
import { withAbort } from '../../../platform/abort.ts';
import { SECOND } from '../../../platform/clock.ts';
import { SandboxError } from '../../../platform/sandbox/error.ts';
import { checkSandbox } from '../../../platform/sandbox/sandbox.ts';
import { CHECK_KINDS, type CheckKind } from '../../board/run-results.ts';
import { type RunnerOptions, SHUTDOWN_GRACE_MS } from '../runner/options.ts';
import { noSandboxError } from '../runner/sandbox.ts';
import { envWithoutKey } from '../runner/supervise.ts';
import { pollFor, runWhileRenewing } from '../runner/timing.ts';
import { type ClaimedCheck, claimCheck, POLL_SECONDS, renewCheck, reportCheck } from '../tools.ts';
import { withTempFolder } from './checkout.ts';
import { runCheckOnCommit } from './run-check.ts';
import type { CheckEnvironment } from './run-command.ts';
import { sandboxAndEnvForCheck } from './sandbox.ts';

export interface VerifierOptions extends RunnerOptions, CheckEnvironment {
  /** Called once, when the relay first answers. */
  ready(projects: Record<CheckKind, string[]>): void;
}

/** Resolves once `stopping` has aborted and the verifier has cleaned up. Rejects if its key is refused, or it has no sandbox. */
export async function runVerifier(options: VerifierOptions, stopping: AbortSignal): Promise<void> {
  const verifier = new Verifier(options);
  const failed = new AbortController();
  const fail = (error: unknown) =>
    failed.abort(
      error instanceof SandboxError ? noSandboxError(error, '`sandbox: none` for the project') : error,
    );
  await verifier.checkSandboxes().catch(fail);
  await withAbort({ signals: [stopping, failed.signal] }, (signal) =>
    Promise.all(CHECK_KINDS.map((kind) => verifier.serve(kind, signal).catch(fail))),
  );
  failed.signal.throwIfAborted();
}

class Verifier {
  readonly #options: VerifierOptions;
  readonly #client: RetryingClient;
  readonly #warnings = new Set<string>();
  #isReady = false;

  constructor(options: VerifierOptions) {
    this.#options = { ...options, env: envWithoutKey(options.connection.key, options.env) };
    this.#client = new RetryingClient(options);
  }

  checkSandboxes(): Promise<void> {
    const { projects, log } = this.#options;
    return withTempFolder(log, async (cwd) => {
      for (const project of projects.values()) {
        const kind = project.commands.verify ? 'verify' : 'review';
        const { sandbox } = sandboxAndEnvForCheck(kind, project, cwd, this.#options);
        if (sandbox) await checkSandbox(sandbox, cwd);
      }
    });
  }

  async serve(kind: CheckKind, stopping: AbortSignal): Promise<void> {
    if (this.#projectsWith(kind).length === 0) return;
    while (!stopping.aborted) {
      const check = await pollFor(this.#options.clock, () => this.#claim(kind, stopping), stopping);
      if (check) await this.#check(check, stopping);
    }
  }

  #projectsWith(kind: CheckKind): string[] {
    return [...this.#options.projects].filter(([, { commands }]) => commands[kind]).map(([name]) => name);
  }

  /** The first call does not wait, so that the operator soon learns that the key works. */
  async #claim(kind: CheckKind, stopping: AbortSignal): Promise<ClaimedCheck | undefined> {
    const wait_seconds = this.#isReady ? POLL_SECONDS : 0;
    const args = { kind, projects: this.#projectsWith(kind), wait_seconds, idempotency_key: randomUUID() };
    const { check, warning } = await this.#client.call(claimCheck, args, stopping);
    if (warning && !this.#warnings.has(warning)) {
      this.#warnings.add(warning);
      this.#options.log.warn(warning);
    }
    if (!this.#isReady)
      this.#options.ready({
        verify: this.#projectsWith('verify'),
        review: this.#projectsWith('review'),
        land: this.#projectsWith('land'),
      });
    this.#isReady = true;
    return check;
  }

  async #check(check: ClaimedCheck, stopping: AbortSignal): Promise<void> {
    const { id, check_id, kind, project, commit } = check;
    const log = this.#options.log.child({ task: id, kind, project, commit });
    log.info('Claimed a check');
    try {
      const result = await runWhileRenewing(
        (done) => this.#renew(check, done),
        (lost) =>
          withAbort({ signals: [stopping, lost] }, (signal) =>
            runCheckOnCommit(check, this.#options, signal, () =>
              this.#client.call(renewCheck, { id, check_id }, signal),
            ),
          ),
      );
      // An interrupted check says nothing about the commit. It is not reported, so the relay offers it again.
      const { exit_code, verdict, commit_too_old, landed_commit } = result;
      if (stopping.aborted && (exit_code ?? verdict ?? commit_too_old ?? landed_commit) === undefined) return;
      const { evidence } = await withAbort(
        { abortAfterGrace: { signal: stopping, ms: SHUTDOWN_GRACE_MS } },
        (signal) => this.#client.call(reportCheck, { id, check_id, commit, ...result }, signal),
      );
      log.info({ result: evidence.result }, 'Reported the check');
    } catch (error) {
      if (isAccessDenied(error) || error instanceof SandboxError) throw error;
      log.warn({ err: error }, 'The check could not be reported');
    }
  }

  async #renew({ id, check_id, renew_every_seconds }: ClaimedCheck, done: AbortSignal): Promise<void> {
    for (;;) {
      await this.#options.clock.sleep(Math.min(renew_every_seconds, POLL_SECONDS) * SECOND, done);
      if (done.aborted) return;
      await this.#client.call(renewCheck, { id, check_id }, done);
    }
  }
}
