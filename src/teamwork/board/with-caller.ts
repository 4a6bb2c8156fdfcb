import type { Relay } from '../../platform/context.ts';
import type { Caller, ToolCall } from '../../platform/tools/tool.ts';

export function withCaller<Args, Result>(
  handler: (relay: Relay, args: Args, caller: Caller, call: ToolCall) => Promise<Result>,
) {
  return (relay: Relay, args: Args, call: ToolCall) => handler(relay, args, call.caller, call);
}
