// A list of threads, or of the letters that a search has found, below the search field.

import type { Context } from 'hono';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Avatar, Badge, EmptyState, Heading } from '../../../console/components.tsx';
import { Time } from '../../../console/time.tsx';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { SearchQuery } from '../../../platform/search/query.ts';
import { isRoom, OPERATOR } from '../../access/names.ts';
import { parseLetterId, type StoredLetter } from '../../boxes/letters.ts';
import { type LetterView, toLetterView, WINDOW_LETTERS } from './conversation.ts';
import { Highlighted, letterPreview, letterTitle } from './excerpts.tsx';
import { type LetterFilter, loadLetter, loadLetterIfAny } from './queries.ts';
import { PAGE_HITS, searchAllBoxes } from './search.ts';
import { listThreads, type ThreadSummary } from './threads.ts';

export type MailBasePath = '/mail' | '/box';

export interface ListPageOptions {
  base: MailBasePath;
  title: string;
  lead: string;
  filter: LetterFilter;
  /** `tabs` go between the heading and the list, and `fields` beside the search field. */
  tabs?: Child;
  fields?: Child;
  empty: Child;
}

const MAX_QUERY_CHARS = 200;

export function threadPath(base: MailBasePath, { thread, id }: Pick<StoredLetter, 'thread' | 'id'>): string {
  const letter = encodeURIComponent(id);
  return `${base}/threads/${encodeURIComponent(thread)}?at=${letter}#${letter}`;
}

export async function mailListPage(relay: Relay, c: Context, options: ListPageOptions): Promise<Response> {
  const { db } = relay.store;
  const { base, title, lead, tabs, fields } = options;
  const { q = '', before } = c.req.query();
  const query = q.trim();
  if ([...query].length > MAX_QUERY_CHARS)
    throw new Refusal('too_large', `A search can have at most ${MAX_QUERY_CHARS} characters.`);

  // A search for a letter or thread id opens it, since alerts and the log refer to them by id.
  const named = await loadLetterIfAny(db, parseLetterId(query));
  if (named) return c.redirect(threadPath(base, named));

  const start = before ? await loadLetter(db, before) : undefined;
  const olderUrl = (id: string) => `${base}?${new URLSearchParams({ ...c.req.query(), before: id })}`;
  const results = query
    ? await searchResults(relay, options, new SearchQuery(query), start, olderUrl)
    : await threadList(relay, options, start, olderUrl);

  return c.render(
    <>
      <Heading title={title} lead={lead}>
        <a class="button primary" href="/box/write" aria-keyshortcuts="c">
          Write
        </a>
      </Heading>
      {tabs}
      <search id="search" data-keep>
        <form action={base}>
          <input
            type="search"
            name="q"
            value={q}
            maxlength={MAX_QUERY_CHARS}
            placeholder="Search letters"
            aria-label="Search"
            aria-keyshortcuts="/"
          />
          {fields}
          <button type="submit">Search</button>
        </form>
      </search>
      {results}
      <small class="keys">
        <kbd>j</kbd> <kbd>k</kbd> move · <kbd>/</kbd> search · <kbd>c</kbd> write · <kbd>r</kbd> answer ·{' '}
        <kbd>u</kbd> up
      </small>
    </>,
    { title, live: !query },
  );
}

type OlderUrl = (before: string) => string;

async function threadList(
  relay: Relay,
  { base, filter, empty }: ListPageOptions,
  start: StoredLetter | undefined,
  olderUrl: OlderUrl,
): Promise<Child> {
  const page = await listThreads(relay.store.db, filter, start);
  if (page.threads.length === 0 && !page.before) return empty;
  return (
    <>
      <ol class="card rows">
        {page.threads.map((thread) => threadRow(relay, threadRowHref(base, filter, thread), thread))}
      </ol>
      {page.before && (
        <a class="button more" href={olderUrl(page.before)}>
          Older threads
        </a>
      )}
    </>
  );
}

/** In a long thread, the newest letter that matches the filter may be outside the default window, so link to it. */
function threadRowHref(
  base: MailBasePath,
  { party, unreadBy }: LetterFilter,
  { id, newest, letters }: ThreadSummary,
): string {
  if ((party || unreadBy) && letters > WINDOW_LETTERS) return threadPath(base, newest);
  return `${base}/threads/${encodeURIComponent(id)}${letters > 1 ? `#${newest.id}` : ''}`;
}

function threadRow(relay: Relay, href: string, thread: ThreadSummary): JSX.Element {
  const { id, first, letters, parties, unreadBy } = thread;
  const newest = toLetterView(relay, thread.newest);
  const firstLetter = first && first.id !== thread.newest.id ? toLetterView(relay, first) : newest;
  const others = unreadBy.filter((box) => box !== OPERATOR && !isRoom(box));
  return (
    <Row
      id={id}
      href={href}
      letter={newest}
      who={parties.join(', ')}
      title={letterTitle(firstLetter)}
      count={letters}
      isNew={unreadBy.includes(OPERATOR)}
    >
      {[firstLetter, newest].some(({ state }) => state === 'tampered') && (
        <Badge tone="bad">Seal broken</Badge>
      )}
      {others.length > 0 && <Badge>Unread by {others.length > 1 ? others.length : others}</Badge>}
      {unreadBy.some(isRoom) && <Badge tone="warn">Not posted</Badge>}
    </Row>
  );
}

/** Until the page has `PAGE_HITS` results, browser/search.ts follows the "Go on" link automatically. */
async function searchResults(
  relay: Relay,
  { base, filter }: ListPageOptions,
  query: SearchQuery,
  start: StoredLetter | undefined,
  olderUrl: OlderUrl,
): Promise<Child> {
  const { letters, last } = await searchAllBoxes(relay, query, filter, start);
  return (
    <div id="hits" data-wanted={PAGE_HITS}>
      <ol class="card rows">
        {letters.map((letter) => (
          <Row
            href={threadPath(base, letter.stored)}
            letter={letter}
            who={`${letter.stored.sender} to ${letter.stored.box}`}
            title={letterTitle(letter)}
            query={query}
          />
        ))}
      </ol>
      <footer aria-live="polite">
        {last && (
          <a class="button more" href={olderUrl(last.id)}>
            Searched back to <Time at={last.stored_at} exact /> · Go on
          </a>
        )}
        {!last && (
          <EmptyState title={start ? 'Nothing older holds that' : 'No letter holds that'}>
            <p>A search looks for all the words, in any order. Put a phrase in quotes.</p>
          </EmptyState>
        )}
      </footer>
    </div>
  );
}

interface RowProps {
  id?: string;
  href: string;
  letter: LetterView;
  who: string;
  title: string;
  query?: SearchQuery;
  count?: number;
  isNew?: boolean;
  children?: Child;
}

function Row({ id, href, letter, who, title, query, count = 1, isNew, children }: RowProps): JSX.Element {
  const preview = letterPreview(letter, query);
  return (
    <li id={id} class={isNew ? 'new' : undefined}>
      <a href={href} data-row>
        <Avatar name={letter.stored.sender} />
        <span class="who">
          <span>{who}</span>
          {count > 1 && <span class="faint">{count.toLocaleString('en')}</span>}
          {isNew && <span class="unseen">New for you</span>}
        </span>
        <b class="title">
          <Highlighted text={title} query={query} />
        </b>
        <span class="preview">{preview !== title && <Highlighted text={preview} query={query} />}</span>
        <Time at={letter.stored.stored_at} />
        <span class="marks">{children}</span>
      </a>
    </li>
  );
}
