import { expect, onTestFinished, test, vi } from 'vitest';
import { RootCommand } from '../../../../src/cli/root-command.ts';
import { define } from '../../../../src/teamwork/delegation/cli/worker.ts';
import { startTarget } from '../../../support/target.js';

test.each([
  [['--', 'true'], '--accept-from'],
  [['--accept-from', 'leader'], "argument 'command'"],
  [['--accept-from', 'leader,', 'true'], "must be an agent's name"],
  [['--accept-from', 'leader', '--label', 'two words', 'true'], 'must be up to 40 letters'],
  [['--accept-from', 'leader', '--timeout', '90', 'true'], 'such as 90s'],
  [['--accept-from', 'leader', '--timeout', '30d', 'true'], 'at most 7d'],
  [['--accept-from', 'leader', '--', 'echo hello'], 'No shell reads it'],
  [['--accept-from', 'leader', '--', './src'], 'not a program that can be run'],
  // What follows the program is the program's.
  [['--accept-from', 'leader', './missing', '--timeout', '90'], 'not a program that can be run'],
])('%j is refused before the relay is called', async (args, complaint) => {
  const relay = await startTarget(401);
  vi.stubEnv('WAXBELL_URL', relay.url).stubEnv('WAXBELL_KEY', 'key');
  onTestFinished(() => vi.unstubAllEnvs());
  const worker = new RootCommand(process).exitOverride().configureOutput({ outputError() {} });
  define(worker);
  await expect(worker.parseAsync(args, { from: 'user' })).rejects.toThrow(complaint);
  expect(relay.requests).toEqual([]);
});
