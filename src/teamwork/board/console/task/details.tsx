// A task's fields and its history.

import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Time } from '../../../../console/time.tsx';
import { OPERATOR, RELAY } from '../../../../relay/access/names.ts';
import { REVIEW_REASON_TEXTS } from '../../alert-messages.ts';
import type { RecordResult, TaskEvent } from '../../results.ts';
import type { ReviewReason, Task } from '../../task.ts';
import { FactList, formatUsd, Prose, TaskLink, taskPath } from '../components.tsx';

/** Leaves out the fields that the task does not use. */
export function TaskFields({ record: task, parent }: { record: RecordResult; parent?: Task }): JSX.Element {
  const { held_by, due_at, decision_id, superseded_by, budget_usd } = task;
  const needs = [
    task.needs_plan && 'an approved plan',
    task.cross_vendor_review && "another vendor's review",
    task.needs_review && `your review (${task.review_minutes} min)`,
  ];
  const estimate = [
    task.estimated_input_tokens !== undefined &&
      `${task.estimated_input_tokens.toLocaleString('en')} tokens in`,
    task.estimated_output_tokens !== undefined &&
      `${task.estimated_output_tokens.toLocaleString('en')} tokens out`,
  ];
  return (
    <div class="card padded">
      <FactList
        of={{
          'Held by': held_by && (
            <>
              {held_by}
              <small>
                lease ends <Time at={task.lease_expires_at} />
              </small>
            </>
          ),
          Assignee: task.assignee ?? <span class="faint">anyone</span>,
          Author: task.created_by,
          Added: <Time at={task.created_at} exact />,
          Due: due_at && <Time at={due_at} exact />,
          Priority: task.priority,
          Needs: needs.filter(Boolean).join(', '),
          'Part of': parent && <TaskLink task={parent} />,
          Decision: decision_id && decisionLink(decision_id),
          'Superseded by': superseded_by && decisionLink(superseded_by),
          Project: task.project,
          Kind: task.kind,
          Labels: task.required_labels?.join(', '),
          Estimate: estimate.filter(Boolean).join(', '),
          Budget: budget_usd !== undefined && formatUsd(budget_usd),
          Attempts: task.attempts,
          Id: <code>{task.id}</code>,
        }}
      />
    </div>
  );
}

/** Labels for the events whose own names would be unclear. */
const EVENT_LABELS: Record<string, string> = {
  lapsed: 'Lease lapsed',
  failed: 'Attempt failed',
  rework: 'Sent back',
  later: 'Put off',
  verify_requested: 'Verification requested',
  verify_passed: 'Verification passed',
  verify_failed: 'Verification failed',
  verify_unknown: 'Verification could not run',
  land_requested: 'Landing requested',
  land_passed: 'Landed',
  land_failed: 'Failed when merged',
  land_unknown: 'Could not land',
  review_unknown: 'Review could not be done',
};

export function TaskHistory({ events }: { events: TaskEvent[] }): JSX.Element {
  return (
    <ol class="card entries history">
      {events.map(({ at, event, by, note }) => (
        <li>
          <header>
            <b>
              {EVENT_LABELS[event] ??
                event.replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase())}
            </b>
            {by !== RELAY && <span class="faint">by {by === OPERATOR ? 'you' : by}</span>}
            <Time at={at} exact />
          </header>
          {note && eventNote(event, note)}
        </li>
      ))}
    </ol>
  );
}

function eventNote(event: string, note: string): Child {
  if (event === 'sent_to_review')
    return <p class="faint">Because {REVIEW_REASON_TEXTS[note as ReviewReason]?.en}.</p>;
  if (/^(dependency|parent)_/.test(event)) return <a href={taskPath(note)}>{note}</a>;
  if (event === 'superseded') return decisionLink(note);
  if (/^(verify|review|commit)_/.test(event)) return <code>{note}</code>;
  return <Prose text={event === 'assigned' ? `To ${note}.` : note} />;
}

function decisionLink(id: string): JSX.Element {
  return <a href={`/council/${encodeURIComponent(id)}`}>{id}</a>;
}
