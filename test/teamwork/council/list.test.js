import { expect, test } from 'vitest';
import { DECISIONS_PER_PAGE } from '../../../src/teamwork/council/views.ts';
import { refusalOf } from '../../support/relay.js';
import { CORE, contested, relayWithTeam } from '../support/council.js';

const teams = { core: CORE, pair: { members: ['grok', 'claude'] } };
const idsOf = (decisions) => decisions.map(({ decision_id }) => decision_id);

test('each sees its own decisions and teams, newest first, by team and by status', async () => {
  const team = await relayWithTeam({ teams });
  const { grok, muse, claude } = team;
  const resolved = await grok.resolve(await contested(team));
  const voting = await muse.vote(await grok.propose(), 'SQLite');
  const proposed = await grok.propose({ team: 'pair' });
  const discussing = await muse.discuss(await grok.propose(), 'Well');

  const lists = [
    [grok, {}, [discussing, proposed, voting, resolved]],
    [claude, {}, [proposed]],
    [grok, { team: ' Pair' }, [proposed]],
    [grok, { status: 'open' }, [discussing, proposed, voting]],
    [grok, { status: 'open', team: 'core' }, [discussing, voting]],
    [grok, { status: 'Voting' }, [voting]],
    [muse, { status: 'resolved', team: 'core' }, [resolved]],
    [muse, { status: 'abandoned' }, []],
  ];
  for (const [member, filters, expected] of lists)
    expect(idsOf((await member.list(filters)).decisions)).toEqual(idsOf(expected));
  expect(await muse.list()).toMatchObject({
    decisions: [
      {},
      { question: voting.question, waiting_for: ['grok', 'chatgpt'] },
      { outcome: 'Postgres', dissenters: ['muse'] },
    ],
    teams: [{ name: 'core', quorum: 2, min_minutes: 60 }],
  });
  expect(await refusalOf(grok.list({ team: 'no\0ne' }))).toMatchObject({
    code: 'invalid_argument',
    teams: ['core', 'pair'],
  });
  expect((await refusalOf(grok.list({ status: 'done' }))).message).toContain('open, proposed, discussing');
});

test('a cursor carries its filters, skips nothing, and is good for its own list only', async () => {
  const { grok, muse } = await relayWithTeam({ teams, profile: { sends_per_hour: 100 } });
  const other = await grok.propose({ team: 'pair' });
  const made = [];
  for (let n = 0; n < DECISIONS_PER_PAGE + 2; n++)
    made.unshift(await (n % 2 ? grok.propose() : grok.vote(await grok.propose())));
  const { decisions, next_cursor: cursor } = await grok.list({ team: 'core', status: 'open' });
  await grok.propose();
  const last = await grok.list({ cursor });
  expect([idsOf([...decisions, ...last.decisions]), last.next_cursor]).toEqual([idsOf(made), undefined]);

  const wrong = [
    muse.list({ cursor }),
    grok.list({ cursor, team: other.team }),
    grok.list({ cursor, status: 'voting' }),
    grok.list({ cursor: cursor.slice(1) }),
  ];
  const causes = ['cursor is not', 'with another team', 'with another status', 'cursor is not'];
  expect(await Promise.all(wrong.map(refusalOf))).toMatchObject(
    causes.map((cause) => ({ code: 'invalid_argument', message: expect.stringContaining(cause) })),
  );
});
