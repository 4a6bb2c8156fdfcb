// The signed record after it has left the relay, and through what can befall a relay: pruning, a new key, a restore.

import { createHash } from 'node:crypto';
import { createLocalJWKSet, jwtVerify } from 'jose';
import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../../src/platform/clock.ts';
import { rotateSigningKey } from '../../../src/relay/boxes/signing-keys.ts';
import { verify } from '../../../src/seal/verify.ts';
import { backupOf, relayToRestoreInto, restoreInto } from '../../support/backups.js';
import { intruderOn } from '../../support/intruder.js';
import { refusalOf } from '../../support/relay.js';
import { contested, exportOf, membersOf, relayWithTeam } from '../support/council.js';

const check = (relay, file) => verify(file, { keys: relay.owner.sealer.jwks });

test('a closed record is signed, for any JWT library, and an open one is not', async () => {
  const team = await relayWithTeam();
  const { relay, grok } = team;
  const open = await contested(team);
  expect((await grok.get(open, { proof: true })).proof).toBeUndefined();
  expect((await refusalOf(exportOf(relay, open))).code).toBe('not_decided');

  const { notice: _, positions: _positions, ...record } = await grok.resolve(open);
  const { seal, content } = (await grok.get(open, { proof: true })).proof;
  const { payload } = await jwtVerify(seal, createLocalJWKSet(relay.owner.sealer.jwks), {
    typ: 'decision+jwt',
  });
  const content_sha256 = createHash('sha256').update(content).digest('base64url');
  expect(payload).toMatchObject({ iss: relay.owner.identity.relayId, id: open.decision_id, content_sha256 });
  expect(JSON.parse(content)).toEqual(record);

  await rotateSigningKey(relay.owner);
  const verdict = await check(relay, await exportOf(relay, open));
  expect(verdict).toEqual({ valid: true, pinned: true, letters: 4, problems: [], decision: record });
});

test('an export with a changed, added or removed vote fails verify', async () => {
  const team = await relayWithTeam();
  const file = await exportOf(team.relay, await team.grok.resolve(await contested(team)));
  const problemsAfter = async (edit) => {
    const [first, ...letters] = file.trimEnd().split('\n');
    const header = JSON.parse(first);
    const record = JSON.parse(header.decision.content);
    edit(record.votes);
    header.decision.content = JSON.stringify(record);
    return (await check(team.relay, [JSON.stringify(header), ...letters])).problems;
  };
  expect(await problemsAfter(() => {})).toEqual([]);
  const edits = [
    (votes) => Object.assign(votes[2], { option: 'Postgres' }),
    (votes) => Object.assign(votes[2], { rationale: 'No reason.' }),
    (votes) => votes.unshift(votes[0]),
    (votes) => votes.pop(),
  ];
  for (const edit of edits) expect(await problemsAfter(edit)).toEqual([{ code: 'decision_changed' }]);
});

test('pruned letters leave an export valid, and deleted or changed ones do not', async () => {
  const team = await relayWithTeam({ settings: { retention: { read_letters_days: 1 } } });
  const { relay, grok } = team;
  const closed = await grok.resolve(await contested(team));
  const [[first, second], [third]] = closed.rounds.map(({ copies }) => copies);
  await relay.as(first.to).markRead({ ids: [first.id] });
  await relay.advance(3 * DAY);
  const file = await exportOf(relay, closed);
  expect(Object.keys(JSON.parse(file.split('\n')[1]))).toEqual(['seal', 'pruned']);
  expect([(await check(relay, file)).valid, await grok.get(closed)]).toEqual([true, closed]);

  await intruderOn(relay).change('letters', { id: second.id }, { content: '{}' });
  await intruderOn(relay).remove('letters', { id: third.id });
  expect((await check(relay, await exportOf(relay, closed))).problems).toEqual([
    { code: 'turn_changed', round: 1 },
    { code: 'turn_missing', round: 2 },
  ]);
});

test('decisions are in backups, and one that was open through a restore says so when it closes', async () => {
  const team = await relayWithTeam();
  const closed = await team.grok.resolve(await contested(team));
  const [open, due] = [await contested(team), await contested(team, { deadline_minutes: 60 })];
  const place = await relayToRestoreInto(team.relay, 'config');
  await restoreInto(place, await backupOf(team.relay));
  await place.startServe();
  const { grok, chatgpt } = membersOf(place);
  expect([await grok.get(closed), await grok.get(open)]).toEqual([closed, open]);
  expect(await exportOf(place, closed)).toBe(await exportOf(team.relay, closed));
  expect((await grok.list()).decisions).toHaveLength(3);

  await chatgpt.vote(open, 'SQLite');
  expect(await grok.resolve(open)).toMatchObject({ outcome: 'SQLite', restored: true });
  await place.advance(HOUR);
  expect((await check(place, await exportOf(place, due))).decision).toMatchObject({
    outcome: 'Postgres',
    restored: true,
  });
  expect((await grok.resolve(await contested(membersOf(place)))).restored).toBeUndefined();
  const told = (await place.alerts('decision.resolved')).map(({ text }) =>
    text.includes('votes may have been lost'),
  );
  expect(told).toEqual([false, true, true, false]);
});
