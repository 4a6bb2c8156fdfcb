// The tools of a verifier or reviewer: claiming a check, renewing it, and reporting its result.

import type { z } from 'zod';
import { iso, SECOND } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { ToolCall } from '../../platform/tools/tool.ts';
import { claimIdempotencyHash } from '../board/actions/start.ts';
import {
  advanceVerification,
  failCheck,
  loadChecker,
  markUncheckable,
  mayCheck,
  projectVerifiers,
  requiresVerification,
} from '../board/rules/verification.ts';
import type { CheckKind, Evidence } from '../board/run-results.ts';
import { screenTexts } from '../board/screen.ts';
import { projectSettings } from '../board/settings.ts';
import { readBoard, writeBoard } from '../board/store/read-write.ts';
import type { BoardReader } from '../board/store/reader.ts';
import type { PendingCheck, Task } from '../board/task.ts';
import { BOARD_NOTICE } from '../board/views/task.ts';
import { queuedTasks } from './queues.ts';
import type { ClaimedCheck, claimCheck, renewCheck, reportCheck } from './tools.ts';

type CheckQuery = z.output<typeof claimCheck.input>;
type CheckReport = z.output<typeof reportCheck.input>;

export async function handleClaimCheck(
  relay: Relay,
  query: CheckQuery,
  call: ToolCall,
): Promise<z.output<typeof claimCheck.output>> {
  const { agent } = call.caller;
  const idempotency = claimIdempotencyHash(relay, agent, query.idempotency_key);
  const check = await relay.boardWatcher.until(call, query.wait_seconds ?? 0, {
    attempt: () =>
      writeBoard(relay, async (board) => {
        const taken = idempotency
          ? await board.tasks(board.taskQuery.where('status', '=', 'verifying').where('queue', 'is', null))
          : [];
        const task =
          taken.find(({ check }) => check?.claim?.idempotency === idempotency) ??
          (await nextCheckFor(board, agent, query));
        if (!task?.check) return undefined;
        task.check.claim ??= { agent, idempotency, until: board.now + board.settings.lease_seconds * SECOND };
        return checkView(board, task, task.check);
      }),
    isWorthTrying: () =>
      readBoard(relay, async (board) => (await nextCheckFor(board, agent, query)) !== undefined),
  });
  return { check, warning: unknownProjectsWarning(relay, query) ?? notVerifierWarning(relay, query, agent) };
}

/** A mistyped name would leave the project's tasks unchecked until their time ran out. */
function unknownProjectsWarning({ settings }: Relay, { projects = [] }: CheckQuery): string | undefined {
  const unknown = projects.filter((name) => !settings.get(projectSettings).has(name));
  if (unknown.length === 0) return undefined;
  return `The relay's settings have no project named ${unknown.join(' or ')}, so no new task can name it.`;
}

/** Without this warning, a verifier that a project does not list would wait for ever and not know why. */
function notVerifierWarning(
  { settings }: Relay,
  { kind, projects = [] }: CheckQuery,
  agent: string,
): string | undefined {
  const notListedIn = projects.filter(
    (name) => requiresVerification(settings, name) && !projectVerifiers(settings, name).includes(agent),
  );
  if (kind !== 'verify' || notListedIn.length === 0) return undefined;
  return `${agent} is not among the verifiers of ${notListedIn.join(' or ')} in the relay's settings, so it gets no such check.`;
}

async function nextCheckFor(
  board: BoardReader,
  agent: string,
  { kind, projects }: CheckQuery,
): Promise<Task | undefined> {
  const checker = await loadChecker(board, agent);
  const [task] = await queuedTasks(
    board,
    (task) =>
      task.check?.kind === kind &&
      !task.check.claim &&
      mayCheck(board, checker, task) &&
      (projects?.includes(task.project ?? '') ?? true),
  );
  return task;
}

function checkView(
  { settings }: BoardReader,
  { id, project, title, description, created_at, begun_at = created_at, run }: Task,
  check: PendingCheck,
): ClaimedCheck {
  const { kind, commit, deadline } = check;
  const outcome = run?.receipt?.outcome ?? '';
  return {
    id,
    check_id: check.id,
    kind,
    project,
    commit,
    not_before: gitTime(created_at),
    begun_at: gitTime(begun_at),
    deadline: iso(deadline),
    renew_every_seconds: settings.lease_seconds / 4,
    title,
    description,
    outcome,
    notice: BOARD_NOTICE,
  };
}

/** Git dates a commit to the second. */
function gitTime(instant: number): string {
  return iso(instant - (instant % SECOND));
}

export function handleRenewCheck(
  relay: Relay,
  { id, check_id }: z.output<typeof renewCheck.input>,
  { caller: { agent } }: ToolCall,
): Promise<Record<string, never>> {
  return writeBoard(relay, async (board) => {
    const task = await board.task(id);
    const { check, status } = task;
    const isTakenByOther = check?.claim !== undefined && check.claim.agent !== agent;
    if (check?.id !== check_id || isTakenByOther || !mayCheck(board, await loadChecker(board, agent), task))
      throw new Refusal(
        'lease_lost',
        `This check is over or is not yours, and the task is ${status}. Stop checking.`,
        { status },
      );
    check.claim = { ...check.claim, agent, until: board.now + board.settings.lease_seconds * SECOND };
    return {};
  });
}

export async function handleReportCheck(
  relay: Relay,
  report: CheckReport,
  { caller }: ToolCall,
): Promise<z.output<typeof reportCheck.output>> {
  const { command, output } = await screenTexts(
    relay,
    caller,
    { command: report.command, output: report.output ?? '' },
    'always',
  );
  return writeBoard(relay, async (board) => {
    const task = await board.task(report.id);
    const { id, run, check, project, status } = task;
    const earlier = run?.evidence?.find(
      ({ check_id, checker }) => check_id === report.check_id && checker === caller.agent,
    );
    if (earlier) return { id, status, evidence: earlier };
    if (!run || check?.id !== report.check_id)
      throw new Refusal(
        'lease_lost',
        `This check is over, and the task is ${status}. Nothing was recorded.`,
        { status },
      );

    const checker = await loadChecker(board, caller.agent);
    if (!mayCheck(board, checker, task)) {
      const message =
        "This check is not for you. Nobody checks their own work, a verifier must be one that the project names, and a reviewer needs a recorded vendor that is not the implementer's.";
      throw new Refusal('forbidden', message, { status });
    }
    if (report.commit !== check.commit) {
      const message =
        'commit is not the one that was handed in. Nothing was recorded. Check the one in this error.';
      throw new Refusal('invalid_argument', message, { status, commit: check.commit });
    }

    const { kind, commit } = check;
    const facts = {
      check_id: check.id,
      kind,
      result: resultOf(kind, report),
      checker: checker.agent,
      vendor: checker.vendor,
      project,
      commit,
      command,
      exit_code: report.exit_code,
    };
    const seal = relay.sealer.signEvidence({ task_id: id, run_id: run.id, ...facts }, output, board.now);
    const evidence = { ...facts, checked_at: iso(board.now), output, seal };
    run.evidence = [...(run.evidence ?? []), evidence];
    board.addEvent(task, `${kind}_${evidence.result}`, checker.agent, { run_id: run.id, note: commit });
    const reason = reasonFor(evidence, report);
    if (evidence.result === 'passed') await advanceVerification(board, task, run);
    else if (evidence.result === 'failed') failCheck(board, task, run, { reason, output });
    else markUncheckable(board, task, { reason, output });
    return { id, status: task.status, evidence };
  });
}

/** A verification is judged by its exit code alone, whatever it printed. */
function resultOf(kind: CheckKind, { exit_code, verdict, commit_too_old }: CheckReport): Evidence['result'] {
  if (commit_too_old) return 'failed';
  if ((kind === 'verify' ? exit_code : verdict) === undefined) return 'unknown';
  return (kind === 'verify' ? exit_code === 0 : verdict === 'approve') ? 'passed' : 'failed';
}

function reasonFor({ kind, result, commit }: Evidence, { commit_too_old }: CheckReport): string {
  if (commit_too_old)
    return `The commit ${commit} was made before this task existed, is the default branch's from before it was begun, or changes no file. Hand in a commit of the task's own work.`;
  return `The ${kind === 'verify' ? 'verification' : 'review'} of ${commit} ${result === 'failed' ? 'failed' : 'could not run'}.`;
}
