// The steps that `agent connect` prints for each app.

import { randomBytes } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { APPS, findApp, guestSteps, ownerSteps } from '../../../../src/relay/access/apps/apps.ts';
import { loginSteps } from '../../../../src/relay/access/apps/login.ts';
import { printedSteps } from '../../../../src/relay/access/cli/printed-steps.ts';
import { BELL_KINDS } from '../../../../src/relay/doorbell/ringing/kinds.ts';
import { load } from '../../../support/settings.js';

const MCP_URL = 'https://mail.example.com/mcp';
const CODE = 'ABCD-EFGH-JKMN';
const KEY = `wxb_${randomBytes(16).toString('hex')}`;

const EVERY = [...APPS, undefined].map((app) => ({ app, title: app?.title ?? 'Any other app' }));

const hasOAuth = (app) => app?.redirects.length !== 0;

function steps(app, facts) {
  const code = hasOAuth(app) ? CODE : undefined;
  return printedSteps(app, { agent: app?.id ?? 'my-agent', url: MCP_URL, code, ...facts });
}

function split(step) {
  const [prose, ...lines] = step.split('\n');
  const pasted = lines.join('\n');
  const language = pasted.startsWith('doorbells:') ? 'yaml' : pasted.startsWith('{') ? 'json' : 'text';
  return { prose, pasted, language };
}

function snippets(language, app, facts) {
  return steps(app, facts)
    .map(split)
    .filter((each) => each.language === language);
}

describe('names', () => {
  test.each([
    ['ChatGPT', 'chatgpt'],
    [' chat gpt ', 'chatgpt'],
    ['Grok.com', 'grok'],
    ['grokbot', 'grok-bot'],
    ['claude-ai', 'claude'],
    ['gemini', 'gemini-cli'],
    ['x.ai', 'xai-api'],
  ])('"%s" is %s', (written, id) => {
    expect(findApp(written).id).toBe(id);
  });

  test.each(['', '-', 'gro', 'grok-2', 'constructor'])('"%s" is no app', (written) => {
    expect(findApp(written)).toBeUndefined();
  });

  test.each(APPS)('$title answers to its id, title and aliases', (app) => {
    for (const name of [app.id, app.title, ...app.aliases]) expect(findApp(name)).toBe(app);
  });
});

describe('steps', () => {
  test.each(EVERY)('$title is given the URL, and the code if it can use one', ({ app }) => {
    expect(steps(app).join('\n')).toContain(MCP_URL);
    expect(steps(app).some((step) => split(step).pasted === CODE)).toBe(hasOAuth(app));
    expect(steps(app, { code: undefined }).join('\n')).not.toMatch(/undefined|pairing code/);
  });

  test('a new key is shown only for the apps that need one', () => {
    const shown = EVERY.filter(({ app }) => steps(app, { key: KEY }).join('\n').includes(KEY));
    expect(shown.map(({ title }) => title)).toEqual(['Muse', 'Gemini CLI', 'xAI API', 'Any other app']);
  });

  test.each(['muse', 'xai-api', 'other'])('without a new key, %s is told how to make one', (name) => {
    const pasted = steps(findApp(name), { agent: 'scout' }).map((step) => split(step).pasted);
    expect(pasted).toContain('waxbell key add scout');
  });

  test.each(['claude-code', 'codex', 'gemini-cli', 'cursor'])('%s leads with login and setup', (id) => {
    const pasted = (agent) => steps(findApp(id), { agent }).map((step) => split(step).pasted);
    const login = `waxbell login ${MCP_URL} --profile`;
    expect(pasted(id).slice(0, 3)).toEqual([`${login} ${id}`, CODE, `waxbell setup ${id}`]);
    expect(pasted('scout')[0]).toBe(`${login} scout --here`);
  });

  test('a CLI that a bell starts is told to wait for its tools', () => {
    const [, server] = /^claude mcp add-json .* '(.*)'$/m.exec(steps(findApp('claude-code')).join('\n'));
    expect(JSON.parse(server)).toEqual({ type: 'http', url: MCP_URL, alwaysLoad: true });
    expect(steps(findApp('codex')).join('\n')).toMatch(/\[mcp_servers\.waxbell].*\n.*\nrequired = true$/m);
  });

  test('connected directly, Gemini CLI is given a key first, and a pairing code only after it', () => {
    const pasted = steps(findApp('gemini'), { key: KEY }).map((step) => split(step).pasted);
    expect(pasted.slice(5, 8)).toEqual([expect.stringContaining('"Authorization: Bearer KEY"'), KEY, CODE]);
  });

  test.each(EVERY)('$title ends with an instruction that names the agent', ({ app }) => {
    expect(split(steps(app, { agent: 'scout' }).at(-1)).pasted).toMatch(/^You are scout .*mark_read/s);
  });
});

describe('both languages', () => {
  const target = { agent: 'scout', url: MCP_URL };
  const literals = (text) => (text.match(/`[^`]+`|https:\/\/\S+|"[^"]+"/g) ?? []).sort();

  test.each(EVERY)('$title has the same commands, links and buttons in Thai', ({ app }) => {
    for (const { en, th } of [ownerSteps(app, target), loginSteps(app, target) ?? {}]
      .flatMap(Object.values)
      .flat()) {
      expect(th).toMatch(/\p{Script=Thai}/u);
      expect(literals(th)).toEqual(literals(en));
    }
  });

  test.each(EVERY)("a guest's steps for $title need nothing on the relay", ({ app }) => {
    const text = JSON.stringify(guestSteps(app, target));
    expect(text).toContain(new URL(MCP_URL).origin);
    expect(text).not.toMatch(/waxbell (agent|bell|client|key)|doorbells:|"bell"|watchUrl/);
  });
});

describe('snippets', () => {
  test.each([
    ['grok', 'grok-automation', ' --secret -'],
    ['grok-bot', 'grok-bot', ' --token -'],
    ['claude', 'claude-routine', ' --token -'],
    ['cursor', 'ntfy', ''],
    ['other', 'webhook', ' --token -'],
  ])('%s is told to add a %s bell, with every field that it needs', (name, kind, flag) => {
    const lines = steps(findApp(name), { agent: 'scout' }).join('\n').split('\n');
    const command = `waxbell bell add scout --kind ${kind} --url URL${flag}`;
    expect(lines).toContain(command);
    for (const [field, schema] of Object.entries(BELL_KINDS[kind].settings))
      if (!schema.safeParse(undefined).success) expect(command).toContain(`--${field} `);
  });

  test.each(['claude-code', 'codex', 'gemini-cli', 'xai-api'])('the command bell of %s loads', (name) => {
    const loaded = snippets('yaml', findApp(name), { agent: 'night-owl' }).map(({ pasted }) => load(pasted));
    expect(loaded.map(({ doorbells }) => doorbells.get('night-owl'))).toMatchObject([[{ kind: 'command' }]]);
  });

  test.each(['007', 'null', '1e3'])('settings load for an agent named %s', (agent) => {
    const [snippet] = snippets('yaml', findApp('xai-api'), { agent });
    expect([...load(snippet.pasted).doorbells.keys()]).toEqual([agent]);
  });

  test('JSON parses, and holds the URL where its app looks for it', () => {
    const parsed = EVERY.flatMap(({ app }) => snippets('json', app)).map(({ pasted }) => JSON.parse(pasted));
    expect(parsed).toMatchObject([{ mcpServers: { waxbell: { url: MCP_URL } } }, { server_url: MCP_URL }]);
  });
});
