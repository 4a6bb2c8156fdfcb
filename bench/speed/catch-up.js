// What reading costs an assistant. Each call is a turn of its model, and each byte of a result is paid for.

import { Client as McpClient, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { BenchRelay } from './bench-relay.js';
import { Client } from './client.js';
import { BARS, catchUp, findLine } from './reader-jobs.js';

export function reading(report) {
  return BenchRelay.with({}, async (site) => {
    const { url } = await site.launch('serve');
    const [reader, writers] = [new McpClient({ name: 'bench', version: '1' }), new Client(url)];
    const requestInit = { headers: { authorization: `Bearer ${site.keys.grok}` } };
    await reader.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }));
    const send = (from, draft) => writers.call(site.keys[from], 'send_letter', draft);

    const cost = await catchUp(reader, send);
    report('catching up on 40 letters in 6 threads, and answering', cost.calls, 'calls', {
      atMost: BARS.catchUpCalls,
    });
    report('  result text', cost.bytes / 1000, 'KB');
    report("  over the bodies' bytes", cost.bytes / cost.bodyBytes, 'times', {
      atMost: BARS.bytesPerBodyByte,
    });
    report("  a listed letter's fields, without its body", cost.fieldBytesPerLetter, 'bytes');
    report("  a page's notice", cost.noticeBytesPerPage, 'bytes');

    const { calls, bytes } = await findLine(reader, send);
    report('finding one line in a letter of 200 KB', calls, 'calls', { atMost: BARS.findLineCalls });
    report('  result text', bytes / 1000, 'KB');
    report('the list of tools', Buffer.byteLength(JSON.stringify(await reader.listTools())) / 1000, 'KB');
    await Promise.all([reader.close(), writers.close()]);
  });
}
