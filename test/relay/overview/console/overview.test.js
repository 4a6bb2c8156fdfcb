import { Hono } from 'hono';
import { jsx } from 'hono/jsx';
import { expect, onTestFinished, test } from 'vitest';
import { createConsoleApp } from '../../../../src/console/app.tsx';
import { redirectWithFlash } from '../../../../src/console/forms.tsx';
import { listen } from '../../../../src/http/listen.ts';
import { HOUR, MINUTE, SECOND } from '../../../../src/platform/clock.ts';
import { Refusal } from '../../../../src/platform/errors.ts';
import { updateAgent } from '../../../../src/relay/access/agents.ts';
import { consoleAuth } from '../../../../src/relay/access/console/auth.tsx';
import { addKey, revokeKey } from '../../../../src/relay/access/credentials/keys.ts';
import { relayWithBell } from '../../../support/bells.js';
import { signedIn } from '../../../support/console.js';
import { LISTED, refusalOf, startRelay, UNLISTED } from '../../../support/relay.js';

test('the overview shows each agent, the health of things, and the last day', async () => {
  const { relay, post } = await relayWithBell({ doorbell: false, settings: { audit: { timezone: 'UTC' } } });
  const owner = await signedIn(relay);
  await post({ cc: ['chatgpt'] });
  await post();
  await refusalOf(relay.as('chatgpt').sendLetter({ to: 'nobody', body: 'Hello' }));
  expect((await owner.get('/')).text).toContain('Doorbell Down');
  await relay.advance(3 * SECOND);
  await relay.startDoorbell();
  // Long enough for a reminder, which is no late ring.
  await relay.advance(HOUR + MINUTE);
  await post({ quiet: true });

  const page = await owner.get('/');
  expect(await relay.rows('rings')).toHaveLength(2);
  expect(page.text).toMatch(/Doorbell Running 1 bell Audit Not run yet .* Alerts No channel/);
  expect(page.each('tr').slice(1)).toEqual([
    'c chatgpt 0 of 20 1 1 h ago Was refused No bell',
    'g grok 0 of 20 3 – Automatic webhook',
    'm muse 1 of 1,000 0 just now Sent a letter No bell',
  ]);
  expect(page.each('figcaption')).toEqual([
    'Sends 3 peak 2 at 06:00',
    'Refusals 1 peak 1 at 06:00',
    'Ring delay, median 3 s peak 3 s at 06:00',
  ]);
  owner.cookies.set('waxbell_zone', 'Asia/Bangkok');
  expect((await owner.get('/')).text).toContain('peak 2 at 13:00');
  owner.cookies.set('waxbell_zone', 'Nowhere');
  expect((await owner.get('/')).text).toContain('peak 2 at 06:00');
});

test('the overview shows a bell as untested or retrying, until a ring gets through', async () => {
  let status = 500;
  const { relay, send } = await relayWithBell({ answer: () => ({ status }) });
  const owner = await signedIn(relay);
  const grok = async () => (await owner.get('/')).each('tr')[2];
  expect(await grok()).toMatch(/^g grok .* Not tested yet webhook$/);
  await send();
  expect(await grok()).toMatch(/^g grok .* Retrying webhook$/);
  status = 200;
  await relay.advance(MINUTE);
  expect(await grok()).toMatch(/^g grok .* Automatic webhook$/);
});

test("a failed test is trouble, and the owner's own pause, revoke and receive-only agent are not", async () => {
  const { relay } = await relayWithBell({ answer: () => ({ status: 500 }) });
  const owner = await signedIn(relay);
  await owner.post('/access/bells/test', { bell: 'grok/1' });
  expect((await owner.get('/')).text).toMatch(/1 of 1 bell not ringing .* Down webhook/);

  await owner.post('/access/bells/pause', { bell: 'grok/1' });
  await owner.post(`/access/revoke/${relay.keys.chatgpt.key_id}`);
  await updateAgent(relay.owner, 'muse', { sends_per_hour: 0 }, LISTED);
  await owner.post('/access/audit');
  const { text, html } = await owner.get('/');
  expect(text).toMatch(/1 of 1 bell paused by you Audit Clean .* Paused by you webhook m muse Receives only/);
  expect(html).not.toMatch(/class="[^"]*\bbad\b/);
});

test('a finding shows as long as it holds, and a broken edit of the settings too', async () => {
  const relay = await startRelay();
  const owner = await signedIn(relay);
  const { key_id } = await addKey(relay.owner, 'muse', UNLISTED);
  await owner.post('/access/audit');
  expect((await owner.get('/')).text).toContain('Audit 1 finding');
  await revokeKey(relay.owner, key_id, LISTED);
  expect((await owner.get('/')).text).toContain('Audit Clean');

  relay.home.configure('prot: 1');
  await relay.advance(SECOND);
  expect((await owner.get('/')).text).toContain('prot');
});

test('in Thai, only names stay in English', async () => {
  const { relay, send } = await relayWithBell();
  await send();
  const { text } = await (await signedIn(relay)).get('/', { 'accept-language': 'th' });
  const names =
    /waxbell|webhook|muse|grok|chatgpt|claude\.ai|http\S*|Tailscale Funnel|Cloudflare Tunnel|Caddy/gi;
  expect(text.replace(names, '')).not.toMatch(/[a-z]{2}/i);
});

test('the change token changes with a letter, a ring and a mark, and not with looking', async () => {
  const { relay, post, markRead } = await relayWithBell({ doorbell: false });
  const owner = await signedIn(relay);
  const pulse = async () => (await owner.get('/pulse')).html;
  const pulses = [await pulse()];
  await owner.get('/mail');
  expect(await pulse()).toBe(pulses[0]);

  const id = await post();
  pulses.push(await pulse());
  await relay.startDoorbell();
  await relay.settle();
  pulses.push(await pulse());
  await markRead(id);
  expect(new Set([...pulses, await pulse()]).size).toBe(4);
});

test("a feature's section gets the frame, the guards and the messages without the core knowing it", async () => {
  const relay = await startRelay();
  let waiting = 3;
  const board = {
    path: '/board',
    title: { en: 'Board', th: 'กระดานงาน' },
    icon: 'M4 4h16v16H4Z',
    pendingCount: async () => waiting,
    routes: () =>
      new Hono()
        .get('/', (c) => c.render(jsx('h1', {}, '<Tasks>'), { title: 'Board' }))
        .post('/take', (c) => redirectWithFlash(c, `${--waiting} left.`))
        .post('/drop', () => Promise.reject(new Refusal('forbidden', 'It is taken.'))),
  };
  const address = { host: '127.0.0.1', port: 0, variable: 'WAXBELL_CONSOLE_PORT' };
  const server = await listen(
    createConsoleApp(relay.owner, { sections: [board], auth: consoleAuth(relay.owner) }),
    address,
  );
  onTestFinished(server.close);
  const owner = await signedIn({ owner: relay.owner, serve: { private_url: server.url } });

  expect((await fetch(`${server.url}/board`)).status).toBe(401);
  expect((await owner.request('/board/take', { method: 'POST' })).status).toBe(403);
  const page = await owner.post('/board/take', {}, { from: '/board' });
  expect([page.each('nav'), page.text]).toEqual([['Board 2'], '2 left. <Tasks>']);
  expect((await owner.post('/board/drop', {}, { from: '/board' })).text).toBe('It is taken. <Tasks>');
});
