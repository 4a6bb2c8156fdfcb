// Two views of the same letters: everyone's mail, and the owner's own box.

import { type Context, Hono } from 'hono';
import { EmptyState, Tabs } from '../../../console/components.tsx';
import { HiddenFields } from '../../../console/forms.tsx';
import type { ConsoleSection } from '../../../console/section.ts';
import type { Relay } from '../../../platform/context.ts';
import { translate } from '../../../platform/messages.ts';
import { OPERATOR } from '../../access/names.ts';
import { readBox } from '../../boxes/counters.ts';
import { toSealedLetter } from '../../boxes/letters.ts';
import { eraseFromForm, erasePage } from './erase-page.tsx';
import { fileRoutes } from './file-list.tsx';
import { mailListPage } from './list-page.tsx';
import { findNewestUnread, MarkReadButton, markReadFromForm } from './mark-read.tsx';
import { messages } from './messages.ts';
import { loadLetter } from './queries.ts';
import { rawLetterPage } from './raw-page.tsx';
import { sendFromForm } from './send-form.ts';
import { MAIL_STYLE } from './style.ts';
import { threadPage } from './thread-page.tsx';
import { writePage } from './write-page.tsx';

const allMail: ConsoleSection = {
  path: '/mail',
  position: 20,
  title: messages.mail,
  icon: 'M5 5h14a2 2 0 0 1 2 2v10a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2ZM3.5 7.5 12 13l8.5-5.5',
  style: MAIL_STYLE,
  changeToken: ({ store }) =>
    store.db.selectFrom('boxes').select(['seq', 'unread']).orderBy('name').execute(),
  routes: (relay) =>
    new Hono()
      .get('/', (c) => allMailPage(relay, c))
      .get('/threads/:thread', (c) => threadPage(relay, c, '/mail'))
      .get('/letters/:id', (c) => rawLetterPage(relay, c, c.req.param('id')))
      .get('/letters/:id/erase', (c) => erasePage(relay, c, c.req.param('id')))
      .post('/letters/:id/erase', (c) => eraseFromForm(relay, c, c.req.param('id')))
      .get('/letters/:id/sealed.json', async (c) =>
        c.json(toSealedLetter(await loadLetter(relay.store.db, c.req.param('id')))),
      )
      .route('/letters/:id/files', fileRoutes(relay))
      .get('/keys.json', (c) => c.json(relay.sealer.jwks)),
};

const ownBox: ConsoleSection = {
  path: '/box',
  position: 30,
  title: messages.yourBox,
  icon: 'M3 13h5l1.5 3h5l1.5-3h5M6 5h12l3 8v4a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2v-4Z',
  pendingCount: async ({ store }) => (await readBox(store.db, OPERATOR)).unread,
  routes: (relay) =>
    new Hono()
      .get('/', (c) => ownBoxPage(relay, c))
      .get('/threads/:thread', (c) => threadPage(relay, c, '/box'))
      .get('/write', (c) => writePage(relay, c))
      .post('/write', (c) => sendFromForm(relay, c))
      .post('/read', (c) => markReadFromForm(relay, c)),
};

export const sections = [allMail, ownBox];

async function allMailPage(relay: Relay, c: Context): Promise<Response> {
  const t = translate(messages, c.var.language);
  const party = c.req.query('agent') || undefined;
  const boxes = await relay.store.db.selectFrom('boxes').select('name').orderBy('name').execute();
  const names = new Set([...boxes.map(({ name }) => name), ...(party ? [party] : [])]);
  return mailListPage(relay, c, {
    base: '/mail',
    title: t.mail,
    lead: t.mailLead,
    filter: { party },
    fields: (
      <select name="agent" aria-label={t.party}>
        <option value="">{t.everyone}</option>
        {Array.from(names, (name) => (
          <option selected={name === party}>{name}</option>
        ))}
      </select>
    ),
    empty: (
      <EmptyState title={t.noLetters}>
        <p>{t.noLettersHint}</p>
      </EmptyState>
    ),
  });
}

async function ownBoxPage(relay: Relay, c: Context): Promise<Response> {
  const t = translate(messages, c.var.language);
  const { unread, q } = c.req.query();
  const tabs: [string, string][] = [
    ['/box', t.all],
    ['/box?unread=1', t.unread],
  ];
  return mailListPage(relay, c, {
    base: '/box',
    title: t.yourBox,
    lead: t.yourBoxLead,
    filter: unread ? { unreadBy: OPERATOR } : { party: OPERATOR },
    actions: unread && !q && <MarkReadButton through={await findNewestUnread(relay.store.db)} />,
    tabs: <Tabs label={t.folders} current={unread ? '/box?unread=1' : '/box'} tabs={tabs} />,
    fields: <HiddenFields fields={{ unread }} />,
    empty: (
      <EmptyState title={unread ? t.nothingUnread : t.nobodyWrote}>
        <p>{t.yourBoxHint}</p>
        <a href="/access/bells">{t.toBells}</a>
      </EmptyState>
    ),
  });
}
