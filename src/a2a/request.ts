// What a request says outside its body: the box that it is for, its version of the protocol, and its extensions.

import type { Context } from 'hono';
import { baseUrl } from '../http/request.ts';
import type { Settings } from '../platform/config/settings.ts';
import { Refusal } from '../platform/errors.ts';
import { isBoxName, normalizeName } from '../relay/access/names.ts';

export const ADDRESS_ADVICE =
  "An agent is at /a2a/NAME, and its card at /a2a/NAME/.well-known/agent-card.json. A client that adds the card's path itself needs /a2a/NAME/, with the last slash.";

export interface AgentAddress {
  recipient: string;
  url: string;
}

export function addressOf(c: Context, settings: Settings): AgentAddress {
  const recipient = normalizeName(c.req.param('name') ?? '');
  if (!isBoxName(recipient)) throw new Refusal('not_found', ADDRESS_ADVICE);
  return { recipient, url: `${baseUrl(c, settings)}/a2a/${recipient}` };
}

/** As `major.minor`, or undefined if the client did not say. */
export function requestedVersion({ req }: Context): string | undefined {
  const version = req.header('a2a-version') || req.query('A2A-Version');
  return version ? version.trim().split('.', 2).join('.') : undefined;
}

/** The header that names `uri` as a wanted extension, if one does. Its name differs between 1.0 and 0.3. */
export function headerRequesting({ req }: Context, uri: string): string | undefined {
  return ['a2a-extensions', 'x-a2a-extensions'].find((name) =>
    req
      .header(name)
      ?.split(',')
      .some((each) => each.trim() === uri),
  );
}
