import { expect, test } from 'vitest';
import { addAgent, listAgents, setAgentDisabled, updateAgent } from '../../../src/relay/access/agents.ts';
import { LISTED, refusalOf, startRelay } from '../../support/relay.js';
import { fakeGithubToken } from '../../support/secrets.js';

const letter = { to: 'grok', body: 'hello' };

test('a disabled agent cannot sign in or be written to, and finds its box again when enabled', async () => {
  const relay = await startRelay();
  const { id } = await relay.as('muse').sendLetter(letter);

  await setAgentDisabled(relay.owner, 'Grok', true, LISTED);
  expect(await refusalOf(relay.as('grok').listInbox())).toMatchObject({
    code: 'unauthorized',
    message: expect.stringContaining('disabled'),
  });
  expect((await refusalOf(relay.as('muse').sendLetter(letter))).code).toBe('unknown_recipient');

  await setAgentDisabled(relay.owner, 'grok', false, LISTED);
  expect((await relay.as('grok').listInbox()).letters).toMatchObject([{ id }]);
});

test('changed rights hold from the next request', async () => {
  const relay = await startRelay();
  const muse = relay.as('muse');
  await muse.sendLetter(letter);

  await updateAgent(relay.owner, 'muse', { sends_per_hour: 1 }, LISTED);
  expect((await refusalOf(muse.sendLetter(letter))).code).toBe('quota_exceeded');
  await updateAgent(relay.owner, 'muse', { sends_per_hour: 3 }, LISTED);
  expect((await muse.sendLetter(letter)).quota).toMatchObject({ limit: 3, remaining: 1 });
  await updateAgent(relay.owner, 'muse', { toolsets: ['board'] }, LISTED);
  expect((await refusalOf(muse.listInbox())).code).toBe('forbidden');
});

test('a change keeps the fields that it does not name, and empty text removes one', async () => {
  const relay = await startRelay({
    agents: { grok: { description: 'ข่าว', vendor: 'xAI', sends_per_hour: 0 } },
  });
  await updateAgent(relay.owner, 'grok', { vendor: '' }, LISTED);
  expect(await listAgents(relay.owner)).toEqual([
    {
      name: 'grok',
      description: 'ข่าว',
      sends_per_hour: 0,
      toolsets: ['mail'],
      disabled: false,
      created_at: new Date(relay.clock.now()).toISOString(),
    },
  ]);
});

test('a name that is taken, reserved or malformed, or a description that leaks, adds nobody', async () => {
  const relay = await startRelay({ agents: { grok: {} } });
  const add = (name, profile = {}) => addAgent(relay.owner, name, profile, LISTED);
  const token = fakeGithubToken();

  await expect(add('GROK')).rejects.toThrow('waxbell key add grok');
  for (const name of ['operator', 'Relay']) await expect(add(name)).rejects.toThrow('reserved');
  for (const name of ['', 'room:news', 'my bot', 'น้อง', '-x', 'a'.repeat(65)])
    await expect(add(name)).rejects.toThrow('lowercase letters, digits and hyphens');
  await expect(add('muse', { description: 'ก'.repeat(501) })).rejects.toThrow('500 characters');
  await expect(add('muse', { description: `uses ${token}` })).rejects.toMatchObject({
    code: 'leak_detected',
  });

  expect(await relay.rows('agents')).toHaveLength(1);
  expect(await relay.rows('credentials')).toHaveLength(1);
  expect(await relay.everythingKept()).not.toContain(token);
});
