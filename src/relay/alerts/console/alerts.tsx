// The alert channels and how each is doing, then the latest alerts and where each has arrived.

import { Hono } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import {
  Badge,
  Banner,
  EmptyState,
  MessageWithCommands,
  Panel,
  Table,
  type Tone,
} from '../../../console/components.tsx';
import { PostButton, readForm, redirectWithFlash } from '../../../console/forms.tsx';
import { useLanguage, useMessages } from '../../../console/language.ts';
import { Time } from '../../../console/time.tsx';
import type { Context } from '../../../platform/context.ts';
import { type Message, translate } from '../../../platform/messages.ts';
import { renderAccessPage } from '../../access/console/page.tsx';
import { formMessages } from '../../settings/console/messages.ts';
import { SettingsProblems } from '../../settings/console/problems.tsx';
import { listSettingsProblems } from '../../settings/problems.ts';
import { type ListedAlert, listAlerts, testAlerts } from '../manage.ts';
import { ALERTS_PAGE, withLocalTimes } from '../push.ts';
import { type ListedChannel, listChannels } from '../status.ts';
import { channelFormRoutes } from './channel-forms.tsx';
import { messages } from './messages.ts';

const SHOWN = 50;

const STATES: Record<ListedChannel['state'], [Tone, Message]> = {
  working: ['good', messages.working],
  untested: ['calm', messages.untested],
  waiting: ['warn', messages.overdue],
  failing: ['bad', messages.failing],
  not_loaded: ['bad', formMessages.notInForce],
};

export function alertRoutes(relay: Context): Hono {
  return new Hono()
    .get('/', async (c) => {
      const { language, zone } = c.var;
      const t = translate(messages, language);
      const [channels, alerts] = [await listChannels(relay), await listAlerts(relay, SHOWN, language)];
      const add = (
        <a class="button primary" href={`${ALERTS_PAGE}/new`}>
          {t.add}
        </a>
      );
      return renderAccessPage(
        c,
        'Alerts',
        <>
          <SettingsProblems problems={await listSettingsProblems(relay)} />
          <Panel title={t.channels} actions={add}>
            {channels.length > 0 ? (
              <ChannelTable channels={channels} />
            ) : (
              <Banner tone="warn">{t.noChannel}</Banner>
            )}
          </Panel>
          <Panel title={t.latest}>
            {alerts.length === 0 ? (
              <EmptyState title={t.none} />
            ) : (
              <ol class="card entries">
                {alerts.map((alert) => (
                  <AlertEntry
                    alert={{ ...alert, text: withLocalTimes(alert.text, language, zone.name) }}
                    channels={channels}
                  />
                ))}
              </ol>
            )}
          </Panel>
        </>,
      );
    })
    .post('/test', async (c) => {
      const deliveries = await testAlerts(relay, (await readForm(c)).channel);
      const lines = deliveries.map(({ channel, error }) =>
        error ? formMessages.testFailed(channel, error) : messages.tookIt(channel),
      );
      const tone = deliveries.every(({ delivered }) => delivered) ? 'good' : 'bad';
      return redirectWithFlash(c, lines.map((line) => line[c.var.language]).join('\n'), { tone });
    })
    .route('/', channelFormRoutes(relay));
}

function ChannelTable({ channels }: { channels: ListedChannel[] }): JSX.Element {
  const [t, language] = [useMessages({ ...messages, ...formMessages }), useLanguage()];
  const rows = channels.map(({ id, state, last_error, last_tried_at }) => ({
    id,
    cells: [
      id,
      <>
        <Badge tone={STATES[state][0]}>{STATES[state][1][language]}</Badge>
        {last_error && <small lang="en">{last_error}</small>}
      </>,
      <Time at={last_tried_at} />,
      <>
        <PostButton to={`${ALERTS_PAGE}/test`} fields={{ channel: id }} about={id}>
          {t.test}
        </PostButton>
        <a class="button" href={`${ALERTS_PAGE}/edit?${new URLSearchParams({ channel: id })}`}>
          {t.edit}
          <span class="unseen"> {id}</span>
        </a>
      </>,
    ],
  }));
  return <Table columns={[t.channel, t.state, t.lastTried, '']} rows={rows} />;
}

function AlertEntry({ alert, channels }: { alert: ListedAlert; channels: ListedChannel[] }): JSX.Element {
  const t = useMessages(messages);
  const { id, title, text, page, pending, raised_at, deliveries } = alert;
  const waiting = channels.length > 0 ? t.waiting : t.waitingForChannel;
  return (
    <li id={id}>
      <header>
        <h3>{page === ALERTS_PAGE ? title : <a href={page}>{title}</a>}</h3>
        {deliveries.length === 0 && <Badge>{pending ? waiting : t.notSent}</Badge>}
        {deliveries.map(({ channel, error }) => {
          if (!error) return <Badge tone="good">{t.delivered(channel)}</Badge>;
          if (pending && channels.some((each) => each.id === channel))
            return <Badge tone="warn">{t.willRetry(channel, error)}</Badge>;
          return <Badge tone="bad">{t.failed(channel, error)}</Badge>;
        })}
        <Time at={raised_at} />
      </header>
      <MessageWithCommands text={text} />
    </li>
  );
}
