// The tools that the local server lists. They are the relay's, so that every toolset is served. While the relay is away
// they are those last seen with this profile, or else the mail tools of this version.

import type { Tool } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { AgentConnection } from '../../cli/connection.ts';
import { toJsonSchema } from '../../platform/tools/tool.ts';
import { VERSION } from '../../platform/version.ts';
import {
  getStatus,
  INSTRUCTIONS,
  listInbox,
  markRead,
  readLetter,
  sendLetter,
} from '../../relay/mail/tools.ts';
import { requestRelay } from './relay.ts';

export interface Catalogue {
  instructions?: string;
  tools: Tool[];
}

const CACHE_FILE = 'tools.json';

const HELLO = {
  protocolVersion: '2025-11-25',
  capabilities: {},
  clientInfo: { name: 'waxbell', version: VERSION },
};

const cacheSchema = z.object({
  instructions: z.string().optional(),
  tools: z.array(
    z.looseObject({ name: z.string(), inputSchema: z.looseObject({ type: z.literal('object') }) }),
  ),
});

export async function fetchCatalogue(connection: AgentConnection, signal: AbortSignal): Promise<Catalogue> {
  const { instructions } = await requestRelay<Catalogue>(connection, 'initialize', HELLO, signal);
  const { tools } = await requestRelay<Catalogue>(connection, 'tools/list', {}, signal);
  const text = JSON.stringify({ instructions, tools });
  try {
    if (connection.profile?.readFile(CACHE_FILE) !== text) connection.profile?.writeFile(CACHE_FILE, text);
  } catch {
    // An app may run its servers with a read-only home.
  }
  return { instructions, tools };
}

export function offlineCatalogue(connect: () => AgentConnection): Catalogue {
  try {
    return cacheSchema.parse(JSON.parse(connect().profile?.readFile(CACHE_FILE) ?? '')) as Catalogue;
  } catch {
    const tools = [sendLetter, listInbox, readLetter, markRead, getStatus].map(
      ({ name, title, description, input, annotations }) =>
        ({ name, title, description, inputSchema: toJsonSchema(input), annotations }) as Tool,
    );
    return { instructions: INSTRUCTIONS, tools };
  }
}
