// One send as a card: who wrote what, and for each recipient a timeline and the verdict on its seal.

import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Avatar, Badge, Banner, MessageWithCommands, UserText } from '../../../console/components.tsx';
import { useMessages } from '../../../console/language.ts';
import { formatDuration, Time } from '../../../console/time.tsx';
import type { ForwardedLetter } from '../../../seal/format.ts';
import { isRoom, OPERATOR } from '../../access/names.ts';
import { forwardedLetters } from '../../boxes/text.ts';
import type { DeliveredLetter, LetterWithCopies } from './conversation.ts';
import { messages } from './erase-messages.ts';
import { firstChars } from './excerpts.tsx';

/** A conversation truncates a letter's body at this length. */
const SHOWN_CHARS = 6000;

const TAMPERED = `This letter no longer matches its seal, so its text is withheld. The database was changed outside waxbell.
To see the extent, run: waxbell audit`;

interface LetterCardProps {
  send: LetterWithCopies;
  /** The page's own title, which the card need not repeat. */
  under?: string;
  /** Show the body without truncation. */
  whole?: boolean;
  /** Links to actions. */
  children?: Child;
}

export function letterPath(id: string): string {
  return `/mail/letters/${encodeURIComponent(id)}`;
}

export function LetterCard({ send, under, whole = false, children }: LetterCardProps): JSX.Element {
  const [{ stored, seal, content }, ...copies] = send;
  const sender = seal?.from ?? stored.sender;
  const isNew = send.some((each) => each.stored.box === OPERATOR && each.stored.read_at === null);
  return (
    <article id={stored.id} class={`card letter${sender === OPERATOR ? ' own' : ''}`} data-row tabindex={-1}>
      <header>
        {copies.map((copy) => (
          <span id={copy.stored.id} class="unseen" />
        ))}
        <Avatar name={sender} />
        <p>
          <b data-sender>{sender}</b>{' '}
          <span class="faint">
            to {content?.to ?? seal?.box ?? stored.box}
            {content?.cc && `, cc ${content.cc.join(', ')}`}
          </span>{' '}
          {content?.redacted && <Badge tone="warn">Redacted</Badge>} {isNew && <Badge tone="bad">New</Badge>}
          {content?.author && (
            <small>
              Written by{' '}
              <span data-author>
                <UserText text={content.author} />
              </span>
            </small>
          )}
        </p>
        <Time at={stored.stored_at} exact />
      </header>
      <Text letter={send[0]} under={under} whole={whole} />
      {children && <div class="actions">{children}</div>}
      <footer>
        {send.map((letter) => (
          <div class="delivery">
            {content?.cc && <b>{letter.stored.box}</b>}
            <Timeline {...letter} />
            <SealBadge {...letter} />
            {!whole && <a href={letterPath(letter.stored.id)}>Raw</a>}
            {!whole && letter === send[0] && letter.state !== 'tampered' && (
              <a href={`${letterPath(stored.id)}/erase`}>{useMessages(messages).erase}</a>
            )}
          </div>
        ))}
      </footer>
    </article>
  );
}

function Text({
  letter,
  under,
  whole,
}: {
  letter: DeliveredLetter;
  under?: string;
  whole: boolean;
}): JSX.Element {
  const { state, stored, content } = letter;
  if (state === 'tampered') {
    return (
      <Banner tone="bad">
        <MessageWithCommands text={TAMPERED} />
      </Banner>
    );
  }
  if (!content) return <p class="faint">{useMessages(messages).noText}</p>;

  const { subject, body } = content;
  const shorten = (text: string) => (whole ? text : firstChars(text, SHOWN_CHARS));
  const [shown, forwarded] = [shorten(body), forwardedLetters(content)];
  const isCut = [content, ...forwarded].some((each) => shorten(each.body) !== each.body);
  return (
    <>
      {subject !== '' && subject !== under && (
        <h2 data-subject>
          <UserText text={subject} />
        </h2>
      )}
      <div class="body" data-body data-cut={shown !== body || undefined}>
        <UserText text={shown} />
      </div>
      {forwarded.map((each) => (
        <Forwarded {...each} body={shorten(each.body)} />
      ))}
      {isCut && <a href={letterPath(stored.id)}>The letter goes on. Read all of it</a>}
    </>
  );
}

function Forwarded({ from, author, sent_at, subject, body }: ForwardedLetter): JSX.Element {
  return (
    <blockquote class="forwarded">
      <p class="faint">
        {useMessages(messages).forwardedFrom(from)} {author && <UserText text={`(${author})`} />}{' '}
        <Time at={Date.parse(sent_at)} exact />
      </p>
      {subject !== '' && (
        <b>
          <UserText text={subject} />
        </b>
      )}
      <div class="body">
        <UserText text={body} />
      </div>
    </blockquote>
  );
}

function Timeline({ stored, rungAt }: DeliveredLetter): JSX.Element {
  const { box, stored_at, fetched_at, read_at, quiet } = stored;
  const t = useMessages(messages);
  const after = (at: number) => <Time at={at}>+{formatDuration(at - stored_at)}</Time>;
  // A room has no bell. For a room, `read_at` is when the letter was posted to its channel.
  const [read, unread] = isRoom(box) ? ['Posted', 'Not posted'] : ['Read', 'Unread'];
  const awaitsRing = read_at === null && !isRoom(box);
  return (
    <ol class="timeline" aria-label="Timeline">
      <li class="reached">Sent</li>
      {rungAt !== undefined && <li class="reached">Rung {after(rungAt)}</li>}
      {rungAt === undefined && (quiet ? <li>Quiet</li> : awaitsRing && <li>Not rung</li>)}
      {fetched_at !== null && (
        <li class="reached">
          {t.fetched} {after(fetched_at)}
        </li>
      )}
      {!read_at ? (
        <li>{read_at === null ? unread : t.erasedUnread}</li>
      ) : (
        <li class="reached">
          {read} {after(read_at)}
        </li>
      )}
    </ol>
  );
}

/** Shows the server's check of the seal, until the browser replaces it with the result of its own check. */
function SealBadge({ stored: { id, box, seq, sender, thread }, state }: DeliveredLetter): JSX.Element {
  const columns = { 'data-box': box, 'data-seq': seq, 'data-from': sender, 'data-thread': thread };
  const isBroken = state === 'tampered';
  return (
    <span
      id={`${state}-${id}`}
      class={`badge ${isBroken ? 'bad' : 'calm'}`}
      data-seal={id}
      {...columns}
      data-keep
    >
      {isBroken ? 'Seal broken' : 'Sealed'}
    </span>
  );
}
