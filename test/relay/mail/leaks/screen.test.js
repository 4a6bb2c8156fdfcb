import { expect, test } from 'vitest';
import { refusalOf, startRelay } from '../../../support/relay.js';
import { fakeGithubToken, randomWord } from '../../../support/secrets.js';

const token = fakeGithubToken();
const leaky = { to: 'grok', subject: 'ฐานข้อมูล 192.168.7.21', body: `🔔 first line\nรหัสคือ${token} ครับ` };

test('a leak is refused by kind and place, in code points', async () => {
  const relay = await startRelay({ settings: { gate: { internal_domains: ['*.Corp.example.com'] } } });
  const refusal = await refusalOf(
    relay.as('muse').sendLetter({ ...leaky, body: `${leaky.body}\n🔔 wiki.corp.example.com` }),
  );
  expect(refusal).toEqual({
    code: 'leak_detected',
    message: expect.stringContaining('redact: true'),
    findings: [
      { kind: 'address/ipv4', field: 'subject', line: 1, column: 11 },
      { kind: 'secret/github', field: 'body', line: 2, column: 8 },
      { kind: 'address/internal-domain', field: 'body', line: 3, column: 3 },
    ],
  });
});

test('a refused letter leaves no character in the database, logs, alerts or errors', async () => {
  const relay = await startRelay({
    settings: { gate: { max_unread_mb: 0.001 } },
    agents: { muse: {}, grok: {}, mute: { sends_per_hour: 0 } },
  });
  const word = randomWord(24);
  const letter = { to: 'grok', subject: word, body: word, idempotency_key: word };
  const refusals = await Promise.all(
    [
      relay.as('muse').sendLetter({ ...letter, body: `${word} ${token}` }),
      relay.as('muse').sendLetter({ ...letter, to: word }),
      relay.as('muse').sendLetter({ ...letter, in_reply_to: word }),
      relay.as('muse').sendLetter({ ...letter, quiet: word }),
      relay.as('muse').sendLetter({ ...letter, subject: word.repeat(9) }),
      relay.as('muse').sendLetter({ ...letter, body: `${word} `.repeat(99) }),
      relay.as('mute').sendLetter(letter),
      relay.as(word).sendLetter(letter),
    ].map(refusalOf),
  );
  expect(refusals.map(({ code }) => code)).toEqual([
    'leak_detected',
    'unknown_recipient',
    'not_found',
    'invalid_argument',
    'too_large',
    'box_full',
    'quota_exceeded',
    'unauthorized',
  ]);
  const everything = (JSON.stringify(refusals) + (await relay.everythingKept())).toLowerCase();
  expect(everything).toContain('leak_detected');
  for (const text of [word, token]) expect(everything).not.toContain(text.toLowerCase());
  expect(await relay.activity({ agent: 'muse' })).toContainEqual(
    expect.objectContaining({
      event: 'refusal',
      tool: 'send_letter',
      code: 'leak_detected',
      kinds: ['secret/github'],
    }),
  );
});

test.each([
  ['sender_chooses', false, 'leak_detected'],
  ['sender_chooses', true, 'sent'],
  ['refuse', false, 'leak_detected'],
  ['refuse', true, 'leak_detected'],
  ['redact', false, 'sent'],
  ['redact', true, 'sent'],
])('on_leak %s with redact %s: %s', async (on_leak, redact, outcome) => {
  const relay = await startRelay({ settings: { gate: { on_leak } } });
  const send = relay.as('muse').sendLetter({ ...leaky, redact });
  expect(
    await send.then(
      () => 'sent',
      ({ code }) => code,
    ),
  ).toBe(outcome);
});

test('the scrubbed letter is what is sealed, and the original is kept nowhere', async () => {
  const relay = await startRelay();
  const { id, redactions } = await relay
    .as('muse')
    .sendLetter({ ...leaky, redact: true, idempotency_key: 'k' });
  expect(redactions).toEqual([
    { kind: 'address/ipv4', field: 'subject' },
    { kind: 'secret/github', field: 'body' },
  ]);
  const scrubbed = {
    subject: 'ฐานข้อมูล [redacted: address/ipv4]',
    body: '🔔 first line\nรหัสคือ[redacted: secret/github] ครับ',
    redacted: true,
  };
  const letter = await relay.as('grok').readLetter({ id, proof: true });
  expect(letter).toMatchObject(scrubbed);
  expect(JSON.parse(letter.proof.content)).toMatchObject(scrubbed);
  expect(await relay.everythingKept()).not.toMatch(new RegExp(`${token}|192.168.7.21`));
});

test('redaction that makes a subject longer than its limit still sends', async () => {
  const relay = await startRelay();
  const { id } = await relay
    .as('muse')
    .sendLetter({ to: 'grok', subject: '10.0.0.1 '.repeat(22), body: 'x', redact: true });
  expect((await relay.as('grok').readLetter({ id })).subject).toBe('[redacted: address/ipv4] '.repeat(22));
});

test('a refusal lists at most 50 findings', async () => {
  const relay = await startRelay();
  const refusal = await refusalOf(relay.as('muse').sendLetter({ to: 'grok', body: '10.0.0.1 '.repeat(500) }));
  expect(refusal.findings).toHaveLength(50);
});

test('a value has the same marker in the subject and the body', async () => {
  const relay = await startRelay();
  const letter = { to: 'grok', subject: '10.4.0.9', body: '10.4.0.7 then 10.4.0.9', redact: true };
  expect(
    await relay.as('grok').readLetter({ id: (await relay.as('muse').sendLetter(letter)).id }),
  ).toMatchObject({
    subject: '[redacted: address/ipv4]',
    body: '[redacted: address/ipv4 #2] then [redacted: address/ipv4]',
  });
});
