// One relay is asked by another, which is its guest ann.

import { compactVerify, createLocalJWKSet } from 'jose';
import { describe, expect, test } from 'vitest';
import { SEALS_EXTENSION } from '../../src/a2a/seals/extension.ts';
import { pinRelay } from '../../src/a2a/seals/pins.ts';
import { openLetterProof, ownRelayKeys, toLetterProof } from '../../src/a2a/seals/proof.ts';
import { addKey } from '../../src/relay/access/credentials/keys.ts';
import { readSigningKeys, rotateSigningKey } from '../../src/relay/boxes/signing-keys.ts';
import { generateSigningKey, Signer } from '../../src/seal/sign.ts';
import { intruderOn } from '../support/intruder.js';
import { LISTED, startRelay } from '../support/relay.js';
import { connect, reply, stateOf, VERSIONS } from './support/client.js';

async function start(options) {
  const relay = await startRelay({
    agents: { grok: {}, chatgpt: {}, ann: { guest: true, talks_to: ['grok'] } },
  });
  const grok = await connect(relay, { from: 'ann', extensions: SEALS_EXTENSION, ...options });
  return { relay, grok, friend: await startRelay() };
}

/** Seals a letter on the friend's relay, and gives the message that carries it. */
async function sealedMessage(friend, letter) {
  const { id } = await friend
    .as('muse')
    .sendLetter({ to: 'grok', subject: 'Visit', body: 'Saturday?', ...letter });
  const proof = toLetterProof(friend.owner, await intruderOn(friend).read('letters', { id }));
  return { messageId: id, text: 'Saturday?', metadata: { [SEALS_EXTENSION]: proof } };
}

test.each(VERSIONS)(
  "in %s the sender's seal is checked and kept, and the receipt and the answer come sealed",
  async (version) => {
    const { relay, grok, friend } = await start({ version });
    const message = await sealedMessage(friend);
    const task = await grok.send({ ...message, text: 'Not what was sealed.' });
    expect(await relay.as('grok').readLetter({ id: task.id })).toMatchObject({
      from: 'ann',
      from_kind: 'guest',
      author: 'muse@ann',
      subject: 'Visit',
      body: 'Saturday?',
    });
    expect((await relay.rows('a2a_tasks'))[0].sender_seal).toBe(message.metadata[SEALS_EXTENSION].seal);

    await reply(relay, task, 'Yes.');
    const done = await grok.get(task.id);
    const proofs = [task, done.artifacts[0]].map(({ metadata }) => metadata[SEALS_EXTENSION]);
    expect(proofs.map(openLetterProof)).toMatchObject([
      {
        relay: ownRelayKeys(relay.owner),
        seal: { id: task.id, from: 'ann', box: 'grok' },
        content: { body: 'Saturday?' },
      },
      { seal: { from: 'grok', box: 'ann' }, content: { body: 'Yes.' } },
    ]);
    for (const { seal, relay: keys } of proofs) await compactVerify(seal, createLocalJWKSet(keys));
    expect(JSON.stringify([done, proofs.map(openLetterProof)])).not.toContain('chatgpt');
  },
);

test('a caller that did not ask for the extension gets no proofs', async () => {
  const { relay, grok } = await start({ extensions: 'urn:other' });
  const task = await grok.send();
  await reply(relay, task, 'Yes.');
  expect(JSON.stringify(await grok.get(task.id))).not.toContain(SEALS_EXTENSION);
});

test('a proof that does not hold is refused, and pins nothing', async () => {
  const { relay, grok, friend } = await start();
  const message = await sealedMessage(friend);
  const proof = message.metadata[SEALS_EXTENSION];
  const { keys, id } = ownRelayKeys(relay.owner);
  const broken = [
    'a proof',
    { ...proof, content: proof.content.replace('Saturday', 'Sunday') },
    { ...proof, relay: { ...proof.relay, keys } },
    { ...proof, relay: { ...proof.relay, id } },
    { ...proof, relay: { ...proof.relay, keys: [{ ...keys[0], x: 'short' }] } },
  ];
  for (const each of broken)
    await expect(grok.send({ ...message, metadata: { [SEALS_EXTENSION]: each } })).rejects.toThrow(
      'does not hold',
    );
  expect([await relay.rows('letters'), await relay.rows('a2a_pins')]).toEqual([[], []]);
});

test('the files must be the sealed ones, and take their sealed names', async () => {
  const { relay, grok, friend } = await start();
  const message = await sealedMessage(friend, { attachments: [{ name: 'map.txt', text: 'Left.' }] });
  const withFiles = (...texts) =>
    grok.send({ ...message, parts: [{ text: 'Saturday?' }, ...texts.map((text) => ({ raw: btoa(text) }))] });
  for (const texts of [[], ['Right.'], ['Left.', 'Left.']])
    await expect(withFiles(...texts)).rejects.toThrow('not those of the sealed');
  const { id } = await withFiles('Left.');
  expect((await relay.as('grok').readLetter({ id })).attachments).toMatchObject([{ name: 'map.txt' }]);
});

test('a rotation on the other relay passes, even for a retry or a letter sealed before it', async () => {
  const { relay, grok, friend } = await start();
  const [first, queued] = [await sealedMessage(friend), await sealedMessage(friend)];
  const { id } = await grok.send(first);
  await rotateSigningKey(friend.owner);
  await rotateSigningKey(friend.owner);
  first.metadata[SEALS_EXTENSION].relay = ownRelayKeys(friend.owner);
  expect((await grok.send(first)).id).toBe(id);
  for (const message of [await sealedMessage(friend), queued])
    expect(stateOf(await grok.send(message))).toBe('SUBMITTED');
  expect(await relay.alerts('a2a.keys_changed')).toEqual([]);
});

test('another relay with the same key is refused and alerts once, until it has a key of its own', async () => {
  const { relay, grok, friend } = await start();
  await grok.send(await sealedMessage(friend));
  const message = await sealedMessage(await startRelay());
  for (const _ of [1, 2]) await expect(grok.send(message)).rejects.toThrow('other signing keys');
  expect(await relay.alerts('a2a.keys_changed')).toMatchObject([
    { agent: 'ann', key_id: relay.keys.ann.key_id },
  ]);
  expect(await relay.rows('letters')).toHaveLength(1);

  relay.keys.ann = await addKey(relay.owner, 'ann', LISTED);
  expect(stateOf(await grok.send(message))).toBe('SUBMITTED');
});

describe('a pin', () => {
  async function pinned() {
    const [relay, friend] = [await startRelay(), await startRelay()];
    const pin = (change) => pinRelay(relay.owner, 'friend', { ...ownRelayKeys(friend.owner), ...change });
    expect(await pin()).toBe(true);
    return { relay, friend, pin };
  }

  function newKey(endorser, endorsedKid) {
    const { publicKey } = new Signer(generateSigningKey());
    const claims = { v: 1, iss: 'relay', iat: 0, kid: endorsedKid ?? publicKey.kid };
    return { ...publicKey, endorsement: endorser?.sign('key+jwt', claims).jws };
  }

  test('takes no key that its newest has not endorsed, and no other id', async () => {
    const { relay, friend, pin } = await pinned();
    const retired = readSigningKeys(friend.home).signer;
    await rotateSigningKey(friend.owner);
    expect(await pin()).toBe(true);

    const { signer, jwks } = readSigningKeys(friend.home);
    const stranger = new Signer(generateSigningKey());
    const selfEndorsed = { ...newKey(stranger, stranger.publicKey.kid), ...stranger.publicKey };
    const unendorsed = [
      newKey(),
      newKey(retired),
      newKey(stranger),
      selfEndorsed,
      newKey(signer, newKey().kid),
    ];
    for (const key of unendorsed) expect(await pin({ keys: [...jwks.keys, key] })).toBe(false);
    expect(await pin({ id: relay.owner.identity.relayId })).toBe(false);
    expect(await pin({ keys: [...jwks.keys, newKey(signer)] })).toBe(true);
  });

  test('outlasts its row being deleted, or put back as it was before a rotation', async () => {
    const { relay, friend, pin } = await pinned();
    const [[older], retired] = [await relay.rows('a2a_pins'), readSigningKeys(friend.home)];
    await rotateSigningKey(friend.owner);
    expect(await pin()).toBe(true);

    await intruderOn(relay).change('a2a_pins', { subject: 'friend' }, older);
    expect(await pin({ keys: [...retired.jwks.keys, newKey(retired.signer)] })).toBe(false);
    await relay.owner.store.write(({ db }) => db.deleteFrom('a2a_pins').execute());
    expect([await pin(ownRelayKeys(relay.owner)), await pin()]).toEqual([false, true]);
  });

  test('that was edited in the database accepts nobody', async () => {
    const { relay, pin } = await pinned();
    const other = ownRelayKeys(relay.owner);
    await intruderOn(relay).change('a2a_pins', { subject: 'friend' }, { pin: JSON.stringify(other) });
    expect([await pin(other), await pin()]).toEqual([false, false]);
  });
});
