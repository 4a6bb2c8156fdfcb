// The tools of a verifier or reviewer: claiming a check, and renewing it.

import type { z } from 'zod';
import { iso, SECOND } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { ToolCall } from '../../platform/tools/tool.ts';
import { claimIdempotencyHash } from '../board/actions/start.ts';
import { landsCommits } from '../board/rules/landing.ts';
import {
  loadChecker,
  mayCheck,
  projectVerifiers,
  requiresVerification,
} from '../board/rules/verification.ts';
import { projectSettings } from '../board/settings.ts';
import { readBoard, writeBoard } from '../board/store/read-write.ts';
import type { BoardReader } from '../board/store/reader.ts';
import type { PendingCheck, Task } from '../board/task.ts';
import { dependenciesView } from '../board/views/claim.ts';
import { BOARD_NOTICE, undefinedIfEmpty } from '../board/views/task.ts';
import { queuedTasks } from './queues.ts';
import type { ClaimedCheck, claimCheck, renewCheck } from './tools.ts';

type CheckQuery = z.output<typeof claimCheck.input>;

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
        // A push may follow, so the owner's accept can no longer be undone.
        task.previous = undefined;
        return checkView(board, task, task.check);
      }),
    isWorthTrying: () =>
      readBoard(relay, async (board) => (await nextCheckFor(board, agent, query)) !== undefined),
  });
  const warning =
    unknownProjectsWarning(relay, query) ??
    notVerifierWarning(relay, query, agent) ??
    notLandingWarning(relay, query);
  return { check, warning };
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

function notLandingWarning({ settings }: Relay, { kind, projects = [] }: CheckQuery): string | undefined {
  const notLanding = projects.filter((name) => !landsCommits(settings, name));
  if (kind !== 'land' || notLanding.length === 0) return undefined;
  return `Nothing of ${notLanding.join(' or ')} lands until the project has land: true in the relay's settings too.`;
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

async function checkView(board: BoardReader, task: Task, check: PendingCheck): Promise<ClaimedCheck> {
  const { id, project, title, description, created_at, begun_at = created_at, run } = task;
  const dependencies = (await dependenciesView(board, task)) ?? [];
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
    builds_on: undefinedIfEmpty(dependencies.flatMap(({ commit }) => commit ?? [])),
    deadline: iso(deadline),
    renew_every_seconds: board.settings.lease_seconds / 4,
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
