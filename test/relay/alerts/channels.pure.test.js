import { expect, test } from 'vitest';
import { homeAt } from '../../../src/platform/config/home.ts';
import { Settings } from '../../../src/platform/config/settings.ts';
import { alertChannels, configuredAlertChannels } from '../../../src/relay/alerts/channels.ts';
import { TestHome, temporaryFolder } from '../../support/home.js';

function channels(...written) {
  const home = Object.assign(new TestHome(), homeAt(temporaryFolder()));
  home.configure(`alerts:\n${written.map((channel) => `  - { ${channel} }\n`).join('')}`);
  return configuredAlertChannels(new Settings(home, [alertChannels], {}));
}

test('a channel is named by its kind and its count among that kind', () => {
  const written = ['slack', 'ntfy', 'slack'].map((kind) => `kind: ${kind}, url: http://127.0.0.1/hook`);
  expect(channels(...written).map(({ id }) => id)).toEqual(['slack#1', 'ntfy#1', 'slack#2']);
});

test.each([
  ['kind: pager', 'webhook, discord, slack, ntfy, smtp'],
  ['kind: slack', 'is missing'],
  ['kind: smtp, url: http://127.0.0.1, to: me@example.com', 'smtp://'],
  ['kind: smtp, url: nonsense, to: me@example.com', 'smtp://'],
  ['kind: smtp, url: "smtp://", to: me@example.com', 'must name a server'],
  ['kind: smtp, url: smtp://127.0.0.1', 'is missing'],
  ['kind: smtp, url: smtp://127.0.0.1, to: "a@example.com, b@example.com"', 'one e-mail address'],
])('{ %s } is refused with its line and the reason', (channel, reason) => {
  expect(() => channels(channel)).toThrow(new RegExp(`waxbell\\.yaml:2.*${reason}`));
});
