// The worker's loop: register, wait for a task, attempt it, and repeat. It opens no port.

import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import { isAccessDenied, isRefusal, RetryingClient } from '../../../http/rest/retrying-client.ts';
import { withAbort } from '../../../platform/abort.ts';
import { SECOND } from '../../../platform/clock.ts';
import { Refusal } from '../../../platform/errors.ts';
import { SandboxError } from '../../../platform/sandbox/error.ts';
import { isWithin, realPaths } from '../../../platform/sandbox/paths.ts';
import { checkSandbox } from '../../../platform/sandbox/sandbox.ts';
import type { StartResult } from '../../board/results.ts';
import { ABANDONED_CALL_WAIT_MS, type RunnerOptions, SHUTDOWN_GRACE_MS } from '../runner/options.ts';
import { noSandboxError } from '../runner/sandbox.ts';
import { envWithoutKey } from '../runner/supervise.ts';
import { pollFor } from '../runner/timing.ts';
import { claimTask, POLL_SECONDS, registerWorker, unregisterWorker } from '../tools.ts';
import { Attempt, type AttemptOutcome, jobSandbox, type WorkerContext, type WorkerJob } from './attempt.ts';

export type WorkerRegistration = z.output<typeof registerWorker.output>;

export interface WorkerOptions extends RunnerOptions {
  /** Which tasks it takes. Names must be in lower case, as the relay returns them. */
  offer: z.input<typeof registerWorker.input>;
  job: WorkerJob;
  /** Called once, after the first registration. */
  ready(registration: WorkerRegistration): void;
}

/**
 * The pause after each consecutive failure. Without one, a command that fails at once would use up every task's
 * attempts.
 */
const FAILURE_PAUSES_MS = [0.25, 1, 4, 15, 30].map((seconds) => seconds * SECOND);

/** Resolves once `stopping` has aborted and the worker has cleaned up. Rejects if its key is refused, or it has no sandbox. */
export async function runWorker(options: WorkerOptions, stopping: AbortSignal): Promise<void> {
  const { connection, clock, log } = options;
  const client = new RetryingClient(options);
  const job = { ...options.job, env: envWithoutKey(connection.key, options.job.env) };
  try {
    const sandbox = jobSandbox(job);
    if (sandbox) await checkSandbox(sandbox, job.cwd);
    if (sandbox && realPaths(sandbox.readOnly).some((path) => isWithin(job.cwd, path)))
      log.warn(
        'The command cannot write to this folder, since waxbell runs code from it. Use another folder',
      );
    await withAbort({ abortAfterGrace: { signal: stopping, ms: SHUTDOWN_GRACE_MS } }, (shutdownDeadline) =>
      new Worker(options, { client, clock, job, stopping, shutdownDeadline }).work(),
    );
  } catch (error) {
    throw error instanceof SandboxError ? noSandboxError(error, '--sandbox none') : error;
  }
}

class Worker {
  readonly #options: WorkerOptions;
  readonly #context: WorkerContext;
  #id: string | undefined;
  #isReady = false;
  #unregistering: Promise<unknown> | undefined;

  constructor(options: WorkerOptions, context: WorkerContext) {
    this.#options = options;
    this.#context = context;
  }

  async work(): Promise<void> {
    const { clock, stopping } = this.#context;
    stopping.addEventListener('abort', () => this.#unregister());
    try {
      for (let failures = 0; ; ) {
        const claim = await pollFor(clock, () => this.#claim(), stopping);
        if (!claim) return;
        if ((await this.#attempt(claim)) !== 'failed') failures = 0;
        else await clock.sleep(Math.max(...FAILURE_PAUSES_MS.slice(0, ++failures)), stopping);
      }
    } finally {
      await this.#unregister();
    }
  }

  /**
   * When the worker stops, the long poll is not aborted at once, since that could lose a claim in flight. Unregistering
   * makes the relay answer the poll.
   */
  async #claim(): Promise<StartResult | undefined> {
    const { client, stopping } = this.#context;
    this.#id ??= await this.#register();
    try {
      const args = { worker_id: this.#id, wait_seconds: POLL_SECONDS, idempotency_key: randomUUID() };
      const abortAfterGrace = { signal: stopping, ms: ABANDONED_CALL_WAIT_MS };
      return (
        await withAbort({ abortAfterGrace: abortAfterGrace }, (signal) =>
          client.call(claimTask, args, signal),
        )
      ).claim;
    } catch (error) {
      if (!isRefusal(error, 'not_found')) throw error;
      this.#id = undefined;
      return undefined;
    }
  }

  async #register(): Promise<string> {
    const { offer, ready } = this.#options;
    const registration = await this.#context.client.call(registerWorker, offer, this.#context.stopping);
    if (!this.#isReady) ready(registration);
    this.#isReady = true;
    return registration.worker_id;
  }

  async #attempt(claim: StartResult): Promise<AttemptOutcome | undefined> {
    const attempt = new Attempt(this.#context, claim);
    const authors = [claim.task.created_by, ...(claim.task.edited_by ?? [])];
    if (!authors.every((author) => this.#options.offer.accept_from.includes(author))) {
      await attempt.release("The worker does not accept this task's author.");
      throw new Refusal(
        'forbidden',
        'The relay handed out a task whose author is not in --accept-from. It was not run. Check the relay.',
      );
    }

    const log = this.#options.log.child({ task: claim.task.id, run: claim.run_id });
    log.info('Claimed a task');
    try {
      const outcome = await attempt.run();
      log.info({ outcome }, 'The run has ended');
      return outcome;
    } catch (error) {
      if (isAccessDenied(error) || error instanceof SandboxError) throw error;
      if (isRefusal(error, 'lease_lost')) log.warn({ err: error, ...error.details }, 'The lease is lost');
      else log.error({ err: error }, 'The relay was not told how the run ended. Its lease will lapse');
      return undefined;
    }
  }

  /** It waits only briefly: if the call fails, the relay soon marks the worker offline anyway. */
  #unregister(): Promise<unknown> {
    const worker_id = this.#id;
    this.#unregistering ??= withAbort({ timeoutMs: ABANDONED_CALL_WAIT_MS }, async (signal) => {
      if (worker_id) await this.#context.client.call(unregisterWorker, { worker_id }, signal).catch(() => {});
    });
    return this.#unregistering;
  }
}
