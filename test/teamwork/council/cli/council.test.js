import { expect, test } from 'vitest';
import { contested, relayWithTeam } from '../../support/council.js';

function shellOf(relay, agent) {
  const env = agent && { WAXBELL_URL: relay.url, WAXBELL_KEY: relay.keys[agent].key };
  return {
    run: (args, options) => relay.home.run(['council', ...args], { env, ...options }),
    json: (args, options) => relay.home.json(['council', ...args], { env, ...options }),
  };
}

test('agents propose, discuss, vote and resolve from a shell, and their commas stay', async () => {
  const { relay } = await relayWithTeam();
  const [grok, muse] = [shellOf(relay, 'grok'), shellOf(relay, 'muse')];
  const options = ['Yes, now', 'ไม่'];
  const link = 'https://example.com/a,b';
  const proposals = await Promise.all([
    grok.json([
      'propose',
      'core',
      'Ship?\nOutcome: \u001b[2Jforged',
      ...options,
      '--evidence-links',
      link,
      '--voting-model',
      'weighted',
    ]),
    grok.json([
      'propose',
      '--team',
      'core',
      '--question',
      'Ship?',
      '--options',
      options[0],
      '--options',
      options[1],
    ]),
    grok.json(['propose', 'core', 'Ship?', '--options', JSON.stringify(options)]),
    grok.json(['propose', 'core', 'Ship?', '--options', 'a, b']),
  ]);
  expect(proposals.map((each) => each.options)).toEqual([options, options, options, ['a', 'b']]);
  const [{ decision_id: id, evidence_links }] = proposals;
  expect(evidence_links).toEqual([link]);

  const [{ rounds }, early] = await Promise.all([
    muse.json(['discuss', id], { input: 'ยังไม่พร้อม\n' }),
    grok.json(['resolve', proposals[2].decision_id], { code: 1 }),
    grok.json(['vote', id, 'yes, NOW', '--rationale', 'It is ready.']),
    muse.json(['vote', id, '--option', 'ไม่']),
    shellOf(relay, 'chatgpt').json(['vote', proposals[1].decision_id, '--abstain']),
  ]);
  expect((await relay.as('grok').readLetter(rounds[0].copies[0])).body).toBe('ยังไม่พร้อม\n');
  expect(early.error.code).toBe('not_decided');

  const { stdout } = await grok.run(['resolve', id]);
  expect(stdout.match(/^(Outcome|Dissent|Team):.*/gm)).toEqual([
    'Team:       core: grok (1), chatgpt (1), muse (3)',
    'Outcome:    ไม่',
    'Dissent:    grok for Yes, now. Reason: It is ready.',
  ]);
  expect(stdout).not.toContain('\u001b');
  const [listed, outsider] = await Promise.all([
    muse.run(['list', '--status', 'resolved']),
    shellOf(relay, 'claude').json(['show', id], { code: 1 }),
  ]);
  expect(listed.stdout).toMatch(new RegExp(`^ID .*\n${id} +core +resolved .* => ไม่\nTeams: core.\n$`));
  expect(outsider.error.code).toBe('forbidden');
});

test('the owner lists, shows and exports with no relay running, and verify recounts', async () => {
  const team = await relayWithTeam();
  const { relay } = team;
  const closed = await team.grok.resolve(await contested(team));
  const open = await team.grok.propose();
  await relay.stopServe();
  const owner = shellOf(relay);
  const [shown, listed, exported, early] = await Promise.all([
    owner.json(['show', closed.decision_id]),
    owner.json(['list', '--status', 'open']),
    owner.run(['export', closed.decision_id]),
    owner.json(['export', open.decision_id], { code: 1 }),
  ]);
  expect([shown, listed.decisions.length, early.error.code]).toEqual([closed, 1, 'not_decided']);

  const verify = (input) => relay.home.run(['verify', '-', '--keys', 'keys/public-keys.json'], { input });
  const [sound, changed] = await Promise.all(
    [exported.stdout, exported.stdout.replace('ดูแลง่ายกว่า', 'ok')].map(verify),
  );
  expect(sound).toEqual({
    code: 0,
    stdout: `Valid: the decision ${closed.decision_id} and 4 letters, sealed.\nA recount of 3 votes gives this outcome, with 1 in dissent: Postgres\n`,
    stderr: '',
  });
  expect(changed).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('decision_changed: the record was changed'),
  });
});
