// The latest alerts, and on which channels each has arrived.

import { Hono } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Badge, Banner, EmptyState, MessageWithCommands, Panel } from '../../../console/components.tsx';
import { PostButton, redirectWithFlash } from '../../../console/forms.tsx';
import { Time } from '../../../console/time.tsx';
import type { Context } from '../../../platform/context.ts';
import { renderAccessPage } from '../../access/console/page.tsx';
import { configuredAlertChannels } from '../channels.ts';
import { type ListedAlert, listAlerts, testAlerts } from '../manage.ts';

const SHOWN = 50;

export function alertRoutes(relay: Context): Hono {
  return new Hono()
    .get('/', async (c) => {
      const hasChannel = configuredAlertChannels(relay.settings).length > 0;
      const alerts = await listAlerts(relay, SHOWN, c.var.language);
      return renderAccessPage(
        c,
        'Alerts',
        <>
          {!hasChannel && (
            <Banner tone="warn">
              No alert can reach you. Add a channel under <code>alerts</code> in{' '}
              <code>config/waxbell.yaml</code>.
            </Banner>
          )}
          <Panel
            title="Latest"
            actions={hasChannel && <PostButton to="/access/alerts/test">Send a test</PostButton>}
          >
            {alerts.length === 0 ? (
              <EmptyState title="There are no alerts" />
            ) : (
              <ol class="card entries">{alerts.map(alertEntry)}</ol>
            )}
          </Panel>
        </>,
      );
    })
    .post('/test', async (c) => {
      const deliveries = await testAlerts(relay);
      const lines = deliveries.map(
        ({ channel, error }) => `${channel} ${error ? `failed: ${error}` : 'took it'}.`,
      );
      const tone = deliveries.every(({ delivered }) => delivered) ? 'good' : 'bad';
      return redirectWithFlash(c, lines.join('\n'), { tone });
    });
}

function alertEntry({ id, title, text, pending, raised_at, deliveries }: ListedAlert): JSX.Element {
  return (
    <li id={id}>
      <header>
        <h3>{title}</h3>
        {deliveries.length === 0 && <Badge>{pending ? 'Waiting' : 'Not sent'}</Badge>}
        {deliveries.map(({ channel, error }) => (
          <Badge tone={error ? 'bad' : 'good'}>
            {error ? `Failed on ${channel}: ${error}` : `Delivered to ${channel}`}
          </Badge>
        ))}
        <Time at={raised_at} />
      </header>
      <MessageWithCommands text={text} />
    </li>
  );
}
