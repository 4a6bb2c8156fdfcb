import { chmodSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { initHome } from '../../../src/app/init.ts';
import { rotateSigningKey } from '../../../src/relay/boxes/signing-keys.ts';
import { startRelay } from '../../support/relay.js';

const FILES = ['credential-secret', 'public-keys.json', 'relay-id', 'signing-key.pem'];

const modeOf = (path) => statSync(path).mode & 0o777;
const modesIn = (keys) => [keys, ...readdirSync(keys).map((name) => join(keys, name))].map(modeOf);
const contentsOf = (keys) =>
  Object.fromEntries(readdirSync(keys).map((name) => [name, readFileSync(join(keys, name), 'utf8')]));

function putBack(home, contents) {
  for (const [name, text] of Object.entries(contents)) home.write(`keys/${name}`, text);
}

test('keys/ is for its owner alone, after a rotation too', async () => {
  const { home, owner } = await startRelay({ agents: {} });
  await rotateSigningKey(owner);
  expect(readdirSync(home.keys).sort()).toEqual([...FILES, 'subscription-key']);
  expect(modesIn(home.keys)).toEqual([0o700, 0o600, 0o600, 0o600, 0o600, 0o600]);
});

test('serve warns of keys that others can read, and init closes them', async () => {
  const relay = await startRelay({ agents: {} });
  const secret = join(relay.home.keys, 'credential-secret');
  chmodSync(relay.home.keys, 0o755);
  chmodSync(secret, 0o644);
  expect((await relay.startServe()).warnings).toContainEqual(expect.stringContaining(secret));
  await initHome(relay.deps);
  expect(modesIn(relay.home.keys)).toEqual([0o700, 0o600, 0o600, 0o600, 0o600, 0o600]);
});

test("a store refuses to start with another relay's keys, or any part of them, and says which", async () => {
  const [relay, other] = [await startRelay({ agents: {} }), await startRelay({ agents: {} })];
  const [ours, theirs] = [contentsOf(relay.home.keys), contentsOf(other.home.keys)];
  const mixes = [
    [FILES, `that of ${ours['relay-id'].trim()}, and the keys are those of ${theirs['relay-id'].trim()}`],
    [['credential-secret'], 'credential-secret is not the one'],
    [['signing-key.pem'], 'does not hold the public half'],
    [['signing-key.pem', 'public-keys.json'], 'which public-keys.json lacks'],
  ];
  for (const [names, reason] of mixes) {
    putBack(relay.home, { ...ours, ...Object.fromEntries(names.map((name) => [name, theirs[name]])) });
    await expect(relay.startServe()).rejects.toThrow(reason);
  }
});

test('a key file that is missing or damaged is named, and init makes none in its place', async () => {
  const relay = await startRelay({ agents: {} });
  const { home, deps } = relay;
  const ours = contentsOf(home.keys);
  for (const name of FILES) {
    rmSync(join(home.keys, name));
    await expect(initHome(deps)).rejects.toThrow(`${name} is missing`);
    expect(readdirSync(home.keys)).not.toContain(name);

    home.write(`keys/${name}`, ours[name].slice(0, 20));
    await expect(relay.startServe()).rejects.toThrow('does not belong to the keys');
    putBack(home, ours);
  }

  rmSync(home.keys, { recursive: true });
  await expect(initHome(deps)).rejects.toThrow('Put back the keys');
  expect(readdirSync(home.keys)).toEqual([]);
});

test('a signing key that was retired is refused, alone or with the public keys of its day', async () => {
  const relay = await startRelay({ agents: {} });
  const old = contentsOf(relay.home.keys);
  const { kid } = await rotateSigningKey(relay.owner);
  expect((await relay.alerts('access.changed')).at(-1)).toMatchObject({ change: 'signing_key_rotated', kid });

  relay.home.write('keys/signing-key.pem', old['signing-key.pem']);
  await expect(relay.startServe()).rejects.toThrow('has been retired');
  putBack(relay.home, old);
  await expect(relay.startServe()).rejects.toThrow(`sealed with the key ${kid}`);
});

test('a rotation that was cut off before its commit is finished by the next start', async () => {
  const relay = await startRelay();
  const { id } = await relay.as('muse').sendLetter({ to: 'grok', body: 'before' });
  const { kid } = await rotateSigningKey(relay.owner);
  await relay.edit((db) => db.deleteFrom('signing_keys').where('kid', '=', kid));
  await relay.restart();
  expect(await relay.rows('signing_keys')).toContainEqual({ kid, position: 1 });
  expect((await relay.as('grok').readLetter({ id })).seal_valid).toBe(true);
});

test('key files that Windows has saved with a BOM and CRLF still open the store', async () => {
  const relay = await startRelay();
  for (const [name, text] of Object.entries(contentsOf(relay.home.keys)))
    relay.home.write(`keys/${name}`, `\uFEFF${text.replaceAll('\n', '\r\n')}`);
  await relay.restart();
  expect(await relay.as('muse').sendLetter({ to: 'grok', body: 'hello' })).toMatchObject({ to: 'grok' });
});
