// Codex as a worker's command, or as a verifier's review. Arguments go on to `codex exec`.
// Tried against a stand-in that prints its documented output, and not against Codex itself.
//
//   waxbell worker --accept-from leader --model codex -- \
//     node /opt/waxbell/examples/workers/codex.js --sandbox workspace-write

import { serve, sum } from './serve.js';

let lastMessage = '';

await serve({
  command: () => ['codex', 'exec', '--json', ...process.argv.slice(2), '-'],

  // Codex gives tokens as a turn ends, and no price. Its input_tokens includes those that were cached.
  read({ type, item, usage, error }, run) {
    if (type === 'item.completed' && item.type === 'agent_message') lastMessage = item.text;
    if (type === 'turn.failed') run.error = error.message;
    if (type !== 'turn.completed') return;
    run.input_tokens = sum(run.input_tokens, usage?.input_tokens);
    run.cached_input_tokens = sum(run.cached_input_tokens, usage?.cached_input_tokens);
    run.output_tokens = sum(run.output_tokens, usage?.output_tokens);
    run.answer = lastMessage;
  },
});
