import { expect, test } from 'vitest';
import { HOUR } from '../../../src/platform/clock.ts';
import { addAgent, setAgentDisabled, updateAgent } from '../../../src/relay/access/agents.ts';
import { readAllowlist } from '../../../src/relay/access/allowlist/allowlist.ts';
import { addKey, revokeKey, rotateKey } from '../../../src/relay/access/credentials/keys.ts';
import { LISTED, refusalOf, startRelay, UNLISTED } from '../../support/relay.js';

const ALLOWLIST = 'config/allowlist.yaml';
const BROKEN = 'agents:\n  grok:\n    sends_per_hour: lots\n';

/** chatgpt is disabled, so that enabling it is a gain. */
async function relayToChange() {
  const relay = await startRelay({
    agents: { grok: {}, muse: { toolsets: ['mail', 'board'] }, chatgpt: {} },
  });
  await setAgentDisabled(relay.owner, 'chatgpt', true, LISTED);
  return relay;
}

function gains({ owner, keys }, options) {
  return [
    () => addAgent(owner, 'claude', {}, options),
    () => addKey(owner, 'grok', options),
    () => rotateKey(owner, keys.grok.key_id, { ...options, graceMs: HOUR }),
    () => updateAgent(owner, 'grok', { sends_per_hour: 21 }, options),
    () => updateAgent(owner, 'grok', { sends_per_hour: 1, toolsets: ['council'] }, options),
    () => setAgentDisabled(owner, 'chatgpt', false, options),
  ];
}

function losses({ owner, keys }) {
  return [
    () => revokeKey(owner, keys.grok.key_id, LISTED),
    () => updateAgent(owner, 'muse', { sends_per_hour: 5, toolsets: ['mail'] }, LISTED),
    () => setAgentDisabled(owner, 'muse', true, LISTED),
  ];
}

test.each([LISTED, UNLISTED])(
  'every gain raises one alert that says how to undo it, with %j',
  async (options) => {
    const relay = await relayToChange();
    const earlier = (await relay.alerts('access.changed')).length;
    const results = [];
    for (const gain of gains(relay, options)) results.push(await gain());

    const alerts = (await relay.alerts('access.changed')).slice(earlier);
    expect(alerts.map(({ change, agent, text }) => [change, agent, text.split('run: waxbell ')[1]])).toEqual([
      ['agent_added', 'claude', 'agent disable claude'],
      ['key_added', 'grok', `key revoke ${results[1].key_id}`],
      ['key_rotated', 'grok', `key revoke ${results[2].key_id}`],
      ['agent_changed', 'grok', 'agent set grok --sends-per-hour 20 --toolsets mail'],
      ['agent_changed', 'grok', 'agent set grok --sends-per-hour 21 --toolsets mail'],
      ['agent_enabled', 'chatgpt', 'agent disable chatgpt'],
    ]);
  },
);

test('a loss, or a change that gives nothing, raises no alert', async () => {
  const relay = await relayToChange();
  const before = await relay.alerts('access.changed');
  for (const lose of losses(relay)) await lose();
  await updateAgent(relay.owner, 'grok', { description: 'news', sends_per_hour: 20 }, LISTED);
  await setAgentDisabled(relay.owner, 'grok', false, LISTED);
  expect(await relay.alerts('access.changed')).toEqual(before);
});

test('the allowlist follows each change', async () => {
  const relay = await relayToChange();
  const results = [];
  for (const change of [...gains(relay, LISTED), ...losses(relay)]) results.push(await change());
  const [claude, added, rotated] = results.map(({ key_id }) => key_id);
  expect(Object.fromEntries(readAllowlist(relay.home))).toMatchObject({
    claude: { keys: [claude], sends_per_hour: 20, toolsets: ['mail'] },
    grok: { keys: [rotated, added], sends_per_hour: 1, toolsets: ['council'] },
    muse: { sends_per_hour: 5, toolsets: ['mail'], disabled: true },
    chatgpt: { disabled: false },
  });
});

test('a change writes down only what it names, and so accepts no other drift', async () => {
  const relay = await startRelay();
  const before = relay.home.read(ALLOWLIST);
  for (const gain of gains(relay, UNLISTED)) await gain();
  await updateAgent(relay.owner, 'grok', { description: 'news' }, LISTED);
  await setAgentDisabled(relay.owner, 'claude', false, LISTED);
  expect(relay.home.read(ALLOWLIST)).toBe(before);
});

test('a broken allowlist refuses every gain with its file and line, and nothing is stored', async () => {
  const relay = await relayToChange();
  const file = relay.home.write(ALLOWLIST, BROKEN);
  const stored = () =>
    Promise.all([
      relay.rows('agents'),
      relay.rows('credentials'),
      relay.activity(),
      relay.alerts('access.changed'),
    ]);
  const before = await stored();
  for (const gain of gains(relay, LISTED)) await expect(gain()).rejects.toThrow(`${file}:3: `);
  expect(await stored()).toEqual(before);
  expect(relay.home.read(ALLOWLIST)).toBe(BROKEN);
});

test('a broken allowlist blocks no loss, and each loss warns that the file is behind', async () => {
  const relay = await relayToChange();
  relay.home.write(ALLOWLIST, BROKEN);
  for (const lose of losses(relay)) await lose();
  await updateAgent(relay.owner, 'grok', { description: 'needs no entry' }, LISTED);

  for (const agent of ['grok', 'muse'])
    expect((await refusalOf(relay.as(agent).getStatus())).code).toBe('unauthorized');
  expect(relay.logs.filter((line) => line.includes('allowlist.yaml:3'))).toHaveLength(3);
  expect(relay.home.read(ALLOWLIST)).toBe(BROKEN);
});
