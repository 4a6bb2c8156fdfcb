import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { explain, verify } from '../../src/seal/verify.ts';
import { newSigner, TestChain, withClaims } from '../support/exports.js';

const chain = new TestChain({ length: 4 });
const [first, second, third] = chain.letters;

async function problemsOf(text, options) {
  const { valid, problems } = await verify(text, options);
  expect(valid).toBe(problems.length === 0);
  return problems.map(({ code, seq }) => [code, seq].join(' ').trim());
}

const withSecond = (letter) => chain.export({ letters: chain.letters.with(1, letter) });

describe('a sound export', () => {
  test('is valid, and pinned only by keys from outside the file', async () => {
    const verdict = { valid: true, letters: 4, problems: [] };
    expect(await verify(chain.export())).toEqual({ ...verdict, pinned: false });
    expect(await verify(chain.export(), { keys: chain.jwks })).toEqual({ ...verdict, pinned: true });
  });

  test('may hold no letter', async () => {
    expect(await verify(new TestChain().export())).toMatchObject({ valid: true, letters: 0 });
  });

  test.each([
    ['with a BOM', (text) => `\uFEFF${text}`],
    ['with CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['with blank lines', (text) => `\n${text.replaceAll('\n', '\n \n')}`],
    ['without its last newline', (text) => text.trimEnd()],
    ['as a list of lines', (text) => text.split('\n')],
    ['as a stream of lines', (text) => ReadableStream.from(text.split('\n'))],
  ])('stays valid %s', async (_, resave) => {
    expect(await verify(resave(chain.export()))).toMatchObject({ valid: true, letters: 4 });
  });

  test('may span a new signing key and a new epoch', async () => {
    const rotated = new TestChain({ length: 1 }).use(newSigner()).add({ epoch: 1_800_000_000 });
    expect(await problemsOf(rotated.export())).toEqual([]);
  });
});

describe('one letter', () => {
  const { seal, content } = second;
  const [header, payload] = seal.split('.');
  const unsigned = Buffer.from('{"alg":"none","typ":"letter+jwt"}').toString('base64url');

  test.each([
    ['an edited body', { seal, content: content.replace('สวัสดี', 'ลาก่อน') }, 'content_changed'],
    ['recomposed accents', { seal, content: content.normalize('NFC') }, 'content_changed'],
    [
      'a lone surrogate for U+FFFD',
      { seal, content: content.replace('\uFFFD', '\uD800') },
      'content_changed',
    ],
    ["another letter's content", { seal, content: first.content }, 'content_changed'],
    ['a changed sender', { seal: withClaims(seal, { from: 'operator' }), content }, 'bad_signature'],
    [
      "another's signature",
      { seal: `${header}.${payload}.${first.seal.split('.')[2]}`, content },
      'bad_signature',
    ],
    ['no signature', { seal: `${header}.${payload}.`, content }, 'bad_signature'],
    ['the algorithm none', { seal: `${unsigned}.${payload}.`, content }, 'malformed'],
    ['a head for a seal', { seal: chain.head(), content }, 'malformed'],
    ['no seal', { content }, 'malformed'],
    ["a stranger's seal", new TestChain({ length: 2 }).letters[1], 'unknown_key'],
    ['dropped content', { seal }, 'content_missing'],
    ["another letter's pruned notice", { seal, pruned: chain.prunedNotice(1) }, 'content_missing'],
    [
      "another relay's pruned notice",
      { seal, pruned: chain.prunedNotice(2, { iss: 'x' }) },
      'content_missing',
    ],
    ["a stranger's pruned notice", { seal, pruned: new TestChain().prunedNotice(2) }, 'content_missing'],
    ['its own seal for a pruned notice', { seal, pruned: seal }, 'content_missing'],
    [
      'new content beside a notice',
      { seal, content: '{}', pruned: chain.prunedNotice(2) },
      'content_changed',
    ],
  ])('with %s is one problem', async (_, letter, code) => {
    expect(await problemsOf(withSecond(letter))).toEqual([`${code} 2`]);
  });

  test('may have a pruned notice in place of its content', async () => {
    expect(await problemsOf(withSecond({ seal, pruned: chain.prunedNotice(2) }))).toEqual([]);
  });
});

describe('the order of letters', () => {
  test.each([
    [[1, 3, 4], ['gap 2']],
    [[1, 4], ['gap 2']],
    [[1, 2, 2, 3, 4], ['repeat 2']],
    [[1, 2, 3, 4, 1], ['repeat 1']],
    [[1, 3, 2, 4], ['reordered 2']],
    [[2, 3, 4, 1], ['reordered 1']],
    [
      [1, 4, 2],
      ['reordered 2', 'gap 3'],
    ],
    [[3, 4], ['missing_start 1']],
    [[1, 2], ['missing_tail 3']],
    [[], ['missing_tail 1']],
  ])('%j has %j', async (seqs, problems) => {
    expect(await problemsOf(chain.export({ letters: chain.pick(...seqs) }))).toEqual(problems);
  });

  test.each([0, 2, 4])('a stray line after %i letters casts no doubt on the others', async (place) => {
    const letters = chain.letters.toSpliced(place, 0, 'stray');
    expect(await problemsOf(chain.export({ letters }))).toEqual([`malformed ${place + 1}`]);
  });

  test('a file cut off within its last line is malformed there', async () => {
    expect(await problemsOf(chain.export().slice(0, -20))).toEqual(['malformed 4']);
  });

  test('a letter sealed anew in the same place breaks the link to the next', async () => {
    const fork = new TestChain({ length: 1, signer: chain.signer }).add({ body: 'other words' });
    expect(await problemsOf(withSecond(fork.letters[1]))).toEqual(['broken_link 3']);
  });

  test.each([{ box: 'muse' }, { iss: 'relay_two' }])('a letter of %j does not belong', async (origin) => {
    const other = new TestChain({ length: 2, signer: chain.signer, ...origin });
    expect(await problemsOf(withSecond(other.letters[1]))).toEqual(['wrong_box 2', 'gap 2']);
  });

  test('neither a letter nor the head may return to an earlier signing key', async () => {
    const [old, fresh] = [newSigner(), newSigner()];
    const returning = new TestChain({ length: 1, signer: old }).use(fresh).add().use(old);
    expect(await problemsOf(returning.export())).toEqual(['earlier_key']);
    expect(await problemsOf(returning.add().use(fresh).export())).toEqual(['earlier_key 3']);
  });

  test('a letter may not return to an earlier epoch', async () => {
    const returning = new TestChain().add({ epoch: 5 }).add({ epoch: 4 });
    expect(await problemsOf(returning.export())).toEqual(['earlier_epoch 2']);
  });
});

describe('heads', () => {
  const rewritten = new TestChain({ length: 1, signer: chain.signer }).add({ body: 'other' }).add().add();

  test.each([
    ['is missing', null, 'bad_head'],
    ['was edited', withClaims(chain.head(), { seq: 3 }), 'bad_head'],
    ['stops before the last letter', chain.heads[3], 'head_mismatch 4'],
    ['names another last letter', rewritten.head(), 'head_mismatch 4'],
  ])('a head that %s is a problem', async (_, head, problem) => {
    expect(await problemsOf(chain.export({ head }))).toEqual([problem]);
  });

  test.each([0, 2, 4])('the chain passes through the head kept after %i letters', async (seq) => {
    expect(await problemsOf(chain.export(), { head: `${chain.heads[seq]}\n` })).toEqual([]);
  });

  test('only a kept head exposes a tail that was cut off along with its head', async () => {
    const cut = chain.export({ letters: [first, second, third], head: chain.heads[3] });
    expect(await problemsOf(cut)).toEqual([]);
    expect(await problemsOf(cut, { head: chain.head() })).toEqual(['missing_tail 4']);
  });

  test('only a kept head exposes history rewritten with the signing key', async () => {
    expect(await problemsOf(rewritten.export(), { keys: chain.jwks })).toEqual([]);
    expect(await problemsOf(rewritten.export(), { head: chain.heads[3] })).toEqual(['head_mismatch 3']);
  });

  test.each([
    ['empty', '', 'bad_head'],
    ["a stranger's", new TestChain().head(), 'bad_head'],
    ["another box's", new TestChain({ signer: chain.signer, box: 'muse' }).head(), 'wrong_box'],
  ])('a kept head that is %s is no pass', async (_, head, problem) => {
    expect(await problemsOf(chain.export(), { head })).toEqual([problem]);
  });
});

describe('keys', () => {
  const forged = new TestChain({ length: 1 });

  test("a forger's export vouches for itself, and fails against pinned keys", async () => {
    expect(await verify(forged.export())).toMatchObject({ valid: true, pinned: false });
    expect(await problemsOf(forged.export(), { keys: chain.jwks })).toEqual(['bad_head', 'unknown_key 1']);
  });

  test.each([{ keys: [] }, {}, null])('pinning %j never falls back on the keys in the file', async (keys) => {
    expect(await verify(chain.export(), { keys })).toMatchObject({ valid: false, pinned: true });
  });

  test('a key is known by its thumbprint, not by the kid that a set gives it', async () => {
    const keys = { keys: [{ ...forged.signer.publicKey, kid: chain.signer.publicKey.kid }] };
    expect(await problemsOf(chain.export({ keys }))).toContain('unknown_key 1');
  });

  test('keys of other types, and broken ones, are passed over', async () => {
    const keys = { keys: [null, { kty: 'RSA' }, { crv: 'Ed25519', x: '!' }, ...chain.jwks.keys] };
    expect(await problemsOf(chain.export(), { keys })).toEqual([]);
  });
});

describe('what is no export', () => {
  test.each([
    '',
    '\n\n',
    'hello',
    'null',
    '[]',
    '{}',
    '{"keys":7,"head":7}',
    '\0\uFFFD',
    JSON.stringify(first),
  ])('is not valid (%#)', async (text) => {
    expect(await problemsOf(text)).toEqual(['bad_head']);
  });

  test('yields at most a thousand problems', async () => {
    const { letters, problems } = await verify(chain.export() + 'stray\n'.repeat(5000));
    expect([letters, problems.length]).toEqual([5004, 1000]);
  });
});

test('any single change to an export is caught', async () => {
  const rotated = new TestChain({ length: 2 }).use(newSigner()).add();
  const letters = rotated.letters.with(0, { seal: rotated.letters[0].seal, pruned: rotated.prunedNotice(1) });
  const lines = rotated.export({ letters }).trimEnd().split('\n');
  const line = fc.nat(lines.length - 1);
  const signedPart = (text) => Math.max(0, text.indexOf('"head"'));
  const change = fc.oneof(
    line.map((at) => lines.toSpliced(at, 1)),
    fc.tuple(line, line).map(([from, to]) => lines.toSpliced(to, 0, lines[from])),
    fc.tuple(line, line).map(([a, b]) => lines.with(a, lines[b]).with(b, lines[a])),
    {
      weight: 12,
      arbitrary: fc
        .tuple(
          line,
          fc.noBias(fc.nat()),
          fc.nat(1),
          fc.constantFrom('', 'A', 'b', '0', '-', '.', '=', '"', 'ก'),
        )
        .map(([at, number, removed, added]) => {
          const [text, start] = [lines[at], signedPart(lines[at])];
          const index = start + (number % (text.length - start));
          return lines.with(at, text.slice(0, index) + added + text.slice(index + removed));
        }),
    },
  );
  expect(await problemsOf(lines, { keys: rotated.jwks })).toEqual([]);
  await fc.assert(
    fc.asyncProperty(change, async (changed) => {
      fc.pre(changed.join('\n') !== lines.join('\n'));
      expect((await verify(changed, { keys: rotated.jwks })).valid).toBe(false);
    }),
    { seed: 1, numRuns: 120 },
  );
});

test('a problem is explained in words that name its letter', () => {
  expect(explain({ code: 'content_changed', seq: 7 })).toBe('the content of letter 7 was changed');
  expect(explain({ code: 'earlier_key' })).toBe('the head returns to a retired signing key');
});

test.each([
  ['little-endian', '', false],
  ['big-endian', '', true],
  ['little-endian with a BOM', '\uFEFF', false],
  ['big-endian with a BOM', '\uFEFF', true],
])('an export in UTF-16, %s, is named as that', async (_, bom, swapped) => {
  const bytes = Buffer.from(bom + chain.export(), 'utf16le');
  const { valid, problems } = await verify(String(swapped ? bytes.swap16() : bytes));
  expect([valid, problems]).toEqual([false, [{ code: 'utf16' }]]);
  expect(explain(problems[0])).toMatch(/is UTF-16/);
});
