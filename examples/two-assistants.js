// Two assistants and a bell. Muse asks a question in Thai; Grok is woken, reads it, and answers.
// It runs its own relay in a temporary folder:  node examples/two-assistants.js

import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Webhook } from 'standardwebhooks';

const waxbell = fileURLToPath(new URL('../dist/main.js', import.meta.url));
const home = mkdtempSync(join(tmpdir(), 'waxbell-example-'));

// Grok's bell: any URL that starts a run of the assistant.
const secret = `whsec_${randomBytes(32).toString('base64')}`;
const bell = createServer().listen(0, '127.0.0.1');
await once(bell, 'listening');
mkdirSync(join(home, 'config'));
writeFileSync(
  join(home, 'config', 'waxbell.yaml'),
  `port: 0
doorbells:
  grok:
    kind: webhook
    url: http://127.0.0.1:${bell.address().port}/
    secret: \${GROK_BELL}
`,
);

// The owner gives each assistant a key, and starts the relay.
const env = { WAXBELL_HOME: home, GROK_BELL: secret };
const owner = (...args) => JSON.parse(execFileSync(process.execPath, [waxbell, ...args, '--json'], { env }));
owner('init');
const keys = { muse: owner('agent', 'add', 'muse').key, grok: owner('agent', 'add', 'grok').key };
const relay = spawn(process.execPath, [waxbell, 'start', '--json'], {
  env,
  stdio: ['ignore', 'pipe', 'ignore'],
});

try {
  const { url } = JSON.parse(await once(relay.stdout, 'data'));
  const muse = await assistant(url, keys.muse);
  const grok = await assistant(url, keys.grok);

  const rung = once(bell, 'request');
  const sent = await muse('send_letter', { to: 'grok', subject: 'อากาศ', body: 'พรุ่งนี้กรุงเทพฝนตกไหม' });
  console.log(`muse sent a letter, and has ${sent.quota.remaining} sends left.`);

  // The ring says only that mail waits. Grok fetches it with its own key.
  const [request, response] = await rung;
  const ring = new Webhook(secret).verify(await text(request), request.headers);
  response.end();
  console.log(`grok's bell rang: ${ring.text}`);

  for (const { id, from, body } of (await grok('list_inbox', { bodies: true })).letters) {
    console.log(`grok read, from ${from}: ${body}`);
    await grok('send_letter', { in_reply_to: id, mark_read: true, body: 'ตกช่วงบ่าย พกร่มด้วย' });
  }

  // Muse has no bell, so it waits.
  const [answer] = (await muse('list_inbox', { wait_seconds: 30 })).letters;
  console.log(`muse got, from ${answer.from}: ${answer.preview}`);
} finally {
  relay.kill();
  await once(relay, 'exit');
  bell.close();
  rmSync(home, { recursive: true });
}

/** Connects over MCP, and returns a function that calls a tool. */
async function assistant(url, key) {
  const client = new Client({ name: 'example', version: '1.0.0' });
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }));
  return async (name, args = {}) => {
    const result = await client.callTool({ name, arguments: args });
    if (result.isError) throw new Error(result.content[0].text);
    return result.structuredContent;
  };
}
