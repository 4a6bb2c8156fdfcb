// `report_check`: the report is signed as evidence, and the task moves on by its result.

import type { z } from 'zod';
import { iso } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { ToolCall } from '../../platform/tools/tool.ts';
import {
  advanceVerification,
  failCheck,
  loadChecker,
  markLanded,
  markUncheckable,
  mayCheck,
} from '../board/rules/verification.ts';
import type { CheckKind, Evidence } from '../board/run-results.ts';
import { screenTexts } from '../board/screen.ts';
import { writeBoard } from '../board/store/read-write.ts';
import type { RunFailure } from '../board/task.ts';
import type { reportCheck } from './tools.ts';

type CheckReport = z.output<typeof reportCheck.input>;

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
      landed_commit: kind === 'land' ? report.landed_commit : undefined,
    };
    const seal = relay.sealer.signEvidence({ task_id: id, run_id: run.id, ...facts }, output, board.now);
    const evidence = { ...facts, checked_at: iso(board.now), output, seal };
    run.evidence = [...(run.evidence ?? []), evidence];
    board.addEvent(task, `${kind}_${evidence.result}`, checker.agent, { run_id: run.id, note: commit });
    const failure = { ...describeFailure(evidence, report), output };
    if (evidence.landed_commit) await markLanded(board, task, evidence.landed_commit);
    else if (evidence.result === 'passed') await advanceVerification(board, task, run);
    else if (evidence.result === 'failed') failCheck(board, task, run, failure);
    else markUncheckable(board, task, failure);
    return { id, status: task.status, evidence };
  });
}

/** A verification is judged by its exit code alone, whatever it printed. */
function resultOf(kind: CheckKind, report: CheckReport): Evidence['result'] {
  const { exit_code, verdict, commit_too_old, landed_commit } = report;
  if (kind === 'land') return landed_commit ? 'passed' : exit_code ? 'failed' : 'unknown';
  if (commit_too_old) return 'failed';
  if ((kind === 'verify' ? exit_code : verdict) === undefined) return 'unknown';
  return (kind === 'verify' ? exit_code === 0 : verdict === 'approve') ? 'passed' : 'failed';
}

function describeFailure({ kind, result, commit }: Evidence, report: CheckReport): RunFailure {
  if (kind === 'land' && result === 'failed')
    return {
      reason: `Merged with the default branch, ${commit} fails the verification.`,
      code: 'fails_when_merged',
    };
  if (kind === 'land' && report.merge_conflict)
    return { reason: `The commit ${commit} conflicts with the default branch.`, code: 'merge_conflict' };
  if (kind === 'land') return { reason: `The commit ${commit} has not landed.` };
  if (report.commit_too_old)
    return {
      reason: `The commit ${commit} was made before this task existed, is the default branch's from before it was begun, or changes no file. Hand in a commit of the task's own work.`,
    };
  return {
    reason: `The ${kind === 'verify' ? 'verification' : 'review'} of ${commit} ${result === 'failed' ? 'failed' : 'could not run'}.`,
  };
}
