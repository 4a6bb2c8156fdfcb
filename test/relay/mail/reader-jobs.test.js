import { expect, test } from 'vitest';
import { BARS, catchUp, findLine } from '../../../bench/speed/reader-jobs.js';
import { mcpClient } from '../../support/mcp.js';
import { startRelay } from '../../support/relay.js';

async function play(job) {
  const relay = await startRelay({ agents: { muse: {}, grok: {}, chatgpt: {}, claude: {} } });
  const grok = await mcpClient(2025, relay.url, relay.keys.grok.key);
  return job(grok, (from, draft) => relay.as(from).sendLetter(draft));
}

test('catching up on 40 letters in 6 threads takes few calls, and little more than their text', async () => {
  const { calls, bytes, bodyBytes } = await play(catchUp);
  expect(calls).toBeLessThanOrEqual(BARS.catchUpCalls);
  expect(bytes / bodyBytes).toBeLessThanOrEqual(BARS.bytesPerBodyByte);
});

test('finding one line in a letter of 200 KB takes two calls', async () => {
  const { calls, bytes } = await play(findLine);
  expect(calls).toBe(BARS.findLineCalls);
  expect(bytes).toBeLessThan(3000);
});
