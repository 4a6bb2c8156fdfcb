import { expect, test } from 'vitest';
import { homeAt } from '../../../src/platform/config/home.ts';
import { Settings } from '../../../src/platform/config/settings.ts';
import { bellsWithRateLimits, configuredBells, doorbells } from '../../../src/relay/doorbell/settings.ts';
import { TestHome, temporaryFolder } from '../../support/home.js';

const HOOK = 'url: http://127.0.0.1/hook';
const WEBHOOK = `kind: webhook, ${HOOK}`;

function settingsWith(bell, env = {}) {
  const home = Object.assign(new TestHome(), homeAt(temporaryFolder()));
  home.configure(`doorbells:\n  Grok: { ${bell} }\n`);
  return new Settings(home, [doorbells], env);
}

test("a bell has the contract's defaults", () => {
  expect(configuredBells(settingsWith(WEBHOOK))).toMatchObject([
    { id: 'grok/1', agent: 'grok', merge_seconds: 60, rings_per_hour: 20, rings_per_day: 100 },
  ]);
});

test.each([
  [
    'kind: pigeon',
    'webhook, grok-bot, grok-automation, claude-routine, chatgpt-agent, openclaw, ntfy, discord, command',
  ],
  ['kind: webhook', 'is missing'],
  ['kind: webhook, url: ftp://127.0.0.1', 'must be a URL'],
  [`${WEBHOOK}, secret: not base64!`, 'whsec_'],
  [`${WEBHOOK}, secret: whsec_`, 'whsec_'],
  [`${WEBHOOK}, token: กุญแจ`, 'ASCII'],
  [`${WEBHOOK}, rings_per_hour: 0`, 'whole number'],
  [`${WEBHOOK}, merge_second: 5`, 'merge_seconds'],
  [`kind: grok-bot, ${HOOK}`, 'token is missing'],
  [`kind: claude-routine, ${HOOK}`, 'token is missing'],
  [`kind: chatgpt-agent, ${HOOK}`, 'token is missing'],
  [`kind: openclaw, ${HOOK}`, 'token is missing'],
  ['kind: openclaw, url: gateway, token: ding', 'must be a URL'],
  [`kind: grok-automation, ${HOOK}`, 'secret is missing'],
  [`kind: grok-automation, ${HOOK}, secret: not base64!`, 'whsec_'],
  [`kind: discord, ${HOOK}, token: ding`, 'not a known key'],
  ['kind: command, command: claude -p', 'No shell'],
  ['kind: command, command: []', 'No shell'],
])('{ %s } is refused with its line and the reason', (bell, reason) => {
  expect(() => configuredBells(settingsWith(bell))).toThrow(new RegExp(`waxbell\\.yaml:2.*${reason}`));
});

test.each([
  ['discord', 2000],
  ['ntfy', 1365],
])('the sentence for %s holds %i Thai letters at most', (kind, limit) => {
  const withLetters = (count) =>
    configuredBells(settingsWith(`kind: ${kind}, ${HOOK}, text: ${'ก'.repeat(count)}`));
  expect(withLetters(limit)).toHaveLength(1);
  expect(() => withLetters(limit + 1)).toThrow('is too long');
});

test.each([
  ['http://127.0.0.1:18789', 'http://127.0.0.1:18789/hooks/wake'],
  ['http://127.0.0.1:18789/own/wake', 'http://127.0.0.1:18789/own/wake'],
])('OpenClaw at %s is rung at %s', (written, url) => {
  expect(configuredBells(settingsWith(`kind: openclaw, url: ${written}, token: ding`))).toMatchObject([
    { url },
  ]);
});

test("a bell's pace is read without its secrets, and from a variable if it is written as one", () => {
  const secretive = settingsWith(`${WEBHOOK}, token: \${TOKEN}, merge_seconds: 5`);
  expect(bellsWithRateLimits(secretive)).toMatchObject([{ id: 'grok/1', merge_seconds: 5 }]);
  const variable = settingsWith(`${WEBHOOK}, merge_seconds: \${MERGE}`, { MERGE: '7' });
  expect(bellsWithRateLimits(variable)).toMatchObject([{ id: 'grok/1', merge_seconds: 7 }]);
});
