import { expect, test } from 'vitest';
import { iso } from '../../../src/platform/clock.ts';
import { setAgentDisabled, updateAgent } from '../../../src/relay/access/agents.ts';
import { memberWarnings } from '../../../src/teamwork/council/checks.ts';
import { handleDiscussDecision } from '../../../src/teamwork/council/discuss.ts';
import { MAX_TURNS } from '../../../src/teamwork/council/tools.ts';
import { findingsIn } from '../../support/intruder.js';
import { LISTED, refusalOf } from '../../support/relay.js';
import { relayWithTeam } from '../support/council.js';

const copy = (to) => ({ to, id: expect.stringMatching(/^ltr_/) });
const sendsLeft = async (relay, name) => (await relay.as(name).getStatus()).quota.remaining;

test('a turn is one send of sealed letters, which the record lists and does not copy', async () => {
  const { relay, grok, chatgpt, muse } = await relayWithTeam();
  const decision = await grok.propose({ evidence_links: ['a'] });
  const message = ' เครื่องเดียวก็พอ\r\n';
  expect((await muse.discuss(decision, message, { evidence_links: ['a', 'b'] })).status).toBe('discussing');
  await grok.vote(decision, 'Postgres');
  const record = await chatgpt.discuss(decision, `About ${decision.decision_id}: no.`);

  const at = iso(relay.clock.now());
  expect(record).toMatchObject({ status: 'voting', evidence_links: ['a', 'b'] });
  expect(record.rounds).toEqual([
    { speaker: 'muse', copies: [copy('grok'), copy('chatgpt')], evidence_links: ['b'], at },
    { speaker: 'chatgpt', copies: [copy('grok'), copy('muse')], at },
  ]);
  expect(JSON.stringify([record, await relay.rows('decisions')])).not.toContain(message.trim());
  const letters = await Promise.all(
    record.rounds.flatMap(({ copies }) => copies.map(({ to, id }) => relay.as(to).readLetter({ id }))),
  );
  expect(letters[1]).toMatchObject({
    from: 'muse',
    from_kind: 'agent',
    body: message,
    seal_valid: true,
    read: false,
  });
  expect(letters[1].subject).toContain(decision.decision_id);
  expect(letters.map(({ thread }) => thread)).toEqual(Array(4).fill(letters[0].id));
  expect([await sendsLeft(relay, 'muse'), await findingsIn(relay)]).toEqual([19, []]);
});

test('turns that come at once are all listed, in the order of their letters', async () => {
  const { relay, grok, chatgpt, muse } = await relayWithTeam();
  const decision = await grok.propose();
  const turns = [grok, chatgpt, muse].flatMap((member) =>
    [1, 2, 3].map((n) => member.discuss(decision, `Point ${n}`)),
  );
  const others = [
    grok.vote(decision, 'SQLite'),
    muse.propose(),
    relay.as('muse').sendLetter({ to: 'chatgpt', body: 'Aside' }),
  ];
  await Promise.all([...turns, ...others]);

  const { rounds, votes } = await grok.get(decision);
  const { letters } = await relay.as('grok').listInbox({ thread: rounds[0].copies[0].id });
  const listed = rounds.flatMap(({ copies }) => copies.filter(({ to }) => to === 'grok'));
  expect([rounds.length, votes.length, letters.map(({ id }) => id)]).toEqual([
    9,
    1,
    listed.map(({ id }) => id),
  ]);
});

test('the gate has its say: the quota, a full box, and a thread that runs away', async () => {
  const settings = { gate: { thread_letters_per_day: 1, max_unread_mb: 0.01 } };
  const { relay, grok, muse } = await relayWithTeam({ settings, profile: { sends_per_hour: 2 } });
  const decision = await grok.propose();
  await grok.discuss(decision, 'One');
  expect((await refusalOf(grok.discuss(decision, 'Two'))).code).toBe('quota_exceeded');
  // Before the scan, which would have refused these as leaks.
  for (const send of [
    () => grok.discuss(decision, 'At 10.0.0.1'),
    () => grok.propose({ question: 'At 10.0.0.1?' }),
  ])
    expect((await refusalOf(send())).code).toBe('quota_exceeded');
  expect((await refusalOf(muse.discuss(decision, 'ก'.repeat(5000)))).code).toBe('box_full');
  expect(await relay.alerts('box.full')).toHaveLength(1);

  const { rounds } = await muse.discuss(decision, 'Three');
  const letters = await relay.rows('letters');
  expect(rounds.map(({ copies }) => letters.find(({ id }) => id === copies[0].id).quiet)).toEqual([0, 1]);
});

test('a repeated turn is sent once, even after the decision has closed', async () => {
  const { relay, grok, muse } = await relayWithTeam();
  const decision = await grok.propose();
  const turn = (more) => muse.discuss(decision, 'Once', { idempotency_key: 'turn', ...more });
  await Promise.all([turn(), turn(), turn()]);
  expect((await refusalOf(turn({ evidence_links: ['new'] }))).code).toBe('idempotency_conflict');
  for (const member of [grok, muse]) await member.vote(decision, 'SQLite');
  await grok.resolve(decision);
  expect(await turn()).toMatchObject({ duplicate: true, rounds: [{ speaker: 'muse' }] });
  expect(await sendsLeft(relay, 'muse')).toBe(19);
});

test('a disabled participant gets no letter, and holds up no discussion', async () => {
  const { relay, grok } = await relayWithTeam();
  const decision = await grok.propose();
  await setAgentDisabled(relay.owner, 'chatgpt', true, LISTED);
  expect((await grok.discuss(decision, 'Anyone?')).rounds[0].copies).toEqual([copy('muse')]);
  await setAgentDisabled(relay.owner, 'muse', true, LISTED);
  expect((await refusalOf(grok.discuss(decision, 'Anyone?'))).code).toBe('unknown_recipient');
});

test('nor does one without mail, of which the owner is warned', async () => {
  const { relay, grok } = await relayWithTeam();
  await updateAgent(relay.owner, 'chatgpt', { toolsets: ['council'] }, LISTED);
  expect((await grok.discuss(await grok.propose(), 'Anyone?')).rounds[0].copies).toEqual([copy('muse')]);
  expect(await memberWarnings(relay.owner)).toEqual([
    expect.stringContaining('chatgpt --toolsets council,mail'),
  ]);
});

test('past the limits of a record a turn is refused, and its letter is not sent', async () => {
  const { relay, grok, muse } = await relayWithTeam({ profile: { sends_per_hour: 100 } });
  const decision = await grok.propose();
  const caller = { agent: 'muse', keyId: relay.keys.muse.key_id, sendsPerHour: 100 };
  for (let turn = 0; turn < MAX_TURNS; turn++) {
    const evidence_links = [`a${turn}`, `b${turn}`];
    await handleDiscussDecision(relay.owner, caller, {
      decision_id: decision.decision_id,
      message: 'More',
      evidence_links,
    });
  }
  expect(await refusalOf(muse.discuss(decision, 'More'))).toMatchObject({ code: 'too_large', limit: 50 });
  expect(await refusalOf(grok.discuss(decision, 'More', { evidence_links: 'c' }))).toMatchObject({
    limit: 100,
  });
  expect([await sendsLeft(relay, 'muse'), await sendsLeft(relay, 'grok')]).toEqual([50, 99]);
  expect((await grok.discuss(decision, 'More', { evidence_links: 'a1' })).rounds).toHaveLength(51);
});
