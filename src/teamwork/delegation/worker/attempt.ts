// One attempt at a claimed task: run the command, keep the lease meanwhile, and tell the relay how it ended.

import { withAbort } from '../../../platform/abort.ts';
import { MINUTE, SECOND, systemClock } from '../../../platform/clock.ts';
import { codeOf, reasonOf } from '../../../platform/errors.ts';
import { SandboxError } from '../../../platform/sandbox/error.ts';
import type { Sandbox } from '../../../platform/sandbox/mounts.ts';
import type { SandboxOptions } from '../../../platform/sandbox/policy.ts';
import type { SpawnOptions } from '../../../platform/spawn.ts';
import { TASK_LIMITS } from '../../board/fields.ts';
import type { StartResult } from '../../board/results.ts';
import { completeTask, releaseTask, requestInput } from '../../board/tools.ts';
import { keepEnd, keepStart } from '../runner/output.ts';
import { isRefusal, type RetryingClient } from '../runner/retrying-client.ts';
import { runnerSandbox } from '../runner/sandbox.ts';
import { type CommandResult, describeExit, startSupervised } from '../runner/supervise.ts';
import { failTask, reportRun } from '../tools.ts';
import { ActivityMonitor, changesReport, type RunReport } from './activity.ts';
import { LeaseKeeper } from './lease.ts';
import {
  parseOutput,
  plainOutcome,
  type QuestionInput,
  type ReceiptInput,
  type TokenUsage,
} from './receipt.ts';
import { Workspace, type WorkspaceChanges } from './workspace.ts';

/** What the worker runs for every task. */
export interface WorkerJob extends Pick<SpawnOptions, 'command' | 'cwd' | 'env'> {
  timeoutMs?: number;
  sandbox?: SandboxOptions | 'none';
}

export function jobSandbox({ sandbox = {}, cwd, env }: WorkerJob): Sandbox | undefined {
  return sandbox === 'none' ? undefined : runnerSandbox(sandbox, cwd, env);
}

export interface WorkerContext {
  line: RetryingClient;
  job: WorkerJob;
  /** Ends the command. */
  stopping: AbortSignal;
  /** Comes a while later, and ends the calls to the relay. */
  leaving: AbortSignal;
}

export type AttemptOutcome = 'completed' | 'asked' | 'released' | 'failed' | 'over_budget';

type Result = (CommandResult & { changes?: WorkspaceChanges }) | { unstarted: unknown };

const STOPPED = 'The worker was stopped.';
/** The clock that git reads is updated only at each tick of the kernel's. */
const GIT_CLOCK_LAG_MS = 20;
const LONGEST_CLOCK_WAIT_MS = 5 * MINUTE;

export class Attempt {
  readonly #shift: WorkerContext;
  readonly #claim: StartResult;
  readonly #lease: LeaseKeeper;
  #activity: ActivityMonitor | undefined;
  /** As the command last gave it while it ran. */
  #usage: TokenUsage = {};

  constructor(shift: WorkerContext, claim: StartResult) {
    this.#shift = shift;
    this.#claim = claim;
    this.#lease = new LeaseKeeper(shift.line, claim);
  }

  /** Rejects with `lease_lost` if the task is no longer this run's. By then the command has been ended. */
  async run(): Promise<AttemptOutcome> {
    const { line, job, stopping, leaving } = this.#shift;
    if (stopping.aborted) return this.release(STOPPED);
    const result = await this.#lease.keepDuring(
      async (stop) => {
        await withAbort({ signals: [stopping, stop] }, (end) => this.#awaitTaskTime(end));
        return withAbort({ signals: [stopping, stop], timeoutMs: job.timeoutMs }, (end) => this.#run(end));
      },
      async (signal): Promise<RunReport> =>
        this.#activity ? { process: 'alive', ...(await this.#activity.sample(signal)) } : {},
    );
    if ('unstarted' in result) return this.#notStarted(result.unstarted);

    const { status, cutShort, stdout, printed, changes } = result;
    const { receipt, question, usage } = parseOutput(stdout);
    const how = typeof status === 'number' ? { exit_code: status } : { signal: status };
    const report: RunReport = {
      process: 'exited',
      ...how,
      ...changesReport(changes),
      ...this.#usage,
      ...usage,
    };
    await line.call(reportRun, { ...this.#lease.proof, ...report }, leaving);

    if (this.#lease.isOverBudget) {
      await this.#fail("The command was stopped, since its cost passed the task's budget.", printed);
      return 'over_budget';
    }
    // A service manager signals the command as well as the worker, and the command may be the first to go.
    if (stopping.aborted && (cutShort || status !== 0)) return this.release(STOPPED);
    if (cutShort)
      return this.#fail(`The command did not finish in ${Number(job.timeoutMs) / SECOND} seconds.`, printed);
    if (status !== 0) return this.#fail(`The command ended with ${describeExit(status)}.`, printed);
    if (question) return this.#ask(question, receipt, printed);
    return this.#complete({ ...receipt, commit: receipt.commit ?? changes?.newCommit }, stdout);
  }

  async release(note: string): Promise<AttemptOutcome> {
    const { line, leaving } = this.#shift;
    await line.call(releaseTask, { ...this.#lease.proof, note, redact: true }, leaving);
    return 'released';
  }

  /**
   * A commit that is dated no later than its task, or before its claim, can fail its check. Git dates it to the
   * second and by this machine's clock, which may be behind the relay's.
   */
  async #awaitTaskTime(signal: AbortSignal): Promise<void> {
    const { project, cross_vendor_review, created_at, updated_at: claimed_at } = this.#claim.task;
    const secondOf = (time: string) => Math.floor(Date.parse(time) / SECOND);
    const wait =
      Math.max(secondOf(created_at) + 1, secondOf(claimed_at)) * SECOND + GIT_CLOCK_LAG_MS - Date.now();
    if ((project || cross_vendor_review) && wait > 0 && wait <= LONGEST_CLOCK_WAIT_MS)
      await systemClock.sleep(wait, signal);
  }

  async #run(signal: AbortSignal): Promise<Result> {
    const { job } = this.#shift;
    try {
      const place = { cwd: job.cwd, env: job.env, sandbox: jobSandbox(job) };
      const workspace = await Workspace.at(place, signal);
      signal.throwIfAborted();
      const running = await startSupervised({
        ...place,
        command: job.command,
        input: commandInput(this.#claim),
        signal,
      });
      this.#activity = new ActivityMonitor(running, workspace);
      const ending = await running.ended;
      this.#usage = this.#activity.usage();
      this.#activity = undefined;
      return { ...ending, changes: await workspace?.changes() };
    } catch (error) {
      return { unstarted: error };
    }
  }

  /** A worker that has lost its sandbox could run no task, so it spends no attempt, and ends. */
  async #notStarted(error: unknown): Promise<AttemptOutcome> {
    if (this.#shift.stopping.aborted) return this.release(STOPPED);
    if (!(error instanceof SandboxError))
      return this.#fail(`The command could not be started: ${codeOf(error) ?? reasonOf(error)}.`);
    await this.release('The worker has no sandbox for its command.');
    throw error;
  }

  async #complete(receipt: ReceiptInput, stdout: string): Promise<AttemptOutcome> {
    const handIn = (what: ReceiptInput) =>
      this.#shift.line.call(completeTask, { ...this.#lease.proof, ...what }, this.#shift.leaving);
    try {
      await handIn(receipt).catch((error) =>
        isContentRefusal(error)
          ? handIn({ outcome: plainOutcome(stdout), commit: receipt.commit })
          : Promise.reject(error),
      );
      return 'completed';
    } catch (error) {
      if (!isContentRefusal(error)) throw error;
      return this.#fail(`The relay refused the result: ${reasonOf(error)}`, stdout);
    }
  }

  /** The task is given back, so that the worker is free while the owner thinks. */
  async #ask(question: QuestionInput, { outcome }: ReceiptInput, printed: string): Promise<AttemptOutcome> {
    const { line, leaving } = this.#shift;
    try {
      await line.call(requestInput, { ...this.#lease.proof, ...question, redact: true }, leaving);
    } catch (error) {
      if (!isContentRefusal(error)) throw error;
      return this.#fail(`The relay refused the command's question: ${reasonOf(error)}`, printed);
    }
    await this.release(keepStart(outcome, TASK_LIMITS.note));
    return 'asked';
  }

  async #fail(reason: string, printed = ''): Promise<AttemptOutcome> {
    const failure = {
      reason: keepEnd(reason, TASK_LIMITS.item),
      output: keepEnd(printed, TASK_LIMITS.output),
    };
    await this.#shift.line.call(failTask, { ...this.#lease.proof, ...failure }, this.#shift.leaving);
    return 'failed';
  }
}

/** The relay objects to what was said, and the lease still holds. */
function isContentRefusal(error: unknown): boolean {
  return isRefusal(error, 'invalid_argument', 'too_large', 'leak_detected', 'plan_required');
}

/** The task with all that must be heeded, and nothing with which to write to the board. */
function commandInput({
  task,
  lease_token,
  lease_expires_at,
  renew_every_seconds,
  ...rest
}: StartResult): string {
  return `${JSON.stringify({ ...task, ...rest })}\n`;
}
