// A message in a channel: its shape, and what it says.

import { z } from 'zod';
import { SNOWFLAKE } from '../settings.ts';

export const snowflake = z.string().regex(SNOWFLAKE);
const lenientText = z.string().catch('');
const user = z.object({
  id: snowflake,
  username: lenientText,
  global_name: lenientText,
  bot: z.boolean().nullish(),
});
const list = <Item extends z.ZodType>(item: Item) => z.array(item).catch([]);

const embed = z.object({
  type: lenientText,
  title: lenientText,
  description: lenientText,
  fields: list(z.object({ name: lenientText, value: lenientText })),
});

/** A layout component of a bot's message. Only the text display type has `content`. */
const component = z.object({
  content: lenientText,
  get components(): z.ZodType<Component[]> {
    return list(component);
  },
});

interface Component {
  content: string;
  components: Component[];
}

/** Lenient where possible, so that one malformed message does not block the later ones. */
export const messageSchema = z.object({
  id: snowflake,
  type: z.int().catch(0),
  channel_id: snowflake,
  flags: z.int().catch(0),
  timestamp: lenientText,
  edited_timestamp: lenientText,
  interaction_metadata: z
    .object({ original_response_message_id: snowflake.nullish() })
    .nullish()
    .catch(undefined),
  author: user,
  webhook_id: snowflake.nullish(),
  content: lenientText,
  mentions: list(user),
  embeds: list(embed),
  components: list(component),
  attachments: list(z.object({ filename: lenientText })),
  sticker_items: list(z.object({ name: lenientText })),
  message_reference: z.object({ type: z.int().catch(0), message_id: snowflake.nullish() }).nullish(),
  referenced_message: z.object({ webhook_id: snowflake.nullish(), author: user.nullish() }).nullish(),
});

export type DiscordMessage = z.output<typeof messageSchema>;

const DEFAULT = 0;
const REPLY = 19;
/** A bot's response to a slash command, and to one from a context menu. */
const COMMANDS = [20, 23];
const LOADING = 1 << 7;

/** False for Discord's system messages, such as for a pin, which also have a user as their author. */
export function isWrittenBy(authors: string[], { type, author }: DiscordMessage): boolean {
  return [DEFAULT, REPLY, ...COMMANDS].includes(type) && authors.includes(author.id);
}

/** The first response to a command, and not one of its follow-ups. */
export function isCommandResponse({ type, interaction_metadata }: DiscordMessage): boolean {
  return COMMANDS.includes(type) && !interaction_metadata?.original_response_message_id;
}

/** The bot "is thinking", and has yet to fill the message in. */
export function isLoading({ flags }: DiscordMessage): boolean {
  return (flags & LOADING) !== 0;
}

/** A forwarded message has a reference too, of another type. */
export function repliedTo({ message_reference: reference }: DiscordMessage): string | undefined {
  return (reference?.type === DEFAULT && reference.message_id) || undefined;
}

/** How every message looks to a bot without the Message Content intent. */
export function isBlank(message: DiscordMessage): boolean {
  const { content, embeds, components, attachments, sticker_items } = message;
  return [content, embeds, components, attachments, sticker_items].every(({ length }) => length === 0);
}

/** The text as the channel shows it, or nothing if it has none besides names. */
export function answerText(parts: DiscordMessage[], roles: DiscordRole[]): string | undefined {
  if (!parts.some((part) => [withoutAddressees(part), ...richTextOf(part)].some((text) => text.trim())))
    return undefined;
  return parts
    .flatMap((part) => [withMentionNames(part, roles), ...extraLinesOf(part)])
    .filter(Boolean)
    .join('\n');
}

/** What is passed on besides the content. No link to a file: the scanner has not seen it. */
export function extraLinesOf(part: DiscordMessage): string[] {
  const files = part.attachments.map(({ filename }) => `[a file, not passed on: ${filename}]`);
  return [...richTextOf(part), ...files].filter(Boolean);
}

function richTextOf({ embeds, components }: DiscordMessage): string[] {
  return [...embeds.flatMap(linesOfEmbed), ...components.flatMap(linesOfComponent)];
}

/** Bots often answer in `rich` embeds. Every other type is a link preview. */
function linesOfEmbed({ type, title, description, fields }: z.output<typeof embed>): string[] {
  return type === 'rich' ? [title, description, ...fields.map(({ name, value }) => `${name}: ${value}`)] : [];
}

function linesOfComponent({ content, components }: Component): string[] {
  return [content, ...components.flatMap(linesOfComponent)];
}

const DISCORD_EPOCH = Date.UTC(2015, 0);

/** A Discord id (a snowflake) starts with its creation time. */
export function snowflakeTime(messageId: string): number {
  return DISCORD_EPOCH + Number(BigInt(messageId) >> 22n);
}

/** The id before any message of that instant. */
export function snowflakeAt(instant: number): string {
  return String(BigInt(instant - DISCORD_EPOCH) << 22n);
}

export function changedAt({ id, edited_timestamp }: DiscordMessage): number {
  return Date.parse(edited_timestamp) || snowflakeTime(id);
}

export function compareSnowflakes(a: string, b: string): number {
  return Number(BigInt(a) - BigInt(b));
}

// Mentions. A name that is only typed stays text, and one that is picked from Discord's list arrives as an
// id: <@ID> for a user, <@&ID> for a role.

export interface DiscordRole {
  id: string;
  name: string;
  /** Set on the role that Discord creates for a bot, which users can mention in place of the bot. */
  tags?: { bot_id?: string } | null;
}

export type Addressee = { typed: string } | Mention;

/** `userId` is that of the user, or of the bot whose role it is. The first name is the one to show. */
interface Mention {
  userId?: string;
  names: string[];
}

const MENTION = /<@([!&]?)(\d+)>/g;
/** Thai puts no space after a name. */
const ADDRESSEE = new RegExp(String.raw`[\s,]*(?:@([a-z0-9][a-z0-9-]*)(?![\w-])|${MENTION.source})`, 'giy');

export function mentionsRole({ content }: DiscordMessage): boolean {
  return content.includes('<@&');
}

/** The names with which a message starts, as in "@muse, @grok", without @everyone and @here. */
export function addresseesOf(message: DiscordMessage, roles: DiscordRole[]): Addressee[] {
  return Array.from(message.content.matchAll(ADDRESSEE)).flatMap(
    ([, written, sign = '', id = '']): Addressee[] => {
      if (written === undefined) return [resolveMention(message, roles, sign, id)];
      const typed = written.toLowerCase();
      return typed === 'everyone' || typed === 'here' ? [] : [{ typed }];
    },
  );
}

function withoutAddressees({ content }: DiscordMessage): string {
  return content.replace(ADDRESSEE, '');
}

/** The content as the channel shows it. */
function withMentionNames(message: DiscordMessage, roles: DiscordRole[]): string {
  return message.content.replace(MENTION, (mention, sign, id) => {
    const [name] = resolveMention(message, roles, sign, id).names;
    return name ? `@${name}` : mention;
  });
}

function resolveMention(
  { mentions }: DiscordMessage,
  roles: DiscordRole[],
  sign: string,
  id: string,
): Mention {
  if (sign === '&') {
    const role = roles.find((each) => each.id === id);
    return { userId: role?.tags?.bot_id, names: role ? [role.name] : [] };
  }
  const user = mentions.find((each) => each.id === id);
  return { userId: id, names: user ? [user.username, user.global_name].filter(Boolean) : [] };
}
