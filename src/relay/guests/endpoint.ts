// An invitation's URL. A browser gets pages, and a program that accepts JSON gets that. Only a POST spends the link,
// so a chat app that fetches it for a preview does no harm.

import type { Context } from 'hono';
import { accepts } from 'hono/accepts';
import { baseUrl, readTextBody } from '../../http/request.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import { findApp, redirectHosts } from '../access/apps/apps.ts';
import { listRecipients } from '../mail/send/recipients.ts';
import { renderInvitation, renderRefusal, renderWelcome } from './pages.tsx';
import { continueSetup, type InvitedGuest, redeemInvitation, viewInvitation } from './redeem.ts';

const MAX_FORM_BYTES = 4096;

export type Visit = Awaited<ReturnType<typeof describeVisit>>;

export async function handleInvitation(relay: Relay, c: Context): Promise<Response> {
  const token = c.req.param('token') ?? '';
  const type = accepts(c, {
    header: 'Accept',
    supports: ['text/html', 'application/json'],
    default: 'text/html',
  });
  if (type === 'application/json') return c.json(await answerProgram(relay, c, token));
  try {
    return await answerBrowser(relay, c, token);
  } catch (error) {
    if (error instanceof Refusal) return renderRefusal(c, error);
    throw error;
  }
}

async function answerProgram(relay: Relay, c: Context, token: string): Promise<Visit & { key?: string }> {
  const visit = await describeVisit(relay, c, await viewInvitation(relay, token));
  if (c.req.method !== 'POST') return visit;
  const { key } = await redeemInvitation(relay, token, { isRelay: c.req.query('as') === 'relay' });
  return { ...visit, key };
}

async function answerBrowser(relay: Relay, c: Context, token: string): Promise<Response> {
  if (c.req.method !== 'POST')
    return renderInvitation(c, await describeVisit(relay, c, await viewInvitation(relay, token)));

  const form = new URLSearchParams(await readTextBody(c, MAX_FORM_BYTES));
  const [app, sentKey] = [findApp(form.get('app') ?? ''), form.get('key')];
  const hosts = app ? redirectHosts(app) : [];
  const { guest, ...secrets } = sentKey
    ? await continueSetup(relay, token, sentKey, hosts)
    : await redeemInvitation(relay, token, { hosts });
  return renderWelcome(c, await describeVisit(relay, c, guest), { app, ...secrets });
}

async function describeVisit(relay: Relay, c: Context, guest: InvitedGuest) {
  const relay_url = baseUrl(c, relay.settings);
  const talks_to = (await listRecipients(relay, guest)).map(({ name }) => name);
  return {
    agent: guest.agent,
    talks_to,
    expires_at: guest.expires_at,
    relay_url,
    mcp_url: `${relay_url}/mcp`,
  };
}
