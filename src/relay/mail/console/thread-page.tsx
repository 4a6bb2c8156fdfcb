// Shows a thread as a conversation, with a reply form at the end if the owner takes part in it.

import type { Context } from 'hono';
import { Heading, UserText } from '../../../console/components.tsx';
import { PostButton } from '../../../console/forms.tsx';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { formatCount } from '../../../platform/messages.ts';
import { OPERATOR, RELAY } from '../../access/names.ts';
import { type LetterView, loadThreadWindow, toLetterView } from './conversation.ts';
import { letterTitle } from './excerpts.tsx';
import { LetterCard } from './letter-card.tsx';
import { type MailBasePath, threadPath } from './list-page.tsx';
import { loadLetter, loadLetterIfAny } from './queries.ts';
import { loadThreadCounts } from './threads.ts';
import { LetterForm, replyFields } from './write-page.tsx';

export async function threadPage(relay: Relay, c: Context, base: MailBasePath): Promise<Response> {
  const { db } = relay.store;
  const [thread = '', at] = [c.req.param('thread'), c.req.query('at')];
  const { sends, earlier, later } = await loadThreadWindow(
    relay,
    thread,
    at ? await loadLetter(db, at) : undefined,
  );
  const letters = sends.flat();
  if (!letters[0]) throw new Refusal('not_found', 'There is no thread with that id.');

  const first = await loadLetterIfAny(db, thread);
  const title = letterTitle(first ? toLetterView(relay, first) : letters[0]);
  const counts = (await loadThreadCounts(db, [thread]))(thread);
  const unread = letters.filter(({ stored }) => stored.box === OPERATOR && stored.read_at === null);
  const answered = letters.findLast(isToOwner) ?? letters.findLast(isFromOwner);
  const More = ({ id, text }: { id?: string; text: string }) => (
    <>
      {id && (
        <a class="button more" href={threadPath(base, { thread, id })}>
          {text}
        </a>
      )}
    </>
  );

  return c.render(
    <div id="thread" class="reading">
      <Heading
        up={[base, base === '/box' ? 'Your box' : 'Mail']}
        title={<UserText text={title} />}
        lead={`${counts.parties.join(', ')} · ${formatCount(counts.letters, 'letter')}`}
      >
        {unread.length > 0 && (
          <PostButton to="/box/read" fields={{ ids: unread.map(({ stored }) => stored.id).join() }}>
            Mark read
          </PostButton>
        )}
      </Heading>
      <More id={earlier} text="Earlier letters" />
      <div class="conversation">
        {sends.map((send) => {
          const toOwner = send.find(isToOwner);
          const needsLink = toOwner && (later || toOwner !== answered);
          return (
            <LetterCard send={send} under={title}>
              {needsLink && (
                <a href={`/box/write?in_reply_to=${toOwner.stored.id}`} aria-keyshortcuts="r">
                  Answer this letter
                </a>
              )}
            </LetterCard>
          );
        })}
      </div>
      <More id={later} text="Later letters" />
      {!later && answered && <LetterForm draft={replyFields(answered.stored)} answered={answered} />}
    </div>,
    { title },
  );
}

/** Excludes the relay's notices and tampered letters, since neither can be answered. */
function isToOwner({ state, stored }: LetterView): boolean {
  return state !== 'tampered' && stored.box === OPERATOR && stored.sender !== RELAY;
}

function isFromOwner({ state, stored }: LetterView): boolean {
  return state !== 'tampered' && stored.sender === OPERATOR;
}
