import { expect, test } from 'vitest';
import { checkSameRequest, hashRequest } from '../../src/platform/idempotency.ts';
import { hashDraft } from '../../src/relay/mail/send/ledger.ts';

const identity = { mac: (...parts) => parts.join('|') };
const scheme = { keyLabel: 'key', fingerprintLabel: 'request', conflictMessage: 'Use a new key.' };
const request = { agent: 'muse', key: 'k', request: { a: 1 } };

test("a letter's hashes cover the same parts as those that earlier releases stored", () => {
  const draft = { to: '@Grok', cc: ['z', 'a'], body: 'Hi', idempotency_key: 'k', redact: true };
  expect(hashDraft(identity, 'muse', draft)).toEqual({
    idempotency: 'idempotency|muse|k',
    fingerprint: 'fingerprint|muse|k|["grok",["a","z"],"","Hi","",false]',
  });
});

test('a scheme can leave the agent out of the fingerprint, but not out of the key', () => {
  expect(hashRequest(identity, { ...scheme, fingerprintOmitsAgent: true }, request)).toEqual({
    idempotency: 'key|muse|k',
    fingerprint: 'request|k|{"a":1}',
  });
});

test('a request without a key has no hashes', () => {
  expect(hashRequest(identity, scheme, { ...request, key: undefined })).toBeUndefined();
});

test('only the same request may repeat a key', () => {
  const hashes = hashRequest(identity, scheme, request);
  checkSameRequest(scheme, hashes, hashes.fingerprint);
  for (const stored of ['other', null])
    expect(() => checkSameRequest(scheme, hashes, stored)).toThrow('Use a new key.');
});
