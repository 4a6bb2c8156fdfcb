// The page on which the owner writes a letter, below the one that it answers. A refusal shows the draft here again.

import type { Context } from 'hono';
import { Banner, EmptyState, Heading } from '../../../console/components.tsx';
import type { FormFields } from '../../../console/forms.tsx';
import type { Relay } from '../../../platform/context.ts';
import type { Refusal } from '../../../platform/errors.ts';
import { translate } from '../../../platform/messages.ts';
import type { Caller } from '../../../platform/tools/tool.ts';
import { OPERATOR } from '../../access/names.ts';
import { parseLetterId } from '../../boxes/letters.ts';
import { type ListedRecipient, listRecipients } from '../send/recipients.ts';
import { loadDeliveredLetters, toLetterView } from './conversation.ts';
import { LetterCard } from './letter-card.tsx';
import { LetterForm, replyFields } from './letter-form.tsx';
import { threadPath } from './paths.ts';
import { loadLetter, loadLetterIfAny } from './queries.ts';
import { mayRedact, RefusalBanner } from './refusal-banner.tsx';
import { messages, refusalMessages } from './write-messages.ts';

/** The console sign-in's id is recorded as the key id in the seal and the log. The owner has no quota. */
export function ownerAsCaller(c: Context): Caller {
  const sendsPerHour = Number.MAX_SAFE_INTEGER;
  return { agent: OPERATOR, keyId: c.var.signIn, toolsets: ['mail'], sendsPerHour };
}

export async function listOwnerRecipients(relay: Relay): Promise<ListedRecipient[]> {
  const recipients = await listRecipients(relay, { agent: OPERATOR });
  return recipients.filter(({ name }) => name !== OPERATOR);
}

export async function writePage(relay: Relay, c: Context): Promise<Response> {
  const { to, in_reply_to } = c.req.query();
  if (!in_reply_to) return draftPage(relay, c, { to, form_id: to && `letter-to-${to}` });
  const answered = toLetterView(relay, await loadLetter(relay.store.db, in_reply_to));
  return draftPage(relay, c, { ...replyFields(answered), form_id: `answer-to-${in_reply_to}` });
}

/** Why a posted draft is shown again, and the names of the files that came with it. */
interface UnsentDraft {
  refusal?: Refusal;
  alreadySentPath?: string;
  unsentFiles?: string[];
}

export async function draftPage(
  relay: Relay,
  c: Context,
  draft: FormFields,
  { refusal, alreadySentPath, unsentFiles }: UnsentDraft = {},
): Promise<Response> {
  const { language } = c.var;
  const t = translate(messages, language);
  const stored = await loadLetterIfAny(relay.store.db, parseLetterId(draft.in_reply_to ?? ''));
  const [answered] = await loadDeliveredLetters(relay, stored ? [stored] : []);
  const recipients = await listOwnerRecipients(relay);
  const title = draft.in_reply_to ? t.answerTitle : t.writeTitle;
  return c.render(
    <div class="reading">
      <Heading title={title} lead={t.lead} up={stored && [threadPath('/mail', stored), t.conversation]} />
      {refusal && (
        <RefusalBanner
          refusal={refusal}
          wording={translate(refusalMessages, language)}
          fileNames={unsentFiles}
          labels={{ subject: t.subject, body: t.letter }}
        />
      )}
      {alreadySentPath && (
        <Banner tone="good">
          {t.alreadySent} <a href={alreadySentPath}>{t.showSent}</a>
        </Banner>
      )}
      {answered && <LetterCard send={[answered]} links={false} />}
      {recipients.length > 0 || refusal ? (
        <LetterForm
          draft={draft}
          answered={answered}
          autofocus={Boolean(answered) && !refusal}
          recipients={recipients}
          unsentFiles={unsentFiles}
          mayRedact={mayRedact(relay, refusal)}
        />
      ) : (
        <EmptyState title={t.nobody}>
          <a class="button primary" href="/access/connect">
            {t.connect}
          </a>
        </EmptyState>
      )}
    </div>,
    { title },
  );
}
