// A task's fields, without those that it does not use.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { Time } from '../../../console/time.tsx';
import type { RecordResult } from '../results.ts';
import type { Task } from '../task.ts';
import { dollars, Facts, TaskLink } from './parts.tsx';

export function Particulars({ record: task, parent }: { record: RecordResult; parent?: Task }): JSX.Element {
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
      <Facts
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
          Decision: decision_id && <a href={`/council/${encodeURIComponent(decision_id)}`}>{decision_id}</a>,
          'Superseded by': superseded_by && (
            <a href={`/council/${encodeURIComponent(superseded_by)}`}>{superseded_by}</a>
          ),
          Project: task.project,
          Kind: task.kind,
          Labels: task.required_labels?.join(', '),
          Estimate: estimate.filter(Boolean).join(', '),
          Budget: budget_usd !== undefined && dollars(budget_usd),
          Attempts: task.attempts,
          Id: <code>{task.id}</code>,
        }}
      />
    </div>
  );
}
