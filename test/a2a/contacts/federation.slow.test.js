// Two relays: this one's agent muse writes to the friend's grok, as the contact ann.

import { readFileSync } from 'node:fs';
import { compactVerify, createLocalJWKSet, decodeJwt } from 'jose';
import { expect, test } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../../src/platform/clock.ts';
import { rotateSigningKey } from '../../../src/relay/boxes/signing-keys.ts';
import { inviteAgain, inviteGuest } from '../../../src/relay/guests/invitations.ts';
import { generateSigningKey, Signer } from '../../../src/seal/sign.ts';
import { LISTED, refusalOf, startRelay } from '../../support/relay.js';
import { startTarget } from '../../support/target.js';

/** The friend is reached through a proxy, which keeps its address and can change what it answers. */
async function start({ talks_to = ['grok'], gate, friendsGate } = {}) {
  const proxy = await startTarget(
    async ({ method, url, headers: { host, connection, ...headers }, body }) => {
      const response = await fetch(friend.url + url, { method, headers, body: body || undefined });
      const retryAfter = response.headers.get('retry-after');
      return {
        status: response.status,
        headers: retryAfter && { 'retry-after': retryAfter },
        body: proxy.change(await response.text()),
      };
    },
  );
  proxy.change = (text) => text;
  const friend = await startRelay({
    settings: { public_url: new URL(proxy.url).origin, gate: friendsGate ?? {} },
  });
  const relay = await startRelay({ settings: { gate: gate ?? {} }, agents: { muse: {}, claude: {} } });
  const { url } = await inviteGuest(friend.owner, 'bob', { talks_to }, LISTED);
  const contact = async (args, options) => {
    const result = await relay.home.json(['contact', ...args], options);
    await relay.reconfigure();
    return result;
  };
  const [muse, grok] = [relay.as('muse'), friend.as('grok')];
  const inboxOf = async (client) =>
    (await client.listInbox({ bodies: true })).letters.toSorted((a, b) => a.seq - b.seq);
  async function pass(ms = MINUTE) {
    await friend.advance(ms);
    await relay.advance(ms);
  }
  async function ask(letter) {
    const sent = await muse.sendLetter({ to: 'ann', body: 'วันเสาร์ว่างไหม', ...letter });
    await pass(SECOND);
    return sent;
  }
  return { friend, relay, proxy, url, contact, muse, grok, inboxOf, pass, ask };
}

test('an invitation sets it all up: letters and files cross both gates, and each side keeps the seal of the other', async () => {
  const { friend, relay, url, contact, muse, grok, inboxOf, pass, ask } = await start();
  expect(await contact(['add', 'ann', url])).toMatchObject({
    contacts: ['ann'],
    talks_to: ['claude', 'muse', 'operator'],
  });
  expect(readFileSync(relay.home.settingsFile, 'utf8')).not.toContain('wxb_');

  const { id, thread } = await ask({ subject: 'นัด', attachments: [{ name: 'แผน.txt', text: 'บ่ายสอง' }] });
  const [question] = await inboxOf(grok);
  expect(question).toMatchObject({
    from: 'bob',
    from_kind: 'guest',
    author: 'muse@bob',
    subject: 'นัด',
    body: 'วันเสาร์ว่างไหม',
  });
  expect((await grok.readLetter({ id: question.id, attachment: 'แผน.txt' })).text).toBe('บ่ายสอง');

  await grok.sendLetter({ in_reply_to: question.id, body: 'ขอดูก่อน' });
  await pass();
  await pass(HOUR);
  await grok.sendLetter({
    in_reply_to: question.id,
    body: 'ว่าง',
    attachments: [{ name: 'map.txt', text: 'Gate 2' }],
  });
  await pass();
  await pass();
  const answers = await inboxOf(muse);
  expect(answers).toMatchObject([
    { from: 'ann', from_kind: 'guest', author: 'grok@ann', thread, body: 'ขอดูก่อน' },
    { body: 'ว่าง', attachments: [{ name: 'map.txt' }] },
  ]);

  await ask({ in_reply_to: answers[1].id, body: 'ตกลง' });
  expect((await inboxOf(grok)).map(({ thread }) => thread)).toEqual([question.thread, question.thread]);
  const [letter] = (await contact(['receipts', 'ann'])).letters;
  expect([letter.id, decodeJwt(letter.receipt).id, letter.answers.length]).toEqual([id, question.id, 2]);
  for (const seal of [letter.receipt, ...letter.answers.map(({ seal }) => seal)])
    await compactVerify(seal, createLocalJWKSet(friend.owner.sealer.jwks));

  const sealed = await friend.home.json(['contact', 'seals', 'bob']);
  expect(sealed.letters).toMatchObject([{ id: question.id, to: 'grok' }, { to: 'grok' }]);
  await compactVerify(sealed.letters[0].seal, createLocalJWKSet({ keys: sealed.keys }));
  expect(decodeJwt(sealed.letters[0].seal)).toMatchObject({ id, iss: relay.owner.identity.relayId });
});

test("the friend's gate refuses a letter that this relay would never fetch", async () => {
  const { friend, url, contact, muse, grok, inboxOf, pass, ask } = await start();
  await contact(['add', 'ann', url]);
  const whyRefused = async (letter) => (await refusalOf(grok.sendLetter({ body: 'Hi', ...letter }))).message;
  expect(await whyRefused({ to: 'bob' })).toContain('only the replies to its own letters');

  for (const body of ['1', '2']) await ask({ body });
  const [first, second] = await inboxOf(grok);
  let reply;
  for (let count = 0; count < 20; count++)
    reply = await grok.sendLetter({ in_reply_to: first.id, body: 'Hi' });
  expect(await whyRefused({ in_reply_to: reply.id })).toContain('only the replies to its own letters');
  expect(await whyRefused({ in_reply_to: first.id })).toContain('at most 20 replies');
  await pass();
  expect(await inboxOf(muse)).toHaveLength(20);

  await friend.home.json(['agent', 'set', 'bob', '--expires', '90d']);
  await friend.advance(31 * 24 * HOUR);
  expect(await whyRefused({ in_reply_to: second.id })).toContain('within 30 days');
});

test('an expired key alerts once if no letter waits', async () => {
  const { relay, url, contact, grok, inboxOf, pass, ask } = await start();
  await contact(['add', 'ann', url]);
  await ask();
  await grok.sendLetter({ in_reply_to: (await inboxOf(grok))[0].id, body: 'ว่าง' });
  await pass();
  for (const days of [8, 1, 1]) await pass(days * 24 * HOUR);
  expect(await relay.alerts('contact.down')).toHaveLength(1);
});

test('a request whose response is lost makes one letter', async () => {
  const { proxy, url, contact, grok, inboxOf, pass, ask } = await start();
  await contact(['add', 'ann', url]);
  proxy.change = (text) => (text.includes('TASK_STATE') ? text.slice(0, 100) : text);
  await ask();
  proxy.change = (text) => text;
  await pass();
  expect([(await inboxOf(grok)).length, (await contact(['list'])).contacts[0].waiting]).toEqual([1, 0]);
});

test("letters wait for the friend's quota, and further answers for this relay's", async () => {
  const limit = { sends_per_hour: 1 };
  const { friend, relay, url, contact, muse, grok, inboxOf, pass, ask } = await start({
    gate: limit,
    friendsGate: limit,
  });
  await contact(['add', 'ann', url]);
  await relay.home.json(['agent', 'set', 'muse', '--sends-per-hour', '9']);
  await friend.home.json(['agent', 'set', 'grok', '--sends-per-hour', '9']);
  for (const body of ['1', '2']) await ask({ body });
  const [first] = await inboxOf(grok);
  for (const body of ['a', 'b']) await grok.sendLetter({ in_reply_to: first.id, body });
  const bodies = async (client) =>
    (await inboxOf(client)).flatMap(({ from, body }) => (from === 'relay' ? [] : body));
  await pass();
  expect([await bodies(grok), await bodies(muse)]).toEqual([['1'], ['a']]);
  await pass(HOUR + 10 * MINUTE);
  expect([await bodies(grok), await bodies(muse)]).toEqual([
    ['1', '2'],
    ['a', 'b'],
  ]);
});

test("what the friend's gate refuses is reported as not delivered", async () => {
  const { url, contact, muse, inboxOf, ask } = await start({
    friendsGate: { internal_domains: ['friend.example'] },
  });
  await contact(['add', 'ann', url]);
  await ask({ body: 'Look at db.friend.example' });
  expect(await inboxOf(muse)).toMatchObject([
    { subject: 'Not delivered', body: expect.stringContaining('(leak_detected)') },
  ]);
});

test('a signing key that the pinned one endorsed is taken, and any other change stops the mail and alerts', async () => {
  const { friend, relay, proxy, url, contact, grok, inboxOf, pass, ask } = await start();
  await contact(['add', 'ann', url]);
  await rotateSigningKey(friend.owner);
  await friend.restart();
  await ask();
  expect([(await inboxOf(grok)).length, await relay.alerts('contact.down')]).toEqual([1, []]);

  const { x } = friend.owner.sealer.jwks.keys.at(-1);
  const stranger = new Signer(generateSigningKey()).publicKey.x;
  for (const change of [
    (text) => text.replace(x, stranger),
    (text) => text.replaceAll('urn:waxbell', 'urn:other'),
  ]) {
    proxy.change = change;
    await pass(10 * MINUTE);
    await ask();
    expect((await inboxOf(grok)).length).toBe(1);
  }
  expect((await relay.alerts('contact.down')).at(0).reason).toContain('signing keys have changed');
});

test('when the key has expired the owner is told, and a new invitation lets the waiting letter go', async () => {
  const { friend, relay, url, contact, grok, inboxOf, pass, ask } = await start();
  await contact(['add', 'ann', url, '--talks-to', 'Muse']);
  await pass(8 * 24 * HOUR);
  await ask();
  expect((await relay.alerts('contact.down')).at(0).reason).toContain('does not accept the token');

  const expires = new Date(friend.clock.now() + HOUR).toISOString();
  const again = await inviteAgain(friend.owner, 'bob', { expires }, LISTED);
  expect((await contact(['add', 'ann', again.url])).talks_to).toEqual(['muse']);
  await pass(SECOND);
  expect((await inboxOf(grok)).length).toBe(1);
  expect(readFileSync(relay.home.envFile, 'utf8').match(/wxb_/g)).toHaveLength(1);
});

test('a mistake does not spend the invitation, and one to several agents makes a contact for each', async () => {
  const { url, contact } = await start({ talks_to: ['grok', 'muse', 'operator'] });
  for (const args of [
    ['ann?', url],
    ['ann', url, '--talks-to', 'nobody'],
    ['ann', 'http://friend.example/invite/x'],
  ])
    expect((await contact(['add', ...args], { code: 2 })).error.code).toBe('invalid_argument');
  expect((await contact(['add', 'ann', url])).contacts).toEqual(['ann-grok', 'ann-muse']);
  expect((await contact(['add', 'ann', url], { code: 1 })).error.message).toContain('has been used');
});

test("removing a contact tells those who wait, and its name is no later agent's", async () => {
  const { relay, proxy, url, contact, muse, inboxOf, ask } = await start();
  await contact(['add', 'ann', url]);
  await ask();
  proxy.answer = 502;
  await ask();
  expect(await contact(['remove', 'Ann'])).toEqual({ contact: 'ann', undelivered: 1 });
  expect((await inboxOf(muse)).map(({ subject }) => subject)).toEqual([
    'Not delivered',
    'Contact unavailable',
  ]);
  expect(readFileSync(relay.home.envFile, 'utf8')).not.toContain('wxb_');
  expect((await refusalOf(relay.addAgent('ann'))).message).toContain('contact');
});
