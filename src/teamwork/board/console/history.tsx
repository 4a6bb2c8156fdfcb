// What has happened to a task, and at whose hand.

import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Time } from '../../../console/time.tsx';
import { OPERATOR, RELAY } from '../../../relay/access/names.ts';
import { REVIEW_REASON_TEXTS } from '../notifications.ts';
import type { TaskEvent } from '../results.ts';
import type { ReviewReason } from '../task.ts';
import { Prose, taskPath } from './parts.tsx';

/** Where an event's own name would not do. */
const EVENTS: Record<string, string> = {
  lapsed: 'Lease lapsed',
  failed: 'Attempt failed',
  rework: 'Sent back',
  later: 'Put off',
  verify_requested: 'Verification requested',
  verify_passed: 'Verification passed',
  verify_failed: 'Verification failed',
  verify_unknown: 'Verification could not run',
  review_unknown: 'Review could not be done',
};

export function History({ events }: { events: TaskEvent[] }): JSX.Element {
  return (
    <ol class="card entries history">
      {events.map(({ at, event, by, note }) => (
        <li>
          <header>
            <b>{EVENTS[event] ?? event.replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase())}</b>
            {by !== RELAY && <span class="faint">by {by === OPERATOR ? 'you' : by}</span>}
            <Time at={at} exact />
          </header>
          {note && noteOf(event, note)}
        </li>
      ))}
    </ol>
  );
}

function noteOf(event: string, note: string): Child {
  if (event === 'sent_to_review')
    return <p class="faint">Because {REVIEW_REASON_TEXTS[note as ReviewReason]}.</p>;
  if (/^(dependency|parent)_/.test(event)) return <a href={taskPath(note)}>{note}</a>;
  if (event === 'superseded') return <a href={`/council/${note}`}>{note}</a>;
  if (/^(verify|review|commit)_/.test(event)) return <code>{note}</code>;
  return <Prose text={event === 'assigned' ? `To ${note}.` : note} />;
}
