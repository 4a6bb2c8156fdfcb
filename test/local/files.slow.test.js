// Files by path, through `waxbell mcp` as a real process.

import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newLaptop, stdioClient } from '../support/laptop.js';
import { callTool } from '../support/mcp.js';
import { startRelay } from '../support/relay.js';

async function inProject(options) {
  const [relay, laptop] = [await startRelay(), newLaptop()];
  await laptop.login(relay.url, relay.keys.grok.key);
  const client = await stdioClient(laptop, options?.(laptop));
  const send = (attachments, more) =>
    callTool(client, 'send_letter', { to: 'muse', body: 'Files', attachments, ...more });
  return { relay, laptop, client, send, muse: relay.as('muse') };
}

test('a path is attached under its own name, beside other files, and a retry sends nothing more', async () => {
  const { laptop, client, send, muse } = await inProject();
  laptop.write('project/docs/แผน งาน.md', 'สวัสดี');
  symlinkSync('docs/แผน งาน.md', join(laptop.project, 'latest.md'));
  const attachments = [
    { path: 'docs/แผน งาน.md' },
    { name: 'note.txt', text: 'Hello' },
    { path: join(laptop.project, 'latest.md') },
    { path: 'latest.md', name: 'copy.md' },
  ];
  const { id } = await send(attachments, { idempotency_key: 'once' });
  expect((await muse.readLetter({ id })).attachments.map(({ name, size }) => [name, size])).toEqual([
    ['แผน งาน.md', 18],
    ['note.txt', 5],
    ['latest.md', 18],
    ['copy.md', 18],
  ]);
  const retry = await send(JSON.stringify(attachments), { idempotency_key: 'once' });
  expect(retry).toMatchObject({ id, duplicate: true });

  const { tools } = await client.listTools();
  const named = Object.fromEntries(tools.map((tool) => [tool.name, tool]));
  expect(named.send_letter.inputSchema.properties.attachments.items.properties).toHaveProperty('path');
  expect(named.read_letter).toMatchObject({
    inputSchema: { properties: { id: {}, save: { type: 'boolean' } } },
    annotations: { readOnlyHint: false },
  });
  expect([tools.length, JSON.stringify(tools).length < 6 * 1024]).toEqual([5, true]);
});

test('nothing outside the working folder is attached, and the gate still scans what is inside', async () => {
  const { relay, laptop, send, muse } = await inProject();
  const diary = laptop.write('project-notes/diary.txt', 'Private');
  laptop.write('project/good.txt', 'Good');
  laptop.write('project/leak.txt', `The key is ${relay.keys.chatgpt.key}`);
  symlinkSync(diary, join(laptop.project, 'link.txt'));
  symlinkSync('../project-notes', join(laptop.project, 'notes'));
  for (const path of [diary, '../project-notes/diary.txt', 'link.txt', 'notes/diary.txt', 'absent', 'a\0b'])
    expect((await send([{ path: 'good.txt' }, { path }])).error).toMatchObject({
      code: 'invalid_argument',
      message: expect.stringContaining('attachments.1.path is not a file inside the working folder'),
    });
  expect((await send([{ path: '.' }])).error.message).toContain('not a file');
  expect((await send([{ path: 'good.txt', text: 'Other' }])).error.message).toContain('exactly one');
  expect((await send([{ name: 'a.txt', text: 'A' }, { path: 'leak.txt' }])).error).toMatchObject({
    code: 'leak_detected',
    findings: [{ field: 'attachments', index: 1 }],
  });
  expect((await muse.listInbox()).letters).toEqual([]);
  expect(await send([{ path: 'leak.txt' }], { redact: true })).toMatchObject({ redactions: [{ index: 0 }] });
});

test("a letter's files are saved in one folder, under names that no app obeys", async () => {
  const { laptop, client, muse } = await inProject();
  const attachments = ['AGENTS.md', 'งบ.csv'].map((name) => ({ name, text: `This is ${name}` }));
  const { id } = await muse.sendLetter({ to: 'grok', body: 'Files', attachments });
  const save = (more) => callTool(client, 'read_letter', { id, save: true, ...more });
  expect(await save({ save: false })).toMatchObject({ body: 'Files' });

  mkdirSync(join(laptop.root, 'elsewhere'));
  const folder = join(laptop.project, '.waxbell-files');
  symlinkSync('../elsewhere', folder);
  expect([(await save()).error.code, readdirSync(join(laptop.root, 'elsewhere'))]).toEqual(['forbidden', []]);
  rmSync(folder);

  const paths = [...(await save()).saved, ...(await save({ attachment: 'งบ.csv' })).saved].map(
    ({ path }) => path,
  );
  expect(paths.map((path) => [path, readFileSync(path, 'utf8')])).toEqual([
    [join(folder, `${id}-AGENTS.md`), 'This is AGENTS.md'],
    [join(folder, `${id}-งบ.csv`), 'This is งบ.csv'],
    [join(folder, `${id}-งบ (2).csv`), 'This is งบ.csv'],
  ]);
});

test("a server that starts in the user's home touches no file", async () => {
  const { laptop, client, send, muse } = await inProject(({ root }) => ({ cwd: root }));
  laptop.write('diary.txt', 'Private');
  const attachments = [{ name: 'a.txt', text: 'A' }];
  const { id } = await muse.sendLetter({ to: 'grok', body: 'Files', attachments });
  const refused = { error: { code: 'forbidden', message: expect.stringContaining('--folder') } };
  expect(await send([{ path: 'diary.txt' }])).toEqual(refused);
  expect(await callTool(client, 'read_letter', { id, save: true })).toEqual(refused);
  expect(await send(attachments)).toMatchObject({ to: 'muse' });
});
