// Shows a thread as a conversation. The owner can answer any letter in it.

import type { Context } from 'hono';
import { Heading } from '../../../console/components.tsx';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { translate } from '../../../platform/messages.ts';
import { OPERATOR, RELAY } from '../../access/names.ts';
import { type LetterView, type LetterWithCopies, toLetterView } from './conversation.ts';
import { Highlighted, letterTitle } from './excerpts.tsx';
import { LetterCard } from './letter-card.tsx';
import { LetterForm, replyFields } from './letter-form.tsx';
import { findNewestUnread, MarkReadButton } from './mark-read.tsx';
import { messages } from './messages.ts';
import { listParams, type MailBasePath, threadPath, withQuery } from './paths.ts';
import { loadLetter, loadLetterIfAny } from './queries.ts';
import { parseSearch } from './search.ts';
import { loadThreadWindow } from './thread-window.ts';
import { loadThreadCounts } from './threads.ts';
import { listOwnerRecipients } from './write-page.tsx';

export async function threadPage(relay: Relay, c: Context, base: MailBasePath): Promise<Response> {
  const { db } = relay.store;
  const t = translate(messages, c.var.language);
  const [thread = '', { at, from }, list] = [c.req.param('thread'), c.req.query(), listParams(c.req.query())];
  const query = parseSearch(list.q);
  const { sends, earlier, later } = await loadThreadWindow(relay, thread, {
    at: at ? await loadLetter(db, at) : undefined,
    from: from ? await loadLetter(db, from) : undefined,
  });
  const top = sends[0]?.[0];
  if (!top) throw new Refusal('not_found', messages.noSuchThread);

  const stored = await loadLetterIfAny(db, thread);
  const first = stored ? toLetterView(relay, stored) : top;
  const title = letterTitle(first, c.var.language);
  const counts = (await loadThreadCounts(db, [thread]))(thread);
  const answered = later ? undefined : letterToAnswer(sends);
  const more = (id: string | undefined, text: string) =>
    id && (
      <a class="button more" href={threadPath(base, { thread, id }, list)}>
        {text}
      </a>
    );

  return c.render(
    <div id="thread" class="reading">
      <Heading
        up={[withQuery(base, list), query ? t.searchResults : base === '/box' ? t.yourBox : t.mail]}
        title={<Highlighted text={title} query={query} />}
        lead={`${counts.parties.join(', ')} · ${t.letters(counts.letters)}`}
      >
        <MarkReadButton thread={thread} through={await findNewestUnread(db, thread)} />
      </Heading>
      {more(earlier, t.earlierLetters)}
      <div class="conversation">
        {sends.map((send) => (
          <LetterCard
            send={send}
            // The title may be a shortened subject, so the top card gives it in full.
            under={send[0] === top ? title : first.content?.subject}
            query={query}
            whole={query && send.some(({ stored }) => stored.id === at)}
            links={{ answer: canBeAnswered(send[0]) && !send.some((copy) => copy === answered) }}
          />
        ))}
      </div>
      {more(later, t.laterLetters)}
      {answered && (
        <LetterForm
          draft={{ ...replyFields(answered), form_id: `answer-in-${thread}` }}
          answered={answered}
          recipients={await listOwnerRecipients(relay)}
        />
      )}
    </div>,
    // A window that has letters after it stays as it is.
    { title, liveQuery: later && !from ? undefined : withQuery('', { ...list, at, from: top.stored.id }) },
  );
}

/** The newest letter to the owner, or else from the owner, or else of all. */
function letterToAnswer(sends: LetterWithCopies[]): LetterView | undefined {
  const letters = sends.flat().filter(canBeAnswered);
  return (
    letters.findLast(({ stored }) => stored.box === OPERATOR) ??
    letters.findLast(({ stored }) => stored.sender === OPERATOR) ??
    letters.at(-1)
  );
}

function canBeAnswered({ state, stored }: LetterView): boolean {
  return state !== 'tampered' && stored.sender !== RELAY;
}
