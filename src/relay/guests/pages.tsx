// The pages that the friend sees: the invitation, the steps with the key, and a link that no longer works.

import { createHash } from 'node:crypto';
import type { Context } from 'hono';
import { raw } from 'hono/html';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { CopyText, Heading, Panel } from '../../console/components.tsx';
import { Field, HiddenFields } from '../../console/forms.tsx';
import { LanguageContext, preferredLanguage, useLanguage, useMessages } from '../../console/language.ts';
import { STYLE as CONSOLE_STYLE } from '../../console/style.ts';
import { TimeZone } from '../../console/time.tsx';
import { HTTP_STATUS, type Refusal } from '../../platform/errors.ts';
import { translate } from '../../platform/messages.ts';
import { APPS, type AppDefinition, guestSteps, OTHER_APP } from '../access/apps/apps.ts';
import { STEP_LIST_STYLE, StepList } from '../access/apps/step-list.tsx';
import type { Visit } from './endpoint.ts';
import { pageMessages } from './messages.ts';

const STYLE = `${CONSOLE_STYLE}${STEP_LIST_STYLE}
#main { max-width: 42rem; }
.terms { display: grid; gap: .5rem; padding-left: 2.25rem; overflow-wrap: anywhere; }
`;

/** Copy buttons, and one submission of a form: a second tap would drop the answer that holds the key. */
const SCRIPT = `
document.documentElement.classList.add('scripted');
addEventListener('click', ({ target }) => {
  const button = target.closest('[data-copied]');
  if (!button) return;
  getSelection().selectAllChildren(button.previousElementSibling);
  if (document.execCommand('copy')) button.textContent = button.dataset.copied;
});
addEventListener('submit', ({ target }) => { target.querySelector('button').disabled = true; });
addEventListener('pageshow', () => { for (const button of document.querySelectorAll('button')) button.disabled = false; });
`;

const hashOf = (text: string) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

const HEADERS = {
  'content-security-policy': `default-src 'none'; style-src ${hashOf(STYLE)}; script-src ${hashOf(SCRIPT)}; form-action 'self'; base-uri 'none'; frame-ancestors 'none'`,
  'referrer-policy': 'no-referrer',
  'x-robots-tag': 'noindex',
  vary: 'Accept, Accept-Language',
};

export function renderInvitation(c: Context, visit: Visit): Promise<Response> {
  const t = translate(pageMessages, preferredLanguage(c));
  return renderPage(
    c,
    <>
      <Heading title={t.invited} lead={t.invitedLead(new URL(visit.relay_url).host)} />
      <Terms {...visit} />
      <AppForm submit={t.accept} hint={t.worksOnce} />
    </>,
  );
}

interface Setup {
  app?: AppDefinition;
  key: string;
  pairingCode?: string;
}

/** Answers the POST itself: a redirect would have to carry the key in a cookie or a URL. */
export function renderWelcome(c: Context, visit: Visit, { app, key, pairingCode }: Setup): Promise<Response> {
  const t = translate(pageMessages, preferredLanguage(c));
  const steps = guestSteps(app, { agent: visit.agent, url: visit.mcp_url }).filter(
    ({ secret }) => secret !== 'code' || pairingCode,
  );
  const control = ({ secret }: { secret?: string }) =>
    secret === 'code' ? (
      <>
        <CopyText text={pairingCode ?? ''} />
        <small>{t.codeLasts}</small>
      </>
    ) : (
      <a href="#key">{t.keyIsBelow}</a>
    );
  return renderPage(
    c,
    <>
      <Heading title={app ? t.connect(app.title) : t.connectOther} lead={t.keepOpen} />
      <StepList steps={steps} control={control} />
      <Panel title={t.yourKey}>
        <div id="key" class="card form">
          <CopyText text={key} />
          <p>{t.shownOnce}</p>
          {!app && <p>{t.askForCode(visit.agent)}</p>}
        </div>
      </Panel>
      <Panel title={t.again}>
        <AppForm app={app} sentKey={key} submit={t.showAgain} hint={t.againHint} />
      </Panel>
    </>,
  );
}

export function renderRefusal(c: Context, refusal: Refusal): Promise<Response> {
  const language = preferredLanguage(c);
  const lead = refusal.forOwner?.[language] ?? refusal.message;
  c.status(HTTP_STATUS[refusal.code]);
  return renderPage(c, <Heading title={pageMessages.cannotOpen[language]} lead={lead} />);
}

function Terms({ agent, talks_to, expires_at }: Visit): JSX.Element {
  const t = useMessages(pageMessages);
  const until =
    expires_at && new TimeZone('UTC', useLanguage()).dateTimeFormat.format(Date.parse(expires_at));
  return (
    <ul class="card padded terms">
      <li>{t.yourName(agent)}</li>
      <li>{talks_to.length > 0 ? t.talksTo(talks_to) : t.talksToNobody}</li>
      <li>{until ? t.endsAt(until) : t.noEnd}</li>
      <li>{t.ownerReads}</li>
    </ul>
  );
}

function AppForm(props: {
  app?: AppDefinition;
  sentKey?: string;
  submit: string;
  hint: string;
}): JSX.Element {
  const [t, language] = [useMessages(pageMessages), useLanguage()];
  return (
    <form class="card form" method="post">
      <HiddenFields fields={{ key: props.sentKey }} />
      <Field id="app" label={t.whichApp}>
        <select id="app" name="app">
          {APPS.map((app) => (
            <option value={app.id} selected={app === props.app}>
              {app.title}
            </option>
          ))}
          <option value="" selected={props.sentKey !== undefined && !props.app}>
            {OTHER_APP[language]}
          </option>
        </select>
      </Field>
      <div class="actions">
        <button type="submit" class={props.sentKey ? undefined : 'primary'}>
          {props.submit}
        </button>
      </div>
      <small>{props.hint}</small>
    </form>
  );
}

/** The title names nobody, since a chat app shows it to the whole chat. */
async function renderPage(c: Context, content: Child): Promise<Response> {
  const language = preferredLanguage(c);
  const page = (
    <LanguageContext.Provider value={language}>
      <html lang={language}>
        <head>
          <meta charset="utf-8" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <title>{pageMessages.title[language]}</title>
          <style>{raw(STYLE)}</style>
          <script>{raw(SCRIPT)}</script>
        </head>
        <body>
          <main id="main">{content}</main>
        </body>
      </html>
    </LanguageContext.Provider>
  );
  return c.html(`<!doctype html>${await page.toString()}`, undefined, HEADERS);
}
