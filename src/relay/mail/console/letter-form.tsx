// The owner's form for a new letter or an answer.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { Badge, UserText } from '../../../console/components.tsx';
import {
  DraftForm,
  Field,
  type FormFields,
  HiddenFields,
  NonceField,
  TextArea,
} from '../../../console/forms.tsx';
import { useLanguage, useMessages } from '../../../console/language.ts';
import { Time } from '../../../console/time.tsx';
import { OPERATOR } from '../../access/names.ts';
import type { ListedRecipient } from '../send/recipients.ts';
import type { LetterView } from './conversation.ts';
import { letterPreview } from './excerpts.tsx';
import { FileField } from './file-field.tsx';
import { messages as fileMessages } from './file-messages.ts';
import { messages } from './write-messages.ts';

interface LetterFormProps {
  /** `to` has commas between its names. `form_id` is the form's DOM id, which a refusal's page must keep. */
  draft: FormFields;
  /** The letter that `draft.in_reply_to` names. */
  answered?: LetterView;
  recipients: ListedRecipient[];
  autofocus?: boolean;
  mayRedact?: boolean;
  /** The names of the files that came with a draft that was not sent. */
  unsentFiles?: string[];
}

/** An answer goes to everyone in the letter, its sender first. */
export function replyFields({ stored, content }: LetterView): FormFields {
  const parties = [stored.sender, content?.to ?? stored.box, ...(content?.cc ?? [])];
  return { to: parties.join(), in_reply_to: stored.id };
}

export function LetterForm({
  draft,
  answered,
  recipients,
  autofocus,
  mayRedact,
  unsentFiles = [],
}: LetterFormProps): JSX.Element {
  const t = useMessages(messages);
  const { to = '', subject, body, in_reply_to, form_id = 'letter' } = draft;
  return (
    <DraftForm id={form_id} to="/box/write" answers={in_reply_to} className="card form letter-form" hasFiles>
      <NonceField draft={draft} />
      <HiddenFields fields={{ form_id, in_reply_to }} />
      <Recipients recipients={recipients} chosen={to.split(',')} foldOthers={Boolean(in_reply_to)} />
      {!in_reply_to && (
        <Field id="subject" label={t.subject}>
          <input id="subject" name="subject" value={subject} dir="auto" />
        </Field>
      )}
      <Field id="body" label={in_reply_to ? t.yourAnswer : t.letter}>
        <TextArea
          id="body"
          name="body"
          rows={in_reply_to ? 4 : 10}
          required
          autofocus={autofocus}
          aria-keyshortcuts="r"
          text={body}
        />
      </Field>
      <FileField unsent={unsentFiles} />
      <div class="actions">
        <button type="submit" class="primary">
          {t.send}
        </button>
        {mayRedact && (
          <button type="submit" name="redact" value="true">
            {t.sendRedacted}
          </button>
        )}
        {unsentFiles.length > 0 && (
          <button type="submit" name="without_files" value="true" formnovalidate>
            {useMessages(fileMessages).sendWithoutFiles}
          </button>
        )}
        {answered && <Answered letter={answered} />}
        <small class="keys">Ctrl+Enter</small>
      </div>
    </DraftForm>
  );
}

interface RecipientsProps {
  recipients: ListedRecipient[];
  chosen: string[];
  foldOthers: boolean;
}

/**
 * The first that is ticked is the letter's `to`, and the rest get copies. Without `autocomplete="off"`, Back would restore
 * the ticks by position, and so onto other names.
 */
function Recipients({ recipients, chosen, foldOthers }: RecipientsProps): JSX.Element {
  const t = useMessages(messages);
  const ticked = [...new Set(chosen)].flatMap((name) => recipients.filter((each) => each.name === name));
  const others = recipients.filter((each) => !ticked.includes(each));
  const choices = (list: ListedRecipient[]) => (
    <div class="recipients">
      {list.map(({ name, guest }) => (
        <label class="check">
          <input type="checkbox" name="to" value={name} checked={chosen.includes(name)} autocomplete="off" />{' '}
          {name}
          {guest && <Badge tone="warn">{t.guest}</Badge>}
        </label>
      ))}
    </div>
  );
  const isFolded = foldOthers && ticked.length > 0 && others.length > 0;
  return (
    <fieldset>
      <legend>{t.to}</legend>
      {choices(isFolded ? ticked : [...ticked, ...others])}
      {isFolded && (
        <details>
          <summary>{t.addRecipients}</summary>
          {choices(others)}
        </details>
      )}
    </fieldset>
  );
}

function Answered({ letter }: { letter: LetterView }): JSX.Element {
  const t = useMessages(messages);
  const { sender, stored_at } = letter.stored;
  return (
    <small class="answered">
      {sender === OPERATOR ? (
        t.followingUp
      ) : (
        <>
          {t.answering} <b>{sender}</b>
        </>
      )}{' '}
      · <Time at={stored_at} exact />
      {letter.content && (
        <q>
          <UserText text={letterPreview(letter, useLanguage())} />
        </q>
      )}
    </small>
  );
}
