// Claude Code as a worker's command, or as a verifier's review. Arguments go on to `claude`.
// Tried against a stand-in that prints its documented output, and not against Claude Code itself.
//
//   waxbell worker --accept-from leader --model claude-sonnet -- \
//     node /opt/waxbell/examples/workers/claude-code.js --model sonnet --permission-mode acceptEdits

import { serve, sum } from './serve.js';

/** By the message's id, since each block of a message repeats its usage. */
const messages = new Map();

await serve({
  command: ({ budget_left_usd: budget }) => [
    ...['claude', '-p', '--output-format', 'stream-json', '--verbose'],
    ...(budget > 0 ? ['--max-budget-usd', String(budget)] : []),
    ...process.argv.slice(2),
  ],

  read(event, run) {
    if (event.type === 'assistant') {
      messages.set(event.message.id, event.message.usage);
      Object.assign(run, tokensIn([...messages.values()]));
    }
    if (event.type !== 'result') return;
    if (event.usage) Object.assign(run, tokensIn([event.usage]));
    run.cost_usd = event.total_cost_usd;
    if (event.subtype === 'success' && !event.is_error) run.answer = event.result;
    else run.error = event.errors?.join('\n') || event.result || event.subtype;
  },
});

/** Its input_tokens leaves out what went into the cache or came from it. */
function tokensIn(usages) {
  const total = (...names) => sum(...usages.flatMap((usage) => names.map((name) => usage?.[name])));
  return {
    input_tokens: total('input_tokens', 'cache_creation_input_tokens', 'cache_read_input_tokens'),
    cached_input_tokens: total('cache_read_input_tokens'),
    output_tokens: total('output_tokens'),
  };
}
