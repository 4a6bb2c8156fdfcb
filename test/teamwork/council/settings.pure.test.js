import { expect, test } from 'vitest';
import { configuredTeams } from '../../../src/teamwork/council/settings.ts';
import { openSettings, ref } from '../../support/settings.js';

const teams = (yaml, env) => configuredTeams(openSettings(`teams:\n${yaml}\n`, { env }));

test('names have one spelling, and the rest has defaults', () => {
  const yaml = `  Core:
    members: [Grok, "@chatgpt", muse, ${ref('FOURTH')}]
    weights: { MUSE: 3 }
  pair: { members: [grok, constructor], quorum: 1, min_minutes: 0 }`;
  expect(teams(yaml, { FOURTH: 'claude' })).toEqual([
    {
      name: 'core',
      members: ['grok', 'chatgpt', 'muse', 'claude'],
      weights: { grok: 1, chatgpt: 1, muse: 3, claude: 1 },
      quorum: 3,
      min_minutes: 60,
    },
    {
      name: 'pair',
      members: ['grok', 'constructor'],
      weights: { grok: 1, constructor: 1 },
      quorum: 1,
      min_minutes: 0,
    },
  ]);
  expect(teams('')).toEqual([]);
});

test('a member that comes from the environment can have a weight', () => {
  const [{ weights }] = teams(`  core: { members: [grok, ${ref('OTHER')}], weights: { muse: 2 } }`, {
    OTHER: 'muse',
  });
  expect(weights).toEqual({ grok: 1, muse: 2 });
});

test.each([
  ['{ members: [grok] }', 'teams.core.members must list from 2 to 25 agents'],
  ['{ quorum: 2 }', 'teams.core.members must list from 2 to 25 agents'],
  [`{ members: [${Array.from({ length: 26 }, (_, n) => `a${n}`)}] }`, 'from 2 to 25 agents'],
  ['{ members: "grok, muse" }', 'Write a list as [grok, muse]'],
  ['{ members: [grok, muse, Grok] }', 'names the same agent as an earlier item'],
  ['{ members: [grok, operator] }', 'has no key, and so cannot vote'],
  ['{ members: [grok, "room:team"] }', "is not an agent's name"],
  [
    '{ members: [grok, muse], weights: { claude: 2 } }',
    'teams.core.weights.claude is not one of the members: grok, muse',
  ],
  ['{ members: [grok, muse], weights: { muse: 1.5 } }', 'must be a whole number from 1 to 1000000'],
  ['{ members: [grok, muse], quorum: 3 }', 'teams.core.quorum must be at most 2'],
  ['{ members: [grok, muse], quorum: 0 }', 'teams.core.quorum must be a whole number from 1'],
  ['{ members: [grok, muse], weight: { muse: 2 } }', 'Did you mean weights?'],
  ['[grok, muse]', 'must be a mapping with keys from: members'],
])('%s is refused, with its line', (team, message) => {
  expect(() => teams(`  core: ${team}`)).toThrow(message);
  expect(() => teams(`  core: ${team}`)).toThrow('waxbell.yaml:2');
});
