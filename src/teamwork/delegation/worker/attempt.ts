// One attempt at a claimed task: run the command, keep the lease meanwhile, and tell the relay how it ended.

import { isRefusal, type RetryingClient } from '../../../http/rest/retrying-client.ts';
import { withAbort } from '../../../platform/abort.ts';
import { type Clock, MINUTE, SECOND, systemClock } from '../../../platform/clock.ts';
import { codeOf, reasonOf } from '../../../platform/errors.ts';
import { SandboxError } from '../../../platform/sandbox/error.ts';
import type { SandboxPolicy } from '../../../platform/sandbox/mounts.ts';
import type { SandboxOptions } from '../../../platform/sandbox/policy.ts';
import type { SpawnOptions } from '../../../platform/spawn.ts';
import { TASK_LIMITS } from '../../board/fields.ts';
import type { StartResult } from '../../board/results.ts';
import { completeTask, releaseTask, requestInput } from '../../board/tools.ts';
import { keepEnd, keepStart } from '../runner/output.ts';
import { runnerSandbox } from '../runner/sandbox.ts';
import { type CommandResult, describeExit, startSupervised } from '../runner/supervise.ts';
import { startTimer } from '../runner/timing.ts';
import { failTask, reportRun } from '../tools.ts';
import { ActivityMonitor, type RunReportFields, toWorkspaceReportFields } from './activity-monitor.ts';
import { LeaseKeeper } from './lease.ts';
import {
  outcomeFromStdout,
  parseOutput,
  type QuestionInput,
  type ReceiptInput,
  type TokenUsage,
} from './receipt.ts';
import { Workspace, type WorkspaceChanges } from './workspace.ts';

/** What the worker runs for every task. */
export interface WorkerJob extends Pick<SpawnOptions, 'command' | 'cwd' | 'env'> {
  /** 0 or undefined for no limit. */
  timeoutMs?: number;
  sandbox?: SandboxOptions | 'none';
}

export function jobSandbox({ sandbox = {}, cwd, env }: WorkerJob): SandboxPolicy | undefined {
  return sandbox === 'none' ? undefined : runnerSandbox(sandbox, cwd, env);
}

export interface WorkerContext {
  client: RetryingClient;
  clock: Clock;
  job: WorkerJob;
  /** Aborts when the worker is told to stop, which ends the command. */
  stopping: AbortSignal;
  /** Aborts a while after `stopping`, and ends the calls to the relay. */
  shutdownDeadline: AbortSignal;
}

export type AttemptOutcome = 'completed' | 'asked' | 'released' | 'failed' | 'over_budget';

type AttemptResult = (CommandResult & { changes?: WorkspaceChanges }) | { startError: unknown };

const STOPPED_NOTE = 'The worker was stopped.';
/** Git reads a coarse clock, which is updated only on each kernel tick. */
const GIT_CLOCK_LAG_MS = 20;
const LONGEST_CLOCK_WAIT_MS = 5 * MINUTE;

export class Attempt {
  readonly #context: WorkerContext;
  readonly #claim: StartResult;
  readonly #lease: LeaseKeeper;
  #activity: ActivityMonitor | undefined;
  /** The last totals that the command printed while it ran. */
  #usage: TokenUsage = {};

  constructor(context: WorkerContext, claim: StartResult) {
    this.#context = context;
    this.#claim = claim;
    this.#lease = new LeaseKeeper(context.client, context.clock, claim);
  }

  /** Rejects with `lease_lost` if the task is no longer this run's. By then the command has been ended. */
  async run(): Promise<AttemptOutcome> {
    const { client, job, stopping, shutdownDeadline } = this.#context;
    if (stopping.aborted) return this.release(STOPPED_NOTE);
    const result = await this.#lease.keepDuring(
      (stop) => withAbort({ signals: [stopping, stop] }, (signal) => this.#runWithTimeout(signal)),
      async (signal): Promise<RunReportFields> =>
        this.#activity ? { process: 'alive', ...(await this.#activity.sample(signal)) } : {},
    );
    if ('startError' in result) return this.#handleStartError(result.startError);

    const { status, cutShort, stdout, printed, changes } = result;
    const { receipt, question, mergeConflict, usage } = parseOutput(stdout);
    const exit = typeof status === 'number' ? { exit_code: status } : { signal: status };
    const report: RunReportFields = {
      process: 'exited',
      ...exit,
      ...toWorkspaceReportFields(changes),
      ...this.#usage,
    };
    await client.call(reportRun, { ...this.#lease.args, ...report, ...usage }, shutdownDeadline);

    if (this.#lease.isOverBudget) {
      await this.#fail("The command was stopped, since its cost passed the task's budget.", printed);
      return 'over_budget';
    }
    // A service manager signals the command as well as the worker, and the command may exit first.
    if (stopping.aborted && (cutShort || status !== 0)) return this.release(STOPPED_NOTE);
    if (cutShort)
      return this.#fail(`The command did not finish in ${Number(job.timeoutMs) / SECOND} seconds.`, printed);
    if (status !== 0) return this.#fail(`The command ended with ${describeExit(status)}.`, printed);
    if (mergeConflict)
      return this.#fail('The commits that the task builds on conflict.', mergeConflict, true);
    if (question) return this.#ask(question, receipt, printed);
    return this.#complete({ ...receipt, commit: receipt.commit ?? changes?.newCommit }, stdout);
  }

  async release(note: string): Promise<AttemptOutcome> {
    const { client, shutdownDeadline } = this.#context;
    await client.call(releaseTask, { ...this.#lease.args, note, redact: true }, shutdownDeadline);
    return 'released';
  }

  async #runWithTimeout(stop: AbortSignal): Promise<AttemptResult> {
    const { clock, job } = this.#context;
    await this.#waitUntilCommitsCountAsNew(stop);
    const timeout = new AbortController();
    const cancelTimer = job.timeoutMs ? startTimer(clock, job.timeoutMs, () => timeout.abort()) : undefined;
    return withAbort({ signals: [stop, timeout.signal] }, (signal) => this.#runCommand(signal)).finally(
      cancelTimer,
    );
  }

  /**
   * A commit that is dated no later than its task, or before its claim, can fail its check. Git dates it to the
   * second by the system clock, which may be behind the relay's, so this waits on the system clock.
   */
  async #waitUntilCommitsCountAsNew(signal: AbortSignal): Promise<void> {
    const { project, cross_vendor_review, created_at, updated_at: claimed_at } = this.#claim.task;
    const secondOf = (time: string) => Math.floor(Date.parse(time) / SECOND);
    const wait =
      Math.max(secondOf(created_at) + 1, secondOf(claimed_at)) * SECOND + GIT_CLOCK_LAG_MS - Date.now();
    if ((project || cross_vendor_review) && wait > 0 && wait <= LONGEST_CLOCK_WAIT_MS)
      await systemClock.sleep(wait, signal);
  }

  async #runCommand(signal: AbortSignal): Promise<AttemptResult> {
    const { job } = this.#context;
    try {
      const location = { cwd: job.cwd, env: job.env, sandbox: jobSandbox(job) };
      const workspace = await Workspace.at(location, signal);
      signal.throwIfAborted();
      const running = await startSupervised({
        ...location,
        command: job.command,
        input: commandInput(this.#claim),
        signal,
      });
      this.#activity = new ActivityMonitor(running, workspace);
      const result = await running.ended;
      this.#usage = this.#activity.usage();
      this.#activity = undefined;
      return { ...result, changes: await workspace?.changes() };
    } catch (error) {
      return { startError: error };
    }
  }

  /** Without a sandbox no task can run, so the worker releases this one instead of failing it, and exits. */
  async #handleStartError(error: unknown): Promise<AttemptOutcome> {
    if (this.#context.stopping.aborted) return this.release(STOPPED_NOTE);
    if (!(error instanceof SandboxError))
      return this.#fail(`The command could not be started: ${codeOf(error) ?? reasonOf(error)}.`);
    await this.release('The worker has no sandbox for its command.');
    throw error;
  }

  async #complete(receipt: ReceiptInput, stdout: string): Promise<AttemptOutcome> {
    const submit = (fields: ReceiptInput) =>
      this.#context.client.call(
        completeTask,
        { ...this.#lease.args, ...fields },
        this.#context.shutdownDeadline,
      );
    try {
      await submit(receipt).catch((error) =>
        isContentRefusal(error)
          ? submit({ outcome: outcomeFromStdout(stdout), commit: receipt.commit })
          : Promise.reject(error),
      );
      return 'completed';
    } catch (error) {
      if (!isContentRefusal(error)) throw error;
      return this.#fail(`The relay refused the result: ${reasonOf(error)}`, stdout);
    }
  }

  /** The task is released, so that the worker is free until the owner answers. */
  async #ask(question: QuestionInput, { outcome }: ReceiptInput, printed: string): Promise<AttemptOutcome> {
    const { client, shutdownDeadline } = this.#context;
    try {
      await client.call(requestInput, { ...this.#lease.args, ...question, redact: true }, shutdownDeadline);
    } catch (error) {
      if (!isContentRefusal(error)) throw error;
      return this.#fail(`The relay refused the command's question: ${reasonOf(error)}`, printed);
    }
    await this.release(keepStart(outcome, TASK_LIMITS.note));
    return 'asked';
  }

  async #fail(reason: string, printed = '', merge_conflict?: true): Promise<AttemptOutcome> {
    const failure = {
      reason: keepEnd(reason, TASK_LIMITS.item),
      output: keepEnd(printed, TASK_LIMITS.output),
      merge_conflict,
    };
    await this.#context.client.call(
      failTask,
      { ...this.#lease.args, ...failure },
      this.#context.shutdownDeadline,
    );
    return 'failed';
  }
}

/** The relay refused the content of a call, and the lease still holds. */
function isContentRefusal(error: unknown): boolean {
  return isRefusal(error, 'invalid_argument', 'too_large', 'leak_detected', 'plan_required');
}

/**
 * The command's standard input: the task and its guidance. The lease is left out, so the command cannot write to the
 * board.
 */
function commandInput(claim: StartResult): string {
  const { task, lease_token, lease_expires_at, renew_every_seconds, ...rest } = claim;
  return `${JSON.stringify({ ...task, ...rest })}\n`;
}
