// The MCP server that an app starts on stdio. It passes each call on to the relay, and runs the app's watch.
// It starts even without a profile or a relay, and each result then says what is missing.

import { isDeepStrictEqual } from 'node:util';
import { type CallToolRequestParams, type CallToolResult, Server } from '@modelcontextprotocol/server';
import { type AgentConnection, findConnection } from '../../cli/connection.ts';
import { doneWithin } from '../../platform/abort.ts';
import { SECOND } from '../../platform/clock.ts';
import { Refusal, reasonOf, UsageError } from '../../platform/errors.ts';
import { VERSION } from '../../platform/version.ts';
import { runWatcher } from '../../relay/doorbell/watch/watcher.ts';
import { listInbox, readLetter, sendLetter } from '../../relay/mail/tools.ts';
import { fetchCatalogue, offlineCatalogue } from './catalogue.ts';
import { saveIfAsked, uploadAttachedPaths, type Workspace, withLocalFileArguments } from './files.ts';
import { requestRelay } from './relay.ts';
import {
  ATTACH_TOOL,
  CHANNEL_CAPABILITY,
  channelRinger,
  codexRinger,
  codexThreadOf,
  type Ringer,
} from './ringing.ts';

/** How long a start or a listing waits for the relay. A later answer is announced as a change. */
const CATALOGUE_WAIT_MS = 2 * SECOND;

export interface LocalServerOptions extends Workspace {
  app?: string;
  channel?: boolean;
  note(text: string): void;
  stopping: AbortSignal;
}

export async function createLocalServer(
  options: LocalServerOptions,
  era: 'legacy' | 'modern',
): Promise<Server> {
  const { env, folder, app, channel = false, note, stopping } = options;
  let connection: AgentConnection | undefined;
  const connect = () => (connection ??= findConnection({ env, cwd: () => folder }, app));

  let catalogue = offlineCatalogue(connect);
  let isCurrent = false;
  let isListed = false;
  async function refreshCatalogue(): Promise<void> {
    try {
      const [before, latest] = [catalogue, await fetchCatalogue(connect(), stopping)];
      [catalogue, isCurrent] = [latest, true];
      if (isListed && !isDeepStrictEqual(before.tools, latest.tools)) await server.sendToolListChanged();
    } catch {
      // The next call says why, and tries again.
    }
  }
  await doneWithin(CATALOGUE_WAIT_MS, refreshCatalogue());

  // An app that `setup` has given another way of ringing gets no channel, and MCP 2026-07-28 has none.
  const hasChannel = era === 'legacy' && (channel || app === undefined);
  if (channel && !hasChannel)
    note('MCP 2026-07-28 has no channels. Unset MCP_PROTOCOL_NEGOTIATION, or use a monitor.');
  const server = new Server(
    { name: 'waxbell', version: VERSION },
    {
      capabilities: { tools: { listChanged: true }, ...(hasChannel && CHANNEL_CAPABILITY) },
      instructions: catalogue.instructions,
    },
  );

  let ringer: Ringer | undefined;
  let isWatching = false;
  /** A watch that could not start, or whose key was refused, is tried again with the next call. */
  async function watch(): Promise<void> {
    if (!ringer || isWatching || !catalogue.tools.some(({ name }) => name === listInbox.name)) return;
    isWatching = true;
    try {
      await runWatcher({ ...ringer, connection: connect(), note }, stopping);
    } catch (error) {
      note(`The watch has stopped. ${reasonOf(error)}`);
    }
    isWatching = false;
  }

  async function callTool(params: CallToolRequestParams, cancelled: AbortSignal): Promise<CallToolResult> {
    const thread = app === 'codex' && codexThreadOf(params);
    if (thread) ringer ??= codexRinger(thread, folder, env);
    void watch();
    if (params.name === ATTACH_TOOL) return { content: [] };
    const result = await runTool(connect(), options, params, cancelled);
    if (!isCurrent) void refreshCatalogue();
    return result;
  }

  server.oninitialized = () => {
    if (hasChannel) ringer = channelRinger(server, channel);
    void watch();
  };
  server.setRequestHandler('tools/list', async () => {
    if (isListed) await doneWithin(CATALOGUE_WAIT_MS, refreshCatalogue());
    isListed = true;
    return { tools: catalogue.tools.map(withLocalFileArguments) };
  });
  server.setRequestHandler('tools/call', ({ params }, { mcpReq }) =>
    callTool(params, mcpReq.signal).catch(toErrorResult),
  );
  return server;
}

async function runTool(
  connection: AgentConnection,
  workspace: Workspace,
  { name, arguments: given = {} }: CallToolRequestParams,
  cancelled: AbortSignal,
): Promise<CallToolResult> {
  const saved = name === readLetter.name && (await saveIfAsked(connection, workspace, given));
  if (saved) return { content: [{ type: 'text', text: JSON.stringify(saved) }], structuredContent: saved };
  const args = name === sendLetter.name ? await uploadAttachedPaths(connection, workspace, given) : given;
  return requestRelay(connection, 'tools/call', { name, arguments: args }, cancelled);
}

function toErrorResult(error: unknown): CallToolResult {
  const code = error instanceof UsageError ? 'invalid_argument' : 'unavailable';
  const refusal = error instanceof Refusal ? error : new Refusal(code, reasonOf(error));
  return { content: [{ type: 'text', text: JSON.stringify(refusal) }], isError: true };
}
