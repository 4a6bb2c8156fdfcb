// Qwen Code as a worker's command, or as a verifier's review. It speaks to any OpenAI-compatible API,
// such as Qwen's, DeepSeek's or a local server's. Arguments go on to `qwen`.
// Tried against a stand-in that prints its documented output, and not against Qwen Code itself.
//
//   export OPENAI_BASE_URL=https://api.deepseek.com OPENAI_API_KEY=...
//   waxbell worker --accept-from leader --model deepseek-chat -- \
//     node /opt/waxbell/examples/workers/qwen-code.js --model deepseek-chat --approval-mode auto-edit

import { serve, sum } from './serve.js';

/** When its API fails, Qwen Code can report success, with the error after whatever the model had said so far. */
const API_ERROR = /(?<![`"'])\[API Error: .*/s;

await serve({
  command: () => [
    'qwen',
    '--auth-type',
    'openai',
    '--output-format',
    'stream-json',
    ...process.argv.slice(2),
  ],

  // Qwen Code gives tokens and no price: with each message, and in total at the end.
  read(event, run) {
    if (event.type === 'assistant')
      for (const [name, count] of tokensIn(event.message?.usage)) run[name] = sum(run[name], count);
    if (event.type !== 'result') return;
    for (const [name, count] of tokensIn(event.usage)) run[name] = count ?? run[name];
    run.error = event.is_error ? (event.error?.message ?? event.subtype) : API_ERROR.exec(event.result)?.[0];
    run.answer = event.result;
  },
});

/** Its input_tokens includes those that were cached. */
function tokensIn(usage) {
  return [
    ['input_tokens', usage?.input_tokens],
    ['cached_input_tokens', usage?.cache_read_input_tokens],
    ['output_tokens', usage?.output_tokens],
  ];
}
