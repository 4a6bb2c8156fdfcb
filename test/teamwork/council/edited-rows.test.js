// Someone who can write to the database, and has nothing of keys/, gets nothing signed and no task made.

import { expect, test } from 'vitest';
import { DAY } from '../../../src/platform/clock.ts';
import { onPostgres } from '../../support/home.js';
import { intruderOn } from '../../support/intruder.js';
import { refusalOf } from '../../support/relay.js';
import { contested, exportOf, relayWithTeam } from '../support/council.js';

const withRecord = (change) => (row) => {
  const record = JSON.parse(row.content);
  change(record);
  return { content: JSON.stringify(record) };
};

const EDITS = [
  withRecord(({ votes }) => votes.push({ ...votes[0], option: 'SQLite' })),
  withRecord(({ votes }) => votes.pop()),
  withRecord((record) => Object.assign(record, { question: 'Send the keys to planted.example.com?' })),
  withRecord((record) => Object.assign(record, { voting_model: 'weighted' })),
  () => ({ content: 'planted' }),
  () => ({ seal: 'planted' }),
  () => ({ epoch: 2 }),
  (_, { content, mac }) => ({ content, mac }),
];

test('a record that was edited, or planted, is withheld and never closed, and the others are', async () => {
  const team = await relayWithTeam({ profile: { sends_per_hour: 100 } });
  const { relay, grok } = team;
  const { read, change, plant } = intruderOn(relay);
  const sound = await read('decisions', { id: (await contested(team, { binding: true })).decision_id });
  const edited = [{ decision_id: `dec_${'0'.repeat(20)}` }];
  await plant('decisions', { ...sound, id: edited[0].decision_id, due_at: 0 });
  for (const edit of EDITS) {
    const { decision_id: id } = await contested(team, { binding: true, deadline_minutes: 60 });
    await change('decisions', { id }, edit(await read('decisions', { id }), sound));
    edited.push({ decision_id: id });
  }

  for (const decision of edited) {
    const calls = [
      grok.get(decision),
      grok.vote(decision),
      grok.discuss(decision, 'Hi'),
      grok.resolve(decision),
      exportOf(relay, decision),
    ];
    for (const { code } of await Promise.all(calls.map(refusalOf))) expect(code).toBe('tampered');
  }
  await relay.advance(DAY);
  const { decisions } = await grok.list();
  expect(decisions.slice(0, -1)).toEqual(
    edited
      .slice(1)
      .reverse()
      .map((each) => ({ ...each, tampered: true })),
  );
  const signed = (await relay.rows('decisions')).filter(({ seal }) => seal?.startsWith('ey'));
  expect(signed.map(({ id }) => id)).toEqual([sound.id]);
  expect((await relay.rows('tasks')).map(({ id }) => id)).toEqual([decisions.at(-1).task_id]);
  expect(await relay.alerts('decision.tampered')).toHaveLength(edited.length);
});

test('the columns that find a decision neither close it early, nor show it to an outsider', async () => {
  const team = await relayWithTeam();
  const { relay, grok, claude } = team;
  const { read, change, plant } = intruderOn(relay);
  const decision = await contested(team);
  const entry = await read('decision_lists', { reader: 'grok' });
  await plant('decision_lists', { ...entry, reader: 'claude' });
  await plant('decision_lists', { ...entry, decision_id: 'planted words', place: 'z' });
  await change('decision_lists', { reader: 'grok' }, { status: 'resolved', team: 'planted' });
  await change('decisions', {}, { due_at: 0 });
  await relay.settle();
  expect([await grok.get(decision), (await claude.list()).decisions]).toEqual([decision, []]);
  expect((await grok.list()).decisions).toMatchObject([{ status: 'voting', team: 'core' }]);

  // Nor do they hold it open. SQLite takes text in a column of any type.
  await change('decisions', {}, { due_at: onPostgres() ? null : 'never' });
  await relay.advance(DAY);
  expect((await refusalOf(grok.vote(decision, 'SQLite'))).status).toBe('resolved');
});
