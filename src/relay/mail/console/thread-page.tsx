// A thread as a conversation. Where the owner is a party to it, it ends in a form to answer with.

import type { Context as Exchange } from 'hono';
import { formatCount, Heading, UserText } from '../../../console/components.tsx';
import { Action } from '../../../console/forms.tsx';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { OPERATOR, RELAY } from '../../access/names.ts';
import { type Letter, opened, stretchOf } from './conversation.ts';
import { titleOf } from './excerpts.tsx';
import { LetterCard } from './letter.tsx';
import { type Base, threadPath } from './list-page.tsx';
import { storedLetter, storedLetters } from './order.ts';
import { talliesOf } from './threads.ts';
import { answerTo, LetterForm } from './write.tsx';

export async function threadPage(relay: Relay, exchange: Exchange, base: Base): Promise<Response> {
  const { db } = relay.store;
  const [thread = '', at] = [exchange.req.param('thread'), exchange.req.query('at')];
  const { sends, earlier, later } = await stretchOf(
    relay,
    thread,
    at ? await storedLetter(db, at) : undefined,
  );
  const letters = sends.flat();
  if (!letters[0]) throw new Refusal('not_found', 'There is no thread with that id.');

  const first = (await storedLetters(db, [thread])).get(thread);
  const title = titleOf(first ? opened(relay, first) : letters[0]);
  const tally = (await talliesOf(db, [thread]))(thread);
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

  return exchange.render(
    <div id="thread" class="reading">
      <Heading
        up={[base, base === '/box' ? 'Your box' : 'Mail']}
        title={<UserText text={title} />}
        lead={`${tally.parties.join(', ')} · ${formatCount(tally.letters, 'letter')}`}
      >
        {unread.length > 0 && (
          <Action to="/box/read" fields={{ ids: unread.map(({ stored }) => stored.id).join() }}>
            Mark read
          </Action>
        )}
      </Heading>
      <More id={earlier} text="Earlier letters" />
      <div class="conversation">
        {sends.map((send) => {
          const own = send.find(isToOwner);
          const needsLink = own && (later || own !== answered);
          return (
            <LetterCard send={send} under={title}>
              {needsLink && (
                <a href={`/box/write?in_reply_to=${own.stored.id}`} aria-keyshortcuts="r">
                  Answer this letter
                </a>
              )}
            </LetterCard>
          );
        })}
      </div>
      <More id={later} text="Later letters" />
      {!later && answered && <LetterForm draft={answerTo(answered.stored)} answered={answered} />}
    </div>,
    { title },
  );
}

/** A notice cannot be answered, nor a letter that fails its seal. */
function isToOwner({ state, stored }: Letter): boolean {
  return state !== 'tampered' && stored.box === OPERATOR && stored.sender !== RELAY;
}

function isFromOwner({ state, stored }: Letter): boolean {
  return state !== 'tampered' && stored.sender === OPERATOR;
}
