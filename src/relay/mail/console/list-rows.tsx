// A row of a list: a thread, or a letter that a search has found.

import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Avatar, Badge } from '../../../console/components.tsx';
import { useLanguage, useMessages } from '../../../console/language.ts';
import { Time } from '../../../console/time.tsx';
import type { SearchQuery } from '../../../platform/search/query.ts';
import { isRoom, OPERATOR } from '../../access/names.ts';
import type { LetterView } from './conversation.ts';
import { Highlighted, letterPreview, letterTitle } from './excerpts.tsx';
import { messages as letterMessages } from './letter-messages.ts';
import { GuestBadge } from './letter-text.tsx';
import { messages } from './messages.ts';
import type { ThreadSummary } from './threads.ts';

interface ThreadRowProps {
  thread: ThreadSummary;
  href: string;
  contacts: string[];
}

export function ThreadRow({ thread, href, contacts }: ThreadRowProps): JSX.Element {
  const [t, { sealBroken, notPosted, notYetDelivered }] = [
    useMessages(messages),
    useMessages(letterMessages),
  ];
  const { id, first, newest, letters, parties, unreadBy } = thread;
  const isContact = (box: string) => contacts.includes(box);
  const others = unreadBy.filter((box) => box !== OPERATOR && !isRoom(box) && !isContact(box));
  return (
    <Row
      id={id}
      href={href}
      letter={newest}
      first={first}
      who={parties.join(', ')}
      count={letters}
      isNew={unreadBy.includes(OPERATOR)}
    >
      {[first, newest].some(({ state }) => state === 'tampered') && <Badge tone="bad">{sealBroken}</Badge>}
      {others.length > 0 && <Badge>{t.unreadBy(others)}</Badge>}
      {unreadBy.some(isRoom) && <Badge tone="warn">{notPosted}</Badge>}
      {unreadBy.some(isContact) && <Badge tone="warn">{notYetDelivered}</Badge>}
    </Row>
  );
}

export function HitRow(props: Pick<RowProps, 'letter' | 'href' | 'query'>): JSX.Element {
  const { sender, box } = props.letter.stored;
  return <Row {...props} who={useMessages(messages).fromTo(sender, box)} />;
}

interface RowProps {
  id?: string;
  href: string;
  /** The letter to preview. */
  letter: LetterView;
  /** The letter that gives the title, if that is another. */
  first?: LetterView;
  who: string;
  query?: SearchQuery;
  count?: number;
  isNew?: boolean;
  children?: Child;
}

function Row({
  id,
  href,
  letter,
  first = letter,
  who,
  query,
  count = 1,
  isNew,
  children,
}: RowProps): JSX.Element {
  const language = useLanguage();
  const [title, preview] = [letterTitle(first, language), letterPreview(letter, language, query)];
  return (
    <li id={id} class={isNew ? 'new' : undefined}>
      <a href={href} data-row>
        <Avatar name={letter.stored.sender} />
        <span class="who">
          <span>{who}</span>
          {count > 1 && <span class="faint">{count.toLocaleString(language)}</span>}
          {isNew && <span class="unseen">{messages.newForYou[language]}</span>}
        </span>
        <b class="title">
          <Highlighted text={title} query={query} />
        </b>
        <span class="preview">{preview !== title && <Highlighted text={preview} query={query} />}</span>
        <Time at={letter.stored.stored_at} />
        <span class="marks">
          <GuestBadge from={letter.seal?.from_kind ? letter.seal : first.seal} />
          {children}
        </span>
      </a>
    </li>
  );
}
