import { describe, expect, test } from 'vitest';
import { callTool, ERAS, mcpClient } from '../support/mcp.js';
import { refusalOf, startRelay } from '../support/relay.js';

const N8N = {
  toolCallId: 'call_1',
  tool: { name: 'x' },
  sessionId: 'a1',
  action: 'sendMessage',
  chatInput: 'Hi',
};
const note = { to: 'grok', body: 'Hello.' };

describe.each(ERAS)('over MCP of %i', (era) => {
  test("from, empty values and n8n's bookkeeping are passed over in silence", async () => {
    const relay = await startRelay();
    const muse = await mcpClient(era, relay.url, relay.keys.muse.key);
    const harmless = { ...N8N, from: 'operator', attachments: [], send_at: '', tags: null, options: {} };
    const sent = await callTool(muse, 'send_letter', { ...note, ...harmless });
    expect(await relay.as('grok').readLetter({ id: sent.id })).toMatchObject({ from: 'muse' });
    expect(await callTool(muse, 'get_status', harmless)).toEqual(await relay.as('muse').getStatus());
  });

  test('a tool that reads answers, and lists what it ignored', async () => {
    const relay = await startRelay();
    const muse = await mcpClient(era, relay.url, relay.keys.muse.key);
    expect((await callTool(muse, 'list_inbox', { since: 'May', ...N8N })).ignored).toEqual(['since']);
  });
});

test('the library is told all names where none is near, and nothing is stored', async () => {
  const relay = await startRelay();
  const letter = { ...note, send_at: 'tomorrow', enclosures: ['a.pdf'] };
  expect((await refusalOf(relay.as('muse').sendLetter(letter))).message).toMatch(
    /^send_at is not a known argument\. enclosures is not a known argument\. This tool takes: to, body, /,
  );
  expect(await relay.rows('letters')).toEqual([]);
  expect((await relay.as('muse').listInbox({ unread_only: true })).ignored).toEqual(['unread_only']);
});

test('REST drops nothing that stands in the query of a POST, or that is given twice', async () => {
  const relay = await startRelay();
  const request = async (path, body) => {
    const init = body ? { method: 'POST', body: JSON.stringify(body) } : {};
    return (
      await fetch(relay.url + path, { ...init, headers: { authorization: relay.keys.muse.key } })
    ).json();
  };
  expect((await request('/v1/letters?send_at=noon', note)).error.message).toContain('send_at is not a known');
  expect((await request('/v1/letters?to=operator', note)).error.message).toContain('different values');
  expect((await request('/v1/inbox?from=a&from=b')).error.message).toContain('from must be text');
  expect(await relay.rows('letters')).toEqual([]);
  expect((await request('/v1/letters?quiet=true', note)).quiet).toBe(true);
});
