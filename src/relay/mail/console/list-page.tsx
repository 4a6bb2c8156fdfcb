// A list of threads, or of the letters that a search has found, below the search field.

import type { Context } from 'hono';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { EmptyState, Heading } from '../../../console/components.tsx';
import { FilterForm } from '../../../console/forms.tsx';
import { useMessages } from '../../../console/language.ts';
import { Time } from '../../../console/time.tsx';
import type { Relay } from '../../../platform/context.ts';
import { translate } from '../../../platform/messages.ts';
import type { SearchQuery } from '../../../platform/search/query.ts';
import { parseLetterId } from '../../boxes/letters.ts';
import { listContacts } from './conversation.ts';
import { HitRow, ThreadRow } from './list-rows.tsx';
import { messages } from './messages.ts';
import { listParams, type MailBasePath, type QueryParams, threadPath, withQuery } from './paths.ts';
import { type LetterFilter, loadLetter, loadLetterIfAny } from './queries.ts';
import { MAX_QUERY_CHARS, PAGE_HITS, parseSearch, type SearchHits, searchAllBoxes } from './search.ts';
import { WINDOW_LETTERS } from './thread-window.ts';
import { listThreads, type ThreadPage, type ThreadSummary } from './threads.ts';

export interface ListPageOptions {
  base: MailBasePath;
  title: string;
  lead: string;
  filter: LetterFilter;
  /** `actions` go beside Write, `tabs` between the heading and the list, and `fields` beside the search field. */
  actions?: Child;
  tabs?: Child;
  fields?: Child;
  empty: Child;
}

export async function mailListPage(relay: Relay, c: Context, options: ListPageOptions): Promise<Response> {
  const { db } = relay.store;
  const t = translate(messages, c.var.language);
  const { base, title, lead, filter, actions, tabs, fields } = options;
  const list = listParams(c.req.query());
  const query = parseSearch(list.q);

  // A search for a letter or thread id opens it, since alerts and the log refer to them by id.
  const named = await loadLetterIfAny(db, parseLetterId(list.q?.trim() ?? ''));
  if (named) return c.redirect(threadPath(base, named));

  const start = list.before ? await loadLetter(db, list.before) : undefined;
  return c.render(
    <>
      <Heading title={title} lead={lead}>
        {actions}
        <a class="button primary" href="/box/write" aria-keyshortcuts="c">
          {t.write}
        </a>
      </Heading>
      {tabs}
      <FilterForm to={base}>
        <input
          type="search"
          name="q"
          value={list.q}
          maxlength={MAX_QUERY_CHARS}
          placeholder={t.searchLetters}
          aria-label={t.search}
          aria-keyshortcuts="/"
        />
        {fields}
        <button type="submit">{t.search}</button>
      </FilterForm>
      {query ? (
        <Hits
          base={base}
          list={list}
          query={query}
          {...(await searchAllBoxes(relay, query, filter, start))}
        />
      ) : (
        <Threads
          {...options}
          list={list}
          contacts={await listContacts(relay)}
          {...(await listThreads(relay, filter, start))}
        />
      )}
      <small class="keys">
        <kbd>j</kbd> <kbd>k</kbd> {t.keyMove} · <kbd>/</kbd> {t.keySearch} · <kbd>c</kbd> {t.keyWrite} ·{' '}
        <kbd>r</kbd> {t.keyAnswer} · <kbd>u</kbd> {t.keyUp}
      </small>
    </>,
    { title, live: !query },
  );
}

interface ListProps {
  base: MailBasePath;
  list: QueryParams;
}

function Threads({
  base,
  list,
  filter,
  empty,
  threads,
  before,
  contacts,
}: ListProps & ListPageOptions & ThreadPage & { contacts: string[] }): JSX.Element {
  if (threads.length === 0 && !before) return <>{empty}</>;

  /** In a long thread, the newest letter that matches the filter may be outside the default window, so link to it. */
  function hrefOf({ id, newest, letters, copies }: ThreadSummary): string {
    if ((filter.party || filter.unreadBy) && copies > WINDOW_LETTERS)
      return threadPath(base, newest.stored, list);
    return (
      withQuery(`${base}/threads/${encodeURIComponent(id)}`, list) +
      (letters > 1 ? `#${newest.stored.id}` : '')
    );
  }
  return (
    <>
      <ol class="card rows">
        {threads.map((thread) => (
          <ThreadRow thread={thread} href={hrefOf(thread)} contacts={contacts} />
        ))}
      </ol>
      {before && (
        <a class="button more" href={withQuery(base, { ...list, before })}>
          {useMessages(messages).olderThreads}
        </a>
      )}
    </>
  );
}

/** Until the page has `PAGE_HITS` results, browser/search.ts follows the "Go on" link automatically. */
function Hits({
  base,
  list,
  query,
  letters,
  last,
}: ListProps & SearchHits & { query: SearchQuery }): JSX.Element {
  const t = useMessages(messages);
  return (
    <div id="hits" data-wanted={PAGE_HITS}>
      <ol class="card rows">
        {letters.map((letter) => (
          <HitRow
            letter={letter}
            href={threadPath(base, letter.stored, { ...list, before: undefined })}
            query={query}
          />
        ))}
      </ol>
      <footer aria-live="polite">
        {last ? (
          <a class="button more" href={withQuery(base, { ...list, before: last.id })}>
            {t.searchedBackTo} <Time at={last.stored_at} exact /> · {t.goOn}
          </a>
        ) : (
          <EmptyState title={list.before ? t.noOlderHits : t.noHits}>
            <p>{t.searchHint}</p>
          </EmptyState>
        )}
      </footer>
    </div>
  );
}
