// The agent, key, audit and log commands, as real processes beside a running relay.

import { expect, test } from 'vitest';
import { readAllowlist } from '../../../../src/relay/access/allowlist/allowlist.ts';
import { temporaryFolder } from '../../../support/home.js';
import { refusalOf, startRelay, UNLISTED } from '../../../support/relay.js';

test('agent add prints the key alone on standard output, and agent list never shows it', async () => {
  const { home, url } = await startRelay({ agents: {} });
  const flags = ['--sends-per-hour', '0', '--toolsets', 'Mail, board', '--vendor', 'xAI'];
  const { code, stdout, stderr } = await home.run(['agent', 'add', 'Grok', ...flags]);
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringMatching(/^wxb_\w+\n$/) });
  expect(stderr).toContain('shown only this once');
  const status = await fetch(`${url}/v1/status`, { headers: { authorization: `Bearer ${stdout.trim()}` } });
  expect(await status.json()).toMatchObject({ agent: 'grok', quota: { limit: 0 } });

  expect((await home.run(['agent', 'list'])).stdout).toBe(
    'AGENT  STATE    SENDS/HOUR  TOOLSETS    ABOUT\ngrok   enabled  0           mail,board  xAI\n',
  );
});

test('simultaneous commands lose no entry, wherever --home and --json stand', async () => {
  const { home } = await startRelay({ agents: { grok: {} } });
  const elsewhere = { env: { WAXBELL_HOME: temporaryFolder() } };
  const runs = await Promise.all(
    [
      ['--home', home.root, '--json', 'agent', 'add', 'muse'],
      ['agent', '--json', '--home', home.root, 'add', 'claude'],
      ['key', 'add', '--json', 'grok', `--home=${home.root}`],
    ].map((args) => home.run(args, elsewhere)),
  );
  const allowlist = readAllowlist(home);
  for (const { agent, key_id } of runs.map(({ stdout }) => JSON.parse(stdout)))
    expect(allowlist.get(agent).keys).toContain(key_id);
  expect(allowlist.get('grok').keys).toHaveLength(2);
});

test('with a broken allowlist a rotation exits 2, and a revocation warns and exits 0', async () => {
  const relay = await startRelay({ agents: { grok: {} } });
  const { home, keys } = relay;
  home.write('config/allowlist.yaml', 'agents:\n  grok:\n    key: []\n');
  expect(await home.run(['key', 'rotate', keys.grok.key_id, '--grace', '0'])).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(/^error: \S+allowlist\.yaml:3: [^\n]+\n$/),
  });
  expect(await home.run(['key', 'revoke', keys.grok.key_id])).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/^warning: .*allowlist\.yaml:3: /),
  });
  expect((await refusalOf(relay.as('grok').getStatus())).code).toBe('unauthorized');
});

test('audit exits 1 with the command that accepts a finding, and that command exits 0', async () => {
  const relay = await startRelay({ agents: {} });
  await relay.addAgent('stranger', {}, UNLISTED);
  const { code, stdout } = await relay.home.run(['audit'], { cwd: temporaryFolder() });
  expect(code).toBe(1);
  expect(stdout).toContain(`run: waxbell agent disable stranger --home '${relay.home.root}'\n`);
  const [, id] = /waxbell audit accept (\w+) --home /.exec(stdout);
  expect(await relay.home.json(['audit', 'accept', id])).toEqual({
    clean: true,
    findings: [],
    accepted: [id],
  });
});

test('log filters by agent, by time, and by a key or its id', async () => {
  const relay = await startRelay({ now: Date.now() - 2 * 3_600_000 });
  const { key, key_id } = relay.keys.muse;
  relay.clock.advance(2 * 3_600_000);
  await relay.as('muse').sendLetter({ to: 'grok', body: 'hello' });
  await relay.as('grok').sendLetter({ to: 'muse', body: 'hello' });

  const { events } = await relay.home.json(['log', '--key', key]);
  expect(events).toMatchObject(['access', 'send'].map((event) => ({ event, agent: 'muse', key_id })));
  expect((await relay.home.run(['log', '--agent', 'Muse', '--since', '1h'])).stdout).toMatch(
    new RegExp(`^\\S+Z  send     muse  key_id=${key_id} [^\\n]+\\n$`),
  );
});
