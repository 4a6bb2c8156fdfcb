import { expect, test } from 'vitest';
import { sharedSandbox } from '../../../src/platform/sandbox/policy.ts';
import { startSandboxed } from '../../../src/platform/sandbox/sandbox.ts';
import { addBell, removeBell } from '../../../src/relay/doorbell/edit.ts';
import { startRelay } from '../../support/relay.js';

test('a sandboxed command outlasts a change of secrets, and cannot read them', async () => {
  const { owner, home } = await startRelay({ doorbell: false });
  const env = { PATH: process.env.PATH };
  const command = ['sh', '-c', 'until [ -e changed ]; do sleep 0.05; done; cat .env* 2>/dev/null; echo done'];
  const program = { command, cwd: home.root, env, input: '', signal: AbortSignal.timeout(30_000) };
  let output = '';
  const { ended } = await startSandboxed(sharedSandbox(owner, home.root, env), program, (text) => {
    output += text;
  });

  for (const agent of ['muse', 'grok'])
    await addBell(owner, agent, 'webhook', { url: `http://127.0.0.1:1/${agent}` });
  await removeBell(owner, 'muse');
  home.write('changed', '');
  expect([(await ended).status, output]).toEqual([0, 'done\n']);
  expect(home.read('.env')).toBe("BELL_GROK_URL='http://127.0.0.1:1/grok'\n");
});
