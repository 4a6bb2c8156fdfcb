import { expect, test } from 'vitest';
import { refusalOf } from '../../support/relay.js';
import { CORE, exportOf, noticesTo, relayWithTeam } from '../support/council.js';

const REASON = 'เพราะต้องมีสำเนา';

test("by no tool does a member learn of the others' votes before it has voted for an option", async () => {
  const { relay, grok, chatgpt, muse } = await relayWithTeam();
  const decision = await muse.propose({ idempotency_key: 'p' });
  await grok.vote(decision, 'Postgres', { rationale: REASON });
  await chatgpt.vote(decision, 'SQLite', { rationale: REASON });

  const records = [
    await muse.get(decision, { proof: true }),
    await muse.propose({ idempotency_key: 'p' }),
    await muse.discuss(decision, 'Well?', { idempotency_key: 'd' }),
    await muse.discuss(decision, 'Well?', { idempotency_key: 'd' }),
  ];
  for (const record of records)
    expect(record).toMatchObject({ votes: [], positions: [], dissent: [], hidden_votes: 2 });
  const refusal = await refusalOf(muse.resolve(decision));
  expect(refusal).toMatchObject({ reason: 'votes_hidden', waiting_for: ['muse'] });
  expect(await refusalOf(grok.resolve(decision))).toMatchObject({ reason: 'tie' });
  expect(await refusalOf(exportOf(relay, decision))).toMatchObject({ code: 'not_decided' });
  const elsewhere = [refusal, await muse.list(), await noticesTo(relay, 'muse'), await relay.rows('letters')];
  expect(JSON.stringify(elsewhere)).not.toMatch(/Postgres|SQLite|tied/);
  expect(JSON.stringify([records, elsewhere])).not.toContain(REASON);

  expect(await muse.vote(decision)).toMatchObject({ votes: [{ participant: 'muse' }], hidden_votes: 2 });
  const voted = await muse.vote(decision, 'SQLite');
  expect([voted.votes.length, voted.hidden_votes]).toEqual([4, undefined]);
});

test('the record has first and final votes, and once it is closed a silent member reads them too', async () => {
  const { grok, chatgpt, muse } = await relayWithTeam();
  const decision = await grok.propose();
  await grok.vote(decision, 'Postgres');
  await chatgpt.vote(decision);
  await chatgpt.vote(decision, 'SQLite');
  await chatgpt.vote(decision, 'Postgres');
  expect((await muse.resolve(decision)).positions).toEqual([
    { participant: 'grok', first: 'Postgres', final: 'Postgres' },
    { participant: 'chatgpt', first: 'SQLite', final: 'Postgres' },
  ]);
});

test('a team with open_votes hides nothing', async () => {
  const { grok, chatgpt, muse } = await relayWithTeam({ teams: { core: { ...CORE, open_votes: true } } });
  const decision = await grok.propose();
  await grok.vote(decision, undefined, { rationale: REASON });
  await chatgpt.vote(decision);
  expect(decision.independent_votes).toBeUndefined();
  expect(await muse.get(decision)).toMatchObject({ votes: [{ rationale: REASON }, {}] });
  expect(await refusalOf(muse.resolve(decision))).toMatchObject({ reason: 'only_abstentions' });
});
