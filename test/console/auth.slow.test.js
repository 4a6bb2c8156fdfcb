import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../src/platform/clock.ts';
import {
  CONSOLE_LINK_MS,
  CONSOLE_SIGN_IN_MS,
  createFirstConsoleLink,
} from '../../src/relay/access/credentials/console-sign-ins.ts';
import { linkTo, signedIn, Visitor } from '../support/console.js';
import { TestHome } from '../support/home.js';
import { tracingModulesTo } from '../support/modules.js';
import { startRelay } from '../support/relay.js';

const PAGES = ['/', '/mail', '/mail/keys.json', '/box', '/box/write', '/access', '/access/audit', '/pulse'];

test('a link signs in once, sets a guarded cookie, tells the owner, and is kept nowhere', async () => {
  const relay = await startRelay();
  const [link, owner] = [await linkTo(relay), new Visitor(relay)];
  const { status, headers } = await owner.request(link);
  expect([status, headers.get('location')]).toEqual([303, `${owner.basePath}/`]);
  expect(headers.get('set-cookie')).toMatch(/; Max-Age=7776000; Path=\/[\w-]{43}; HttpOnly; SameSite=Lax$/);
  expect((await owner.get('/')).text).toContain('muse');

  expect(await new Visitor(relay).get(link)).toMatchObject({
    status: 401,
    text: expect.stringContaining('no longer works'),
  });
  expect((await relay.alerts('access.changed')).at(-1).text).toContain('waxbell console --sign-out');
  const kept = await relay.everythingKept();
  for (const secret of [link, ...owner.cookies.values()]) expect(kept).not.toContain(secret.slice(-40));
});

test('of many who follow one link at once, one gets in', async () => {
  const relay = await startRelay();
  const link = await linkTo(relay);
  const answers = await Promise.all(Array.from({ length: 6 }, () => new Visitor(relay).request(link)));
  expect(answers.map(({ status }) => status).sort()).toEqual([303, 401, 401, 401, 401, 401]);
});

test("a chat app's preview does not spend a link", async () => {
  const relay = await startRelay();
  const link = await linkTo(relay);
  const preview = await new Visitor(relay).get(link, {
    'user-agent': 'Mozilla/5.0 (compatible; Discordbot/2.0)',
  });
  expect(preview.headers.has('set-cookie')).toBe(false);
  expect((await new Visitor(relay).post(link)).text).toContain('muse');
});

test('links and sign-ins expire', async () => {
  const relay = await startRelay();
  const [owner, link] = [await signedIn(relay), await linkTo(relay)];
  const poll = async () => (await owner.get('/pulse', { 'x-requested-with': 'fetch' })).status;
  await relay.advance(CONSOLE_LINK_MS);
  expect((await new Visitor(relay).get(link)).status).toBe(401);
  await relay.advance(CONSOLE_SIGN_IN_MS - CONSOLE_LINK_MS - 1);
  expect(await poll()).toBe(200);
  await relay.advance(1);
  expect(await poll()).toBe(401);
});

test('ended links and sign-ins are forgotten after a day, and no later start of a relay in use prints a link', async () => {
  const relay = await startRelay({ agents: { muse: {} } });
  const kept = async () =>
    (await relay.rows('credentials')).flatMap(({ type }) => (type === 'key' ? [] : type)).sort();
  const [stays, leaves] = [await signedIn(relay), await signedIn(relay), await linkTo(relay)];
  await leaves.post('/sign-out');
  await relay.advance(DAY);
  expect(await kept()).toEqual(['console', 'console', 'link', 'link', 'link']);

  await relay.advance(HOUR);
  expect(await kept()).toEqual(['console', 'link']);
  expect((await stays.get('/')).status).toBe(200);
  await relay.advance(CONSOLE_SIGN_IN_MS + DAY + HOUR);
  expect(await kept()).toEqual(['link']);
  expect(await createFirstConsoleLink(relay.owner, stays.origin)).toBeUndefined();
});

test('signing out ends the cookie itself, and signing all out ends unused links too', async () => {
  const relay = await startRelay();
  const [one, two, three] = [await signedIn(relay), await signedIn(relay), await signedIn(relay)];
  const [copy, link] = [new Map(one.cookies), await linkTo(relay)];
  await one.post('/sign-out');
  one.cookies = copy;
  expect([(await one.get('/')).status, (await two.get('/')).status]).toEqual([401, 200]);
  expect((await one.post('/sign-out')).each('h1')).toEqual(['Sign in']);

  await two.post('/access/sign-out');
  expect([(await three.get('/')).status, (await new Visitor(relay).get(link)).status]).toEqual([401, 401]);
});

test("a stranger sees and changes nothing, and an agent's key is no sign-in, nor the reverse", async () => {
  const relay = await startRelay();
  const { id } = await relay.as('muse').sendLetter({ to: 'grok', body: 'Private' });
  const { key, key_id } = relay.keys.muse;
  const stranger = await signedIn(relay);
  const [[name, signIn]] = stranger.cookies;
  stranger.cookies.set(name, key);

  for (const path of [...PAGES, `/mail/threads/${id}`, `/mail/letters/${id}/sealed.json`]) {
    const { status, html } = await stranger.get(path, { authorization: `Bearer ${key}` });
    expect([path, status]).toEqual([path, 401]);
    expect(html).not.toMatch(/muse|Private/);
  }
  expect((await stranger.post(`/access/revoke/${key_id}`)).status).toBe(401);
  expect((await relay.as('muse').getStatus()).agent).toBe('muse');
  await expect(relay.as(signIn).getStatus()).rejects.toMatchObject({ code: 'unauthorized' });
});

test('a cookie is of no use without the base path, which nothing but a working link reveals', async () => {
  const relay = await startRelay();
  const [link, owner, stranger] = [await linkTo(relay), new Visitor(relay), new Visitor(relay)];
  await owner.get(link);
  stranger.cookies = new Map(owner.cookies);
  const own = { origin: owner.origin };
  for (const path of [...PAGES, link, '/nowhere', `${owner.basePath.slice(0, -1)}/`])
    for (const request of [{}, { method: 'POST' }, { method: 'POST', headers: own }]) {
      const { status, headers, html } = await stranger.request(path, request);
      expect([401, 403, 404], path).toContain(status);
      expect([...headers] + html).not.toContain(owner.basePath);
    }
  expect((await signedIn(relay)).basePath).toBe(owner.basePath);
  expect((await signedIn(await startRelay())).basePath).not.toBe(owner.basePath);
  expect(await relay.everythingKept()).not.toContain(owner.basePath);
});

test('a change needs a POST from the console itself', async () => {
  const relay = await startRelay();
  const owner = await signedIn(relay);
  const path = `/access/revoke/${relay.keys.muse.key_id}`;
  const elsewhere = [
    {},
    { origin: 'null' },
    { origin: relay.url },
    { origin: 'https://elsewhere.example' },
    { origin: owner.origin, 'sec-fetch-site': 'same-site' },
  ];
  for (const headers of elsewhere)
    expect((await owner.request(path, { method: 'POST', headers })).status).toBe(403);
  await owner.get(path);
  expect((await relay.as('muse').getStatus()).agent).toBe('muse');
});

test('behind a proxy, console_url is the origin, and its cookie is Secure', async () => {
  const relay = await startRelay({ settings: { console_url: 'https://console.example.com' } });
  const owner = new Visitor(relay);
  const { headers } = await owner.request(await linkTo(relay), { headers: { 'x-forwarded-proto': 'https' } });
  expect(headers.get('set-cookie')).toContain('; Secure');
  const page = await owner.post('/box/read', {}, { origin: 'https://console.example.com' });
  expect(page.text).toContain('Marked read already.');
  expect((await relay.home.json(['console'])).url).toMatch(/^https:\/\/console\.example\.com\/enter\/wxb_/);
});

test('every page has a strict policy and is not cached, and none is on the public port', async () => {
  const relay = await startRelay();
  const owner = await signedIn(relay);
  for (const path of [...PAGES, '/nowhere']) {
    const { headers, html } = await owner.get(path);
    const policy = headers.get('content-security-policy');
    expect(policy).toMatch(/^default-src 'none';.*frame-ancestors 'none'$/);
    expect(policy).not.toMatch(/unsafe|https?:|\*/);
    expect(headers.get('cache-control')).toBe('no-store');
    expect(html).not.toMatch(/(?:src|href)="(?:https?:)?\/\//);
    if (path !== '/') expect((await owner.get(relay.url + path)).status).toBe(404);
  }
  expect((await owner.get((await linkTo(relay)).replace(owner.origin, relay.url))).status).toBe(404);
});

test('the first start prints a link, and none after it has been used', async () => {
  const home = await TestHome.create();
  const first = await home.launch('start');
  const owner = new Visitor({ serve: first.said });
  expect((await owner.get(first.said.console_link)).text).toContain('Getting started');
  first.child.kill();
  await first.ended;

  const { said } = await home.launch('start');
  expect(said).not.toHaveProperty('console_link');
});

test('`waxbell console` links to the port that the relay has taken, and signs everyone out', async () => {
  const relay = await startRelay();
  const [{ home }, another] = [relay, new Visitor(relay)];
  expect((await another.get((await home.json(['console'])).url)).status).toBe(200);
  expect(await home.json(['console', '--sign-out'])).toEqual({ signed_out: 1 });
  expect((await another.get('/')).status).toBe(401);
});

test("serve loads the console's pages at their first request, and not for the metrics", async () => {
  const { home } = await startRelay({ agents: {} });
  const env = { NODE_OPTIONS: tracingModulesTo(join(home.root, 'modules')) };
  const { private_url } = (await home.launch('serve', { env })).said;
  const loaded = () => home.read('modules').match(/(?<=\/dist\/console\/).*|hono\/dist\/jsx/g);
  await fetch(`${private_url}/metrics`);
  expect(loaded()).toBeNull();
  await fetch(private_url);
  expect(loaded()).toEqual(expect.arrayContaining(['app.js', 'hono/dist/jsx']));
});
