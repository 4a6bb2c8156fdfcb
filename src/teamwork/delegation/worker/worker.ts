// The worker's loop: register, wait for a task, attempt it, and again. It only ever calls out.

import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import type { Connection } from '../../../http/rest/client.ts';
import { withAbort } from '../../../platform/abort.ts';
import { SECOND, systemClock } from '../../../platform/clock.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { Log } from '../../../platform/log.ts';
import { SandboxError } from '../../../platform/sandbox/error.ts';
import { isWithin, realPaths } from '../../../platform/sandbox/paths.ts';
import { checkSandbox } from '../../../platform/sandbox/sandbox.ts';
import type { StartResult } from '../../board/results.ts';
import {
  IN_FLIGHT_MS,
  isAccessDenied,
  isRefusal,
  pollFor,
  RetryingClient,
  SHUTDOWN_GRACE_MS,
} from '../runner/retrying-client.ts';
import { noSandboxError } from '../runner/sandbox.ts';
import { envWithoutKey } from '../runner/supervise.ts';
import { claimTask, POLL_SECONDS, registerWorker, unregisterWorker } from '../tools.ts';
import { Attempt, type AttemptOutcome, jobSandbox, type WorkerContext, type WorkerJob } from './attempt.ts';

export type WorkerRegistration = z.output<typeof registerWorker.output>;

export interface WorkerOptions {
  connection: Connection;
  /** What it takes. Names are in lower case, as the relay gives them. */
  offer: z.input<typeof registerWorker.input>;
  job: WorkerJob;
  log: Log;
  /** Told once, when the relay first knows the worker. */
  ready(registration: WorkerRegistration): void;
}

/** A command that has run out of credit fails at once, and would spend every task's attempts in seconds. */
const FAILURE_PAUSES_MS = [0.25, 1, 4, 15, 30].map((seconds) => seconds * SECOND);

/** Resolves once `stopping` has aborted and all is tidy. Rejects if the relay shuts the worker out, or it has no sandbox. */
export async function runWorker(options: WorkerOptions, stopping: AbortSignal): Promise<void> {
  const { connection, log } = options;
  const line = new RetryingClient(connection, log);
  const job = { ...options.job, env: envWithoutKey(connection.key, options.job.env) };
  try {
    const sandbox = jobSandbox(job);
    if (sandbox) await checkSandbox(sandbox, job.cwd);
    if (sandbox && realPaths(sandbox.readOnly).some((path) => isWithin(job.cwd, path)))
      log.warn(
        'The command cannot write to this folder, since waxbell runs code from it. Use another folder',
      );
    await withAbort({ lingering: { signal: stopping, ms: SHUTDOWN_GRACE_MS } }, (leaving) =>
      new Worker(options, { line, job, stopping, leaving }).work(),
    );
  } catch (error) {
    throw error instanceof SandboxError ? noSandboxError(error, '--sandbox none') : error;
  }
}

class Worker {
  readonly #options: WorkerOptions;
  readonly #shift: WorkerContext;
  #id: string | undefined;
  #announced = false;
  #unregistering: Promise<unknown> | undefined;

  constructor(options: WorkerOptions, shift: WorkerContext) {
    this.#options = options;
    this.#shift = shift;
  }

  async work(): Promise<void> {
    const { stopping } = this.#shift;
    stopping.addEventListener('abort', () => this.#unregister());
    try {
      for (let failures = 0; ; ) {
        const claim = await pollFor(() => this.#claim(), stopping);
        if (!claim) return;
        if ((await this.#attempt(claim)) !== 'failed') failures = 0;
        else await systemClock.sleep(Math.max(...FAILURE_PAUSES_MS.slice(0, ++failures)), stopping);
      }
    } finally {
      await this.#unregister();
    }
  }

  /** To hang up could lose a claim that is on its way. It is unregistering that makes the relay answer. */
  async #claim(): Promise<StartResult | undefined> {
    const { line, stopping } = this.#shift;
    this.#id ??= await this.#register();
    try {
      const asking = { worker_id: this.#id, wait_seconds: POLL_SECONDS, idempotency_key: randomUUID() };
      const lingering = { signal: stopping, ms: IN_FLIGHT_MS };
      return (await withAbort({ lingering }, (signal) => line.call(claimTask, asking, signal))).claim;
    } catch (error) {
      if (!isRefusal(error, 'not_found')) throw error;
      this.#id = undefined;
      return undefined;
    }
  }

  async #register(): Promise<string> {
    const { offer, ready } = this.#options;
    const registration = await this.#shift.line.call(registerWorker, offer, this.#shift.stopping);
    if (!this.#announced) ready(registration);
    this.#announced = true;
    return registration.worker_id;
  }

  async #attempt(claim: StartResult): Promise<AttemptOutcome | undefined> {
    const attempt = new Attempt(this.#shift, claim);
    if (!this.#options.offer.accept_from.includes(claim.task.created_by)) {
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

  /** If this fails, the relay soon notices the silence. So it is not worth a long wait. */
  #unregister(): Promise<unknown> {
    const worker_id = this.#id;
    this.#unregistering ??= withAbort({ timeoutMs: IN_FLIGHT_MS }, async (signal) => {
      if (worker_id) await this.#shift.line.call(unregisterWorker, { worker_id }, signal).catch(() => {});
    });
    return this.#unregistering;
  }
}
