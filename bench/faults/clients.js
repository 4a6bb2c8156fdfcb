// The two ways in which the load sends. Both reject with a refusal's `code`, and anything that is no
// answer from the relay counts as `unavailable`.

import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { createClient } from '../../dist/index.js';

export const overRest = createClient;

export async function overMcp({ url, key }) {
  const client = new Client({ name: 'faults', version: '1.0.0' });
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }));
  return {
    close: () => client.close(),
    async sendLetter(draft) {
      const result = await client.callTool({ name: 'send_letter', arguments: draft }).catch(({ code }) => {
        throw { code: code === 401 ? 'unauthorized' : 'unavailable' };
      });
      if (result.isError) throw JSON.parse(result.content[0].text).error;
      return result.structuredContent;
    },
  };
}
