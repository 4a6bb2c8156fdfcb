// The judge of the benchmark of faults: each check passes on sound evidence, and fails on what it is there to find.

import { expect, test } from 'vitest';
import { CHECKS, checkInvariants } from '../bench/faults/invariants.js';
import { onceEach, plan } from '../bench/faults/plan.js';
import { SeededRandom } from '../bench/faults/seeded-random.js';
import { Sites, writeIn } from '../bench/faults/writes.js';

/** Muse, on a quota of one, has sent Grok a letter and been refused a second. */
function soundEvidence() {
  const draft = (subject) => ({ to: 'grok', cc: [], subject, body: 'สวัสดี' });
  const letter = { id: 'a', from: 'muse', box: 'grok', seq: 1, subject: 'first', body: 'สวัสดี' };
  return {
    sends: [
      { from: 'muse', draft: draft('first'), receipt: { id: 'a', to: 'grok' } },
      { from: 'muse', draft: draft('second'), refused: 'quota_exceeded' },
    ],
    letters: [{ ...letter, quiet: false, read: false }],
    boxes: [
      { name: 'muse', seq: 0, unread: 0, sent: 1 },
      { name: 'grok', seq: 1, unread: 1, sent: 0 },
    ],
    quotas: new Map([['muse', 1]]),
    rungUpTo: () => 1,
    ...{ ledger: ['muse'], logged: ['a'], readers: ['grok'], listed: ['a'], marked: [] },
    ...{ damage: [], mishaps: [], overlooked: [] },
  };
}

const FLAWS = [
  ['a lost letter', /acknowledged/, () => ({ letters: [] })],
  ['a letter stored twice', /acknowledged/, ({ letters: [a] }) => ({ letters: [a, { ...a, id: 'b' }] })],
  ['changed text', /acknowledged/, ({ letters: [a] }) => ({ letters: [{ ...a, body: '' }] })],
  ['a refused letter', /no other/, ({ letters: [a] }) => ({ letters: [a, { ...a, subject: 'second' }] })],
  ['a letter from nowhere', /no other/, ({ letters: [a] }) => ({ letters: [a, { ...a, subject: '?' }] })],
  ['a broken chain', /chain/, () => ({ damage: ['broken'] })],
  ['a quota passed', /quota/, () => ({ quotas: new Map([['muse', 0]]) })],
  ['a quota spent on nothing', /quota/, () => ({ quotas: new Map([['muse', 2]]) })],
  ['a quota never reached', /quota/, ({ sends: [first] }) => ({ sends: [first] })],
  ['a lost ring', /rung/, () => ({ rungUpTo: () => 0 })],
  ['a letter that its reader missed', /readers/, () => ({ listed: [] })],
  ['a lost mark', /readers/, () => ({ marked: ['a'] })],
  ['a wrong counter', /counters/, ({ boxes: [, grok] }) => ({ boxes: [{ ...grok, unread: 0 }] })],
  ['a send missing from the ledger', /ledger/, () => ({ ledger: [] })],
  ['a send logged twice', /log agree/, () => ({ logged: ['a', 'a'] })],
  ['a crash', /by itself/, () => ({ mishaps: ['serve ended'] })],
  ['a write that was never struck', /overlooked/, () => ({ overlooked: ['send: insert tags'] })],
];

test('sound evidence passes, and every check has a flaw to find', () => {
  expect(checkInvariants(soundEvidence())).toEqual([]);
  expect(Object.keys(CHECKS).filter((name) => !FLAWS.some(([, check]) => check.test(name)))).toEqual([]);
});

test.each(FLAWS)('the judge finds %s', (_, check, spoil) => {
  const sound = soundEvidence();
  const failed = checkInvariants({ ...sound, ...spoil(sound) }).map((problem) => problem.check);
  expect(failed).toContainEqual(expect.stringMatching(check));
});

test('a new write of a send becomes a place to strike, and a read does not', () => {
  const upsert = 'insert into "boxes" values (?) on conflict ("name") do update set "seq" = 1';
  const statements = [
    upsert,
    'select * from "sends" for update',
    'insert into "sends" values (?)',
    upsert,
    'insert into "letters" values (?)',
    'with gone as (delete from "drafts") update "tags" set "n" = 1',
    'commit',
  ];
  const sites = new Sites('other');
  sites.note(statements.flatMap((sql) => writeIn(sql) ?? []));
  expect(sites.list().map(({ name }) => name)).toEqual([
    'send: commit',
    'send: delete drafts + update tags',
    'send: insert boxes',
    'send: insert boxes before the ledger',
    'send: insert letters',
    'send: insert sends',
  ]);
});

test('a seed repeats its plan, in which a slow kind comes once', () => {
  const kinds = [{ weight: 9 }, { weight: 1 }, { slow: true }];
  const planFor = (seed) => plan(kinds, 1000, new SeededRandom(seed, 'plan'));
  expect(planFor(1)).toHaveLength(1000);
  expect(planFor(1)).toEqual(planFor(1));
  expect(planFor(1)).not.toEqual(planFor(2));
  expect(planFor(1).filter(({ slow }) => slow)).toHaveLength(1);
});

test('kinds can be chosen by name, and a name that fits none is no empty run', () => {
  const kinds = [{ name: 'held lock' }, { name: 'held lock, until sends give up', slow: true }];
  const chosen = (words) => onceEach(kinds, words, new SeededRandom(1, 'plan'));
  expect(chosen(true)).toEqual([kinds[0]]);
  expect(chosen('until')).toEqual([kinds[1]]);
  expect(() => chosen('flood')).toThrow("no kind of fault has 'flood' in its name");
});
