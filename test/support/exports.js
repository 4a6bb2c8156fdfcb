// Exports made without a relay, so that a test can sign what no relay would.

import { nativeCrypto } from '../../src/seal/native.ts';
import { generateSigningKey, Signer } from '../../src/seal/sign.ts';

export const newSigner = () => new Signer(generateSigningKey());

const ISSUED = { v: 1, iss: 'relay_one', iat: 1_800_000_000 };

export class TestChain {
  letters = [];
  /** The head as it stood after each number of letters. */
  heads = [];
  #hash = '';

  constructor({ length = 0, signer = newSigner(), ...origin } = {}) {
    this.origin = { ...ISSUED, box: 'grok', epoch: 1, ...origin };
    this.signer = signer;
    this.jwks = { keys: [signer.publicKey] };
    this.heads.push(this.head());
    for (let count = 0; count < length; count++) this.add();
  }

  use(signer) {
    this.signer = signer;
    if (!this.jwks.keys.includes(signer.publicKey)) this.jwks.keys.push(signer.publicKey);
    return this;
  }

  add({ body = 'สวัสดี 🔔 cafe\u0301\r\n\uFFFD', ...claims } = {}) {
    const seq = this.letters.length + 1;
    const content = JSON.stringify({ salt: `s${seq}`, to: this.origin.box, subject: '', body, thread: 't' });
    const { jws, hash } = this.signer.sign('letter+jwt', {
      ...this.origin,
      id: `letter_${seq}`,
      from: 'muse',
      seq,
      prev: this.#hash,
      content_sha256: nativeCrypto.sha256(content),
      ...claims,
    });
    this.#hash = hash;
    this.letters.push({ seal: jws, content });
    this.heads.push(this.head());
    return this;
  }

  head() {
    return this.signer.sign('head+jwt', { ...this.origin, seq: this.letters.length, hash: this.#hash }).jws;
  }

  prunedNotice(seq, claims) {
    return this.signer.sign('pruned+jwt', { ...ISSUED, id: `letter_${seq}`, ...claims }).jws;
  }

  /** The letters with these numbers, in this order. */
  pick(...seqs) {
    return seqs.map((seq) => this.letters[seq - 1]);
  }

  export({ letters = this.letters, head = this.head(), keys = this.jwks } = {}) {
    return [{ keys, head }, ...letters].map((record) => `${JSON.stringify(record)}\n`).join('');
  }
}

/** A token with other claims under its old signature. */
export function withClaims(jws, claims) {
  const [header, payload, signature] = jws.split('.');
  const changed = { ...JSON.parse(Buffer.from(payload, 'base64url')), ...claims };
  return [header, Buffer.from(JSON.stringify(changed)).toString('base64url'), signature].join('.');
}
