// Where finished work goes: through each check that its task asks for, and then to `done` or the owner.

import { MINUTE } from '../../platform/clock.ts';
import { randomId } from '../../platform/ids.ts';
import { RELAY } from '../../relay/access/names.ts';
import { budgetLeft } from './budget.ts';
import { markDone } from './links.ts';
import { moveTo, stopIfOutOfAttempts, toReview } from './moves.ts';
import type { Reading } from './reading.ts';
import type { CheckKind } from './runs.ts';
import type { Failure, Run, Task } from './task.ts';
import { hasFailedArtifact } from './truths.ts';
import type { Turn } from './turn.ts';
import { isVerified, missingVerifiers, verifiersOf } from './verifiers.ts';
import { askForVerdict, callBack, tellLeader } from './words.ts';

export interface Checker {
  agent: string;
  vendor?: string;
}

export async function toNextGate(turn: Turn, task: Task, run: Run): Promise<void> {
  const kinds = checksOf(turn, task);
  const commit = kinds.length > 0 ? run.receipt?.commit : undefined;
  // Asked after each check too, since another task may have passed with this commit meanwhile.
  const other = commit && (await verifiedFor(turn, commit));
  if (other && other !== task.id) return refuseReusedCommit(turn, task, run, other);

  // The first check that passes binds the commit to this task, whatever becomes of the next.
  if (commit && !other && run.evidence)
    await turn.db.insertInto('verified_commits').values({ sha: commit, task_id: task.id }).execute();

  const kind = kinds.find((each) => !run.evidence?.some((evidence) => evidence.kind === each));
  if (kind) return awaitCheck(turn, task, run, kind);

  if (commit) run.verified = true;
  if (hasFailedArtifact(run)) toReview(turn, task, 'failed_artifact');
  else if (task.needs_review) toReview(turn, task, 'needs_review');
  else if ((budgetLeft(turn, task) ?? 0) < 0) toReview(turn, task, 'over_budget');
  else if (task.superseded_by) toReview(turn, task, 'superseded');
  else if (task.open_subtasks > 0) toReview(turn, task, 'open_subtasks');
  else await markDone(turn, task);
}

async function verifiedFor({ db }: Reading, commit: string): Promise<string | undefined> {
  const row = await db
    .selectFrom('verified_commits')
    .select('task_id')
    .where('sha', '=', commit)
    .executeTakeFirst();
  return row?.task_id;
}

function refuseReusedCommit(turn: Turn, task: Task, run: Run, other: string): void {
  const commit = run.receipt?.commit;
  run.commit_reused = true;
  run.failure = {
    reason: `The commit ${commit} was already verified for ${other}. Hand in a commit of this task's own work.`,
  };
  turn.record(task, 'commit_reused', RELAY, { run_id: run.id, note: commit });
  failCheck(turn, task, run, run.failure);
}

function checksOf(turn: Turn, { project, cross_vendor_review }: Task): CheckKind[] {
  const verifies = isVerified(turn.office.settings, project);
  return [...(verifies ? (['verify'] as const) : []), ...(cross_vendor_review ? (['review'] as const) : [])];
}

async function awaitCheck(turn: Turn, task: Task, run: Run, kind: CheckKind): Promise<void> {
  const { commit } = run.receipt ?? {};
  const { vendor } = await checkerNamed(turn, run.agent);
  moveTo(turn, task, 'verifying');
  turn.record(task, `${kind}_requested`, RELAY, { run_id: run.id, note: commit });
  const unverifiable = missingVerifiers(turn.office.settings, task.project);
  if (unverifiable) return cannotCheck(turn, task, { reason: unverifiable });
  if (!commit) return cannotCheck(turn, task, { reason: 'The receipt names no commit.' });
  if (kind === 'review' && !vendor)
    return cannotCheck(turn, task, { reason: `No vendor is recorded for ${run.agent}.` });

  const deadline = turn.now + turn.rules.check_minutes * MINUTE;
  const { implementers = [run.agent] } = task;
  task.check = { id: randomId('check', 12), kind, commit, implementers, vendor, deadline };
  if (kind === 'review') await wakeReviewer(turn, task);
}

export function cannotCheck(turn: Turn, task: Task, failure: Failure): void {
  task.last_failure = { ...failure, at: turn.now };
  toReview(turn, task, 'check_unknown');
}

export function failCheck(turn: Turn, task: Task, run: Run, failure: Failure): void {
  task.last_failure = { ...failure, at: turn.now };
  moveTo(turn, task, 'needs_revision');
  task.step = undefined;
  if (!run.invocation) task.attempts++;
  stopIfOutOfAttempts(turn, task);
  tellLeader(turn, task, 'check_failed');
  if (task.review) return;
  task.called_back = run.agent;
  if (run.agent !== task.created_by) callBack(turn, task, run.agent, 'check_failed');
}

/** Each ring costs a model run, so one reviewer that reads mail is woken. One that asks for checks needs none. */
async function wakeReviewer(turn: Turn, task: Task): Promise<void> {
  const agents = await turn.db
    .selectFrom('agents')
    .selectAll()
    .where('disabled_at', 'is', null)
    .orderBy('name')
    .execute();
  const reviewer = agents.find(
    (agent) =>
      ['mail', 'verifier'].every((toolset) => agent.toolsets.split(',').includes(toolset)) &&
      mayCheck(turn, asChecker(agent), task),
  );
  if (reviewer) askForVerdict(turn, task, reviewer.name);
}

export function mayCheck({ office }: Reading, { agent, vendor }: Checker, { check, project }: Task): boolean {
  if (!check || check.implementers.includes(agent)) return false;
  if (check.kind === 'verify') return verifiersOf(office.settings, project).includes(agent);
  return vendor !== undefined && vendor !== check.vendor;
}

/** With the vendor that the owner recorded for it. */
export async function checkerNamed({ db }: Reading, name: string): Promise<Checker> {
  const agent = await db
    .selectFrom('agents')
    .select(['name', 'vendor'])
    .where('name', '=', name)
    .executeTakeFirst();
  return asChecker(agent ?? { name, vendor: null });
}

function asChecker({ name, vendor }: { name: string; vendor: string | null }): Checker {
  const spelled = vendor?.trim().toLowerCase();
  return { agent: name, vendor: spelled && spelled !== 'unknown' ? spelled : undefined };
}
