// The request that each service wants. A text arrives as plain text: it pings nobody and formats nothing.

import { Webhook } from 'standardwebhooks';
import { DAY, SECOND } from '../clock.ts';
import { httpUrl, text } from '../config/schema.ts';
import { VERSION } from '../version.ts';
import type { Outcome } from './outcome.ts';
import type { Post } from './post.ts';

export interface Target {
  url: string;
  token?: string;
  secret?: string;
}

export const bearerToken = text.trim().regex(/^[\x20-\x7e]+$/, 'must be ASCII on one line');

export const signingSecret = text
  .trim()
  .refine(canSign, 'must be whsec_ followed by base64. Make one with: echo whsec_$(openssl rand -base64 32)');

/** The settings of a target, for a mapping to spread. */
export const targetFields = { url: httpUrl, token: bearerToken.optional() };

export const webhookFields = { ...targetFields, secret: signingSecret.optional() };

function canSign(secret: string): boolean {
  try {
    return Boolean(new Webhook(secret));
  } catch {
    return false;
  }
}

const JSON_BODY = { 'content-type': 'application/json' };

export function json({ url, token }: Target, payload: object, headers?: Record<string, string>): Post {
  return { url, token, headers: { ...JSON_BODY, ...headers }, body: JSON.stringify(payload) };
}

/** Standard Webhooks. `id` stays the same across retries, so that a receiver can drop a repeat. */
export function webhook({ url, token, secret }: Target, id: string, payload: object, now: number): Post {
  const body = JSON.stringify(payload);
  const headers = {
    ...JSON_BODY,
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now / SECOND)),
    ...(secret && { 'webhook-signature': new Webhook(secret).sign(id, new Date(now), body) }),
  };
  return { url, token, headers, body };
}

/** Discord may block a client that does not introduce itself in this form. */
export const DISCORD_HEADERS = { 'user-agent': `DiscordBot (waxbell, ${VERSION})` };

/** Discord restricts an address that keeps calling a deleted webhook. */
const DELETED: Outcome = {
  result: 'failed',
  reason: 'HTTP 404, the webhook has been deleted',
  retryAfterMs: DAY,
};

/**
 * The URL that Discord gives for a webhook names no version of its API, and so means version 6.
 * That one words errors differently, and counts `retry_after` in milliseconds.
 */
export function discordWebhook(written: string): URL {
  const url = new URL(written);
  if (/(?:^|\.)discord(?:app)?\.com$/.test(url.hostname))
    url.pathname = url.pathname.replace(/^\/api\/(?:v\d+\/)?/, '/api/v10/');
  return url;
}

export function discord(target: Target, message: string): Post {
  const clipped = clip(message.replaceAll('`', "'"), 1990, (part) => part.length);
  return discordMessage(target, `\`\`\`\n${clipped}\n\`\`\``);
}

/** Discord formats `content`, so it is for the owner's own words. */
export function discordMessage(target: Target, content: string): Post {
  const url = discordWebhook(target.url);
  // Without it Discord answers before it has saved the message.
  url.searchParams.set('wait', 'true');
  const request = json({ url: url.href }, { content, allowed_mentions: { parse: [] } }, DISCORD_HEADERS);
  return { ...request, meanings: { 404: DELETED, 429: discordRateLimit } };
}

/** The body gives the pause in seconds, with a fraction. */
function discordRateLimit(said: string): Outcome | undefined {
  const seconds = said.match(/"retry_after"\s*:\s*(\d+(?:\.\d+)?)/)?.[1];
  return seconds
    ? { result: 'failed', reason: 'HTTP 429', retryAfterMs: Number(seconds) * SECOND }
    : undefined;
}

export function slack({ url }: Target, message: string): Post {
  const escaped = message.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return json({ url }, { text: clip(escaped, 40_000, (part) => part.length), mrkdwn: false });
}

/** ntfy turns a body of 4,096 bytes into an attachment. */
export const NTFY_MAX_BYTES = 4095;

export function ntfy({ url, token }: Target, title: string, message: string): Post {
  const headers = { 'content-type': 'text/plain; charset=utf-8', title };
  return { url, token, headers, body: clip(message, NTFY_MAX_BYTES, Buffer.byteLength) };
}

const CUT = '(cut short; see: waxbell alert list)';

/** As many whole lines as fit, so that no command or signed head arrives in part. */
function clip(message: string, limit: number, size: (text: string) => number): string {
  if (size(message) <= limit) return message;
  let kept = '';
  for (const line of message.split('\n')) {
    if (size(`${kept}${line}\n${CUT}`) > limit) break;
    kept += `${line}\n`;
  }
  return kept + CUT;
}
