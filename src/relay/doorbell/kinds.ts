// Every kind of bell: whom it wakes, its settings, its request, and what its service means by an answer.
// A kind is given its own settings and a random id, so it has nothing to tell about the mail.

import type { z } from 'zod';
import { httpUrl, text } from '../../platform/config/schema.ts';
import type { Context } from '../../platform/context.ts';
import type { Outcome } from '../../platform/outbound/outcome.ts';
import { type Post, post } from '../../platform/outbound/post.ts';
import {
  bearerToken,
  discordMessage,
  json,
  NTFY_MAX_BYTES,
  ntfy,
  signingSecret,
  targetFields,
  webhook,
  webhookFields,
} from '../../platform/outbound/services.ts';
import { commandFields, runCommand } from './command.ts';

export interface Ring {
  context: Context;
  /** The same for each retry of one ring. */
  id: string;
  signal: AbortSignal;
}

export interface Kind<Shape extends z.ZodRawShape, Bell = z.output<z.ZodObject<Shape>>> {
  wakes: 'assistant' | 'person';
  settings: Shape;
  ring(bell: Bell, ring: Ring): Promise<Outcome>;
}

const sentence = text.min(1, 'must not be empty').default('You have new mail. Check your inbox.');
const withToken = { url: httpUrl, token: bearerToken, text: sentence };

const pause = (reason: string): Outcome => ({ result: 'shut', reason });
const retry = (reason: string): Outcome => ({ result: 'failed', reason });

export const KINDS = {
  webhook: service({
    wakes: 'assistant',
    settings: { ...webhookFields, text: sentence },
    request: (bell, id, now) => webhook(bell, id, mailWaiting(bell), now),
  }),

  'grok-bot': service({
    wakes: 'assistant',
    settings: withToken,
    request: (bell) => json(bell, mailWaiting(bell)),
    meanings: {
      400: (said) => {
        if (/rate.?limit/i.test(said)) return retry("HTTP 400, the routine's rate limit is reached");
        return /disabled/i.test(said) ? pause('HTTP 400, the routine is switched off') : undefined;
      },
      404: pause('HTTP 404, there is no such routine'),
    },
  }),

  'grok-automation': service({
    wakes: 'assistant',
    settings: { url: httpUrl, secret: signingSecret, text: sentence },
    request: (bell, id, now) => webhook(bell, id, mailWaiting(bell), now),
    meanings: { 404: pause('HTTP 404, there is no such trigger') },
  }),

  'claude-routine': service({
    wakes: 'assistant',
    settings: withToken,
    request: (bell) =>
      json(
        bell,
        { text: bell.text },
        { 'anthropic-version': '2023-06-01', 'anthropic-beta': 'experimental-cc-routine-2026-04-01' },
      ),
    meanings: {
      400: pause('HTTP 400, the routine is paused or refuses the request'),
      404: pause('HTTP 404, there is no such routine'),
    },
  }),

  'chatgpt-agent': service({
    wakes: 'assistant',
    settings: withToken,
    request: (bell, id) => json(bell, { input: bell.text }, { 'idempotency-key': id }),
    meanings: { 404: pause('HTTP 404, there is no such trigger') },
  }),

  openclaw: service({
    wakes: 'assistant',
    settings: { ...withToken, url: httpUrl.transform(wakeHookOf) },
    request: (bell) => json(bell, { text: bell.text, mode: 'now' }),
  }),

  ntfy: service({
    wakes: 'person',
    settings: {
      ...targetFields,
      text: sentence.refine((value) => Buffer.byteLength(value) <= NTFY_MAX_BYTES, 'is too long for ntfy'),
    },
    request: (bell) => ntfy(bell, 'waxbell', bell.text),
  }),

  discord: service({
    wakes: 'person',
    settings: {
      url: httpUrl,
      text: sentence.refine(({ length }) => length <= 2000, 'is too long for Discord'),
    },
    request: (bell) => discordMessage(bell, bell.text),
    meanings: { 404: pause('HTTP 404, the webhook has been deleted') },
  }),

  command: kind({
    wakes: 'assistant',
    settings: { ...commandFields, text: sentence },
    ring: (bell, { context, signal }) => runCommand(context, bell, signal),
  }),
};

type Kinds = typeof KINDS;

/** A kind's name with that kind's settings. */
export type OfSomeKind = {
  [Name in keyof Kinds]: { kind: Name } & Parameters<Kinds[Name]['ring']>[0];
}[keyof Kinds];

/** Lets an entry's functions take their types from its settings. */
function kind<Shape extends z.ZodRawShape>(entry: Kind<Shape>): Kind<Shape> {
  return entry;
}

interface Service<Shape extends z.ZodRawShape> extends Omit<Kind<Shape>, 'ring'>, Pick<Post, 'meanings'> {
  request(bell: z.output<z.ZodObject<Shape>>, id: string, now: number): Post;
}

/** A kind that rings by one POST. */
function service<Shape extends z.ZodRawShape>({ request, meanings, ...entry }: Service<Shape>): Kind<Shape> {
  return {
    ...entry,
    ring(bell, { context, id, signal }) {
      const now = context.clock.now();
      const message = request(bell, id, now);
      return post({ ...message, meanings: { ...message.meanings, ...meanings } }, now, signal);
    },
  };
}

function mailWaiting({ text }: { text: string }): object {
  return { type: 'mail.waiting', text };
}

/** An OpenClaw gateway's address alone stands for its wake hook. */
function wakeHookOf(url: string): string {
  return new URL(url).pathname === '/' ? new URL('/hooks/wake', url).href : url;
}
