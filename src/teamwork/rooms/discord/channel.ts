// A room's channel as its bot sees it. The bot only ever reads.

import { z } from 'zod';
import type { Clock } from '../../../platform/clock.ts';
import type { RoomBot } from '../settings.ts';
import {
  asRoomError,
  missingIntent,
  missingPermission,
  type RoomError,
  unknownChannel,
  wrongToken,
} from './errors.ts';
import {
  compareSnowflakes,
  type DiscordMessage,
  type DiscordRole,
  snowflake as id,
  messageSchema,
} from './message.ts';
import { type DiscordRejection, DiscordRoute, parseResponse } from './route.ts';

export const MESSAGES_PER_PAGE = 100;

const UNKNOWN_MESSAGE = 10_008;
const MISSING_ACCESS = 50_001;
const MISSING_PERMISSIONS = 50_013;
/** One flag is for apps in a hundred servers or more, the other for the rest. */
const MESSAGE_CONTENT = (1 << 18) | (1 << 19);

const application = z.object({ flags: z.number().default(0), bot: z.object({ id }).nullish() });
const channel = z.object({ guild_id: id.nullish(), last_message_id: id.nullish() });
const role = z.object({ id, name: z.string(), tags: z.object({ bot_id: id.optional() }).nullish() });
const thread = z.object({ id, parent_id: id.nullish(), last_message_id: id.nullish() });
const threadList = z.object({ threads: z.array(thread) });

export type DiscordThread = z.output<typeof thread>;

type Resource =
  'messages' | 'message' | 'channel' | 'application' | 'roles' | 'active' | 'archived' | 'thread';

export class DiscordChannel {
  readonly bot: RoomBot;
  readonly #clock: Clock;
  readonly #path: string;
  readonly #routes = new Map<Resource, DiscordRoute>();
  #guildId: string | null | undefined;

  constructor(bot: RoomBot, clock: Clock) {
    this.bot = bot;
    this.#clock = clock;
    this.#path = `/channels/${bot.channelId}`;
  }

  /** One page of messages before or after the given id, or the newest page. Oldest first. */
  async messages(
    where: { after?: string } | { before?: string } | { limit: string },
    stopping?: AbortSignal,
  ): Promise<DiscordMessage[]> {
    const query = new URLSearchParams({ limit: String(MESSAGES_PER_PAGE), ...where });
    const body = await this.#get('messages', `${this.#path}/messages?${query}`, stopping);
    return oldestFirst(parseResponse(z.array(messageSchema), body));
  }

  /** A page of this channel, or of one of its threads. A thread that has been deleted is empty. */
  async messagesIn(channelId: string, after: string, stopping: AbortSignal): Promise<DiscordMessage[]> {
    if (channelId === this.bot.channelId) return this.messages({ after }, stopping);
    const query = new URLSearchParams({ limit: String(MESSAGES_PER_PAGE), after });
    const path = `/channels/${encodeURIComponent(channelId)}/messages?${query}`;
    return oldestFirst((await this.#getIfAllowed(z.array(messageSchema), 'thread', path, stopping)) ?? []);
  }

  /** The channel's active threads, and if asked the most recently archived. */
  async threads({ archived }: { archived: boolean }, stopping: AbortSignal): Promise<DiscordThread[]> {
    const guild = await this.#guild(stopping);
    if (!guild) return [];
    const lists = [
      await this.#getIfAllowed(threadList, 'active', `/guilds/${guild}/threads/active`, stopping),
    ];
    if (archived)
      lists.push(
        await this.#getIfAllowed(threadList, 'archived', `${this.#path}/threads/archived/public`, stopping),
      );
    return lists
      .flatMap((list) => list?.threads ?? [])
      .filter(({ parent_id }) => parent_id === this.bot.channelId);
  }

  /** The server's roles, fetched because a message has only the ids of the roles that it mentions. */
  async roles(stopping: AbortSignal): Promise<DiscordRole[]> {
    const guild = await this.#guild(stopping);
    return guild
      ? parseResponse(z.array(role), await this.#get('roles', `/guilds/${guild}/roles`, stopping))
      : [];
  }

  async botUserId(stopping: AbortSignal): Promise<string | undefined> {
    return (await this.#getIfAllowed(application, 'application', '/applications/@me', stopping))?.bot?.id;
  }

  async #guild(stopping: AbortSignal): Promise<string | null | undefined> {
    this.#guildId ??= parseResponse(channel, await this.#get('channel', this.#path, stopping)).guild_id;
    return this.#guildId;
  }

  /** The last message from before an instant, or "0" if there is none. Undefined if the channel looks empty. */
  async lastBefore(instant: number, stopping: AbortSignal): Promise<string | undefined> {
    for (let before: string | undefined; ; ) {
      const page = await this.messages(before ? { before } : {}, stopping);
      const older = page.findLast(({ timestamp }) => Date.parse(timestamp) < instant);
      if (older || page.length === 0) return older?.id ?? (before && '0');
      if (page.length < MESSAGES_PER_PAGE) return '0';
      before = page[0]?.id;
    }
  }

  /** Whether the bot has the Message Content intent. Undefined if Discord refuses the request. */
  async hasIntent(stopping?: AbortSignal): Promise<boolean | undefined> {
    const app = await this.#getIfAllowed(application, 'application', '/applications/@me', stopping);
    return app && (app.flags & MESSAGE_CONTENT) !== 0;
  }

  /** Throws if the bot cannot read, including the cases in which Discord returns no error. */
  async checkAccess(stopping?: AbortSignal): Promise<void> {
    if (await this.#hidesHistory(stopping)) throw missingPermission('Read Message History');
    if ((await this.hasIntent(stopping)) === false) throw missingIntent();
  }

  /** Without Read Message History, a channel lists no messages, and fetching its last one fails with a permission error. */
  async #hidesHistory(stopping?: AbortSignal): Promise<boolean> {
    if ((await this.messages({ limit: '1' }, stopping)).length > 0) return false;
    const last = (await this.#getIfAllowed(channel, 'channel', this.#path, stopping))?.last_message_id;
    if (!last) return false;
    const response = await this.#get('message', `${this.#path}/messages/${last}`, stopping).catch(
      asRoomError,
    );
    return typeof response !== 'string' && response.kind === 'setup' && response.code !== UNKNOWN_MESSAGE;
  }

  /** For optional data: undefined if Discord refuses the request, which must not stop the reading. */
  #getIfAllowed<T>(
    schema: z.ZodType<T>,
    resource: Resource,
    path: string,
    stopping?: AbortSignal,
  ): Promise<T | undefined> {
    return this.#get(resource, path, stopping)
      .then((response) => parseResponse(schema, response))
      .catch((error) => (asRoomError(error).kind === 'setup' ? undefined : Promise.reject(error)));
  }

  #get(resource: Resource, path: string, stopping?: AbortSignal): Promise<string> {
    const { apiUrl, token } = this.bot;
    const route = this.#routes.get(resource) ?? new DiscordRoute(this.#clock, toRoomError);
    this.#routes.set(resource, route);
    return route.call(
      { method: 'GET', url: apiUrl + path, headers: { authorization: `Bot ${token}` } },
      stopping,
    );
  }
}

function oldestFirst(page: DiscordMessage[]): DiscordMessage[] {
  return page.sort((a, b) => compareSnowflakes(a.id, b.id));
}

function toRoomError({ status, code }: DiscordRejection): RoomError | undefined {
  if (status === 401) return wrongToken();
  // Any other 403 comes from a proxy or firewall in front of Discord.
  if (code === MISSING_ACCESS || code === MISSING_PERMISSIONS) return missingPermission('View Channel');
  return status === 404 ? unknownChannel(code) : undefined;
}
