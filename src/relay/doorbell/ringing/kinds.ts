// Every kind of bell: whom it wakes, its settings, its request, and the statuses that are special for its service.
// A kind is given only its own settings, a random id and a fixed link, so it cannot reveal anything about the mail.

import type { z } from 'zod';
import { httpUrl, text } from '../../../platform/config/schema.ts';
import type { Context } from '../../../platform/context.ts';
import { type PostRequest, sendPost } from '../../../platform/outbound/post.ts';
import {
  bearerToken,
  discordMarkdownPost,
  jsonPost,
  NTFY_MAX_BYTES,
  ntfyPost,
  signingSecret,
  targetFields,
  webhookFields,
  webhookPost,
} from '../../../platform/outbound/service-posts.ts';
import type { DeliveryOutcome } from '../../../platform/retry.ts';
import { commandFields, runBellCommand } from './command.ts';
import { RING_SENTENCE } from './sentence.ts';

export interface RingAttempt {
  context: Context;
  agent: string;
  /** The same for each retry of one ring. */
  id: string;
  /** For a bell of the owner's: their box in the console. */
  link?: string;
  signal: AbortSignal;
}

export interface BellKind<Shape extends z.ZodRawShape, Bell = z.output<z.ZodObject<Shape>>> {
  wakes: 'assistant' | 'person';
  settings: Shape;
  ring(bell: Bell, ring: RingAttempt): Promise<DeliveryOutcome>;
}

const ringText = text
  .min(1, 'must not be empty')
  .default(RING_SENTENCE)
  .describe('The sentence of a ring, with no templating.');
const withToken = { url: httpUrl, token: bearerToken, text: ringText };

const pause = (reason: string): DeliveryOutcome => ({ result: 'permanent', reason });
const retry = (reason: string): DeliveryOutcome => ({ result: 'failed', reason });

export const BELL_KINDS = {
  webhook: defineHttpKind({
    wakes: 'assistant',
    settings: { ...webhookFields, text: ringText },
    request: (bell, id, now) => webhookPost(bell, id, mailWaiting(bell), now),
  }),

  'grok-bot': defineHttpKind({
    wakes: 'assistant',
    settings: withToken,
    request: (bell) => jsonPost(bell, mailWaiting(bell)),
    statusOverrides: {
      400: (body) => {
        if (/rate.?limit/i.test(body)) return retry("HTTP 400, the routine's rate limit is reached");
        return /disabled/i.test(body) ? pause('HTTP 400, the routine is switched off') : undefined;
      },
      404: pause('HTTP 404, there is no such routine'),
    },
  }),

  'grok-automation': defineHttpKind({
    wakes: 'assistant',
    settings: { url: httpUrl, secret: signingSecret, text: ringText },
    request: (bell, id, now) => webhookPost(bell, id, mailWaiting(bell), now),
    statusOverrides: { 404: pause('HTTP 404, there is no such trigger') },
  }),

  'claude-routine': defineHttpKind({
    wakes: 'assistant',
    settings: withToken,
    request: (bell) =>
      jsonPost(
        bell,
        { text: bell.text },
        { 'anthropic-version': '2023-06-01', 'anthropic-beta': 'experimental-cc-routine-2026-04-01' },
      ),
    statusOverrides: {
      400: pause('HTTP 400, the routine is paused or refuses the request'),
      404: pause('HTTP 404, there is no such routine'),
    },
  }),

  'chatgpt-agent': defineHttpKind({
    wakes: 'assistant',
    settings: withToken,
    request: (bell, id) => jsonPost(bell, { input: bell.text }, { 'idempotency-key': id }),
    statusOverrides: { 404: pause('HTTP 404, there is no such trigger') },
  }),

  openclaw: defineHttpKind({
    wakes: 'assistant',
    settings: { ...withToken, url: httpUrl.transform(wakeHookOf) },
    request: (bell) => jsonPost(bell, { text: bell.text, mode: 'now' }),
  }),

  ntfy: defineHttpKind({
    wakes: 'person',
    settings: {
      ...targetFields,
      text: ringText.refine((value) => Buffer.byteLength(value) <= NTFY_MAX_BYTES, 'is too long for ntfy'),
    },
    request: (bell, _id, _now, link) => ntfyPost(bell, 'waxbell', bell.text, { link }),
  }),

  discord: defineHttpKind({
    wakes: 'person',
    settings: {
      url: httpUrl,
      text: ringText.refine(({ length }) => length <= 2000, 'is too long for Discord'),
    },
    request: (bell) => discordMarkdownPost(bell, bell.text),
    statusOverrides: { 404: pause('HTTP 404, the webhook has been deleted') },
  }),

  command: defineKind({
    wakes: 'assistant',
    settings: { ...commandFields, text: ringText },
    ring: (bell, { context, agent, signal }) => runBellCommand(context, { ...bell, agent }, signal),
  }),
};

type Kinds = typeof BELL_KINDS;

/** A kind's name with that kind's settings. */
export type BellKindSettings = {
  [Name in keyof Kinds]: { kind: Name } & Parameters<Kinds[Name]['ring']>[0];
}[keyof Kinds];

/** Returns `entry` unchanged. It lets TypeScript infer the types of an entry's functions from its settings. */
function defineKind<Shape extends z.ZodRawShape>(entry: BellKind<Shape>): BellKind<Shape> {
  return entry;
}

interface HttpKind<Shape extends z.ZodRawShape>
  extends Omit<BellKind<Shape>, 'ring'>,
    Pick<PostRequest, 'statusOverrides'> {
  request(bell: z.output<z.ZodObject<Shape>>, id: string, now: number, link?: string): PostRequest;
}

/** A kind that rings by one POST. */
function defineHttpKind<Shape extends z.ZodRawShape>(kind: HttpKind<Shape>): BellKind<Shape> {
  return {
    ...kind,
    ring(bell, { context, id, link, signal }) {
      const now = context.clock.now();
      const post = kind.request(bell, id, now, link);
      const statusOverrides = { ...post.statusOverrides, ...kind.statusOverrides };
      return sendPost({ ...post, statusOverrides }, now, signal);
    },
  };
}

function mailWaiting({ text }: { text: string }): object {
  return { type: 'mail.waiting', text };
}

/** Adds the path of OpenClaw's wake hook to a gateway URL that has no path. */
function wakeHookOf(url: string): string {
  return new URL(url).pathname === '/' ? new URL('/hooks/wake', url).href : url;
}
