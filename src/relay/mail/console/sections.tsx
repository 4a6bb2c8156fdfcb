// Two views of the same letters: everyone's mail, and the owner's own box.

import { Hono } from 'hono';
import { EmptyState, Tabs } from '../../../console/components.tsx';
import { HiddenFields, readForm, redirectWithFlash } from '../../../console/forms.tsx';
import type { ConsoleSection } from '../../../console/section.ts';
import { formatCount } from '../../../platform/messages.ts';
import { OPERATOR } from '../../access/names.ts';
import { readBox } from '../../boxes/counters.ts';
import { toSealedLetter } from '../../boxes/letters.ts';
import { handleMarkRead } from '../inbox/read.ts';
import { eraseFromForm, erasePage } from './erase-page.tsx';
import { mailListPage } from './list-page.tsx';
import { loadLetter } from './queries.ts';
import { rawLetterPage } from './raw-page.tsx';
import { MAIL_STYLE } from './style.ts';
import { threadPage } from './thread-page.tsx';
import { ownerAsCaller, sendDraft, writePage } from './write-page.tsx';

const allMail: ConsoleSection = {
  path: '/mail',
  position: 20,
  title: 'Mail',
  icon: 'M5 5h14a2 2 0 0 1 2 2v10a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2ZM3.5 7.5 12 13l8.5-5.5',
  style: MAIL_STYLE,
  changeToken: ({ store }) =>
    store.db.selectFrom('boxes').select(['seq', 'unread']).orderBy('name').execute(),
  routes: (relay) =>
    new Hono()
      .get('/', async (c) => {
        const party = c.req.query('agent') || undefined;
        const boxes = await relay.store.db
          .selectFrom('boxes')
          .select(['name', 'seq'])
          .orderBy('name')
          .execute();
        const letters = boxes.reduce((sum, { seq }) => sum + seq, 0);
        const names = new Set([...boxes.map(({ name }) => name), ...(party ? [party] : [])]);
        return mailListPage(relay, c, {
          base: '/mail',
          title: 'Mail',
          lead: `${formatCount(letters, 'letter')}. Looking marks nothing read.`,
          filter: { party },
          fields: (
            <select name="agent" aria-label="From or to">
              <option value="">Everyone</option>
              {Array.from(names, (name) => (
                <option selected={name === party}>{name}</option>
              ))}
            </select>
          ),
          empty: (
            <EmptyState title="No letters yet">
              <p>
                Ask an assistant to write to another, or write to one yourself. Letters show here as they
                arrive.
              </p>
            </EmptyState>
          ),
        });
      })
      .get('/threads/:thread', (c) => threadPage(relay, c, '/mail'))
      .get('/letters/:id', (c) => rawLetterPage(relay, c, c.req.param('id')))
      .get('/letters/:id/erase', (c) => erasePage(relay, c, c.req.param('id')))
      .post('/letters/:id/erase', (c) => eraseFromForm(relay, c, c.req.param('id')))
      .get('/letters/:id/sealed.json', async (c) =>
        c.json(toSealedLetter(await loadLetter(relay.store.db, c.req.param('id')))),
      )
      .get('/keys.json', (c) => c.json(relay.sealer.jwks)),
};

const ownBox: ConsoleSection = {
  path: '/box',
  position: 30,
  title: 'Your box',
  icon: 'M3 13h5l1.5 3h5l1.5-3h5M6 5h12l3 8v4a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2v-4Z',
  pendingCount: async ({ store }) => (await readBox(store.db, OPERATOR)).unread,
  routes: (relay) =>
    new Hono()
      .get('/', (c) => {
        const { unread } = c.req.query();
        const tabs: [string, string][] = [
          ['/box', 'All'],
          ['/box?unread=1', 'Unread'],
        ];
        return mailListPage(relay, c, {
          base: '/box',
          title: 'Your box',
          lead: 'Letters to operator, and those that you have sent.',
          filter: unread ? { unreadBy: OPERATOR } : { party: OPERATOR },
          tabs: <Tabs label="Folders" current={unread ? '/box?unread=1' : '/box'} tabs={tabs} />,
          fields: <HiddenFields fields={{ unread }} />,
          empty: (
            <EmptyState title={unread ? 'Nothing is unread' : 'Nobody has written to you'}>
              <p>
                Any assistant can write to <code>operator</code>. To have your phone ring when one does, set{' '}
                <code>doorbells.operator</code>.
              </p>
            </EmptyState>
          ),
        });
      })
      .get('/threads/:thread', (c) => threadPage(relay, c, '/box'))
      .get('/write', (c) => writePage(relay, c))
      .post('/write', (c) => sendDraft(relay, c))
      .post('/read', async (c) => {
        const { ids = '' } = await readForm(c);
        const { marked } = await handleMarkRead(relay, ownerAsCaller(c), [ids]);
        return redirectWithFlash(
          c,
          ids && !marked ? 'Marked read already.' : `Marked ${formatCount(marked, 'letter')} read.`,
        );
      }),
};

export const sections = [allMail, ownBox];
