// The verifier's loops, one for each kind of check: wait for a commit of its own projects, examine it, report.

import { randomUUID } from 'node:crypto';
import type { Connection } from '../../../http/rest/client.ts';
import { withAbort } from '../../../platform/abort.ts';
import { SECOND, systemClock } from '../../../platform/clock.ts';
import { SandboxError } from '../../../platform/sandbox/error.ts';
import { checkSandbox } from '../../../platform/sandbox/sandbox.ts';
import { CHECK_KINDS, type CheckKind } from '../../board/run-results.ts';
import { isAccessDenied, pollFor, RetryingClient, SHUTDOWN_GRACE_MS } from '../runner/retrying-client.ts';
import { noSandboxError } from '../runner/sandbox.ts';
import { envWithoutKey } from '../runner/supervise.ts';
import { type ClaimedCheck, claimCheck, POLL_SECONDS, renewCheck, reportCheck } from '../tools.ts';
import { withTempFolder } from './checkout.ts';
import { type CheckEnvironment, type CheckResult, runCheckOnCommit } from './run-check.ts';
import { checkAccess } from './sandbox.ts';

export interface VerifierOptions extends CheckEnvironment {
  connection: Connection;
  /** Told once, when the relay first answers. */
  ready(projects: Record<CheckKind, string[]>): void;
}

/** Resolves once `stopping` has aborted and all is tidy. Rejects if the relay shuts the verifier out, or it has no sandbox. */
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
  readonly #line: RetryingClient;
  readonly #warnings = new Set<string>();
  #announced = false;

  constructor(options: VerifierOptions) {
    this.#options = { ...options, env: envWithoutKey(options.connection.key, options.env) };
    this.#line = new RetryingClient(options.connection, options.log);
  }

  checkSandboxes(): Promise<void> {
    const { projects, log } = this.#options;
    return withTempFolder(log, async (cwd) => {
      for (const project of projects.values()) {
        const { sandbox } = checkAccess(
          project.commands.verify ? 'verify' : 'review',
          project,
          cwd,
          this.#options,
        );
        if (sandbox) await checkSandbox(sandbox, cwd);
      }
    });
  }

  async serve(kind: CheckKind, stopping: AbortSignal): Promise<void> {
    if (this.#projectsWith(kind).length === 0) return;
    while (!stopping.aborted) {
      const check = await pollFor(() => this.#claim(kind, stopping), stopping);
      if (check) await this.#check(check, stopping);
    }
  }

  #projectsWith(kind: CheckKind): string[] {
    return [...this.#options.projects].filter(([, { commands }]) => commands[kind]).map(([name]) => name);
  }

  /** The first call does not wait, so that the operator soon hears that the key works. */
  async #claim(kind: CheckKind, stopping: AbortSignal): Promise<ClaimedCheck | undefined> {
    const wait_seconds = this.#announced ? POLL_SECONDS : 0;
    const asking = { kind, projects: this.#projectsWith(kind), wait_seconds, idempotency_key: randomUUID() };
    const { check, warning } = await this.#line.call(claimCheck, asking, stopping);
    if (warning && !this.#warnings.has(warning)) {
      this.#warnings.add(warning);
      this.#options.log.warn(warning);
    }
    if (!this.#announced)
      this.#options.ready({ verify: this.#projectsWith('verify'), review: this.#projectsWith('review') });
    this.#announced = true;
    return check;
  }

  async #check(check: ClaimedCheck, stopping: AbortSignal): Promise<void> {
    const { id, check_id, kind, project, commit } = check;
    const log = this.#options.log.child({ task: id, kind, project, commit });
    log.info('Claimed a check');
    try {
      const finding = await this.#examineHolding(check, stopping);
      // An interrupted check says nothing of the commit. Unreported, it is offered again.
      if (stopping.aborted && finding.exit_code === undefined && !finding.verdict && !finding.commit_too_old)
        return;
      const { evidence } = await withAbort(
        { lingering: { signal: stopping, ms: SHUTDOWN_GRACE_MS } },
        (leaving) => this.#line.call(reportCheck, { id, check_id, commit, ...finding }, leaving),
      );
      log.info({ result: evidence.result }, 'Reported the check');
    } catch (error) {
      if (isAccessDenied(error) || error instanceof SandboxError) throw error;
      log.warn({ err: error }, 'The relay takes no report of the check');
    }
  }

  /** Renews the claim meanwhile. If the relay refuses that, the command is ended, and this rejects. */
  async #examineHolding(check: ClaimedCheck, stopping: AbortSignal): Promise<CheckResult> {
    const [done, lost] = [new AbortController(), new AbortController()];
    const renewing = this.#renew(check, done.signal).catch(
      (error) => done.signal.aborted || lost.abort(error),
    );
    try {
      const finding = await withAbort({ signals: [stopping, lost.signal] }, (signal) =>
        runCheckOnCommit(check, this.#options, signal),
      );
      lost.signal.throwIfAborted();
      return finding;
    } finally {
      done.abort();
      await renewing;
    }
  }

  async #renew({ id, check_id, renew_every_seconds }: ClaimedCheck, done: AbortSignal): Promise<void> {
    for (;;) {
      await systemClock.sleep(Math.min(renew_every_seconds, POLL_SECONDS) * SECOND, done);
      if (done.aborted) return;
      await this.#line.call(renewCheck, { id, check_id }, done);
    }
  }
}
