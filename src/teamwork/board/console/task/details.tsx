// A task's fields and its total cost.

import { useContext } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { useLanguage, useMessages } from '../../../../console/language.ts';
import { RenderTimeContext, Time } from '../../../../console/time.tsx';
import type { RecordResult } from '../../results.ts';
import type { RunCost } from '../../run-results.ts';
import type { Task } from '../../task.ts';
import { FactList, formatUsd, joinWithDots, TaskLink } from '../components.tsx';
import { COST_LABELS, PRIORITY_LABELS } from '../messages.ts';
import { describeRepeat } from '../repeat.ts';
import { messages } from './record-messages.ts';

/** Leaves out the fields that the task does not use. */
export function TaskFields({ record: task, parent }: { record: RecordResult; parent?: Task }): JSX.Element {
  const t = useMessages(messages);
  const { held_by, due_at, decision_id, superseded_by, budget_usd } = task;
  const { zone } = useContext(RenderTimeContext);
  const costs = task.runs.flatMap(({ invocation }) => invocation?.cost ?? []);
  const needs = [
    task.needs_plan && t.approvedPlan,
    task.cross_vendor_review && t.vendorReview,
    task.needs_review && t.ownerReview(task.review_minutes),
  ];
  const estimate = [
    task.estimated_input_tokens !== undefined && t.tokensIn(task.estimated_input_tokens.toLocaleString('en')),
    task.estimated_output_tokens !== undefined &&
      t.tokensOut(task.estimated_output_tokens.toLocaleString('en')),
  ];
  return (
    <div class="card padded">
      <FactList
        of={{
          [t.heldBy]: held_by && (
            <>
              {held_by}
              <small>
                {t.leaseEnds} <Time at={task.lease_expires_at} />
              </small>
            </>
          ),
          [t.assignee]: task.assignee ?? <span class="faint">{t.anyone}</span>,
          [t.author]: task.created_by,
          [t.added]: <Time at={task.created_at} exact />,
          [t.notBefore]: task.not_before && <Time at={task.not_before} exact />,
          [t.repeats]: task.repeat && describeRepeat(task, zone),
          [t.due]: due_at && <Time at={due_at} exact />,
          [t.priority]: PRIORITY_LABELS[task.priority][zone.language],
          [t.needs]: needs.filter(Boolean).join(', '),
          [t.partOf]: parent && <TaskLink task={parent} />,
          [t.decision]: decision_id && decisionLink(decision_id),
          [t.supersededBy]: superseded_by && decisionLink(superseded_by),
          [t.project]: task.project,
          [t.landedAs]: task.landed_commit && <code>{task.landed_commit}</code>,
          [t.kind]: task.kind,
          [t.labels]: task.required_labels?.join(', '),
          [t.estimate]: estimate.filter(Boolean).join(', '),
          [t.budget]: budget_usd !== undefined && formatUsd(budget_usd),
          [t.totalCost]: costs.length > 0 && <TotalCost costs={costs} />,
          [t.attempts]: task.attempts,
          [t.id]: <code>{task.id}</code>,
        }}
      />
    </div>
  );
}

/** Of every run, since a rework or a reopen starts the budget's count afresh. A run of unknown cost is not a free one. */
function TotalCost({ costs }: { costs: RunCost[] }): JSX.Element {
  const t = useMessages(messages);
  const known = costs.flatMap(({ usd }) => usd ?? []);
  const states = new Set(costs.flatMap(({ usd, state }) => (usd === undefined ? [] : state)));
  const language = useLanguage();
  return (
    <>
      {known.length > 0 && formatUsd(known.reduce((sum, usd) => sum + usd))}
      <small>
        {joinWithDots(
          Array.from(states, (state) => COST_LABELS[state][language]).join(', '),
          known.length < costs.length && t.uncosted(costs.length - known.length),
        )}
      </small>
    </>
  );
}

export function decisionLink(id: string): JSX.Element {
  return <a href={`/council/${encodeURIComponent(id)}`}>{id}</a>;
}
