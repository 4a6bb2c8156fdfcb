// A task's comments, oldest first, and the form that adds one.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { Panel } from '../../../../console/components.tsx';
import { DraftForm, Field, TextArea } from '../../../../console/forms.tsx';
import { useMessages } from '../../../../console/language.ts';
import { Time } from '../../../../console/time.tsx';
import { OPERATOR } from '../../../../relay/access/names.ts';
import type { Task } from '../../task.ts';
import { Prose, taskPath } from '../components.tsx';
import { type ActionDraft, SubmitButtons } from './action-forms.tsx';
import { messages } from './messages.ts';

export function TaskComments({ task, draft }: { task: Task; draft?: ActionDraft }): JSX.Element {
  const t = useMessages(messages);
  const ownDraft = draft?.action === 'comment' ? draft : undefined;
  return (
    <Panel title={t.comments}>
      {task.comments && (
        <ol class="card entries history">
          {task.comments.map(({ by, text, at }) => (
            <li>
              <header>
                <b>{by === OPERATOR ? t.you : by}</b>
                <Time at={at} exact />
              </header>
              <Prose text={text} />
            </li>
          ))}
        </ol>
      )}
      <DraftForm id="comment" to={`${taskPath(task.id)}/comment`} className="action-form">
        <Field id="comment-text" label={t.yourComment}>
          <TextArea id="comment-text" name="comment" rows={2} required text={ownDraft?.text} />
        </Field>
        <SubmitButtons draft={ownDraft}>{t.addComment}</SubmitButtons>
      </DraftForm>
    </Panel>
  );
}
