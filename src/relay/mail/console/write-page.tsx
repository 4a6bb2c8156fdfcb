// The owner's form for writing a letter. The letter goes through the gate, and a refusal shows the draft again.

import type { Context } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner, EmptyState, Heading, ShellCommand, UserText } from '../../../console/components.tsx';
import {
  DraftForm,
  Field,
  type FormFields,
  fieldsToConfirm,
  formIdempotencyKey,
  HiddenFields,
  NonceField,
  readForm,
  redirectWithFlash,
  TextArea,
} from '../../../console/forms.tsx';
import { Time } from '../../../console/time.tsx';
import type { Relay } from '../../../platform/context.ts';
import { HTTP_STATUS, type Refusal } from '../../../platform/errors.ts';
import { formatCount } from '../../../platform/messages.ts';
import { createArgumentParser } from '../../../platform/tools/arguments.ts';
import type { Caller } from '../../../platform/tools/tool.ts';
import { isRoom, OPERATOR } from '../../access/names.ts';
import { logRefusal } from '../../access/refusal-log.ts';
import { parseLetterId } from '../../boxes/letters.ts';
import { handleMarkRead } from '../inbox/read.ts';
import { handleGetStatus } from '../inbox/status.ts';
import type { SendResult } from '../results.ts';
import { sendThroughGate } from '../send/gate.ts';
import { sendLetter } from '../tools.ts';
import { type LetterView, toLetterView } from './conversation.ts';
import { letterPreview } from './excerpts.tsx';
import { loadLetter, loadLetterIfAny } from './queries.ts';
import { mayRedact, RefusalBanner, type RefusalWording } from './refusal-banner.tsx';

const parseDraft = createArgumentParser(sendLetter.input);

const WAKE_TEXT = {
  automatic: 'It will be told.',
  person: 'Its bell rings a person.',
  none: 'It has no bell, and finds the letter when it next looks.',
  down: 'It cannot be told for now, and the letter waits.',
};

/** The console sign-in's id is recorded as the key id in the seal and the log. The owner has no quota. */
export function ownerAsCaller(c: Context): Caller {
  const sendsPerHour = Number.MAX_SAFE_INTEGER;
  return { agent: OPERATOR, keyId: c.var.signIn, toolsets: ['mail'], sendsPerHour };
}

export async function writePage(relay: Relay, c: Context): Promise<Response> {
  const { to, in_reply_to } = c.req.query();
  const answered = in_reply_to ? await loadLetter(relay.store.db, in_reply_to) : undefined;
  return draftPage(relay, c, answered ? replyFields(answered) : { to });
}

/** A reply to the owner's own letter goes to that letter's recipient. */
export function replyFields({ id, sender, box }: LetterView['stored']): FormFields {
  return { to: sender === OPERATOR ? box : sender, in_reply_to: id };
}

export async function sendDraft(relay: Relay, c: Context): Promise<Response> {
  const [owner, fields] = [ownerAsCaller(c), await readForm(c)];
  const { to, subject, body, in_reply_to, redact } = fields;
  const idempotency_key = formIdempotencyKey(fields);

  let sent: SendResult;
  try {
    sent = await sendThroughGate(
      relay,
      owner,
      parseDraft({ to, subject, body, in_reply_to, redact, idempotency_key }),
    );
  } catch (error) {
    const refusal = await logRefusal(relay, owner, sendLetter.name, error);
    c.status(HTTP_STATUS[refusal.code]);
    return draftPage(relay, c, fields, { refusal });
  }
  // The letter is accepted, so a failure here must not be shown as a failed send.
  if (in_reply_to)
    await handleMarkRead(relay, owner, [in_reply_to]).catch((err) =>
      relay.log.warn({ err }, 'an answered letter could not be marked read'),
    );
  const path = `/box/threads/${sent.thread}#${sent.id}`;
  const resendFields = sent.duplicate && fieldsToConfirm(fields, sent.sent_at, relay.clock.now());
  return resendFields
    ? draftPage(relay, c, resendFields, { alreadySentPath: path })
    : redirectWithFlash(c, describeSent(sent), { to: path });
}

function describeSent({ to, wake, redactions, duplicate }: SendResult): string {
  if (duplicate) return `Sent to ${to} already, and not sent again.`;
  const redacted = redactions ? `, with ${formatCount(redactions.length, 'part')} redacted` : '';
  const posting =
    wake === 'down' ? 'It cannot be posted for now, and waits.' : 'It will be posted in the channel.';
  return `Sent to ${to}${redacted}. ${isRoom(to) ? posting : WAKE_TEXT[wake]}`;
}

async function draftPage(
  relay: Relay,
  c: Context,
  draft: FormFields,
  { refusal, alreadySentPath }: { refusal?: Refusal; alreadySentPath?: string } = {},
) {
  const answered = await loadLetterIfAny(relay.store.db, parseLetterId(draft.in_reply_to ?? ''));
  const { recipients } = await handleGetStatus(relay, ownerAsCaller(c), false);
  const names = recipients.map(({ name }) => name).filter((name) => name !== OPERATOR);
  const title = draft.in_reply_to ? 'Answer a letter' : 'Write a letter';
  return c.render(
    <div class="reading">
      <Heading title={title} lead="It goes from operator, and is scanned and sealed like any other." />
      {refusal && <RefusalBanner refusal={refusal} wording={REFUSAL_WORDING} />}
      {alreadySentPath && (
        <Banner tone="good">
          <a href={alreadySentPath}>This letter</a> is already sent. For a second like it, send it again.
        </Banner>
      )}
      {names.length > 0 || refusal ? (
        <LetterForm
          draft={draft}
          answered={answered && toLetterView(relay, answered)}
          autofocus={Boolean(answered) && !refusal}
          recipients={names}
          mayRedact={mayRedact(relay, refusal)}
        />
      ) : (
        <EmptyState title="Nobody to write to">
          <ShellCommand>waxbell agent add grok</ShellCommand>
        </EmptyState>
      )}
    </div>,
    { title },
  );
}

const REFUSAL_WORDING: RefusalWording = {
  leak_detected: 'Nothing was sent: the letter holds a secret or an internal address.',
  unknown_recipient: 'Nothing was sent: that recipient is disabled, or does not exist.',
  not_found: 'Nothing was sent: you can answer only a letter from or to you.',
  unavailable: 'The relay could not finish this. Send it again as it is: it will not arrive twice.',
};

interface LetterFormProps {
  draft: FormFields;
  /** The letter that `draft.in_reply_to` names. */
  answered?: LetterView;
  autofocus?: boolean;
  recipients?: string[];
  mayRedact?: boolean;
}

export function LetterForm({
  draft,
  answered,
  autofocus,
  recipients = [],
  mayRedact,
}: LetterFormProps): JSX.Element {
  const { to, subject, body, in_reply_to } = draft;
  return (
    <DraftForm
      id={answered ? `answer-in-${answered.stored.thread}` : 'letter'}
      to="/box/write"
      answers={in_reply_to}
    >
      <NonceField draft={draft} />
      {in_reply_to && <HiddenFields fields={{ in_reply_to, to }} />}
      {!in_reply_to && (
        <>
          <Field id="to" label="To">
            <select id="to" name="to" required>
              <option value="">Choose a recipient</option>
              {recipients.map((name) => (
                <option selected={name === to}>{name}</option>
              ))}
            </select>
          </Field>
          <Field id="subject" label="Subject">
            <input id="subject" name="subject" value={subject} dir="auto" />
          </Field>
        </>
      )}
      <Field id="body" label={in_reply_to ? `Your answer to ${to}` : 'Letter'}>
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
      <div class="actions">
        <button type="submit" class="primary">
          Send
        </button>
        {mayRedact && (
          <button type="submit" name="redact" value="true">
            Send with those parts redacted
          </button>
        )}
        {answered && <Answered letter={answered} />}
        <small class="keys">Ctrl+Enter</small>
      </div>
    </DraftForm>
  );
}

function Answered({ letter }: { letter: LetterView }): JSX.Element {
  const { sender, stored_at } = letter.stored;
  return (
    <small class="answered">
      {sender === OPERATOR ? (
        'Following up your letter'
      ) : (
        <>
          Answering <b>{sender}</b>
        </>
      )}
      , <Time at={stored_at} exact />
      {letter.content && (
        <q>
          <UserText text={letterPreview(letter)} />
        </q>
      )}
    </small>
  );
}
