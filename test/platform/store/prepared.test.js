import { sql } from 'kysely';
import { expect, test, vi } from 'vitest';
import { preparedInsert, preparedQuery } from '../../../src/platform/store/prepared.ts';
import { twoStores } from '../../support/store.js';

test('a prepared query is built once, and takes its arguments as values in whatever order it uses them', async () => {
  const { store } = await twoStores();
  const build = vi.fn((db, first, second) =>
    db.selectNoFrom(sql`${second} || ${' and '} || ${first} || ${second}`.as('said')),
  );
  const say = preparedQuery(build);

  expect(await say(store.db, 'a', 'b')).toEqual([{ said: 'b and ab' }]);
  expect(await say(store.db, "'; --", '$1?')).toEqual([{ said: "$1? and '; --$1?" }]);
  expect(build).toHaveBeenCalledOnce();
  expect(await store.write(({ db }) => say(db, 'ก', 'ข'))).toEqual([{ said: 'ข and กข' }]);
});

test('a prepared query that takes a list is built once for each length', async () => {
  const { store } = await twoStores();
  const build = vi.fn((db, ...words) => db.selectNoFrom(sql`'' || ${sql.join(words, sql` || `)}`.as('said')));
  const say = preparedQuery(build);

  expect(await say(store.db, 'a', 'b')).toEqual([{ said: 'ab' }]);
  expect(await say(store.db, 'c')).toEqual([{ said: 'c' }]);
  expect(await say(store.db, 'd', 'e')).toEqual([{ said: 'de' }]);
  expect(build).toHaveBeenCalledTimes(2);
});

test('a prepared insert stores any number of rows, each value in its own column', async () => {
  const { store } = await twoStores();
  const insert = preparedInsert('notes', ['text', 'n']);
  const notes = Array.from({ length: 130 }, (_, n) => ({ n, text: n % 2 ? null : `ก'${n}` }));
  for (const rows of [[], notes.slice(0, 1), notes.slice(1)]) await store.write(({ db }) => insert(db, rows));
  expect(await store.db.selectFrom('notes').selectAll().orderBy('n').execute()).toEqual(notes);
});
