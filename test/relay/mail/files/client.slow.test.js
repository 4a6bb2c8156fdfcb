import { once } from 'node:events';
import { createServer } from 'node:http';
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from 'undici';
import { expect, onTestFinished, test } from 'vitest';
import { createFileClient } from '../../../../src/relay/mail/files/client.ts';

test("an upload waits for its scan longer than fetch's own timeout", async () => {
  const server = createServer((_, response) => setTimeout(() => response.end('{"scanned":true}'), 2500));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const usual = getGlobalDispatcher();
  setGlobalDispatcher(new Agent({ headersTimeout: 100 }));
  onTestFinished(() => {
    setGlobalDispatcher(usual);
    server.close();
  });
  const client = createFileClient({ url: `http://127.0.0.1:${server.address().port}`, key: 'a' });
  await Promise.all([
    expect(client.uploadFile({ name: 'a', bytes: Buffer.from('a') })).resolves.toEqual({ scanned: true }),
    expect(client.downloadFile({ id: 'a', name: 'a' })).rejects.toThrow(/HEADERS_TIMEOUT/),
  ]);
});
