// Moves a handed-in task through each check that it requires, and then to `done` or to the owner's review.

import { MINUTE } from '../../../platform/clock.ts';
import type { Settings } from '../../../platform/config/settings.ts';
import { randomId } from '../../../platform/ids.ts';
import type { Message } from '../../../platform/messages.ts';
import { OPERATOR, RELAY } from '../../../relay/access/names.ts';
import { messages } from '../messages.ts';
import { notifyAgent, notifyAuthor, notifyReviewer } from '../notifications.ts';
import type { CheckKind } from '../run-results.ts';
import { projectSettings } from '../settings.ts';
import type { BoardReader } from '../store/reader.ts';
import type { BoardTransaction } from '../store/transaction.ts';
import {
  missedRewording,
  type PendingCheck,
  type ReviewReason,
  type Run,
  type RunFailure,
  type Task,
} from '../task.ts';
import { sendToReview, transition } from '../transitions.ts';
import { hasFailedArtifact } from '../views/run-status.ts';
import { stopIfOutOfAttempts } from './attempts.ts';
import { taskBudgetLeft } from './budget.ts';
import { voidPlanIfReworded } from './edit.ts';
import { markDone } from './finish.ts';
import { commitToLand, landedBySubtasks } from './landing.ts';

export interface Checker {
  agent: string;
  vendor?: string;
}

export async function advanceVerification(board: BoardTransaction, task: Task, run: Run): Promise<void> {
  const kinds = (await hasNothingToCheck(board, task, run)) ? [] : requiredChecks(board, task);
  const commit = kinds.length > 0 ? run.receipt?.commit : undefined;
  // Looked up after each check too, since another task may have passed with this commit meanwhile.
  const other = commit && (await taskVerifiedWith(board, commit));
  if (other && other !== task.id) return refuseReusedCommit(board, task, run, other);

  // The first check that passes binds the commit to this task, even if the next check fails.
  if (commit && !other && run.evidence)
    await board.db.insertInto('verified_commits').values({ sha: commit, task_id: task.id }).execute();

  const kind = kinds.find((each) => !run.evidence?.some((evidence) => evidence.kind === each));
  if (kind) return requestCheck(board, task, run, kind);

  if (commit) {
    run.verified = true;
    task.verified_commit = commit;
  }
  const reason = reviewReason(board, task, run);
  if (reason) sendToReview(board, task, reason, 'request_review');
  else if (commitToLand(board, task)) requestLanding(board, task, RELAY);
  else if (task.status === 'verifying') await markDone(board, task, 'pass_checks', RELAY);
  else await markDone(board, task, 'complete', run.agent);
}

async function hasNothingToCheck(board: BoardTransaction, task: Task, run: Run): Promise<boolean> {
  const commit = run.receipt?.commit ? undefined : await landedBySubtasks(board, task);
  task.landed = commit ? { commit, at: board.now } : undefined;
  return commit !== undefined;
}

/** The owner's accept. */
export async function acceptWork(board: BoardTransaction, task: Task): Promise<void> {
  if (commitToLand(board, task)) requestLanding(board, task, OPERATOR);
  else await markDone(board, task, 'accept', OPERATOR);
}

function requestLanding(board: BoardTransaction, task: Task, by: string): void {
  const { verified_commit: commit = '', run } = task;
  transition(board, task, by === OPERATOR ? 'approve_landing' : 'request_check', by);
  board.addEvent(task, 'land_requested', RELAY, { run_id: run?.id, note: commit });
  task.check = newCheck(board, task, 'land', commit);
}

export async function markLanded(board: BoardTransaction, task: Task, commit: string): Promise<void> {
  task.landed = { commit, at: board.now };
  task.last_failure = undefined;
  await markDone(board, task, 'pass_checks', RELAY);
}

/** Why work that has passed all its checks still needs the owner. */
function reviewReason(board: BoardReader, task: Task, run: Run): ReviewReason | undefined {
  if (hasFailedArtifact(run)) return 'failed_artifact';
  if (missedRewording(run)) return 'edited';
  if (task.needs_review) return 'needs_review';
  if ((taskBudgetLeft(board, task) ?? 0) < 0) return 'over_budget';
  if (task.superseded_by) return 'superseded';
  return task.open_subtasks > 0 ? 'open_subtasks' : undefined;
}

async function taskVerifiedWith({ db }: BoardReader, commit: string): Promise<string | undefined> {
  const row = await db
    .selectFrom('verified_commits')
    .select('task_id')
    .where('sha', '=', commit)
    .executeTakeFirst();
  return row?.task_id;
}

function refuseReusedCommit(board: BoardTransaction, task: Task, run: Run, other: string): void {
  const commit = run.receipt?.commit;
  run.commit_reused = true;
  run.failure = {
    reason: `The commit ${commit} was already verified for ${other}. Hand in a commit of this task's own work.`,
  };
  board.addEvent(task, 'commit_reused', RELAY, { run_id: run.id, note: commit });
  failCheck(board, task, run, run.failure);
}

function requiredChecks(board: BoardTransaction, { project, cross_vendor_review }: Task): CheckKind[] {
  const verifies = requiresVerification(board.relay.settings, project);
  return [...(verifies ? (['verify'] as const) : []), ...(cross_vendor_review ? (['review'] as const) : [])];
}

async function requestCheck(board: BoardTransaction, task: Task, run: Run, kind: CheckKind): Promise<void> {
  const { commit } = run.receipt ?? {};
  const { vendor } = await loadChecker(board, run.agent);
  transition(board, task, 'request_check', RELAY);
  board.addEvent(task, `${kind}_requested`, RELAY, { run_id: run.id, note: commit });
  const unverifiable = missingVerifiersWarning(board.relay.settings, task.project);
  if (unverifiable) return markUncheckable(board, task, { reason: unverifiable.en });
  if (!commit) return markUncheckable(board, task, { reason: 'The receipt names no commit.' });
  if (kind === 'review' && !vendor)
    return markUncheckable(board, task, { reason: `No vendor is recorded for ${run.agent}.` });

  task.check = { ...newCheck(board, task, kind, commit), vendor };
  if (kind === 'review') await wakeReviewer(board, task);
}

function newCheck(board: BoardTransaction, task: Task, kind: CheckKind, commit: string): PendingCheck {
  const { run, implementers = run ? [run.agent] : [] } = task;
  const deadline = board.now + board.settings.check_minutes * MINUTE;
  return { id: randomId('check', 12), kind, commit, implementers, deadline };
}

export function markUncheckable(board: BoardTransaction, task: Task, failure: RunFailure): void {
  task.last_failure = { ...failure, at: board.now };
  if (failure.code === 'merge_conflict') sendToReview(board, task, 'merge_conflict');
  else sendToReview(board, task, task.check?.kind === 'land' ? 'not_landed' : 'check_unknown');
}

export function failCheck(board: BoardTransaction, task: Task, run: Run, failure: RunFailure): void {
  task.last_failure = { ...failure, at: board.now };
  transition(board, task, 'fail_check', RELAY);
  task.step = task.verified_commit = run.verified = undefined;
  if (!run.invocation) task.attempts++;
  stopIfOutOfAttempts(board, task);
  notifyAuthor(board, task, 'check_failed');
  if (task.review) return;
  voidPlanIfReworded(board, task);
  task.called_back = run.agent;
  if (run.agent !== task.created_by) notifyAgent(board, task, run.agent, 'check_failed');
}

/**
 * Notify only one reviewer that has the mail toolset, since each woken agent costs a model run. Reviewers that
 * poll need no notice.
 */
async function wakeReviewer(board: BoardTransaction, task: Task): Promise<void> {
  const agents = await board.db
    .selectFrom('agents')
    .selectAll()
    .where('disabled_at', 'is', null)
    .orderBy('name')
    .execute();
  const reviewer = agents.find(
    (agent) =>
      ['mail', 'verifier'].every((toolset) => agent.toolsets.split(',').includes(toolset)) &&
      mayCheck(board, asChecker(agent), task),
  );
  if (reviewer) notifyReviewer(board, task, reviewer.name);
}

export function mayCheck(
  { relay }: BoardReader,
  { agent, vendor }: Checker,
  { check, project }: Task,
): boolean {
  if (!check || check.implementers.includes(agent)) return false;
  if (check.kind !== 'review') return projectVerifiers(relay.settings, project).includes(agent);
  return vendor !== undefined && vendor !== check.vendor;
}

/** Loads an agent's name and its normalized vendor. */
export async function loadChecker({ db }: BoardReader, name: string): Promise<Checker> {
  const agent = await db
    .selectFrom('agents')
    .select(['name', 'vendor'])
    .where('name', '=', name)
    .executeTakeFirst();
  return asChecker(agent ?? { name, vendor: null });
}

function asChecker({ name, vendor }: { name: string; vendor: string | null }): Checker {
  const normalized = vendor?.trim().toLowerCase();
  return { agent: name, vendor: normalized && normalized !== 'unknown' ? normalized : undefined };
}

/**
 * The settings are read at each check, so a change applies at once. A project that is no longer in them
 * still requires verification, since it may have required it when the task was created.
 */
export function requiresVerification(settings: Settings, project: string | undefined): boolean {
  return project !== undefined && settings.get(projectSettings).get(project)?.verify !== false;
}

export function projectVerifiers(settings: Settings, project = ''): string[] {
  return settings.get(projectSettings).get(project)?.verifiers ?? [];
}

/** For a project that requires verification and names no verifier. */
export function missingVerifiersWarning(
  settings: Settings,
  project: string | undefined,
): Message | undefined {
  if (!project || !requiresVerification(settings, project) || projectVerifiers(settings, project).length > 0)
    return undefined;
  return messages.noVerifiers(project);
}

export function verifierWarnings(settings: Settings): string[] {
  return [...settings.get(projectSettings).keys()].flatMap(
    (name) => missingVerifiersWarning(settings, name)?.en ?? [],
  );
}
