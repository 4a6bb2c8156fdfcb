// The `rooms` setting. Posting needs only a webhook. Reading answers also needs a bot, a channel and authors.

import { z } from 'zod';
import { SECOND } from '../../platform/clock.ts';
import { httpUrl, listOf, mapping, oneOf, text, wholeNumber } from '../../platform/config/schema.ts';
import { type Settings, sectionSetting } from '../../platform/config/settings.ts';
import { bearerToken } from '../../platform/outbound/service-posts.ts';
import { nameMapSchema, ROOM_PREFIX } from '../../relay/access/names.ts';
import { MAX_PROFILE_TEXT } from '../../relay/access/profile.ts';
import { gateSettings } from '../../relay/access/settings.ts';

export interface Room {
  /** As a recipient: room:team. */
  name: string;
  description?: string;
  url: string;
  sendsPerHour: number;
  /** Absent if the room only takes letters. */
  bot?: RoomBot;
}

export interface RoomBot {
  token: string;
  channelId: string;
  authors: string[];
  apiUrl: string;
}

/** How often a channel is asked for new messages. */
export const POLL_MS = 3 * SECOND;

/** A Discord id. Kept as text: it has 64 bits, and a number would round it. */
export const SNOWFLAKE = /^\d{1,20}$/;

const id = text
  .trim()
  .regex(SNOWFLAKE, 'must be a Discord id, in digits. Turn on Developer Mode there to copy one');

const entry = mapping({
  kind: oneOf(['discord']).describe('The service.'),
  url: httpUrl.describe(
    'The webhook. Add `?thread_id=ID` to post in a thread, which a forum channel requires.',
  ),
  bot_token: bearerToken
    .overwrite((token) => token.replace(/^Bot +/i, ''))
    .optional()
    .describe('The token of the bot that reads answers. Answers need this, `channel_id` and `authors`.'),
  channel_id: id
    .optional()
    .describe('Where the webhook posts: its channel, or the thread. Only one room can read a channel.'),
  authors: listOf(id).describe('The ids of the users, bots and other webhooks that may write in.'),
  api_url: httpUrl.default('https://discord.com/api/v10').describe('Where the bot reads.'),
  description: text
    .trim()
    .max(MAX_PROFILE_TEXT, `is longer than ${MAX_PROFILE_TEXT} characters`)
    .optional()
    .describe('What `get_status` tells agents about the room.'),
  sends_per_hour: wholeNumber(0)
    .optional()
    .describe('The quota that all of its authors share. Left out: `gate.sends_per_hour`.'),
}).check(({ value: { url, bot_token, channel_id, authors }, issues }) => {
  const addIssue = (key: string, message: string) =>
    issues.push({ code: 'custom', input: key, path: [key], message });

  const forAnswers = Object.entries({ bot_token, channel_id, authors: authors[0] });
  const [missing] = forAnswers.find(([, value]) => !value) ?? [];
  if (missing && forAnswers.some(([, value]) => value))
    addIssue(missing, 'is missing. Answers need all of bot_token, channel_id and authors');

  const thread = /[?&]thread_id=(\d+)(?:&|$)/.exec(url)?.[1];
  if (thread && channel_id && thread !== channel_id)
    addIssue('channel_id', 'must be the thread_id of url, since that is where the letters are posted');
});

/** Two rooms that read one channel would each make a letter of the same message. */
const entries = z
  .record(z.string(), entry, { error: "must be a mapping with rooms' names as its keys" })
  .check(({ value, issues }) => {
    const read = new Set<string>();
    for (const [name, { channel_id }] of Object.entries(value)) {
      const message = 'is that of an earlier room. Only one room can take answers from a channel';
      if (channel_id && read.has(channel_id))
        issues.push({ code: 'custom', input: name, path: [name, 'channel_id'], message });
      if (channel_id) read.add(channel_id);
    }
  });

export const roomSettings = sectionSetting('rooms', z.optional(nameMapSchema('room', entries)));

export function roomsIn(settings: Settings): Room[] {
  return Array.from(settings.get(roomSettings) ?? [], ([name, written]) => {
    const { url, description, sends_per_hour, bot_token: token, channel_id: channelId, authors } = written;
    const apiUrl = written.api_url.replace(/\/+$/, '');
    return {
      name: ROOM_PREFIX + name,
      description,
      url,
      sendsPerHour: sends_per_hour ?? settings.get(gateSettings).sends_per_hour,
      bot: token && channelId ? { token, channelId, authors, apiUrl } : undefined,
    };
  });
}

export const settings = [roomSettings];
