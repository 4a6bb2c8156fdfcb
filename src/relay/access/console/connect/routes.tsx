// Connecting an assistant: the choice of app, and then that app's page.

import { type Context, Hono } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Heading } from '../../../../console/components.tsx';
import { readForm } from '../../../../console/forms.tsx';
import { useLanguage, useMessages } from '../../../../console/language.ts';
import type { Relay } from '../../../../platform/context.ts';
import { APPS, OTHER_APP } from '../../apps/apps.ts';
import { STEP_LIST_STYLE } from '../../apps/step-list.tsx';
import { formError } from '../agent-form.tsx';
import { AppPage, appPageTitle } from './app-page.tsx';
import { appPath, readFlow } from './flow.ts';
import { messages } from './messages.ts';
import { makeSecret, type SecretOutcome } from './secrets.tsx';

export const CONNECT_STYLE = `${STEP_LIST_STYLE}
.apps { display: grid; grid-template-columns: repeat(auto-fill, minmax(9.5rem, 1fr)); gap: .625rem; padding: 0; list-style: none; }
.apps a { display: block; height: 100%; text-decoration: none; } .apps a:hover { border-color: var(--edge); }
.step-control, .step-control form, .first-call { display: grid; gap: .5rem; }
.step-control { scroll-margin-top: 40vh; } .step-control :is(button, .button), .first-call > * { justify-self: start; }
`;

export function connectRoutes(relay: Relay): Hono {
  return (
    new Hono()
      .get('/', (c) =>
        c.render(<AppChoice agent={c.req.query('agent')} />, { title: messages.title[c.var.language] }),
      )
      .get('/:app', (c) => renderAppPage(c))
      // The POST itself is answered: a redirect would have to carry the secret in a cookie or a URL.
      .post('/:app', async (c) => {
        const [flow, fields] = [await readFlow(c), await readForm(c)];
        const made = await makeSecret(relay, flow, fields).catch((error) => ({ error: formError(c, error) }));
        return renderAppPage(c, { ...made, fields });
      })
  );
}

async function renderAppPage(c: Context, outcome?: SecretOutcome): Promise<Response> {
  const flow = await readFlow(c);
  const title = appPageTitle(flow)[c.var.language];
  return c.render(<AppPage flow={flow} outcome={outcome} />, { title, live: true });
}

function AppChoice({ agent }: { agent?: string }): JSX.Element {
  const [t, language] = [useMessages(messages), useLanguage()];
  const query = agent ? `?${new URLSearchParams({ agent })}` : '';
  return (
    <>
      <Heading title={t.title} lead={agent ? t.pickAppFor(agent) : t.pickApp} />
      <ul class="apps">
        {[...APPS, undefined].map((app) => (
          <li>
            <a class="card padded" href={appPath(app) + query}>
              <b>{app?.title ?? OTHER_APP[language]}</b>
              <small>{app ? t[app.hosted ? 'hosted' : 'local'] : t.anyClient}</small>
            </a>
          </li>
        ))}
      </ul>
    </>
  );
}
