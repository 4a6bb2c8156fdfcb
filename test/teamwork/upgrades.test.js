// The releases whose fixtures hold tasks and decisions. A failure here is fixed in src/, never in the fixture.

import { describe, expect, test } from 'vitest';
import { verify } from '../../src/seal/verify.ts';
import { decideTask } from '../../src/teamwork/board/actions/decide.ts';
import { credential, keyFiles } from '../fixtures/keys.js';
import { RELEASES, testUpgradeFrom } from '../support/releases.js';
import { boardClient } from './support/board.js';
import { memberOf } from './support/council.js';

describe.each(RELEASES.filter(({ facts }) => facts.tasks))('what $version wrote', (release) => {
  const { facts, read } = release;

  async function expectTeamToCarryOn(relay) {
    const { tasks, decisions, keys } = facts;
    relay.keys.leader = { key: credential(keys.leader) };
    const [board, seat] = [boardClient(relay, 'leader'), memberOf(relay, 'leader')];
    for (const task of Object.values(tasks)) expect(await board.getTask({ id: task.id })).toMatchObject(task);
    for (const decision of Object.values(decisions)) expect(await seat.get(decision)).toMatchObject(decision);

    await decideTask(relay.owner, tasks.inReview.id, { action: 'accept' });
    expect((await board.startTask({ id: tasks.blocked.id })).task.status).toBe('doing');
    await seat.vote(decisions.open, 'SQLite');
    expect((await seat.resolve(decisions.open)).outcome).toBe('SQLite');
  }

  testUpgradeFrom(release, expectTeamToCarryOn);

  test('its export of a decision verifies', async () => {
    const keys = JSON.parse((await keyFiles())['public-keys.json']);
    expect(await verify(String(read('decision.jsonl')), { keys })).toMatchObject({
      valid: true,
      pinned: true,
      decision: { outcome: facts.decisions.resolved.outcome },
    });
  });
});
