// A stand-in for one Discord server with one channel and its threads, a webhook and a bot. It keeps to the paging, limits and
// errors of Discord's documentation, and to two refusals that are only reported: the names "here" and "everyone".

import { randomWord } from '../../support/secrets.js';
import { startTarget } from '../../support/target.js';

const EPOCH = Date.UTC(2015, 0);
const WEBHOOK = '1290000000000000077';
const GUILD = '1290000000000000001';
export const CHANNEL = '1290000000000000011';
export const THREAD = '1290000000000000033';

// Each is past 2 ** 53, and the first two are the same number once rounded.
export const SOMCHAI = { id: '1180000000000000001', username: 'somchai' };
export const STRANGER = { id: '1180000000000000002', username: 'stranger' };
export const HELPDESK = { id: '1180000000000000777', username: 'helpdesk', bot: true };
/** The bot that reads for the relay. */
export const READER = { id: '1290000000000000055', username: 'waxbell', bot: true };

const answer = (status, body, headers) => ({
  status,
  headers: { 'content-type': 'application/json', ...headers },
  body: JSON.stringify(body),
});
const error = (status, code, message, errors) => answer(status, { code, message, errors });
const invalid = (field) =>
  error(400, 50_035, 'Invalid Form Body', { [field]: { _errors: [{ code: 'INVALID', message: 'No.' }] } });

export async function startDiscordServer(clock) {
  const discord = new DiscordServer(clock);
  discord.target = await startTarget((request) => discord.receive(request));
  return discord;
}

class DiscordServer {
  /** Oldest first, in the channel and in its thread. */
  messages = [];
  roles = [];
  /** Those that were opened on a message. */
  threads = [];
  /** The status of every answer. */
  statuses = [];
  webhookToken = randomWord(68);
  botToken = randomWord(70);
  viewChannel = true;
  readHistory = true;
  contentIntent = true;
  forum = false;
  /** Posts allowed in each window. With `announced: false`, only a 429 tells of it. */
  limit = { requests: Number.POSITIVE_INFINITY, seconds: 2.5, announced: true };
  /** The bot's pages of messages, likewise. */
  readLimit = { requests: Number.POSITIVE_INFINITY, seconds: 5, announced: true };
  /** What AutoMod blocks. */
  blocked;
  /** Called with each post once it is saved. The answer waits for it. */
  onPost = () => {};

  #clock;
  #made = 0n;
  #last = {};
  #windows = {};

  constructor(clock) {
    this.#clock = clock;
  }

  /** The settings of a room that only posts. */
  get webhook() {
    const api_url = new URL('/api/v10', this.target.url).href;
    return { kind: 'discord', url: `${api_url}/webhooks/${WEBHOOK}/${this.webhookToken}`, api_url };
  }

  /** The settings of a room that also takes answers. */
  get room() {
    return {
      ...this.webhook,
      bot_token: this.botToken,
      channel_id: CHANNEL,
      authors: [SOMCHAI.id, HELPDESK.id],
    };
  }

  get posts() {
    return this.messages.filter(({ webhook_id }) => webhook_id === WEBHOOK);
  }

  /** What the relay has said in its own name. */
  get notices() {
    return this.posts.filter(({ author }) => author.username === 'relay').map(({ content }) => content);
  }

  say(author, content, { at = this.#clock.now(), channel_id = CHANNEL, ...more } = {}) {
    const id = String((BigInt(at - EPOCH) << 22n) + ++this.#made);
    const timestamp = new Date(at).toISOString().replace('Z', '000+00:00');
    const empty = { attachments: [], embeds: [], mentions: [] };
    const message = {
      id,
      type: 0,
      channel_id,
      author,
      content,
      timestamp,
      edited_timestamp: null,
      ...empty,
      ...more,
    };
    this.messages.push(message);
    this.#last[channel_id] = id;
    return message;
  }

  reply(author, { id: message_id, channel_id }, content, more) {
    const message_reference = { type: 0, message_id, channel_id };
    return this.say(author, content, { type: 19, channel_id, message_reference, ...more });
  }

  edit(message, content, more) {
    const edited_timestamp = new Date(this.#clock.now()).toISOString().replace('Z', '000+00:00');
    return Object.assign(message, { content, edited_timestamp, ...more });
  }

  /** A thread has the id of its message, and begins with a pointer to it. */
  openThread(author, { id }) {
    const thread = { id, parent_id: CHANNEL, thread_metadata: { archived: false } };
    this.threads.push(thread);
    this.say(author, '', { type: 21, channel_id: id, message_reference: { type: 0, message_id: id } });
    return thread;
  }

  async receive({ method, url, headers, body }) {
    const { pathname, searchParams } = new URL(url, this.target.url);
    const [resource, ...path] = pathname.replace('/api/v10/', '').split('/');
    let given;
    if (!/^DiscordBot \(.+, .+\)/.test(headers['user-agent']))
      given = error(403, 40_333, 'Cloudflare is blocking your request');
    else if (resource === 'webhooks') given = await this.#webhook(method, path, searchParams, body);
    else if (headers.authorization !== `Bot ${this.botToken}`) given = error(401, 0, '401: Unauthorized');
    else if (resource === 'applications')
      given = answer(200, { bot: READER, flags: this.contentIntent ? 1 << 19 : 0 });
    else if (resource === 'guilds') given = this.#guild(path);
    else given = await this.#channel(path, searchParams);
    this.statuses.push(given.status);
    return given;
  }

  async #webhook(method, [id, token], query, body) {
    if (id !== WEBHOOK || !this.webhookToken) return error(404, 10_015, 'Unknown Webhook');
    if (token !== this.webhookToken) return error(401, 50_027, 'Invalid Webhook Token');
    if (method === 'GET') return answer(200, { id, type: 1, name: 'Captain Hook', channel_id: CHANNEL });

    return this.#within('limit', () => this.#execute(query, JSON.parse(body)));
  }

  async #within(limit, serve) {
    const [now, { requests, seconds, announced }] = [this.#clock.now(), this[limit]];
    if (!(now < this.#windows[limit]?.ends)) this.#windows[limit] = { ends: now + seconds * 1000, used: 0 };
    const retry_after = (this.#windows[limit].ends - now) / 1000;
    const left = requests - ++this.#windows[limit].used;
    if (left < 0) {
      const said = { message: 'You are being rate limited.', retry_after, global: false };
      return answer(429, said, { 'retry-after': Math.ceil(retry_after) });
    }
    const given = await serve();
    const bucket = { 'x-ratelimit-remaining': Math.min(left, 99), 'x-ratelimit-reset-after': retry_after };
    return { ...given, headers: { ...given.headers, ...(announced && bucket) } };
  }

  async #execute(query, { content = '', username = 'Captain Hook', allowed_mentions, flags = 0 }) {
    const channel_id = query.get('thread_id') ?? CHANNEL;
    if (![CHANNEL, THREAD].includes(channel_id)) return error(400, 10_003, 'Unknown Channel');
    if (this.forum && channel_id === CHANNEL) return error(400, 220_001, 'A thread is needed');
    if (content.trim() === '') return error(400, 50_006, 'Cannot send an empty message');
    if (content.length > 2000) return invalid('content');
    if (username.length > 80 || /clyde|discord|^here$|^everyone$/i.test(username)) return invalid('username');
    if (this.blocked?.test(content)) return error(400, 200_000, 'Blocked by automatic moderation');

    const pings = allowed_mentions?.parse?.length === 0 ? [] : content.match(/@everyone|@here|<@[!&]?\d+>/g);
    const author = { id: WEBHOOK, username, bot: true };
    const post = this.say(author, content.trim(), { channel_id, webhook_id: WEBHOOK, flags, pings });
    await this.onPost(post);
    return query.get('wait') === 'true' ? answer(200, post) : { status: 204 };
  }

  #guild([id, resource]) {
    if (id !== GUILD) return error(404, 10_004, 'Unknown Guild');
    return resource === 'roles' ? answer(200, this.roles) : this.#threadList(false);
  }

  #threadList(archived) {
    const threads = this.threads
      .filter(({ thread_metadata }) => thread_metadata.archived === archived)
      .map((thread) => ({ ...thread, last_message_id: this.#last[thread.id] }));
    return answer(200, { threads, members: [] });
  }

  #channel([id, messages, messageId], query) {
    if (![CHANNEL, THREAD, ...this.threads.map((thread) => thread.id)].includes(id))
      return error(404, 10_003, 'Unknown Channel');
    if (!this.viewChannel || (messageId && !this.readHistory)) return error(403, 50_001, 'Missing Access');
    if (!messages) return answer(200, { id, guild_id: GUILD, last_message_id: this.#last[id] ?? null });
    if (messages === 'threads') return this.#threadList(true);

    const all = this.messages.filter(({ channel_id }) => channel_id === id);
    if (messageId) {
      const found = all.find((each) => each.id === messageId);
      return found ? answer(200, this.#shown(found)) : error(404, 10_008, 'Unknown Message');
    }
    return this.#within('readLimit', () => this.#page(all, Object.fromEntries(query)));
  }

  #page(all, { after, before, limit = 50 }) {
    if (!(limit >= 1 && limit <= 100)) return invalid('limit');
    if (after && before) return invalid('before');
    const page = after
      ? all.filter((each) => BigInt(each.id) > BigInt(after)).slice(0, limit)
      : all.filter((each) => !before || BigInt(each.id) < BigInt(before)).slice(-limit);
    return answer(200, this.readHistory ? page.reverse().map((each) => this.#shown(each)) : []);
  }

  #shown(message) {
    const withheld = this.contentIntent ? {} : { content: '', embeds: [], attachments: [], components: [] };
    if (![19, 23].includes(message.type)) return { ...message, ...withheld };
    const answered = this.messages.find(({ id }) => id === message.message_reference.message_id);
    return { ...message, ...withheld, referenced_message: answered ? { ...answered, ...withheld } : null };
  }
}

/** What stands in a post's code block. Throws unless all but a caption of the relay's does. */
export function textIn({ content }) {
  const [, text] = /^(?:-# [\w ,-]+\n)?```\n(.*)\n```$/s.exec(content);
  if (text.includes('```')) throw new Error('The code block ends early');
  return text;
}
