import { expect, test } from 'vitest';
import { migrate } from '../../../src/platform/store/migrate.ts';
import { migrations } from '../../../src/relay/boxes/tables.ts';
import { TestHome } from '../../support/home.js';
import { connect } from '../../support/store.js';

test('an upgrade numbers the sends of each thread, and gives copies the same number', async () => {
  const store = await connect(await TestHome.create());
  await migrate(store, migrations.slice(0, 1));
  // A letter without `to` has been pruned.
  const letters = [
    { thread: 'a', at: 1, sender: 'muse', box: 'grok', to: 'grok', expected: 0 },
    { thread: 'a', at: 1, sender: 'muse', box: 'chatgpt', to: 'grok', expected: 0 },
    { thread: 'a', at: 2, sender: 'grok', box: 'muse', to: 'muse', expected: 1 },
    { thread: 'a', at: 2, sender: 'grok', box: 'chatgpt', to: 'chatgpt', expected: 2 },
    { thread: 'a', at: 2, sender: 'grok', box: 'muse', to: 'chatgpt', expected: 2 },
    { thread: 'b', at: 2, sender: 'grok', box: 'muse', to: 'muse', expected: 0 },
    { thread: 'a', at: 3, sender: 'muse', box: 'grok', expected: 3 },
    { thread: 'a', at: 3, sender: 'muse', box: 'chatgpt', expected: 3 },
    { thread: 'a', at: 4, sender: 'muse', box: 'grok', expected: 4 },
    // More than one statement takes, with a thread across the boundary.
    ...Array.from({ length: 2100 }, (_, n) => ({
      thread: `c${n % 7}`,
      at: n,
      sender: 'muse',
      box: 'grok',
      expected: Math.floor(n / 7),
    })),
  ];
  const rows = letters.map(({ thread, at, sender, box, to }, seq) => ({
    ...{
      id: `ltr_${seq}`,
      box,
      seq,
      sender,
      sent_seq: seq,
      thread,
      stored_at: at,
      quiet: 0,
      bytes: 0,
      seal: '',
    },
    content: to ? JSON.stringify({ salt: 'salt', to, body: `","to":"${box}"` }) : null,
  }));
  await store.write(({ db }) => db.insertInto('letters').values(rows).execute());

  await migrate(store, migrations);
  const upgraded = await store.db.selectFrom('letters').select('thread_seq').orderBy('seq').execute();
  expect(upgraded.map(({ thread_seq }) => thread_seq)).toEqual(letters.map(({ expected }) => expected));
});
