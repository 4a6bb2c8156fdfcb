// The frozen fixtures of each release, and the tests that open them.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { DAY } from '../../src/platform/clock.ts';
import { runAudit } from '../../src/relay/audit/audit.ts';
import { credential, writeKeys } from '../fixtures/keys.js';
import { emptyRelay, restoreInto } from './backups.js';
import { onPostgres, ROOT } from './home.js';
import { refusalOf } from './relay.js';

const FIXTURES = join(ROOT, 'test', 'fixtures');

/** `facts` is what the release recorded of its own data. */
export const RELEASES = readdirSync(FIXTURES)
  .filter((name) => /^\d+\./.test(name))
  .map((version) => {
    const path = (name) => join(FIXTURES, version, name);
    const read = (name) => (name.endsWith('.gz') ? gunzipSync : Buffer.from)(readFileSync(path(name)));
    return { version, path, read, facts: JSON.parse(read('facts.json')) };
  });

/** Declares the tests that open a release's backup and database. `expectMore` checks the relay besides its mail. */
export function testUpgradeFrom({ path, read, facts }, expectMore) {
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
    await expectMore?.(relay);
    expect((await runAudit(relay.owner)).drift).toEqual([]);
  }

  test('its backup is restored', async () => {
    const relay = await oldHome();
    expect(await restoreInto(relay, path('waxbell.backup.gz'))).toMatchObject({ findings: [] });
    await expectToCarryOn(relay);
  });

  // This is the same whichever database the run is on.
  if (onPostgres()) return;

  test('its SQLite database is opened', async () => {
    const relay = await oldHome();
    relay.home.write('data/waxbell.db', read('waxbell.db.gz'));
    await expectToCarryOn(relay);
  });
}
