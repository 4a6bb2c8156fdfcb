// Formats tasks for the terminal.

import {
  formatTable,
  joinLines,
  labelledText,
  type OptionalLine,
  oneLine,
  pluralize,
  type Terminal,
} from '../../../cli/terminal.ts';
import type {
  BoardResult,
  LeaseResult,
  OwnerQueueState,
  RecordResult,
  SearchResult,
  StartResult,
  TaskGuidance,
  TaskReceipt,
  TaskResult,
  TaskSummary,
  WorkResult,
} from '../results.ts';
import type { ListedSchedule } from '../schedules/manage.ts';
import type { OwnerInbox, OwnerTask } from '../views/owner.ts';
import { describeRun } from './run-text.ts';

export function describeTask(task: TaskResult & { next?: string }): string {
  const { id, title, description, redactions = [], duplicate, warning, next } = task;
  const facts = [
    `by ${task.created_by}`,
    task.assignee && `for ${task.assignee}`,
    task.held_by && `held by ${task.held_by} until ${task.lease_expires_at}`,
    task.priority !== 'normal' && `${task.priority} priority`,
    task.due_at && `due ${task.due_at}`,
    task.not_before && `not before ${task.not_before}`,
    task.repeat && `repeats ${task.repeat} in ${task.timezone}`,
    task.project && `project ${task.project}`,
    task.landed_commit && `landed as ${task.landed_commit}`,
    task.parent && `part of ${task.parent}`,
    task.open_subtasks && pluralize(task.open_subtasks, 'open subtask'),
    task.blocked_by && `waits for ${task.blocked_by.join(', ')}`,
    task.decision_id && `from ${task.decision_id}`,
    task.superseded_by && `superseded by ${task.superseded_by}`,
    task.attempts && pluralize(task.attempts, 'attempt'),
  ];
  return joinLines(
    `${id}  ${stateOf(task)}  ${oneLine(title)}`,
    facts.filter(Boolean).join('; '),
    labelledText('Description', description),
    ...guidanceLines(task),
    ...redactions.map(({ kind, field }) => `Redacted ${kind} in ${field}.`),
    duplicate && 'This had been done already.',
    warning,
    next,
  );
}

function stateOf({ status, waiting_for, review_reason, stalled }: TaskSummary): string {
  const detail = review_reason ?? (waiting_for && `waits for ${waiting_for}`) ?? (stalled && 'stalled');
  return detail ? `${status} (${detail.replaceAll('_', ' ')})` : status;
}

function guidanceLines({
  question,
  answers = [],
  rework_notes = [],
  approved_plan,
  approved_step,
  last_failure,
}: TaskGuidance): OptionalLine[] {
  return [
    ...answers.flatMap(({ question, answer }) => [
      labelledText('Asked', question),
      labelledText('Answered', answer),
    ]),
    ...rework_notes.map(({ about, note }) =>
      labelledText(about === 'plan' ? 'Plan rejected' : 'Rework', note),
    ),
    labelledText('Approved plan', approved_plan?.plan),
    labelledText(`Approved step, until ${approved_step?.expires_at}`, approved_step?.step),
    labelledText('Last failure', last_failure && joinLines(last_failure.reason, last_failure.output)),
    labelledText(
      `${question?.kind === 'plan' ? 'Plan' : 'Question'} from ${question?.asked_by}`,
      question?.text,
    ),
    ...(question?.options ?? []).map((option) => labelledText('Option', option)),
  ];
}

export function describeLease(lease: LeaseResult): string {
  const edits = Object.entries(lease.edited ?? {}).map(([field, value]) =>
    labelledText(`Edited ${field}`, value || 'none'),
  );
  return joinLines(...guidanceLines(lease), ...commentLines(lease), ...edits, describeLeaseTerms(lease));
}

function commentLines({ comments = [] }: Pick<LeaseResult, 'comments'>): OptionalLine[] {
  return comments.map(({ by, text }) => labelledText(`Comment from ${by}`, text));
}

export function describeStart(started: StartResult): string {
  const { run_id, lease_token, task } = started;
  return joinLines(
    describeTask({ ...task, warning: started.warning }),
    labelledText(
      'Part of',
      task.parent_task && joinLines(task.parent_task.title, task.parent_task.description),
    ),
    ...[...(task.dependencies ?? []), ...(task.subtasks ?? [])].map(({ id, title, outcome, commit }) =>
      labelledText(`Builds on ${id}`, joinLines(title, outcome, commit && `Commit ${commit}`)),
    ),
    ...commentLines(started),
    describeLeaseTerms(started),
    `Give each later command: --run-id ${run_id} --lease-token ${lease_token}`,
  );
}

function describeLeaseTerms({ lease_expires_at, renew_every_seconds }: LeaseResult): string {
  return `Yours until ${lease_expires_at}. Report progress every ${renew_every_seconds} seconds.`;
}

export function describeRecord(record: RecordResult): string {
  const history = record.history.map(({ at, by, event, note = '' }) => [at, by, event, note]);
  return paragraphs(
    describeTask(record),
    ...record.receipts.map(describeReceipt),
    ...record.runs.map(describeRun),
    formatTable(['WHEN', 'WHO', 'WHAT', ''], history),
  );
}

export function describeOwnerTask(task: OwnerTask, terminal: Terminal): string {
  return paragraphs(describeRecord(task.record), describeChoices(task, terminal));
}

function describeReceipt(receipt: TaskReceipt): string {
  const { artifacts = [], claims = [], not_done = [], unknowns = [] } = receipt;
  return joinLines(
    `Receipt from ${receipt.agent} at ${receipt.completed_at}: ${receipt.verification}`,
    labelledText('Outcome', receipt.outcome),
    labelledText('Commit', receipt.commit),
    ...artifacts.map(({ kind, uri, http_status }) =>
      labelledText('Artifact', `${kind} ${uri}${http_status === undefined ? '' : ` (HTTP ${http_status})`}`),
    ),
    ...claims.map((claim) => labelledText('Claims', claim)),
    ...not_done.map((item) => labelledText('Not done', item)),
    ...unknowns.map((item) => labelledText('Unknown', item)),
    labelledText('Next step', receipt.next_step),
  );
}

/** The commands with which the owner can decide on the task's question, plan or review. */
function describeChoices({ record, allows }: OwnerTask, terminal: Terminal): string {
  const { id, waiting_for, proposed_step, revision } = record;
  const command = (action: string, more = '') => `  ${terminal.commandLine(`task ${action} ${id}${more}`)}`;
  const atRevision = (action: string, more = '') => command(action, `${more} --revision ${revision}`);
  if (!waiting_for) return '';
  const isReview = waiting_for === 'review';
  return joinLines(
    allows('approve_step') && labelledText('Accepting approves this step alone, for 72 hours', proposed_step),
    allows('answer') ? 'To answer:' : 'To decide:',
    allows('answer') && atRevision('answer', " 'YOUR ANSWER'"),
    allows('approve') && atRevision('approve'),
    allows('reject') && atRevision('reject', " 'YOUR NOTE'"),
    allows('approve_step') && atRevision('accept'),
    allows('accept') && atRevision('accept', allows('approve_step') ? ' --without-step' : ''),
    allows('rework') && atRevision('rework', " 'YOUR NOTE'"),
    isReview && allows('later') && command('later'),
    isReview && allows('drop') && command('drop'),
  );
}

export function describeInbox({ attention, tasks, tampered }: OwnerInbox, terminal: Terminal): string {
  const items = tasks.map((task) => {
    const { record } = task;
    const receipt = record.waiting_for === 'review' ? record.receipts.at(-1) : undefined;
    return joinLines(
      describeTask(record),
      receipt && describeReceipt(receipt),
      describeChoices(task, terminal),
    );
  });
  const withheld = tampered.map(
    (id) =>
      `${id} was changed in the database, and is withheld. To drop it:\n  ${terminal.commandLine(`task drop ${id}`)}`,
  );
  return paragraphs(...items, ...withheld, describeOwnerQueue(attention));
}

export function describeSearch({ tasks, next_cursor }: SearchResult): string {
  return joinLines(
    tasks.length > 0 ? tableOf(tasks) : 'No tasks.',
    next_cursor && `For more, add: --cursor ${next_cursor}`,
  );
}

export function describeWork(work: WorkResult): string {
  const listWithGuidance = (tasks: WorkResult['holding']) =>
    joinLines(
      ...tasks.flatMap((task) => [
        `${task.id}  ${stateOf(task)}  ${oneLine(task.title)}`,
        ...guidanceLines(task),
      ]),
    );
  return paragraphs(
    work.holding.length > 0 && `You hold:\n${listWithGuidance(work.holding)}`,
    work.called_back.length > 0 && `You are called back to:\n${listWithGuidance(work.called_back)}`,
    tableWithHeading('Waiting on your owner', work.waiting_on_owner),
    work.delegated.length > 0 &&
      `You created:\n${formatTable(
        ['ID', 'STATUS', 'TITLE', 'WHY IT WAITS'],
        work.delegated.map(({ id, status, title, why }) => [id, status, title, why]),
      )}`,
    tableWithHeading('Overdue', work.overdue),
    tableWithHeading('Due soon', work.due_soon),
    tableWithHeading('Assigned to you', work.assigned),
    tableWithHeading('Available', work.available),
    describeOwnerQueue(work.attention),
  );
}

export function describeSchedules(schedules: ListedSchedule[]): string {
  const rows = schedules.map(({ id, repeat, timezone, next_at, created_by, title }) => [
    id,
    `${repeat} in ${timezone}`,
    next_at ?? 'after this one is finished',
    created_by,
    title,
  ]);
  return rows.length > 0 ? formatTable(['ID', 'REPEATS', 'NEXT', 'BY', 'TITLE'], rows) : 'No schedules.';
}

export function describeBoard({ counts, attention, doing, waiting_on_owner }: BoardResult): string {
  return paragraphs(
    Object.entries(counts)
      .map(([status, tasks]) => `${status} ${tasks}`)
      .join(', '),
    tableWithHeading('Doing', doing),
    tableWithHeading('Waiting on the owner', waiting_on_owner),
    describeOwnerQueue(attention),
  );
}

function describeOwnerQueue({ items, minutes, max_items, max_minutes, full }: OwnerQueueState): string {
  if (items === 0) return 'Nothing waits on the owner.';
  const load = `${items} of ${max_items} items and ${minutes} of ${max_minutes} minutes wait on the owner.`;
  return full ? `${load} No new task can be started, but for the owner's urgent ones.` : load;
}

function tableWithHeading(heading: string, tasks: TaskSummary[]): OptionalLine {
  return tasks.length > 0 && `${heading}:\n${tableOf(tasks)}`;
}

function tableOf(tasks: TaskSummary[]): string {
  const rows = tasks.map((task) => [
    task.id,
    stateOf(task),
    task.created_by,
    task.held_by ?? task.assignee ?? task.worked_by,
    task.due_at,
    task.title,
  ]);
  return formatTable(['ID', 'STATUS', 'BY', 'WITH', 'DUE', 'TITLE'], rows);
}

function paragraphs(...parts: OptionalLine[]): string {
  return parts.filter(Boolean).join('\n\n');
}
