// The addresses of the mail pages.

import type { StoredLetter } from '../../boxes/letters.ts';

export type MailBasePath = '/mail' | '/box';

export type QueryParams = Record<string, string | undefined>;

/** Leaves out empty parameters. */
export function withQuery(path: string, params: QueryParams): string {
  const query = new URLSearchParams(
    Object.entries(params).flatMap(([name, value]): [string, string][] => (value ? [[name, value]] : [])),
  );
  return query.size > 0 ? `${path}?${query}` : path;
}

/** What a list was showing. A thread's address carries it, so that the way back leads to the same list. */
export function listParams({ q, agent, unread, before }: QueryParams): QueryParams {
  return { q, agent, unread, before };
}

/** A thread, at one of its letters. */
export function threadPath(
  base: MailBasePath,
  { thread, id }: Pick<StoredLetter, 'thread' | 'id'>,
  list: QueryParams = {},
): string {
  const path = withQuery(`${base}/threads/${encodeURIComponent(thread)}`, { at: id, ...list });
  return `${path}#${encodeURIComponent(id)}`;
}

export function letterPath(id: string): string {
  return `/mail/letters/${encodeURIComponent(id)}`;
}
