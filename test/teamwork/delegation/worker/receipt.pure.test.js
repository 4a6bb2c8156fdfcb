import fc from 'fast-check';
import { expect, test } from 'vitest';
import { receiptInput, requestInput } from '../../../../src/teamwork/board/tools.ts';
import { keepEnd, keepStart } from '../../../../src/teamwork/delegation/runner/output.ts';
import { parseOutput } from '../../../../src/teamwork/delegation/worker/receipt.ts';
import { fakeGithubToken } from '../../../support/secrets.js';

const SHA = 'ab'.repeat(20);
const read = (json) => parseOutput(JSON.stringify(json));

test.each([
  ['text', ' เสร็จแล้ว\n', 'เสร็จแล้ว'],
  ['colours', '\u001b[32mok\u001b[0m', 'ok'],
  ['nothing', '\n', 'The command succeeded, and printed nothing.'],
  ['broken JSON', '{"outcome": "cut', '{"outcome": "cut'],
  ['JSON that is no receipt', '{"rows": 3}', '{"rows": 3}'],
  ['an outcome that is no text', '{"outcome": {"a": 1}}', '{"outcome": {"a": 1}}'],
  ['a receipt with more after it', '{"outcome": "a"}\nb', '{"outcome": "a"}\nb'],
])('output of %s is the outcome as it is', (_, stdout, outcome) => {
  expect(parseOutput(stdout)).toEqual({ receipt: { outcome }, usage: {} });
});

test.each([
  ['alone', (json) => JSON.stringify(json)],
  ['after other lines', (json) => `working\n{"step": 1}\n${JSON.stringify(json)}\r\n`],
  ['on several lines', (json) => `working\n${JSON.stringify(json, null, 2)}\n`],
  [
    'with inner objects that open a line',
    (json) => `working\n${JSON.stringify(json, null, 1).replace(/^ +/gm, '')}`,
  ],
  ['after a progress bar', (json) => `50%\r100%\r\u001b[K${JSON.stringify(json)}\n`],
  ['in colour', (json) => `working\n\u001b[32m${JSON.stringify(json)}\n\u001b[0m`],
])('a receipt is understood %s', (_, print) => {
  const receipt = { outcome: 'Done', artifacts: [{ kind: 'pr', uri: 'x' }], not_done: ['docs'], commit: SHA };
  const usage = { input_tokens: 120, output_tokens: 0, cost_usd: 0.25 };
  expect(parseOutput(print({ ...receipt, ...usage }))).toEqual({ receipt, usage });
});

test('a receipt is read as leniently as the arguments of a tool', () => {
  expect(read({ outcome: 'Done', notDone: 'docs', commit: SHA.toUpperCase(), inputTokens: '7' })).toEqual({
    receipt: { outcome: 'Done', not_done: ['docs'], commit: SHA },
    usage: { input_tokens: 7 },
  });
});

test('a figure that makes no sense is left out, and not taken for zero', () => {
  expect(read({ input_tokens: -1, output_tokens: 5, cost_usd: null }).usage).toEqual({ output_tokens: 5 });
  expect(read({ input_tokens: '', output_tokens: 1.5, cost_usd: 'free' }).usage).toEqual({});
});

test('what cannot be read is quoted in the outcome, and the rest is kept', () => {
  const artifacts = [{ kind: 'pr' }, { kind: 'page', uri: 'x' }];
  expect(read({ outcome: 'Done', artifacts, commit: 'abc1234' }).receipt).toEqual({
    outcome: 'Done\n\nLeft out of the receipt: artifacts {"kind":"pr"}, commit "abc1234"',
    artifacts: [artifacts[1]],
  });
});

test('a receipt over its limits is cut, and keeps the artifact that failed', () => {
  const artifacts = Array.from({ length: 21 }, (_, n) => ({
    kind: 'page',
    uri: `p${n}`,
    http_status: 380 + n,
  }));
  const { receipt } = read({ outcome: '🙂'.repeat(10_001), artifacts, claims: ['ก'.repeat(501)] });
  expect(receipt.artifacts).toEqual([artifacts[20], ...artifacts.slice(0, 19)]);
  expect(receipt.claims).toEqual([`${'ก'.repeat(495)}[...]`]);
  expect(receipt.outcome).toMatch(/^🙂{9000,}\[\.\.\.\]\n\nLeft out of the receipt: artifacts .*"p19"/u);
});

test('a question is cut to size with its options', () => {
  const { question } = read({ question: 'ก'.repeat(600), options: [...'abcdefghijk'] });
  expect(question).toEqual({ question: `${'ก'.repeat(495)}[...]`, options: [...'abcdefghij'] });
  expect(read({ outcome: 'Done', question: ' ' }).question).toBeUndefined();
});

test('a cut leaves no part of a secret', () => {
  const text = `start of it ${fakeGithubToken()} and the end`;
  expect([keepStart(text, 40), keepEnd(text, 40)]).toEqual(['start of it [...]', '[...] and the end']);
  expect(keepEnd('x'.repeat(999), 10)).toBe('[...]xxxxx');
});

test('whatever a command prints, the relay can accept the receipt and the question', () => {
  const long = fc.tuple(fc.string({ unit: 'binary' }), fc.nat(2000)).map(([text, n]) => text.repeat(n));
  const value = fc.oneof(long, fc.jsonValue(), fc.array(fc.string(), { maxLength: 30, size: 'max' }));
  const artifacts = fc.array(fc.record({ kind: long, uri: long, http_status: fc.integer() }), {
    maxLength: 3,
  });
  const names = ['outcome', 'claims', 'next_step', 'commit', 'question', 'options'];
  const json = fc.record(
    { ...Object.fromEntries(names.map((name) => [name, value])), artifacts: fc.oneof(artifacts, value) },
    { requiredKeys: [] },
  );
  const questionInput = requestInput.input.pick({ question: true, options: true }).optional();
  fc.assert(
    fc.property(fc.oneof(long, json.map(JSON.stringify)), (stdout) => {
      const { receipt, question } = parseOutput(stdout);
      expect(receiptInput.safeParse(receipt).error).toBeUndefined();
      expect(questionInput.safeParse(question).error).toBeUndefined();
    }),
    { seed: 8, numRuns: 100 },
  );
});
