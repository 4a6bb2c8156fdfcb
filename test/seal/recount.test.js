// Exports of decisions made without a relay, so that a test can sign what no relay would.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nativeCrypto } from '../../src/seal/native.ts';
import { explain, verify } from '../../src/seal/verify.ts';
import { newSigner, TestChain } from '../support/exports.js';

const box = new TestChain({ length: 3 });
const at = '2027-01-15T08:00:00.000Z';
const vote = (participant, option) => ({ participant, option, abstain: false, at });
const turn = (id) => ({ speaker: 'muse', copies: [{ to: 'grok', id }], at });

const RECORD = {
  decision_id: 'dec_one',
  status: 'resolved',
  options: ['X', 'Y'],
  voting_model: 'simple-majority',
  binding: false,
  participants: ['grok', 'chatgpt', 'muse'],
  weights: { grok: 1, chatgpt: 1, muse: 3 },
  quorum: 2,
  rounds: [turn('letter_1'), turn('letter_2')],
  votes: [vote('grok', 'X'), vote('chatgpt', 'X'), { ...vote('muse', 'Y'), rationale: 'แพง' }],
  outcome: 'X',
  dissent: [{ participant: 'muse', option: 'Y', rationale: 'แพง' }],
  deadline: '2027-01-16T08:00:00.000Z',
  closed_at: at,
};

function signed(change, { signer = box.signer, ...claims } = {}) {
  const content = JSON.stringify({ ...RECORD, ...change });
  const usual = {
    v: 1,
    iss: 'relay_one',
    id: 'dec_one',
    epoch: 1,
    iat: 1,
    content_sha256: nativeCrypto.sha256(content),
  };
  return { seal: signer.sign('decision+jwt', { ...usual, ...claims }).jws, content };
}

const fileOf = (decision, letters = box.pick(1, 2)) =>
  [{ keys: box.jwks, decision }, ...letters].map((line) => JSON.stringify(line));

async function problemsOf(file, options) {
  const { valid, problems, decision } = await verify(file, { keys: box.jwks, ...options });
  expect([valid, decision !== undefined]).toEqual(Array(2).fill(problems.length === 0));
  for (const problem of problems) expect(explain(problem)).toMatch(/^(?!.*undefined)\w+ /);
  return problems.map(({ code, round }) => (round ? `${code} ${round}` : code));
}

test('a sound export is valid, and gives its record', async () => {
  expect(await verify(fileOf(signed()))).toEqual({
    valid: true,
    pinned: false,
    letters: 2,
    problems: [],
    decision: RECORD,
  });
});

const withVotes = (...votes) => ({ votes: [...RECORD.votes, ...votes] });
const abandoned = { status: 'abandoned', outcome: undefined, dissent: [] };

test.each([
  ['another outcome', { outcome: 'Y' }, ['wrong_outcome']],
  ['the outcome of another model', { voting_model: 'weighted' }, ['wrong_outcome']],
  ['a changed vote that was not counted', withVotes(vote('grok', 'Y')), ['wrong_outcome']],
  ['a winner given up as abandoned', { ...abandoned, closed_at: RECORD.deadline }, ['wrong_outcome']],
  ['an outcome without quorum', { quorum: 4, closed_at: RECORD.deadline }, ['wrong_outcome']],
  ['an early end to a split', { ...abandoned, voting_model: 'consensus' }, ['closed_early']],
  [
    'an early end to a narrow lead',
    { participants: [...RECORD.participants, 'x'], weights: { ...RECORD.weights, x: 1 } },
    ['closed_early'],
  ],
  ['dissent left out', { dissent: [] }, ['wrong_dissent']],
  ['dissent without its reason', { dissent: [{ participant: 'muse', option: 'Y' }] }, ['wrong_dissent']],
  ["an outsider's vote", withVotes(vote('claude', 'X')), ['invalid_vote']],
  ['a vote for no option', { votes: [vote('grok', 'Z'), ...RECORD.votes] }, ['invalid_vote']],
  ['an abstention for an option', withVotes({ ...vote('grok', 'X'), abstain: true }), ['invalid_vote']],
  ['a vote at the deadline', withVotes({ ...vote('grok', 'X'), at: RECORD.deadline }), ['invalid_vote']],
  ['a binding outcome without a task', { binding: true }, ['wrong_task']],
  ['advice with a task', { task_id: 'task' }, ['wrong_task']],
  ['an open record', { closed_at: undefined }, ['malformed_decision']],
  ['another id', { decision_id: 'dec_two' }, ['malformed_decision']],
  ['a weight below 1', { weights: { ...RECORD.weights, muse: -1 } }, ['malformed_decision']],
  [
    'a turn put in the mouth of another',
    { rounds: [turn('letter_1'), { ...turn('letter_2'), speaker: 'chatgpt' }] },
    ['turn_changed 2'],
  ],
  [
    'a split abandoned at its deadline',
    { ...abandoned, voting_model: 'consensus', closed_at: RECORD.deadline },
    [],
  ],
])('the recount does not take the word of a good signature for %s', async (_, change, problems) => {
  expect(await problemsOf(fileOf(signed(change)))).toEqual(problems);
});

test('the seal must be that of a decision, by a pinned key', async () => {
  const [letter] = box.letters;
  for (const decision of [
    signed({}, { signer: newSigner() }),
    letter,
    null,
    'text',
    { content: signed().content },
  ])
    expect(await problemsOf(fileOf(decision))).toEqual(['bad_decision_seal']);
  expect(await problemsOf(fileOf({ seal: signed().seal }))).toEqual(['decision_changed']);
});

test('each letter of the discussion must be there, once, whole or pruned by the relay', async () => {
  const [first, second, third] = box.letters;
  const check = (...letters) => problemsOf(fileOf(signed(), letters));
  expect(await check(second, { seal: first.seal, pruned: box.prunedNotice(1) })).toEqual([]);
  expect(await check(first)).toEqual(['turn_missing 2']);
  expect(await check({ seal: first.seal }, second)).toEqual(['turn_changed 1']);
  expect(await check(first, { ...second, content: first.content })).toEqual(['turn_changed 2']);
  expect(await check(first, second, third, first, null)).toEqual(['stray_letter']);
  expect(await problemsOf(fileOf(signed({}, { iss: 'relay_two' })))).toEqual([
    'turn_changed 1',
    'turn_changed 2',
  ]);
});

test('a decision does not pass for the box whose head was given', async () => {
  expect(await problemsOf(fileOf(signed()), { head: box.head() })).toEqual(['not_a_box']);
});

test('whatever a signed field holds, there is a verdict', async () => {
  const values = fc.oneof(fc.jsonValue(), fc.constantFrom([], [null], [{}], {}));
  const property = fc.asyncProperty(fc.constantFrom(...Object.keys(RECORD)), values, async (field, value) => {
    await expect(verify(fileOf(signed({ [field]: value }), []))).resolves.toHaveProperty('problems');
  });
  await fc.assert(property, { seed: 8725, numRuns: 200 });
});
