// Whom a message calls on. A name that is only typed stays text, and one that is picked from Discord's list
// arrives as an id: <@ID> for a user, <@&ID> for a role.

import type { Message } from './message.ts';

export interface Role {
  id: string;
  name: string;
  /** Set for the role that Discord makes for a bot, which its list offers beside the bot. */
  tags?: { bot_id?: string } | null;
}

export type Call = { typed: string } | Mention;

/** `userId` is that of the user, or of the bot whose role it is. The first name is the one to show. */
interface Mention {
  userId?: string;
  names: string[];
}

const MENTION = /<@([!&]?)(\d+)>/g;
/** Thai puts no space after a name. */
const CALL = new RegExp(String.raw`[\s,]*(?:@([a-z0-9][a-z0-9-]*)(?![\w-])|${MENTION.source})`, 'giy');

export function mentionsRole({ content }: Message): boolean {
  return content.includes('<@&');
}

/** Those with which a message starts: "@muse, @grok". Discord's own two are for people. */
export function callsIn(message: Message, roles: Role[]): Call[] {
  return Array.from(message.content.matchAll(CALL)).flatMap(([, written, sign = '', id = '']): Call[] => {
    if (written === undefined) return [mentioned(message, roles, sign, id)];
    const typed = written.toLowerCase();
    return typed === 'everyone' || typed === 'here' ? [] : [{ typed }];
  });
}

export function withoutCalls({ content }: Message): string {
  return content.replace(CALL, '');
}

/** The content as the channel shows it. */
export function withNames(message: Message, roles: Role[]): string {
  return message.content.replace(MENTION, (mention, sign, id) => {
    const [name] = mentioned(message, roles, sign, id).names;
    return name ? `@${name}` : mention;
  });
}

function mentioned({ mentions }: Message, roles: Role[], sign: string, id: string): Mention {
  if (sign === '&') {
    const role = roles.find((each) => each.id === id);
    return { userId: role?.tags?.bot_id, names: role ? [role.name] : [] };
  }
  const user = mentions.find((each) => each.id === id);
  return { userId: id, names: user ? [user.username, user.global_name].filter(Boolean) : [] };
}
