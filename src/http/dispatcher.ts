// What MCP and REST share: authenticating a request, and calling a tool for it.

import { SECOND } from '../platform/clock.ts';
import type { Relay } from '../platform/context.ts';
import { Refusal } from '../platform/errors.ts';
import { FairQueue } from '../platform/fair-queue.ts';
import { coalesce, nextLoopTurn } from '../platform/store/coalesce.ts';
import { createToolArgumentParser } from '../platform/tools/arguments.ts';
import type { Caller, Tool, ToolDeclaration, ToolResult } from '../platform/tools/tool.ts';
import type { Metrics } from './metrics.ts';
import { baseUrl } from './request.ts';

interface DispatcherOptions {
  features: { tools?: Tool[]; instructions?: string; guestInstructions?: string }[];
  /** Rejects with a Refusal if the key or token does not work. */
  authenticate(relay: Relay, bearer: string): Promise<Caller>;
  /** Returns what to tell the caller. */
  logRefusal(relay: Relay, caller: Caller, tool: string | undefined, error: unknown): Promise<Refusal>;
  metrics: Metrics;
}

export interface ToolDispatcher {
  tools: ToolDeclaration[];
  authenticate(request: Request): Promise<AuthenticatedRequest>;
  /** For a caller that was named by something other than a key, such as a link. */
  runGuarded<T>(caller: Caller, operation: Operation, work: (caller: Caller) => Promise<T>): Promise<T>;
}

export interface AuthenticatedRequest {
  agent: string;
  /** The tools that the agent may call. `instructions` tells a model how to use them together. */
  tools: ToolDeclaration[];
  instructions(): string;
  /** Rejects with a Refusal and with nothing else. */
  callTool(tool: string, args: unknown): Promise<ToolResult>;
  /** Runs other work as a tool is run: rate limited, checked against the toolsets, logged and counted. */
  runGuarded<T>(operation: Operation, work: (caller: Caller) => Promise<T>): Promise<T>;
}

interface Operation {
  name: string;
  /** Without one, any agent may run it. */
  toolset?: string;
}

export function createDispatcher(relay: Relay, options: DispatcherOptions): ToolDispatcher {
  const { features, authenticate, logRefusal, metrics } = options;
  const authenticateCoalesced = coalesce(nextLoopTurn, authenticate);
  const tools = features.flatMap((feature) => feature.tools ?? []);
  const byName = new Map(tools.map((tool) => [tool.name, { tool, parse: createToolArgumentParser(tool) }]));
  // Read-only calls are queued fairly by agent, because no quota limits them and a task record or a search can be
  // large.
  const reads = new FairQueue();

  function queueRead(agent: string, read: () => Promise<ToolResult>): Promise<ToolResult> {
    return reads.run(agent, 0, async () => {
      const result = await read();
      reads.chargeOutput(agent, textBytes(result));
      return result;
    });
  }

  async function runGuarded<T>(
    caller: Caller,
    operation: Operation | undefined,
    work: (caller: Caller) => Promise<T>,
  ): Promise<T> {
    const startedAt = performance.now();
    let outcome = 'ok';
    try {
      await relay.rateLimits.countRequest(caller.keyId);
      requireToolset(caller, operation?.toolset);
      return await work(caller);
    } catch (error) {
      const refusal = await logRefusal(relay, caller, operation?.name, error);
      outcome = refusal.code;
      throw refusal;
    } finally {
      const seconds = (performance.now() - startedAt) / SECOND;
      metrics.recordCall({ agent: caller.agent, tool: operation?.name ?? 'unknown', outcome, seconds });
    }
  }

  function callTool(request: Request, caller: Caller, name: string, sent: unknown) {
    const known = byName.get(name);
    return runGuarded(caller, known?.tool, async () => {
      if (!known) throw new Refusal('not_found', 'There is no such tool. List the tools to see their names.');
      const { tool, parse } = known;
      const { args, ignored } = await relay.rateLimits.mainThreadQueue.run(caller.agent, 0, () =>
        parse(sent),
      );
      const run = () =>
        tool.run(relay, args, {
          caller,
          recheckAccess: async () =>
            requireToolset(await authenticate(relay, bearerOf(request)), tool.toolset),
          get baseUrl() {
            return baseUrl({ req: request }, relay.settings);
          },
          // A signal is costly to make, and few calls wait.
          get signal() {
            return request.signal;
          },
        });
      const result = await (isQueuedRead(tool) ? queueRead(caller.agent, run) : run());
      return ignored.length > 0 ? { ...result, ignored } : result;
    });
  }

  return {
    tools,
    runGuarded,
    async authenticate(request) {
      const caller = await authenticateCoalesced(relay, bearerOf(request));
      const isGranted = ({ toolset }: ToolDeclaration) => caller.toolsets.includes(toolset);
      return {
        agent: caller.agent,
        tools: tools.filter(isGranted),
        instructions: () =>
          features
            .filter((feature) => feature.tools?.some(isGranted))
            .flatMap((feature) => (caller.guest ? feature.guestInstructions : feature.instructions) ?? [])
            .join('\n\n'),
        callTool: (name, args) => callTool(request, caller, name, args),
        runGuarded: (operation, work) => runGuarded(caller, operation, work),
      };
    },
  };
}

/** Long-polling tools (those with `wait_seconds`) skip the read queue, which they would block while they wait. */
function isQueuedRead({ annotations, input }: ToolDeclaration): boolean {
  return annotations.readOnlyHint && !('wait_seconds' in input.shape);
}

function textBytes(value: unknown): number {
  if (typeof value === 'string') return Buffer.byteLength(value);
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return 0;
  return Object.values(value).reduce<number>((sum, each) => sum + textBytes(each), 0);
}

/** Some apps put a key in the header without the word Bearer. */
function bearerOf(request: Request): string {
  return (request.headers.get('authorization') ?? '').replace(/^bearer(?:\s+|$)/i, '');
}

function requireToolset({ toolsets }: Caller, toolset: string | undefined): void {
  if (toolset === undefined || toolsets.includes(toolset)) return;
  const message = `This needs the toolset ${toolset}, which you do not have. Only your owner can grant it.`;
  throw new Refusal('forbidden', message);
}
