// Each bell and how it is doing, with test, pause and resume.

import { Hono } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { AgentLabel, Banner, EmptyState, MessageWithCommands, Table } from '../../../console/components.tsx';
import { PostButton, readForm, redirectWithFlash } from '../../../console/forms.tsx';
import { useMessages } from '../../../console/language.ts';
import { Time } from '../../../console/time.tsx';
import { UnsetVariableError } from '../../../platform/config/snapshot.ts';
import type { Context } from '../../../platform/context.ts';
import { shellQuote } from '../../../platform/doctor-check.ts';
import { UsageError } from '../../../platform/errors.ts';
import { translate } from '../../../platform/messages.ts';
import { renderAccessPage } from '../../access/console/page.tsx';
import { formMessages } from '../../settings/console/messages.ts';
import { SettingsProblems } from '../../settings/console/problems.tsx';
import { listSettingsProblems } from '../../settings/problems.ts';
import { BELLS_PAGE } from '../edit.ts';
import {
  type BellList,
  type ListedBell,
  lacksDoorbell,
  listBells,
  setBellsPaused,
  testBells,
} from '../manage.ts';
import { bellFormRoutes } from './bell-forms.tsx';
import { BellStateBadge } from './bell-state.tsx';
import { messages } from './messages.ts';

export function bellRoutes(relay: Context): Hono {
  return new Hono()
    .get('/', async (c) => {
      const t = translate(messages, c.var.language);
      const list = await listBells(relay);
      return renderAccessPage(
        c,
        'Bells',
        <>
          <SettingsProblems problems={await listSettingsProblems(relay)} />
          {lacksDoorbell(list) && (
            <Banner tone="bad">
              <MessageWithCommands text={t.doorbellDown} />
            </Banner>
          )}
          <BellTable {...list} />
          <div class="actions">
            <a class="button primary" href={`${BELLS_PAGE}/new`}>
              {t.add}
            </a>
          </div>
        </>,
      );
    })
    .post('/test', async (c) => {
      const { bell = '' } = await readForm(c);
      const results = await testBells(relay, bell, c.req.raw.signal).catch((error) => {
        // The bells' secrets may have been given only to the doorbell process.
        if (!(error instanceof UnsetVariableError)) throw error;
        throw new UsageError(messages.lacksSecrets(error.message, shellQuote(bell)));
      });
      const lines = results.map(({ id, error }) =>
        error ? formMessages.testFailed(id, error) : messages.accepted(id),
      );
      return redirectWithFlash(c, lines.map((line) => line[c.var.language]).join('\n'), {
        tone: results.every(({ accepted }) => accepted) ? 'good' : 'bad',
      });
    })
    .post('/:change{pause|resume}', async (c) => {
      const t = translate(messages, c.var.language);
      const { bell = '' } = await readForm(c);
      const pausing = c.req.param('change') === 'pause';
      const { bells } = await setBellsPaused(relay, bell, pausing);
      const ids = bells.map(({ id }) => id).join(', ');
      if (pausing) return redirectWithFlash(c, t.paused(ids));
      // A bell that has failed may be paused again before the page is shown.
      if (bells.some(({ last_error }) => last_error))
        return redirectWithFlash(c, t.resumedWithError(ids), { tone: 'bad' });
      return redirectWithFlash(c, t.resumed(ids));
    })
    .route('/', bellFormRoutes(relay));
}

function BellTable({ bells, doorbell }: BellList): JSX.Element {
  const [t, { state }] = [useMessages(messages), useMessages(formMessages)];
  if (bells.length === 0)
    return (
      <EmptyState title={t.none}>
        <p>{t.noneAdvice}</p>
      </EmptyState>
    );
  const rows = bells.map((bell) => ({
    // The running doorbell may have another bell of the same name.
    id: bell.state === 'not_loaded' ? undefined : bell.id,
    cells: [
      <AgentLabel name={bell.agent}>{`${bell.kind} · ${bell.id}`}</AgentLabel>,
      <BellStateBadge bell={bell} isUnattended={lacksDoorbell({ doorbell, bells: [bell] })} />,
      <Time at={bell.last_ring_at} />,
      <Time at={bell.next_ring_at} />,
      <BellActions {...bell} />,
    ],
  }));
  return <Table columns={[t.bell, state, t.lastRing, t.nextRing, '']} rows={rows} />;
}

function BellActions({ id, kind, state }: ListedBell): JSX.Element {
  const t = { ...useMessages(messages), ...useMessages(formMessages) };
  const button = (verb: 'test' | 'pause' | 'resume') => (
    <PostButton to={`${BELLS_PAGE}/${verb}`} fields={{ bell: id }} about={id}>
      {t[verb]}
    </PostButton>
  );
  return (
    <>
      {kind !== 'watch' && button('test')}
      {button(state === 'paused' ? 'resume' : 'pause')}
      {kind !== 'watch' && kind !== 'subscription' && (
        <a class="button" href={`${BELLS_PAGE}/edit?${new URLSearchParams({ bell: id })}`}>
          {t.edit}
          <span class="unseen"> {id}</span>
        </a>
      )}
    </>
  );
}
