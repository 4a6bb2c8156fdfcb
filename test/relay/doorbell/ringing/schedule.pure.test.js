// The schedule against a model that knows each letter, where the schedule knows only two numbers.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../../../src/platform/clock.ts';
import {
  afterResume,
  afterRing,
  initialBellState,
  nextRingAt,
  withPendingRing,
} from '../../../../src/relay/doorbell/ringing/schedule.ts';

const MERGE_SECONDS = 60;

/** `heard`: the target acted on the request. `outcome`: what the doorbell learnt, which after a crash is nothing. */
const FATES = {
  accepted: { heard: true, outcome: { result: 'accepted' } },
  failed: { outcome: { result: 'failed', reason: 'HTTP 500' } },
  throttled: { outcome: { result: 'failed', reason: 'HTTP 429', retryAfterMs: HOUR } },
  shut: { outcome: { result: 'permanent', reason: 'HTTP 410' } },
  answerLost: { heard: true, outcome: { result: 'failed', reason: 'no answer in time' } },
  crashBefore: {},
  crashAfter: { heard: true },
};

class Model {
  now = DAY;
  state = initialBellState('grok/1');
  letters = [];
  /** The target drops a ring whose id it has seen. */
  seen = new Set();
  ids = 0;
  silentUntil = 0;

  get waiting() {
    return this.letters.filter(({ quiet, read }) => !quiet && !read);
  }

  get level() {
    return { first_loud: this.waiting[0]?.seq ?? 0, last_loud: this.waiting.at(-1)?.seq ?? 0 };
  }

  get due() {
    return nextRingAt(this.state, this.level, MERGE_SECONDS);
  }

  arrive(quiet) {
    this.letters.push({ seq: this.letters.length + 1, quiet });
  }

  read(index) {
    if (this.waiting.length > 0) this.waiting[index % this.waiting.length].read = true;
  }

  wait(ms) {
    this.now += ms;
  }

  resume() {
    this.state = afterResume(this.state);
    this.silentUntil = 0;
  }

  /** One turn of the doorbell. `meanwhile` happens while the request is on its way. */
  turn(fate, meanwhile = []) {
    if (this.due === undefined || this.due > this.now) return;
    expect(this.waiting, 'mail that is read or quiet rang').not.toEqual([]);
    expect(this.state.paused_at, 'a paused bell rang').toBeNull();
    expect(this.now, 'Retry-After was ignored').toBeGreaterThanOrEqual(this.silentUntil);

    const { heard, outcome } = FATES[fate];
    this.state = withPendingRing(this.state, this.level, `ring ${++this.ids}`);
    if (heard && !this.seen.has(this.state.pending_id)) {
      this.seen.add(this.state.pending_id);
      for (const letter of this.letters) letter.rung = true;
    }
    this.play(meanwhile);
    if (outcome) this.state = afterRing(this.state, outcome, this.now);
    if (outcome?.retryAfterMs) this.silentUntil = this.now + outcome.retryAfterMs;
    const forgotten = this.waiting.filter(({ seq, rung }) => seq <= this.state.rung_seq && !rung);
    expect(forgotten, 'a letter counts as rung that the target never heard of').toEqual([]);
  }

  play(moves) {
    for (const [move, ...args] of moves) this[move](...args);
    return this;
  }

  /** Lets a healthy target take the next ring. */
  ringNext() {
    this.now = Math.max(this.now, this.due);
    this.turn('accepted');
  }
}

const move = (name, ...args) => fc.tuple(fc.constant(name), ...args);
const mail = fc.oneof(move('arrive', fc.constantFrom(false, false, true)), move('read', fc.nat(5)));
const wait = move('wait', fc.constantFrom(SECOND, 6 * SECOND, MINUTE, 21 * MINUTE, 2 * HOUR));
const turn = move(
  'turn',
  fc.constantFrom('accepted', 'accepted', ...Object.keys(FATES)),
  fc.array(mail, { maxLength: 2 }),
);
const histories = fc.array(fc.oneof(mail, mail, wait, turn, turn, move('resume')), {
  maxLength: 60,
  size: 'max',
});

function afterAnyHistory(check) {
  const property = fc.property(histories, (moves) => {
    const model = new Model().play(moves);
    if (model.state.paused_at !== null) model.resume();
    check(model);
  });
  fc.assert(property, { seed: 8725, numRuns: 1000 });
}

test('after any history, two accepted rings leave no unread loud letter unrung', () => {
  afterAnyHistory((model) => {
    for (let ring = 0; ring < 2 && model.due !== undefined; ring++) model.ringNext();
    expect(model.waiting.filter(({ rung }) => !rung)).toEqual([]);
  });
});

test('after any history, a bell falls silent within a retry, a ring and three reminders', () => {
  afterAnyHistory((model) => {
    for (let ring = 0; ring < 5 && model.due !== undefined; ring++) model.ringNext();
    expect(model.due).toBeUndefined();
  });
});

test('after any history, mail that is read rings nobody, and the next letter rings at once', () => {
  afterAnyHistory((model) => {
    while (model.waiting.length > 0) model.read(0);
    expect(model.due).toBeUndefined();
    model.now = Math.max(model.now, model.silentUntil);
    model.arrive(false);
    expect(model.due).toBeLessThanOrEqual(model.now);
  });
});
