// A decision that was refused.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { Field, TextArea } from '../../../console/forms.tsx';
import type { Refusal } from '../../../platform/errors.ts';
import { type RefusalWording, Refused } from '../../../relay/mail/console/refusal-banner.tsx';
import { ownerActionsFor } from '../actions/decide.ts';
import type { Task } from '../task.ts';
import type { Draft } from './choices.tsx';

export interface Setback extends Draft {
  refusal: Refusal;
  revision: number;
}

const FOR_A_PERSON: RefusalWording = {
  leak_detected: 'Nothing was decided: your text holds a secret or an internal address.',
  unknown_recipient: 'Nothing was changed: there is no such agent.',
  not_found: 'There is no such task.',
  tampered: 'This task was changed in the database, and not by the relay. Nothing was decided.',
  unavailable: 'The relay could not finish this. See how the task stands before you try again.',
};

/** The text goes back into its form only while that form is about the same thing. */
export function draftFor(task: Task, setback: Setback | undefined): Draft | undefined {
  return setback?.revision === task.revision && ownerActionsFor(task).includes(setback.action)
    ? setback
    : undefined;
}

/** Says why, and holds the text if no form does. */
export function SetbackNotice({ setback, task }: { setback: Setback; task?: Task }): JSX.Element {
  return (
    <>
      <Refused refusal={setback.refusal} wording={FOR_A_PERSON} />
      {setback.text && !(task && draftFor(task, setback)) && (
        <Field id="unsent" label="What you wrote, which was not sent">
          <TextArea id="unsent" rows={3} readonly text={setback.text} />
        </Field>
      )}
    </>
  );
}
