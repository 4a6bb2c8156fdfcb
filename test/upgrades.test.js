// What each release wrote, opened by this one. A failure here is mended in src/, never in the fixture.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { DAY } from '../src/platform/clock.ts';
import { runAudit } from '../src/relay/audit/audit.ts';
import { verify } from '../src/seal/verify.ts';
import { decideTask } from '../src/teamwork/board/actions/decide.ts';
import { credential, keyFiles, writeKeys } from './fixtures/keys.js';
import { emptyRelay, restoreInto } from './support/backups.js';
import { onPostgres, ROOT } from './support/home.js';
import { refusalOf } from './support/relay.js';
import { boardClient } from './teamwork/support/board.js';
import { memberOf } from './teamwork/support/council.js';

const FIXTURES = join(ROOT, 'test', 'fixtures');
const releases = readdirSync(FIXTURES).filter((name) => /^\d+\./.test(name));

test('this version has its fixture', () => {
  expect(releases).toContain(JSON.parse(readFileSync(join(ROOT, 'package.json'))).version);
});

describe.each(releases)('what %s wrote', (release) => {
  const path = (name) => join(FIXTURES, release, name);
  const read = (name) => (name.endsWith('.gz') ? gunzipSync : Buffer.from)(readFileSync(path(name)));
  const facts = JSON.parse(read('facts.json'));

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
    for (const letter of facts.letters)
      expect(await grok.readLetter({ id: letter.id })).toMatchObject({ ...letter, seal_valid: true });
    expect((await refusalOf(relay.as(credential(facts.revoked)).getStatus())).code).toBe('unauthorized');

    const { id } = await muse.sendLetter({ to: 'grok', body: 'After the upgrade.' });
    expect(await grok.readLetter({ id })).toMatchObject({ seq: facts.letters.length + 1 });
    if (facts.tasks) await expectTeamToCarryOn(relay);
    expect((await runAudit(relay.owner)).drift).toEqual([]);
  }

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

  test('its export verifies', async () => {
    const keys = JSON.parse((await keyFiles())['public-keys.json']);
    const verdict = await verify(String(read('grok.jsonl')), {
      keys,
      head: JSON.parse(read('heads.json')).grok,
    });
    expect(verdict).toEqual({ valid: true, pinned: true, letters: facts.letters.length, problems: [] });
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

  test('it holds no credential and no private key', async () => {
    const keys = await keyFiles();
    const kept = readdirSync(path('.')).map(read).join('\n');
    expect(kept).not.toMatch(/wxb_[a-z]|PRIVATE KEY/);
    for (const name of ['credential-secret', 'subscription-key'])
      expect(kept).not.toContain(keys[name].trim());
  });
});
