// The product's main job, through real processes and the official clients.

import { createHash } from 'node:crypto';
import { createLocalJWKSet, jwtVerify } from 'jose';
import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { TestHome } from './support/home.js';
import { callTool, mcpClient } from './support/mcp.js';
import { newWebhookSecret, startTarget } from './support/target.js';

async function runningHome(command, settings, names) {
  const home = await TestHome.create();
  home.configure(settings);
  if (command === 'serve') await home.json(['init']);
  const { url } = (await home.launch(command)).said;
  const keys = {};
  for (const name of names) keys[name] = (await home.json(['agent', 'add', name])).key;
  return { home, url, keys };
}

test('a Thai letter travels from muse to grok, rings its bell, and stays closed to chatgpt', async () => {
  const bell = await startTarget();
  const secret = newWebhookSecret();
  const doorbells = { grok: { kind: 'webhook', url: bell.url, secret } };
  const { url, keys } = await runningHome('start', { doorbells }, ['muse', 'grok', 'chatgpt']);
  const letter = { subject: 'สรุปข่าววันนี้', body: 'สวัสดีครับ ช่วยสรุปข่าวน้ำท่วมที่เชียงใหม่ให้หน่อย' };

  const muse = await mcpClient(2025, url, keys.muse);
  const sent = await callTool(muse, 'send_letter', { to: 'grok', ...letter });
  expect(sent).toMatchObject({ to: 'grok', wake: 'automatic' });

  const ring = await bell.request(1);
  expect(ring.body).toBe('{"type":"mail.waiting","text":"You have new mail. Check your inbox."}');
  expect(new Webhook(secret).verify(ring.body, ring.headers)).toEqual(JSON.parse(ring.body));

  const grok = await mcpClient(2026, url, keys.grok);
  expect((await callTool(grok, 'list_inbox')).letters).toMatchObject([{ id: sent.id, from: 'muse' }]);
  expect(await callTool(grok, 'read_letter', { id: sent.id })).toMatchObject({ ...letter, seal_valid: true });
  expect(await callTool(grok, 'mark_read', { ids: [sent.id] })).toEqual({ marked: 1, unread: 0 });

  const chatgpt = await mcpClient(2026, url, keys.chatgpt);
  expect((await callTool(chatgpt, 'read_letter', { id: sent.id })).error.code).toBe('not_found');

  for (let check = 0; check < 25; check++) expect((await callTool(muse, 'list_inbox')).letters).toEqual([]);
  expect((await callTool(muse, 'get_status')).quota).toMatchObject({ limit: 20, remaining: 19 });
});

test('jose verifies an export that spans a rotation of the signing key', async () => {
  const { home, url, keys } = await runningHome('serve', {}, ['muse', 'grok']);
  const muse = await mcpClient(2025, url, keys.muse);
  const bodies = ['ก่อนเปลี่ยนกุญแจ', 'before', 'หลังเปลี่ยนกุญแจ', 'after'];
  for (const [index, body] of bodies.entries()) {
    if (index === 2) await home.json(['signing-key', 'rotate']);
    await callTool(muse, 'send_letter', { to: 'grok', body });
  }

  const { stdout } = await home.run(['export', 'grok']);
  const [{ keys: exported, head }, ...letters] = stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  const published = await (await fetch(`${url}/.well-known/jwks.json`)).json();
  expect(exported).toEqual(published);

  const jwks = createLocalJWKSet(published);
  const sha256 = (data) => createHash('sha256').update(data).digest('base64url');
  const kids = [];
  let prev = '';
  for (const [index, { seal, content }] of letters.entries()) {
    const { payload, protectedHeader } = await jwtVerify(seal, jwks, {
      typ: 'letter+jwt',
      algorithms: ['EdDSA'],
    });
    expect(payload).toMatchObject({
      v: 1,
      from: 'muse',
      box: 'grok',
      epoch: 1,
      seq: index + 1,
      prev,
      content_sha256: sha256(content),
    });
    expect(JSON.parse(content).body).toBe(bodies[index]);
    prev = sha256(Buffer.from(seal.split('.')[1], 'base64url'));
    kids.push(protectedHeader.kid);
  }
  const [first, second] = published.keys.map(({ kid }) => kid);
  expect(kids).toEqual([first, first, second, second]);
  expect((await jwtVerify(head, jwks, { typ: 'head+jwt' })).payload).toMatchObject({
    box: 'grok',
    seq: 4,
    hash: prev,
  });
});

test('the audit finds a key, an agent and a quota that the allowlist lacks, and its alert arrives', async () => {
  const owner = await startTarget();
  const { home } = await runningHome('serve', { alerts: [{ kind: 'webhook', url: owner.url }] }, [
    'muse',
    'grok',
  ]);
  expect(await home.json(['audit'])).toEqual({ clean: true, findings: [] });

  const { key_id } = await home.json(['key', 'add', 'grok', '--no-allowlist']);
  await home.json(['agent', 'add', 'stranger', '--no-allowlist']);
  await home.json(['agent', 'set', 'muse', '--sends-per-hour', '500', '--no-allowlist']);

  const { clean, findings } = await home.json(['audit'], { code: 1 });
  expect(clean).toBe(false);
  expect(findings).toMatchObject([
    { code: 'unknown_key', agent: 'grok', key_id },
    { code: 'excess_rights', agent: 'muse' },
    { code: 'unknown_agent', agent: 'stranger' },
  ]);
  await expect
    .poll(() => owner.bodies().find(({ type }) => type === 'audit.drift'))
    .toMatchObject({ findings });
});
