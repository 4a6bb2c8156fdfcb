// Builds the POST request for each supported service. Text is sent as plain text, with no mentions or markup.

import { Webhook } from 'standardwebhooks';
import { DAY, SECOND } from '../clock.ts';
import { httpUrl, text } from '../config/schema.ts';
import type { DeliveryOutcome } from '../retry.ts';
import { VERSION } from '../version.ts';
import type { PostRequest } from './post.ts';

export interface PostTarget {
  url: string;
  token?: string;
  secret?: string;
}

export const bearerToken = text.trim().regex(/^[\x20-\x7e]+$/, 'must be ASCII on one line');

export const signingSecret = text
  .trim()
  .refine(canSign, 'must be whsec_ followed by base64. Make one with: echo whsec_$(openssl rand -base64 32)');

/** The settings of a target, for a mapping to spread. */
export const targetFields = {
  url: httpUrl.describe('Where to send. It may be a private address.'),
  token: bearerToken.optional().describe('Sent as `Authorization: Bearer`.'),
};

export const webhookFields = {
  ...targetFields,
  secret: signingSecret
    .optional()
    .describe('`whsec_` and base64. It signs each request by Standard Webhooks.'),
};

function canSign(secret: string): boolean {
  try {
    return Boolean(new Webhook(secret));
  } catch {
    return false;
  }
}

const JSON_BODY = { 'content-type': 'application/json' };

export function jsonPost(
  { url, token }: PostTarget,
  payload: object,
  headers?: Record<string, string>,
): PostRequest {
  return { url, token, headers: { ...JSON_BODY, ...headers }, body: JSON.stringify(payload) };
}

/** Standard Webhooks. `id` stays the same across retries, so that a receiver can drop a repeat. */
export function webhookPost(
  { url, token, secret }: PostTarget,
  id: string,
  payload: object,
  now: number,
): PostRequest {
  const body = JSON.stringify(payload);
  const headers = {
    ...JSON_BODY,
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now / SECOND)),
    ...(secret && { 'webhook-signature': new Webhook(secret).sign(id, new Date(now), body) }),
  };
  return { url, token, headers, body };
}

/** Discord may block a client whose User-Agent is not in this form. */
export const DISCORD_HEADERS = { 'user-agent': `DiscordBot (waxbell, ${VERSION})` };

/** Discord restricts an address that keeps calling a deleted webhook. */
const DELETED: DeliveryOutcome = {
  result: 'failed',
  reason: 'HTTP 404, the webhook has been deleted',
  retryAfterMs: DAY,
};

/**
 * The URL that Discord gives for a webhook names no version of its API, and so means version 6.
 * That version formats errors differently, and counts `retry_after` in milliseconds.
 */
export function discordWebhookUrl(written: string): URL {
  const url = new URL(written);
  if (/(?:^|\.)discord(?:app)?\.com$/.test(url.hostname))
    url.pathname = url.pathname.replace(/^\/api\/(?:v\d+\/)?/, '/api/v10/');
  return url;
}

export interface TextOptions {
  /** A URL that the reader can open. It is never cut off. */
  link?: string;
  /** The last line of a message that had to be shortened. */
  truncationNote?: string;
}

export function discordTextPost(
  target: PostTarget,
  message: string,
  { link, truncationNote }: TextOptions = {},
): PostRequest {
  // The angle brackets keep Discord from fetching a preview.
  const end = link ? `\n<${link}>` : '';
  const clipped = truncateLines(
    message.replaceAll('`', "'"),
    1990 - end.length,
    (part) => part.length,
    truncationNote,
  );
  return discordMarkdownPost(target, `\`\`\`\n${clipped}\n\`\`\`${end}`);
}

/** Discord formats `content`, so use this only for text that the owner wrote. */
export function discordMarkdownPost(target: PostTarget, content: string): PostRequest {
  const statusOverrides = { 404: DELETED, 429: discordRateLimit };
  return { ...discordWebhookPost(target.url, { content }), statusOverrides };
}

/** No mention in the message notifies anyone. */
export function discordWebhookPost(webhookUrl: string, message: object): PostRequest {
  const url = discordWebhookUrl(webhookUrl);
  // Without `wait`, Discord answers before it has saved the message, and gives no id.
  url.searchParams.set('wait', 'true');
  return jsonPost({ url: url.href }, { ...message, allowed_mentions: { parse: [] } }, DISCORD_HEADERS);
}

/** The body gives the pause in seconds, with a fraction. */
function discordRateLimit(body: string): DeliveryOutcome | undefined {
  const seconds = body.match(/"retry_after"\s*:\s*(\d+(?:\.\d+)?)/)?.[1];
  return seconds
    ? { result: 'failed', reason: 'HTTP 429', retryAfterMs: Number(seconds) * SECOND }
    : undefined;
}

export function slackPost(
  { url }: PostTarget,
  message: string,
  { link, truncationNote }: TextOptions = {},
): PostRequest {
  const escaped = message.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  const end = link ? `\n${link.replaceAll('&', '&amp;')}` : '';
  const clipped = truncateLines(escaped, 40_000 - end.length, (part) => part.length, truncationNote);
  return jsonPost({ url }, { text: clipped + end, mrkdwn: false });
}

/** ntfy turns a body of 4,096 bytes into an attachment. */
export const NTFY_MAX_BYTES = 4095;

export function ntfyPost(
  { url, token }: PostTarget,
  title: string,
  message: string,
  { link, truncationNote }: TextOptions = {},
): PostRequest {
  const headers = {
    'content-type': 'text/plain; charset=utf-8',
    title: encodeHeader(title),
    ...(link && { click: link }),
  };
  return {
    url,
    token,
    headers,
    body: truncateLines(message, NTFY_MAX_BYTES, Buffer.byteLength, truncationNote),
  };
}

/** A header holds only ASCII, and ntfy decodes RFC 2047. */
function encodeHeader(value: string): string {
  return /^[\x20-\x7e]*$/.test(value) ? value : `=?UTF-8?B?${Buffer.from(value).toString('base64')}?=`;
}

/** As many whole lines as fit, so that no command or signed head arrives in part. */
function truncateLines(
  message: string,
  limit: number,
  size: (text: string) => number,
  note = '(cut short)',
): string {
  if (size(message) <= limit) return message;
  let kept = '';
  for (const line of message.split('\n')) {
    if (size(`${kept}${line}\n${note}`) > limit) break;
    kept += `${line}\n`;
  }
  return kept + note;
}
