// What MCP and REST share: signing a request in, and calling a tool for it.

import type { FeatureServer } from '../feature.ts';
import { doneWithin } from '../platform/abort.ts';
import { SECOND } from '../platform/clock.ts';
import type { Relay } from '../platform/context.ts';
import { Refusal, unavailableRefusal } from '../platform/errors.ts';
import { FairQueue } from '../platform/fair-queue.ts';
import { createBatcher } from '../platform/store/batcher.ts';
import { coalesce, nextLoopTurn } from '../platform/store/coalesce.ts';
import { createToolArgumentParser } from '../platform/tools/arguments.ts';
import type { Caller, ToolDeclaration } from '../platform/tools/tool.ts';
import { type ActivityEvent, recordActivity } from '../relay/access/activity.ts';
import { authenticateBearer } from '../relay/access/credentials/authenticate.ts';
import type { Metrics } from './metrics.ts';

/** How long a refusal waits for its entry in the log, if the database is locked. */
const LOGGING_MS = SECOND;

const signInTogether = coalesce(nextLoopTurn, authenticateBearer);

/** A request that has been signed in. */
export interface AuthenticatedRequest {
  agent: string;
  /** The tools that it may call, and how they work together. */
  tools: ToolDeclaration[];
  instructions: string;
  /** Rejects with a Refusal and with nothing else. */
  callTool(tool: string, args: unknown): Promise<Record<string, unknown>>;
  /** For work that is no tool, under the same rules as one. */
  runGuarded<T>(errand: Operation, work: (caller: Caller) => Promise<T>): Promise<T>;
}

/** Without a toolset, it is open to any agent. */
type Operation = Pick<ToolDeclaration, 'name'> & Partial<Pick<ToolDeclaration, 'toolset'>>;

export interface ToolDispatcher {
  tools: ToolDeclaration[];
  authenticate(request: Request): Promise<AuthenticatedRequest>;
}

export function createDispatcher(relay: Relay, features: FeatureServer[], metrics: Metrics): ToolDispatcher {
  const tools = features.flatMap((feature) => feature.tools ?? []);
  const byName = new Map(
    tools.map((tool) => [tool.name, { tool, readArguments: createToolArgumentParser(tool) }]),
  );

  // No quota limits reading, and a record or a search can be large.
  const reads = new FairQueue();

  async function attend<T>(
    caller: Caller,
    errand: Operation | undefined,
    work: (caller: Caller) => Promise<T>,
  ): Promise<T> {
    const startedAt = performance.now();
    let outcome = 'ok';
    try {
      await relay.floods.requests(caller.keyId);
      if (errand) requireToolset(caller, errand);
      return await work(caller);
    } catch (error) {
      const refusal = await logRefusal(relay, caller, errand?.name, error);
      outcome = refusal.code;
      throw refusal;
    } finally {
      const seconds = (performance.now() - startedAt) / SECOND;
      metrics.recordCall({ agent: caller.agent, tool: errand?.name ?? 'unknown', outcome, seconds });
    }
  }

  function call(request: Request, caller: Caller, name: string, sent: unknown) {
    const known = byName.get(name);
    return attend(caller, known?.tool, async () => {
      if (!known) throw new Refusal('not_found', 'There is no such tool. List the tools to see their names.');
      const { tool, readArguments } = known;
      const confirm = async () => requireToolset(await authenticateBearer(relay, keyOf(request)), tool);
      const { args, ignored } = await relay.floods.mainThread.run(caller.agent, 0, () => readArguments(sent));
      const run = () =>
        tool.run(relay, args, {
          caller,
          recheckAccess: confirm,
          // A signal is costly to make, and few calls wait.
          get signal() {
            return request.signal;
          },
        });
      const result = await (isPlainRead(tool) ? reads.run(caller.agent, 0, run) : run());
      return ignored.length > 0 ? { ...result, ignored } : result;
    });
  }

  return {
    tools,
    async authenticate(request) {
      const caller = await signInTogether(relay, keyOf(request));
      const granted = ({ toolset }: ToolDeclaration) => caller.toolsets.includes(toolset);
      return {
        agent: caller.agent,
        tools: tools.filter(granted),
        instructions: features
          .flatMap((feature) => (feature.tools?.some(granted) && feature.instructions) || [])
          .join('\n\n'),
        callTool: (name, args) => call(request, caller, name, args),
        runGuarded: (errand, work) => attend(caller, errand, work),
      };
    },
  };
}

/** A tool that can wait would hold up the queue, and paces its own work. */
function isPlainRead({ annotations, input }: ToolDeclaration): boolean {
  return annotations.readOnlyHint && !('wait_seconds' in input.shape);
}

/** Some apps put a key in the header without the word Bearer. */
function keyOf(request: Request): string {
  return (request.headers.get('authorization') ?? '').replace(/^bearer(?:\s+|$)/i, '');
}

function requireToolset({ toolsets }: Caller, { toolset }: Operation): void {
  if (toolset === undefined || toolsets.includes(toolset)) return;
  throw new Refusal(
    'forbidden',
    `This needs the toolset ${toolset}, which you do not have. Only your owner can grant it.`,
  );
}

/** Logs a refusal by its code alone. A flood is not logged, since that would make it a flood of writes. */
export async function logRefusal(
  relay: Relay,
  caller: Caller,
  tool: string | undefined,
  error: unknown,
): Promise<Refusal> {
  const { log } = relay;
  const { agent, keyId: key_id } = caller;
  if (!(error instanceof Refusal)) {
    log.error({ err: error, agent, tool }, 'a call failed');
    return unavailableRefusal();
  }
  if (error.code === 'rate_limited') return error;

  const findings = error.details.findings as { kind: string }[] | undefined;
  const kinds = findings && [...new Set(findings.map(({ kind }) => kind))];
  const entry = { event: 'refusal' as const, agent, key_id, tool, code: error.code, kinds };
  const logging = refusalLog(relay)(entry).catch((err) =>
    log.error({ err, agent, tool, code: error.code }, 'a refusal could not be logged'),
  );
  await doneWithin(LOGGING_MS, logging);
  return error;
}

const refusalLogs = new WeakMap<Relay, (entry: ActivityEvent) => Promise<unknown>>();

/** Refusals that come together share one flush, so that no letter waits behind a flush for each. */
function refusalLog(relay: Relay) {
  const append =
    refusalLogs.get(relay) ??
    createBatcher<ActivityEvent, unknown>({
      capacity: 100,
      weigh: () => 1,
      async run(entries) {
        await relay.store.write((tx) => recordActivity(tx, relay.clock.now(), ...entries));
        return entries;
      },
    });
  refusalLogs.set(relay, append);
  return append;
}
