// What happened to a task, newest first.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { useLanguage, useMessages } from '../../../../console/language.ts';
import { Time } from '../../../../console/time.tsx';
import { OPERATOR, RELAY } from '../../../../relay/access/names.ts';
import { REVIEW_REASON_TEXTS } from '../../alert-messages.ts';
import { EDITABLE_FIELDS } from '../../fields.ts';
import type { TaskEvent } from '../../results.ts';
import type { ReviewReason } from '../../task.ts';
import { FactList, Prose, taskPath } from '../components.tsx';
import { FIELD_LABELS } from '../forms/messages.ts';
import { PRIORITY_LABELS } from '../messages.ts';
import { decisionLink } from './details.tsx';
import { EVENT_LABELS } from './event-messages.ts';
import { messages } from './record-messages.ts';

export function TaskHistory({ events }: { events: TaskEvent[] }): JSX.Element {
  const t = useMessages(messages);
  const language = useLanguage();
  return (
    <ol class="card entries history">
      {events.map(({ at, event, by, note, before }) => (
        <li>
          <header>
            <b>{EVENT_LABELS[event]?.[language] ?? event}</b>
            {by !== RELAY && <span class="faint">{by === OPERATOR ? t.byYou : t.by(by)}</span>}
            <Time at={at} exact />
          </header>
          {before ? <BeforeEdit before={before} /> : note && <EventNote event={event} note={note} />}
        </li>
      ))}
    </ol>
  );
}

function EventNote({ event, note }: { event: string; note: string }): JSX.Element {
  const t = useMessages(messages);
  if (event === 'sent_to_review')
    return <p class="faint">{t.because(REVIEW_REASON_TEXTS[note as ReviewReason])}</p>;
  if (event === 'occurrence_skipped') return <p class="faint">{t.authorUnable}</p>;
  if (/^(dependency|parent)_/.test(event)) return <a href={taskPath(note)}>{note}</a>;
  if (event === 'superseded') return decisionLink(note);
  if (/^(verify|review|commit|land)_/.test(event)) return <code>{note}</code>;
  return <Prose text={event === 'assigned' ? t.assignedTo(note) : note} />;
}

function BeforeEdit({ before }: { before: NonNullable<TaskEvent['before']> }): JSX.Element {
  const t = useMessages(messages);
  const labels = useMessages(FIELD_LABELS);
  const priorities: Record<string, string> = useMessages(PRIORITY_LABELS);
  const facts = EDITABLE_FIELDS.flatMap((field) => {
    const value = before[field];
    if (value === undefined) return [];
    const text = (field === 'priority' && priorities[value]) || value;
    const shown =
      field === 'due_at' || field === 'not_before' ? <Time at={value} exact /> : <Prose text={text} />;
    return [[labels[field], value ? shown : <i>{t.empty}</i>]];
  });
  return (
    <details>
      <summary>
        {t.before}: {facts.map(([label]) => label).join(', ')}
      </summary>
      <FactList of={Object.fromEntries(facts)} />
    </details>
  );
}
