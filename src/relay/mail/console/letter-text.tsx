// A letter's subject and body, the letters that it forwards, and its files.

import { raw } from 'hono/html';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Badge, Banner, languageOf, UserText } from '../../../console/components.tsx';
import { useMessages } from '../../../console/language.ts';
import { renderMarkdown } from '../../../console/markdown.ts';
import { Time } from '../../../console/time.tsx';
import type { SearchQuery } from '../../../platform/search/query.ts';
import type { ForwardedLetter } from '../../../seal/format.ts';
import { bodiesOf, forwardedLetters } from '../../boxes/text.ts';
import type { LetterView } from './conversation.ts';
import { findMarks, firstChars, Highlighted } from './excerpts.tsx';
import { FileList } from './file-list.tsx';
import { messages } from './letter-messages.ts';
import { letterPath } from './paths.ts';

/** A conversation truncates a letter's body at this length. */
const SHOWN_CHARS = 6000;

interface TextOptions {
  whole?: boolean;
  query?: SearchQuery;
}

export function LetterText({
  letter: { state, stored, seal, content },
  under,
  ...options
}: TextOptions & { letter: LetterView; under?: string }): JSX.Element {
  const t = useMessages(messages);
  if (state === 'tampered') {
    return (
      <Banner tone="bad">
        {t.tampered} <a href="/access/audit">{t.toAudit}</a>
      </Banner>
    );
  }
  if (!content) return <p class="faint">{t.pruned}</p>;

  const { subject, body } = content;
  const forwarded = forwardedLetters(content);
  return (
    <>
      <GuestNotice from={seal} />
      {subject !== '' && subject !== under && (
        <h2 data-sealed="subject">
          <Highlighted text={subject} query={options.query} />
        </h2>
      )}
      <Body text={body} {...options} />
      {forwarded.map((each) => (
        <Forwarded letter={each} {...options} />
      ))}
      {bodiesOf(content).some((each) => shorten(each, options) !== each) && (
        <a class="goes-on" href={letterPath(stored.id)}>
          {t.goesOn}
        </a>
      )}
      {content.attachments && (
        <FileList letterId={stored.id} files={content.attachments} query={options.query} />
      )}
    </>
  );
}

interface OriginProps {
  from?: Pick<ForwardedLetter, 'from_kind'>;
}

export function GuestBadge({ from }: OriginProps): JSX.Element | null {
  return from?.from_kind === 'guest' ? <Badge tone="warn">{useMessages(messages).guest}</Badge> : null;
}

function GuestNotice({ from }: OriginProps): JSX.Element | null {
  if (from?.from_kind !== 'guest') return null;
  return (
    <p class="notice warn" data-sealed="guest">
      {useMessages(messages).guestNotice}
    </p>
  );
}

function shorten(text: string, { whole }: TextOptions): string {
  return whole ? text : firstChars(text, SHOWN_CHARS);
}

/** `data-cut` is how much of the text was rendered, in UTF-16 units. */
function Body({ text, ...options }: TextOptions & { text: string }): JSX.Element {
  const shown = shorten(text, options);
  return (
    <div
      class="markdown"
      lang={languageOf(shown)}
      data-sealed="body"
      data-cut={shown === text ? undefined : shown.length}
    >
      {raw(renderMarkdown(shown, (part) => findMarks(part, options.query)))}
    </div>
  );
}

function Forwarded({ letter, ...options }: TextOptions & { letter: ForwardedLetter }): JSX.Element {
  const t = useMessages(messages);
  const { id, from, author, sent_at, subject, body, redacted } = letter;
  return (
    <blockquote class="forwarded">
      <p class="faint">
        {t.forwardedFrom} <b data-sealed="from">{from}</b> <GuestBadge from={letter} />{' '}
        {author && (
          <span data-sealed="author">
            <UserText text={author} />
          </span>
        )}{' '}
        <Time at={sent_at} exact /> {redacted && <Badge tone="warn">{t.redacted}</Badge>}{' '}
        {id && <a href={letterPath(id)}>{t.original}</a>}
      </p>
      <GuestNotice from={letter} />
      {subject !== '' && (
        <b data-sealed="subject">
          <Highlighted text={subject} query={options.query} />
        </b>
      )}
      <Body text={body} {...options} />
    </blockquote>
  );
}
