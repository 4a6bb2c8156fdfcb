// Each release's database and backup, opened by this one. All of them hold teamwork's tables.
// A failure here is fixed in src/, never in the fixture.

import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { DAY } from '../../src/platform/clock.ts';
import { runAudit } from '../../src/relay/audit/audit.ts';
import { verify } from '../../src/seal/verify.ts';
import { decideTask } from '../../src/teamwork/board/actions/decide.ts';
import { taskColumns } from '../../src/teamwork/board/store/index-columns.ts';
import { credential, keyFiles, writeKeys } from '../fixtures/keys.js';
import { emptyRelay, restoreInto } from '../support/backups.js';
import { onPostgres } from '../support/home.js';
import { refusalOf } from '../support/relay.js';
import { RELEASES } from '../support/releases.js';
import { boardClient } from './support/board.js';
import { memberOf } from './support/council.js';

describe.each(RELEASES)('what $version wrote', ({ facts, path, read }) => {
  async function expectTeamToCarryOn(relay) {
    const { tasks, decisions, keys } = facts;
    relay.keys.leader = { key: credential(keys.leader) };
    const [board, seat] = [boardClient(relay, 'leader'), memberOf(relay, 'leader')];
    for (const task of Object.values(tasks)) expect(await board.getTask({ id: task.id })).toMatchObject(task);
    for (const decision of Object.values(decisions)) expect(await seat.get(decision)).toMatchObject(decision);

    for (const row of await relay.rows('tasks')) {
      const { deadline, finished_at } = taskColumns(JSON.parse(row.body));
      expect(row).toMatchObject({ deadline, finished_at });
    }

    await decideTask(relay.owner, tasks.inReview.id, { action: 'accept' });
    expect((await board.startTask({ id: tasks.blocked.id })).task.status).toBe('doing');
    await seat.vote(decisions.open, 'SQLite');
    expect((await seat.resolve(decisions.open)).outcome).toBe('SQLite');
  }

  /** The home of that release, a day later, without its database. */
  async function oldHome() {
    const relay = await emptyRelay(Date.parse(facts.made_at) + DAY);
    await writeKeys(relay.home.keys);
    relay.home.write('config/allowlist.yaml', read('allowlist.yaml'));
    relay.home.write('data/heads.json', read('heads.json'));
    if (existsSync(path('waxbell.yaml'))) relay.home.write('config/waxbell.yaml', read('waxbell.yaml'));
    return relay;
  }

  async function expectToCarryOn(relay) {
    await relay.restart();
    const [muse, grok] = [facts.keys.muse, facts.keys.grok].map((id) => relay.as(credential(id)));
    for (const letter of facts.letters) {
      expect(await grok.readLetter({ id: letter.id })).toMatchObject({ ...letter, seal_valid: true });
      for (const { name, size } of letter.attachments ?? [])
        expect(Buffer.byteLength((await grok.readLetter({ id: letter.id, attachment: name })).text)).toBe(
          size,
        );
    }
    expect((await refusalOf(relay.as(credential(facts.revoked)).getStatus())).code).toBe('unauthorized');

    const { id } = await muse.sendLetter({ to: 'grok', body: 'After the upgrade.' });
    expect(await grok.readLetter({ id })).toMatchObject({ seq: facts.letters.length + 1 });
    if (facts.tasks) await expectTeamToCarryOn(relay);
    expect((await runAudit(relay.owner)).drift).toEqual([]);
  }

  test('its backup is restored', async () => {
    const relay = await oldHome();
    expect(await restoreInto(relay, path('waxbell.backup.gz'))).toMatchObject({ findings: [] });
    await expectToCarryOn(relay);
  });

  // These are the same whichever database the run is on.
  if (onPostgres()) return;

  test('its SQLite database is opened', async () => {
    const relay = await oldHome();
    relay.home.write('data/waxbell.db', read('waxbell.db.gz'));
    await expectToCarryOn(relay);
  });

  if (facts.decisions) {
    test('its export of a decision verifies', async () => {
      const keys = JSON.parse((await keyFiles())['public-keys.json']);
      expect(await verify(String(read('decision.jsonl')), { keys })).toMatchObject({
        valid: true,
        pinned: true,
        decision: { outcome: facts.decisions.resolved.outcome },
      });
    });
  }
});
