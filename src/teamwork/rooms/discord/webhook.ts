// A room's webhook: all that the relay says in a channel goes through it.

import { z } from 'zod';
import type { Clock } from '../../../platform/clock.ts';
import { discordWebhookPost, discordWebhookUrl } from '../../../platform/outbound/service-posts.ts';
import { parseObject } from '../../../seal/encoding.ts';
import { deadWebhook, needsThread, RoomError, unknownChannel } from './errors.ts';
import { snowflake } from './message.ts';
import { type DiscordRejection, DiscordRoute, parseResponse } from './route.ts';

export interface DiscordPost {
  content: string;
  /** Left out: the webhook's own name. */
  username?: string;
  /** Suppresses push notifications. */
  silent?: boolean;
}

/** Lenient: the status says that the post was made, and an odd body must not cause a repeat. */
const postedMessage = z.object({ id: snowflake, channel_id: snowflake }).partial().catch({});

export type PostedMessage = z.output<typeof postedMessage>;

const SUPPRESS_EMBEDS = 1 << 2;
const SUPPRESS_NOTIFICATIONS = 1 << 12;

const UNKNOWN_CHANNEL = 10_003;
const INVALID_FORM = 50_035;
const FORUM_NEEDS_THREAD = 220_001;
const BLOCKED_BY = new Map([
  [200_000, { en: "the server's AutoMod blocked it", th: 'AutoMod ของเซิร์ฟเวอร์บล็อกข้อความ' }],
  [
    240_000,
    { en: "Discord's filter of harmful links blocked it", th: 'ตัวกรองลิงก์อันตรายของ Discord บล็อกข้อความ' },
  ],
  [INVALID_FORM, { en: 'Discord does not accept its text', th: 'Discord ไม่รับข้อความนี้' }],
]);

export class DiscordWebhook {
  readonly #url: URL;
  readonly #route: DiscordRoute;

  constructor(url: string, clock: Clock) {
    this.#url = discordWebhookUrl(url);
    this.#route = new DiscordRoute(clock, toRoomError);
  }

  get id(): string | undefined {
    return /\/webhooks\/(\d+)\//.exec(this.#url.pathname)?.[1];
  }

  async post({ content, username, silent }: DiscordPost, stopping: AbortSignal): Promise<PostedMessage> {
    const flags = SUPPRESS_EMBEDS | (silent ? SUPPRESS_NOTIFICATIONS : 0);
    const request = discordWebhookPost(this.#url.href, { content, username, flags });
    return postedMessage.parse(parseObject(await this.#route.call({ ...request, method: 'POST' }, stopping)));
  }

  /** The channel or thread in which it posts. This request posts nothing. */
  async channelId(): Promise<string> {
    const body = await this.#route.call({ method: 'GET', url: this.#url.href });
    const { channel_id } = parseResponse(z.object({ channel_id: snowflake }), body);
    return this.#url.searchParams.get('thread_id') ?? channel_id;
  }
}

function toRoomError({ status, code = 0, errors }: DiscordRejection): RoomError | undefined {
  if (code === UNKNOWN_CHANNEL) return unknownChannel();
  if (code === FORUM_NEEDS_THREAD) return needsThread();
  if (status === 401 || status === 404) return deadWebhook(status);
  if (errors?.username) return new RoomError('username', 'Discord does not accept the name');
  // An error in any other field, such as a malformed thread_id, would affect every post, so it is a setup error.
  if (code === INVALID_FORM && !errors?.content) return undefined;
  const reason = BLOCKED_BY.get(code);
  return reason ? new RoomError('content', reason) : undefined;
}
