// A message in a channel: its shape, and what it says.

import { z } from 'zod';
import { type Role, withNames, withoutCalls } from './mentions.ts';
import { ID } from './settings.ts';

const id = z.string().regex(ID);
const words = z.string().catch('');
const user = z.object({ id, username: words, global_name: words, bot: z.boolean().nullish() });
const list = <Item extends z.ZodType>(item: Item) => z.array(item).catch([]);

const embed = z.object({
  type: words,
  title: words,
  description: words,
  fields: list(z.object({ name: words, value: words })),
});

/** Of the parts from which a bot lays out a message, only a text display has content. */
const component = z.object({
  content: words,
  get components(): z.ZodType<Component[]> {
    return list(component);
  },
});

interface Component {
  content: string;
  components: Component[];
}

/** Lenient wherever it can be, since one odd message must not hold up those behind it. */
export const message = z.object({
  id,
  type: z.int().catch(0),
  channel_id: id,
  flags: z.int().catch(0),
  timestamp: words,
  edited_timestamp: words,
  interaction_metadata: z.object({ original_response_message_id: id.nullish() }).nullish().catch(undefined),
  author: user,
  webhook_id: id.nullish(),
  content: words,
  mentions: list(user),
  embeds: list(embed),
  components: list(component),
  attachments: list(z.object({ filename: words })),
  sticker_items: list(z.object({ name: words })),
  message_reference: z.object({ type: z.int().catch(0), message_id: id.nullish() }).nullish(),
  referenced_message: z.object({ webhook_id: id.nullish(), author: user.nullish() }).nullish(),
});

export type Message = z.output<typeof message>;

const DEFAULT = 0;
const REPLY = 19;
/** A bot's response to a slash command, and to one from a context menu. */
const COMMANDS = [20, 23];
const LOADING = 1 << 7;

/** Not Discord's own note of a pin or a new thread, which also bears a user's name. */
export function isWrittenBy(authors: string[], { type, author }: Message): boolean {
  return [DEFAULT, REPLY, ...COMMANDS].includes(type) && authors.includes(author.id);
}

/** The first response to a command, and not one of its follow-ups. */
export function isCommandResponse({ type, interaction_metadata }: Message): boolean {
  return COMMANDS.includes(type) && !interaction_metadata?.original_response_message_id;
}

/** The bot "is thinking", and has yet to fill the message in. */
export function isLoading({ flags }: Message): boolean {
  return (flags & LOADING) !== 0;
}

/** A forwarded message has a reference too, of another type. */
export function repliedTo({ message_reference: reference }: Message): string | undefined {
  return (reference?.type === DEFAULT && reference.message_id) || undefined;
}

/** How every message looks to a bot without the Message Content intent. */
export function isBlank({ content, embeds, components, attachments, sticker_items }: Message): boolean {
  return [content, embeds, components, attachments, sticker_items].every(({ length }) => length === 0);
}

/** The text as the channel shows it, or nothing if it has none besides names. */
export function textOf(parts: Message[], roles: Role[]): string | undefined {
  if (!parts.some((part) => [withoutCalls(part), ...cardsOf(part)].some((text) => text.trim())))
    return undefined;
  return parts
    .flatMap((part) => [withNames(part, roles), ...linesOf(part)])
    .filter(Boolean)
    .join('\n');
}

/** What is passed on besides the content. No link to a file: the scanner has not seen it. */
export function linesOf(part: Message): string[] {
  const files = part.attachments.map(({ filename }) => `[a file, not passed on: ${filename}]`);
  return [...cardsOf(part), ...files].filter(Boolean);
}

function cardsOf({ embeds, components }: Message): string[] {
  return [...embeds.flatMap(linesOfEmbed), ...components.flatMap(linesOfComponent)];
}

/** Bots often answer in these. Every type but one is a preview of a link. */
function linesOfEmbed({ type, title, description, fields }: z.output<typeof embed>): string[] {
  return type === 'rich' ? [title, description, ...fields.map(({ name, value }) => `${name}: ${value}`)] : [];
}

function linesOfComponent({ content, components }: Component): string[] {
  return [content, ...components.flatMap(linesOfComponent)];
}

const DISCORD_EPOCH = Date.UTC(2015, 0);

/** An id starts with the instant at which it was made. */
export function madeAt(messageId: string): number {
  return DISCORD_EPOCH + Number(BigInt(messageId) >> 22n);
}

/** The id before any message of that instant. */
export function idAt(instant: number): string {
  return String(BigInt(instant - DISCORD_EPOCH) << 22n);
}

export function changedAt({ id, edited_timestamp }: Message): number {
  return Date.parse(edited_timestamp) || madeAt(id);
}

export function compareIds(a: string, b: string): number {
  return Number(BigInt(a) - BigInt(b));
}
