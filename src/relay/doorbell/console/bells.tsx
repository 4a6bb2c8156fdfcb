// Each bell and how it is doing, with test, pause and resume.

import { Hono } from 'hono';
import {
  AgentLabel,
  Badge,
  Banner,
  EmptyState,
  MessageWithCommands,
  Table,
  type TableRow,
  type Tone,
} from '../../../console/components.tsx';
import { PostButton, readForm, redirectWithFlash } from '../../../console/forms.tsx';
import { Time } from '../../../console/time.tsx';
import type { Context } from '../../../platform/context.ts';
import { reasonOf, UsageError } from '../../../platform/errors.ts';
import { renderAccessPage } from '../../access/console/page.tsx';
import { type ListedBell, lacksDoorbell, listBells, setBellsPaused, testBells } from '../manage.ts';

const STATES: Record<ListedBell['state'], [Tone, string]> = {
  ready: ['good', 'Ready'],
  retrying: ['warn', 'Retrying'],
  over_budget: ['warn', 'Over budget'],
  paused: ['bad', 'Paused'],
  not_loaded: ['bad', 'Not in force'],
  agent_disabled: ['calm', 'Agent disabled'],
  no_mail_tools: ['calm', 'No mail tools'],
};

export function bellRoutes(relay: Context): Hono {
  return new Hono()
    .get('/', async (c) => {
      const list = await listBells(relay);
      const { bells } = list;
      return renderAccessPage(
        c,
        'Bells',
        bells.length === 0 ? (
          <EmptyState title="There are no bells">
            <p>
              Without one, an agent finds its mail only when it checks. Add one under <code>doorbells</code>{' '}
              in <code>config/waxbell.yaml</code>.
            </p>
          </EmptyState>
        ) : (
          <>
            {lacksDoorbell(list) && (
              <Banner tone="bad">
                <MessageWithCommands text="No doorbell is running, so nobody is woken. To start one, run: waxbell doorbell" />
              </Banner>
            )}
            <Table columns={['Bell', 'State', 'Last ring', 'Next ring', '']} rows={bells.map(bellRow)} />
          </>
        ),
      );
    })
    .post('/test', async (c) => {
      const { bell = '' } = await readForm(c);
      const results = await testBells(relay, bell, c.req.raw.signal).catch(explainMissingSecrets);
      const lines = results.map(
        ({ id, error }) => `${id} ${error ? `failed: ${error}` : 'accepted the ring'}.`,
      );
      return redirectWithFlash(c, lines.join('\n'), {
        tone: results.every(({ accepted }) => accepted) ? 'good' : 'bad',
      });
    })
    .post('/:change{pause|resume}', async (c) => {
      const { bell = '' } = await readForm(c);
      const pausing = c.req.param('change') === 'pause';
      const ids = (await setBellsPaused(relay, bell, pausing)).bells.map(({ id }) => id).join(', ');
      return redirectWithFlash(c, pausing ? `Paused ${ids}. Letters still arrive.` : `Resumed ${ids}.`);
    });
}

/** The bells' secrets may have been given only to the doorbell process. */
function explainMissingSecrets(error: unknown): never {
  if (!(error instanceof UsageError)) throw error;
  throw new UsageError(
    `This process cannot ring bells. ${reasonOf(error)}\nWhere the doorbell runs, run: waxbell bell test NAME`,
  );
}

function bellRow({ id, agent, kind, state, last_ring_at, next_ring_at, last_error }: ListedBell): TableRow {
  const [tone, label] = STATES[state];
  const button = (verb: string) => (
    <PostButton to={`/access/bells/${verb.toLowerCase()}`} fields={{ bell: id }} about={id}>
      {verb}
    </PostButton>
  );
  return {
    id,
    cells: [
      <AgentLabel name={agent}>{`${kind} · ${id}`}</AgentLabel>,
      <>
        <Badge tone={tone}>{label}</Badge>
        {last_error && <small>{last_error}</small>}
      </>,
      <Time at={last_ring_at} />,
      <Time at={next_ring_at} />,
      <>
        {kind !== 'watch' && button('Test')}
        {state !== 'paused' && button('Pause')}
        {(state === 'paused' || state === 'retrying') && button('Resume')}
      </>,
    ],
  };
}
