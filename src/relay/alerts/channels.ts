// Where alerts go: the `alerts` setting, and how each kind of channel is called.

import { z } from 'zod';
import { iso } from '../../platform/clock.ts';
import { loadedBy, readSettledSettings } from '../../platform/config/running.ts';
import { httpUrl, kindError, listOf, mapping, text, url } from '../../platform/config/schema.ts';
import { type Settings, sectionSetting } from '../../platform/config/settings.ts';
import type { Context } from '../../platform/context.ts';
import { fingerprintOf } from '../../platform/outbound/fingerprint.ts';
import { sendPost } from '../../platform/outbound/post.ts';
import {
  discordTextPost,
  ntfyPost,
  slackPost,
  targetFields,
  webhookFields,
  webhookPost,
} from '../../platform/outbound/service-posts.ts';
import { sendEmail } from '../../platform/outbound/smtp.ts';
import type { DeliveryOutcome } from '../../platform/retry.ts';
import { composePush } from './push.ts';
import type { StoredAlert } from './raise.ts';

const address = text.trim().regex(/^[^\r\n@]+@[^\s@]+$/, 'must be one e-mail address');

const channel = z.discriminatedUnion(
  'kind',
  [
    mapping({ kind: z.literal('webhook'), ...webhookFields }),
    mapping({ kind: z.literal('discord'), url: httpUrl }),
    mapping({ kind: z.literal('slack'), url: httpUrl }),
    mapping({ kind: z.literal('ntfy'), ...targetFields }),
    mapping({
      kind: z.literal('smtp'),
      url: url('smtp', 'smtps').refine(
        (value) => !URL.canParse(value) || new URL(value).hostname,
        'must name a server',
      ),
      to: listOf(address)
        .refine((list) => list.length > 0, 'is missing')
        .describe('An e-mail address, or a list.'),
      from: address.optional().describe('Left out: the first of `to`.'),
    }),
  ],
  kindError('webhook', 'discord', 'slack', 'ntfy', 'smtp'),
);

export const CHANNEL_SCHEMAS = channel.options;

export const alertChannels = sectionSetting('alerts', listOf(channel));

/** `id` is the kind and a number, such as slack#1. Editing the list can change `id`, but not `fingerprint`. */
export type AlertChannel = z.output<typeof channel> & { id: string; fingerprint: string };

export function configuredAlertChannels(settings: Settings): AlertChannel[] {
  return withChannelIds(settings.get(alertChannels)).map((each) => ({
    ...each,
    fingerprint: fingerprintOf(each.kind, each.url, 'to' in each && each.to),
  }));
}

export function withChannelIds<T extends { kind: string }>(channels: T[]): (T & { id: string })[] {
  return channels.map((each, index) => {
    const count = channels.slice(0, index + 1).filter(({ kind }) => kind === each.kind).length;
    return { ...each, id: `${each.kind}#${count}` };
  });
}

/** What `serve` reports of its channels, so that a command can tell whether it has the same ones. */
export function loadedAlertChannels(settings: Settings): string[] {
  return configuredAlertChannels(settings).map(channelDigest);
}

/** The channels of these settings that no running `serve` has. */
export async function channelsNotLoaded(context: Context): Promise<AlertChannel[]> {
  const loaded = loadedBy(await readSettledSettings(context), 'serve', z.string());
  return configuredAlertChannels(context.settings).filter(
    (each) => loaded?.includes(channelDigest(each)) === false,
  );
}

function channelDigest({ id: _, ...settings }: AlertChannel): string {
  return fingerprintOf(settings);
}

/** Sends the alerts as one push. A webhook is given one alert at a time. */
export function sendAlerts(
  context: Context,
  to: AlertChannel,
  alerts: StoredAlert[],
  signal: AbortSignal,
): Promise<DeliveryOutcome> {
  const now = context.clock.now();
  const push = composePush(context, alerts);
  const { text, link } = push;
  const title = `waxbell: ${push.title}`;
  switch (to.kind) {
    case 'webhook': {
      const [{ id, type, data, raised_at }] = alerts as [StoredAlert];
      const payload = {
        type,
        text,
        title: push.title,
        link,
        ...JSON.parse(data),
        id,
        raised_at: iso(raised_at),
      };
      return sendPost(webhookPost(to, id, payload, now), now, signal);
    }
    case 'discord':
      return sendPost(discordTextPost(to, `${title}\n${text}`, push), now, signal);
    case 'slack':
      return sendPost(slackPost(to, `${title}\n${text}`, push), now, signal);
    case 'ntfy':
      return sendPost(ntfyPost(to, title, text, push), now, signal);
    case 'smtp':
      return sendEmail(to, title, link ? `${text}\n\n${link}` : text, signal);
  }
}

export const settings = [alertChannels];
