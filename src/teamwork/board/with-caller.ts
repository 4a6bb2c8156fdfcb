import type { Relay } from '../../platform/context.ts';
import type { Call, Caller } from '../../platform/tools/tool.ts';

export function withCaller<Args, Result>(
  handler: (relay: Relay, args: Args, caller: Caller, call: Call) => Promise<Result>,
) {
  return (relay: Relay, args: Args, call: Call) => handler(relay, args, call.caller, call);
}
