import fc from 'fast-check';
import { expect, test } from 'vitest';
import { concludeDecision, countVotes } from '../../src/seal/tally.ts';

const MODELS = ['simple-majority', 'weighted', 'consensus', 'sangha'];
const DEADLINE = 1_800_000_000_000;
const SEEDED = { seed: 8725, numRuns: 2000 };

const voteOf = (participant, option) => ({ participant, option, abstain: option === undefined });

/** `cast` has a letter for each of a, b, c, d: an option, - to abstain, or a space for silence. a weighs 3. */
function pollOf(voting_model, cast, quorum = 2) {
  const participants = [...'abcd'];
  const votes = [...cast].flatMap((mark, at) =>
    mark === ' ' ? [] : voteOf(participants[at], mark === '-' ? undefined : mark),
  );
  return {
    voting_model,
    options: [...'XYZ'],
    participants,
    weights: { a: 3, b: 1, c: 1, d: 1 },
    quorum,
    votes,
  };
}

test.each([
  ['simple-majority', 'YXX ', 'X, so far'],
  ['simple-majority', 'XXX ', 'X'],
  ['simple-majority', 'XX- ', 'X'],
  ['simple-majority', 'XX  ', 'X, so far'],
  ['simple-majority', 'XXYZ', 'X'],
  ['simple-majority', 'XXYY', 'tie'],
  ['simple-majority', 'X   ', 'no_quorum'],
  ['simple-majority', 'X-  ', 'X, so far'],
  ['simple-majority', '----', 'only_abstentions'],
  ['weighted', 'YXX ', 'Y, so far'],
  ['weighted', 'YXX-', 'Y'],
  ['weighted', 'YXXX', 'tie'],
  ['weighted', 'Y-  ', 'Y'],
  ['weighted', 'Y   ', 'no_quorum'],
  ['weighted', ' XXX', 'X, so far'],
  ['consensus', 'XXX ', 'X, so far'],
  ['consensus', 'X---', 'X'],
  ['consensus', 'XXXY', 'split'],
  ['consensus', '--  ', 'only_abstentions'],
  ['sangha', 'XXX ', 'not_all_voted'],
  ['sangha', 'XX--', 'X'],
  ['sangha', 'XXXY', 'split'],
  ['sangha', '----', 'only_abstentions'],
])('under %s, "%s" comes to %s', (model, cast, expected) => {
  const { winner, certain, obstacle } = countVotes(pollOf(model, cast));
  expect(obstacle ?? (certain ? winner : `${winner}, so far`)).toBe(expected);
});

test('a lead that is not certain wins at the deadline, and only final votes for others are dissent', () => {
  const votes = [
    voteOf('a', 'Z'),
    voteOf('b', 'X'),
    voteOf('c', 'Y'),
    voteOf('a', 'X'),
    { ...voteOf('c', 'Z'), rationale: 'Cost.' },
  ];
  const poll = { ...pollOf('simple-majority', ''), votes, deadline: new Date(DEADLINE).toISOString() };
  expect(concludeDecision(poll, DEADLINE - 1)).toBeUndefined();
  expect(concludeDecision(poll, DEADLINE)).toEqual({
    status: 'resolved',
    outcome: 'X',
    dissent: [{ participant: 'c', option: 'Z', rationale: 'Cost.' }],
  });
  expect(concludeDecision({ ...poll, quorum: 4 }, DEADLINE)).toEqual({ status: 'abandoned', dissent: [] });
});

const polls = fc
  .record({ size: fc.integer({ min: 2, max: 6 }), choices: fc.integer({ min: 2, max: 3 }) })
  .chain(({ size, choices }) => {
    const participants = ['a', 'b', 'constructor', 'd', 'e', 'f'].slice(0, size);
    const options = ['X', '__proto__', 'Z'].slice(0, choices);
    // One option is favoured, or unanimity would hardly be met.
    const vote = fc.tuple(
      fc.constantFrom(...participants),
      fc.constantFrom(options[1], options[1], ...options, undefined),
    );
    return fc.record({
      participants: fc.constant(participants),
      options: fc.constant(options),
      voting_model: fc.constantFrom(...MODELS),
      weights: fc.record(
        Object.fromEntries(participants.map((name) => [name, fc.integer({ min: 1, max: 5 })])),
      ),
      quorum: fc.integer({ min: 1, max: size }),
      votes: fc.array(
        vote.map((pair) => voteOf(...pair)),
        { maxLength: 12, size: 'max' },
      ),
    });
  });

test("the tally does not depend on the order of different participants' votes", () => {
  const shuffled = polls.chain((poll) =>
    fc.tuple(fc.constant(poll), fc.shuffledSubarray(poll.votes, { minLength: poll.votes.length })),
  );
  const property = fc.property(shuffled, ([poll, order]) => {
    // The turns are shuffled, and each participant casts its own votes in the same order as before.
    const left = [...poll.votes];
    const votes = order.flatMap(({ participant }) =>
      left.splice(
        left.findIndex((vote) => vote.participant === participant),
        1,
      ),
    );
    expect(countVotes({ ...poll, votes })).toEqual(countVotes(poll));
  });
  fc.assert(property, SEEDED);
});

/** Every way in which the silent could go on: each stays silent, abstains, or votes for an option. */
function futuresOf({ participants, options, votes }) {
  const silent = participants.filter((name) => !votes.some(({ participant }) => participant === name));
  return silent.reduce(
    (futures, name) =>
      futures.flatMap((past) => [
        past,
        ...[undefined, ...options].map((option) => [...past, voteOf(name, option)]),
      ]),
    [votes],
  );
}

/** The rules as the manual words them, written apart from the code that is tested. */
function winnerByTheBook({ participants, options, voting_model, weights, quorum }, votes) {
  const finals = participants.flatMap(
    (name) => votes.findLast(({ participant }) => participant === name) ?? [],
  );
  const score = (option) =>
    finals
      .filter((vote) => vote.option === option)
      .reduce((sum, vote) => sum + (voting_model === 'weighted' ? weights[vote.participant] : 1), 0);
  const most = (option) => options.every((other) => other === option || score(other) < score(option));
  const alone = (option) =>
    score(option) > 0 && finals.every((vote) => vote.abstain || vote.option === option);
  const byAll = (option) => alone(option) && finals.length === participants.length;
  const wins = { 'simple-majority': most, weighted: most, consensus: alone, sangha: byAll }[voting_model];
  return finals.length >= quorum ? options.find(wins) : undefined;
}

test('a result is early exactly when the missing votes could not have changed it', () => {
  const met = new Set();
  const property = fc.property(polls, (poll) => {
    const { winner, certain, silent } = countVotes(poll);
    expect(winner).toBe(winnerByTheBook(poll, poll.votes));
    const holds =
      winner !== undefined && futuresOf(poll).every((votes) => winnerByTheBook(poll, votes) === winner);
    expect(certain).toBe(holds);
    if (certain) met.add(`${poll.voting_model}${silent.length > 0 ? ', with votes missing' : ''}`);
  });
  fc.assert(property, SEEDED);
  expect(met).toEqual(
    new Set([...MODELS, 'simple-majority, with votes missing', 'weighted, with votes missing']),
  );
});
