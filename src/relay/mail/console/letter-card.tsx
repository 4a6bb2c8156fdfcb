// One send as a card: who wrote what, and what became of each copy. browser/seals.ts compares the elements marked
// `data-sealed` with what was sealed.

import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Avatar, Badge, UserText } from '../../../console/components.tsx';
import { useMessages } from '../../../console/language.ts';
import { Time } from '../../../console/time.tsx';
import type { SearchQuery } from '../../../platform/search/query.ts';
import { OPERATOR } from '../../access/names.ts';
import type { LetterView, LetterWithCopies } from './conversation.ts';
import { SealBadge, Timeline } from './delivery.tsx';
import { messages } from './letter-messages.ts';
import { GuestBadge, LetterText } from './letter-text.tsx';
import { letterPath } from './paths.ts';

interface LetterCardProps {
  send: LetterWithCopies;
  /** A subject that the page already shows, which the card need not repeat. */
  under?: string;
  /** Show the body without truncation. */
  whole?: boolean;
  /** The search whose matches to highlight. */
  query?: SearchQuery;
  /** The links at the card's foot. Left out on a page about this letter alone. */
  links?: { answer: boolean } | false;
  children?: Child;
}

export function LetterCard({
  send,
  links = { answer: false },
  children,
  ...text
}: LetterCardProps): JSX.Element {
  const t = useMessages(messages);
  const [letter, ...copies] = send;
  const { stored, seal, state } = letter;
  const sender = seal?.from ?? stored.sender;
  // An answer names the owner's own copy, if there is one.
  const own = send.find((each) => each.stored.box === OPERATOR);
  return (
    <article id={stored.id} class={`card letter${sender === OPERATOR ? ' own' : ''}`} data-row tabindex={-1}>
      <header>
        {copies.map((copy) => (
          <span id={copy.stored.id} class="unseen" />
        ))}
        <Avatar name={sender} />
        <Parties letter={letter} sender={sender} isNew={own?.stored.read_at === null} />
        <Time at={stored.stored_at} exact />
      </header>
      <LetterText letter={letter} {...text} />
      {children && <div class="actions">{children}</div>}
      <footer>
        <div class="deliveries">
          {send.map((copy) => (
            <div class="delivery">
              {(copies.length > 0 || copy.content?.cc) && <b>{copy.stored.box}</b>}
              <Timeline {...copy} />
              <SealBadge {...copy} />
              {links && <a href={letterPath(copy.stored.id)}>{t.raw}</a>}
            </div>
          ))}
        </div>
        {links && state !== 'tampered' && (
          <div class="links">
            <a href={`${letterPath(stored.id)}/erase`}>{t.erase}</a>
            {links.answer && (
              <a href={`/box/write?in_reply_to=${(own ?? letter).stored.id}`} aria-keyshortcuts="r">
                {t.answer}
              </a>
            )}
          </div>
        )}
      </footer>
    </article>
  );
}

function Parties({
  letter,
  sender,
  isNew,
}: {
  letter: LetterView;
  sender: string;
  isNew: boolean;
}): JSX.Element {
  const t = useMessages(messages);
  const { stored, seal, content } = letter;
  return (
    <p>
      <b data-sealed="from">{sender}</b> <GuestBadge from={seal} />{' '}
      <span class="faint">
        {t.to} <span data-sealed="to">{content?.to ?? seal?.box ?? stored.box}</span>
        {content?.cc && (
          <>
            {' '}
            · {t.cc} <span data-sealed="cc">{content.cc.join(', ')}</span>
          </>
        )}
      </span>{' '}
      {content?.redacted && <Badge tone="warn">{t.redacted}</Badge>}{' '}
      {isNew && <Badge tone="bad">{t.new}</Badge>}
      {content?.author && (
        <small>
          {t.writtenBy}{' '}
          <span data-sealed="author">
            <UserText text={content.author} />
          </span>
        </small>
      )}
    </p>
  );
}
