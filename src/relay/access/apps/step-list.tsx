// An app's steps as HTML, for the console and a guest's invitation.

import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { CopyText, ShellCommand } from '../../../console/components.tsx';
import { useLanguage } from '../../../console/language.ts';
import type { Step } from './steps.ts';

export const STEP_LIST_STYLE = `
.steps { padding: .25rem 1rem .25rem 2.5rem; }
.steps > li { padding: .625rem 0; overflow-wrap: anywhere; } .steps > li::marker { color: var(--faint); font-weight: 600; }
.steps .copy { flex-wrap: wrap; } .steps .copy code { flex-basis: auto; }
.steps > li > * + * { margin-top: .5rem; }
`;

interface StepListProps {
  steps: Step[];
  /** What goes under a step that has a `secret` or a `bell`. */
  control(step: Step): Child;
}

export function StepList({ steps, control }: StepListProps): JSX.Element {
  const language = useLanguage();
  return (
    <ol class="card steps">
      {steps.map((step) => (
        <li>
          <p>{markUp(step[language])}</p>
          {step.paste && <CopyText text={step.paste} />}
          {(step.secret || step.bell) && control(step)}
        </li>
      ))}
    </ol>
  );
}

/** A step's text has code in backticks, and bare links. */
function markUp(text: string): Child[] {
  return text.split(/(`[^`]+`|https:\/\/\S+)/).map((part) => {
    if (part.startsWith('`waxbell ')) return <ShellCommand>{part.slice(1, -1)}</ShellCommand>;
    if (part.startsWith('`')) return <code>{part.slice(1, -1)}</code>;
    if (!part.startsWith('https://')) return part;
    return (
      <a href={part} target="_blank" rel="noreferrer">
        {part.slice('https://'.length)}
      </a>
    );
  });
}
