// The Devices page: the console's sign-ins, signing them out, and a QR code that signs in one more.

import { type Context, Hono } from 'hono';
import { raw } from 'hono/html';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Badge, Banner, CopyText, Heading, Table } from '../../../console/components.tsx';
import { ConfirmButton, PostButton, redirectWithFlash } from '../../../console/forms.tsx';
import { useMessages } from '../../../console/language.ts';
import { Time } from '../../../console/time.tsx';
import { DAY, MINUTE } from '../../../platform/clock.ts';
import { consoleUrl } from '../../../platform/config/console-url.ts';
import type { Relay } from '../../../platform/context.ts';
import { translate } from '../../../platform/messages.ts';
import { FROM_CONSOLE } from '../changes.ts';
import {
  CONSOLE_LINK_MS,
  CONSOLE_SIGN_IN_MS,
  createConsoleLink,
  listConsoleSignIns,
  MAX_SIGN_IN_MS,
  SIGN_INS_PAGE,
  signInLimit,
  signOutOfConsole,
} from '../credentials/console-sign-ins.ts';
import { type Credential, credentialTerms } from '../credentials/credentials.ts';
import { isLoopbackHost } from '../hosts.ts';
import { messages as frame } from './messages.ts';
import { renderAccessPage } from './page.tsx';
import { messages } from './sign-in-messages.ts';

export function signInRoutes(relay: Relay): Hono {
  return new Hono()
    .get('/', async (c) =>
      renderAccessPage(
        c,
        'Devices',
        <SignIns signIns={await listConsoleSignIns(relay)} current={c.var.signIn} />,
      ),
    )
    .post('/link', async (c) => {
      const { language, signIn } = c.var;
      const t = translate(messages, language);
      // Without console_url, the address that reached this browser is the best guess at one that reaches another.
      const base = relay.settings.get(consoleUrl) ?? new URL(c.req.url).origin;
      const { url } = await createConsoleLink(relay, base, signIn);
      const { renderSVG } = await import('uqr');
      // No redirect, which would have to carry the link in a cookie or a URL.
      return c.render(
        <>
          <Heading
            title={t.anotherDevice}
            lead={t.scan(CONSOLE_LINK_MS / MINUTE)}
            up={[SIGN_INS_PAGE, frame.devices[language]]}
          />
          {isLoopbackHost(new URL(url).hostname) && (
            <Banner tone="warn">
              {t.onlyLocal} <a href="/settings">{t.setAddress}</a>
            </Banner>
          )}
          <div class="qr-code" role="img" aria-label={t.qrCode}>
            {raw(renderSVG(url, { ecc: 'M', border: 4 }))}
          </div>
          <CopyText text={url} about={t.theLink} />
        </>,
        { title: t.anotherDevice },
      );
    })
    .post('/:id/sign-out', async (c) => {
      const ended = await signOutOfConsole(relay, c.req.param('id'), FROM_CONSOLE);
      const outcome = ended > 0 ? messages.signedOut : messages.alreadySignedOut;
      return redirectWithFlash(c, outcome[c.var.language], { to: SIGN_INS_PAGE });
    });
}

export async function signAllOut(c: Context): Promise<Response> {
  await signOutOfConsole(c.var.relay, undefined, FROM_CONSOLE);
  return c.redirect('/', 303);
}

function SignIns({ signIns, current }: { signIns: Credential[]; current: string }): JSX.Element {
  const t = useMessages(messages);
  const rows = signIns.map((signIn) => {
    const { id, created_at, expires_at } = signIn;
    return {
      id,
      cells: [
        <>
          {credentialTerms(signIn).device ?? t.unknownDevice}{' '}
          {id === current && <Badge tone="good">{t.thisOne}</Badge>}
          <small>{id}</small>
        </>,
        <Time at={created_at} />,
        <Time at={expires_at} />,
        <Time at={signInLimit(signIn)} />,
        id !== current && (
          <PostButton to={`${SIGN_INS_PAGE}/${encodeURIComponent(id)}/sign-out`} about={id}>
            {t.signOut}
          </PostButton>
        ),
      ],
    };
  });
  return (
    <>
      <Table columns={[t.device, t.began, t.ends, t.atLatest, '']} rows={rows} />
      <p class="faint">{t.renewal(CONSOLE_SIGN_IN_MS / DAY, MAX_SIGN_IN_MS / DAY)}</p>
      <div class="actions confirmations">
        <PostButton to={`${SIGN_INS_PAGE}/link`} variant="primary">
          {t.anotherDevice}
        </PostButton>
        <ConfirmButton to="/access/sign-out" question={t.askSignAllOut} confirm={t.confirmSignAllOut}>
          {t.signAllOut}
        </ConfirmButton>
      </div>
    </>
  );
}
