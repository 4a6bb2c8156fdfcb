import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { revokeKey } from '../../../../src/relay/access/credentials/keys.ts';
import { addWatchUrl } from '../../../../src/relay/doorbell/watch-url.ts';
import { backupOf, fileWith, newFile, relayToRestoreInto, relayWithMail } from '../../../support/backups.js';
import { App, holderOf } from '../../../support/oauth.js';
import { LISTED } from '../../../support/relay.js';

test('backup and restore carry a running relay to a folder that does not exist yet', async () => {
  const relay = await relayWithMail();
  const file = newFile();
  expect(await relay.home.run(['backup', file, '--with-keys'])).toEqual({
    code: 0,
    stdout: expect.stringContaining('Backed up 3 letters'),
    stderr: expect.stringContaining('guard it'),
  });

  const { home } = await relayToRestoreInto(relay);
  const root = join(home.root, 'new', 'home');
  const refused = await home.json(['restore', fileWith('my notes'), '--home', root], { code: 1 });
  expect([refused.error.code, existsSync(root)]).toEqual(['invalid_argument', false]);

  expect(await home.run(['restore', file, '--home', root])).toEqual({
    code: 0,
    stdout: expect.stringMatching(/^Restored 3 letters.*\nunknown_agent/),
    stderr: expect.stringContaining('A backup holds no config/'),
  });
  cpSync(relay.home.config, join(root, 'config'), { recursive: true });
  expect(await home.json(['audit', '--home', root])).toEqual({ clean: true, findings: [] });
  expect((await home.json(['restore', file, '--home', root], { code: 1 })).error.code).toBe('forbidden');
});

test('a restore whose audit finds something exits with 1, and says that it was done', async () => {
  const relay = await relayWithMail();
  const { file, made_at } = await relay.home.json(['backup', newFile()]);
  const { key_id } = relay.keys.muse;
  await revokeKey(relay.owner, key_id, LISTED);

  const { home } = await relayToRestoreInto(relay, 'keys');
  home.write('config/allowlist.yaml', relay.home.read('config/allowlist.yaml'));
  expect(await home.json(['restore', file], { code: 1 })).toMatchObject({
    letters: 3,
    made_at,
    clean: false,
    findings: [{ code: 'unknown_key', key_id }],
  });
});

test('on a new machine, restore lists the credentials that it brought back, and says to revoke them again', async () => {
  const relay = await relayWithMail();
  await (await App.register(relay)).signIn('grok');
  const watch = await addWatchUrl(relay.owner, 'grok');
  const file = await backupOf(relay);
  const [place, other] = [
    await relayToRestoreInto(relay, 'config'),
    await relayToRestoreInto(relay, 'config'),
  ];
  const { muse, grok } = relay.keys;
  await revokeKey(relay.owner, muse.key_id, LISTED);

  const { code, stdout } = await place.home.run(['restore', file]);
  const listed = stdout.match(/^(?:key|grant|watch)_\w+/gm);
  expect([code, listed.length]).toEqual([0, 4]);
  expect(listed).toEqual(expect.arrayContaining([muse.key_id, grok.key_id, watch.id]));
  expect(stdout).toMatch(/revoked since \S+ must be revoked again: waxbell key revoke ID/);
  const { credentials } = await other.home.json(['restore', file]);
  expect(credentials.map(({ id }) => id)).toEqual(listed);

  // The old machine's list, found later, holds from the next request.
  await place.startServe();
  expect(await holderOf(place, 'muse')).toBe('muse');
  place.home.write('data/revoked.txt', relay.home.read('data/revoked.txt'));
  expect(await holderOf(place, 'muse')).toBe('unauthorized');
});

test('a relative path is taken from the working folder, and - is refused', async () => {
  const { home } = await relayWithMail();
  expect((await home.json(['backup', 'nightly.gz'])).file).toBe(join(home.root, 'nightly.gz'));
  expect([(await home.run(['backup', '-'])).code, existsSync(join(home.root, '-'))]).toEqual([2, false]);
});
