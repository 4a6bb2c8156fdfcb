import { generateKeyPairSync } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { calculateJwkThumbprint, createLocalJWKSet, jwtVerify } from 'jose';
import { build } from 'rolldown';
import { expect, test } from 'vitest';
import { fromBase64url, toBase64url } from '../../src/seal/encoding.ts';
import { nativeCrypto } from '../../src/seal/native.ts';
import { portableCrypto } from '../../src/seal/portable.ts';
import { Signer } from '../../src/seal/sign.ts';
import { newSigner, TestChain } from '../support/exports.js';

const SEEDED = { seed: 1, numRuns: 60 };

test('native and portable hashes agree, on text and on bytes', () => {
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: 'binary' }), fc.uint8Array()), (data) => {
      expect(portableCrypto.sha256(data)).toBe(nativeCrypto.sha256(data));
    }),
    SEEDED,
  );
});

test('native and portable checks accept a signature, and refuse it with any bit flipped or cut short', () => {
  const chain = new TestChain();
  const [header, payload, encoded] = chain.head().split('.');
  const [signed, signature] = [Buffer.from(`${header}.${payload}`), Buffer.from(encoded, 'base64url')];
  const verdicts = (bytes) =>
    [nativeCrypto, portableCrypto].map(({ verifier }) => verifier(chain.signer.publicKey.x)(signed, bytes));

  expect(verdicts(signature)).toEqual([true, true]);
  expect(verdicts(signature.subarray(1))).toEqual([false, false]);
  fc.assert(
    fc.property(fc.nat(63), fc.nat(7), (byte, bit) => {
      expect(verdicts(signature.with(byte, signature[byte] ^ (1 << bit)))).toEqual([false, false]);
    }),
    SEEDED,
  );
});

test('a seal made on the thread pool is the same as one made at once', async () => {
  const signer = newSigner();
  await fc.assert(
    fc.asyncProperty(fc.record({ id: fc.string({ unit: 'binary' }), seq: fc.nat() }), async (claims) => {
      const { jws, hash } = signer.signOnThreadPool('letter+jwt', claims);
      expect({ jws: await jws, hash }).toEqual(signer.sign('letter+jwt', claims));
    }),
    SEEDED,
  );
});

test('base64url is written as Node writes it, and read back', () => {
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => {
      expect(toBase64url(bytes)).toBe(Buffer.from(bytes).toString('base64url'));
      expect(fromBase64url(toBase64url(bytes))).toEqual(bytes);
    }),
    SEEDED,
  );
});

test.each(['AB', 'AAB', 'AA==', 'A', 'AA+/', 'AA AA'])('%j is no spelling of any bytes', (text) => {
  expect(fromBase64url(text)).toBeUndefined();
});

test("a key's kid is the RFC 7638 thumbprint that jose computes", async () => {
  const { publicKey } = newSigner();
  expect(publicKey.kid).toBe(await calculateJwkThumbprint(publicKey));
});

test('jose accepts a seal', async () => {
  const { letters, jwks } = new TestChain({ length: 1 });
  const { protectedHeader } = await jwtVerify(letters[0].seal, createLocalJWKSet(jwks));
  expect(protectedHeader).toEqual({ alg: 'EdDSA', typ: 'letter+jwt', kid: jwks.keys[0].kid });
});

test('a key of another curve signs nothing', () => {
  const pem = generateKeyPairSync('ed448').privateKey.export({ type: 'pkcs8', format: 'pem' });
  expect(() => new Signer(pem)).toThrow('not an Ed25519 key');
});

test('the verifier runs where there is nothing of Node', async () => {
  const { output } = await build({
    input: fileURLToPath(new URL('../../src/seal/verify.ts', import.meta.url)),
    platform: 'browser',
    write: false,
    output: { format: 'iife', name: 'verifier' },
  });
  const { verify } = runInNewContext(`${output[0].code}; verifier`, { TextEncoder, TextDecoder, atob, btoa });
  const chain = new TestChain({ length: 2 });
  expect(await verify(chain.export())).toMatchObject({ valid: true, letters: 2 });
});
