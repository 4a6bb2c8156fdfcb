// Runs an owner's pattern without backtracking (Thompson's construction). Each character of the text is read
// once, against each state at most once, so no pattern and no letter can stall the gate.
// RE2 (re2js) is linear only for one match: finding all of `CUST-\d+(.*PIN \d+)?` in a long line is quadratic.
// It also lacks JavaScript's \p{Script=Thai}, and its $ does not match before CRLF.

import type { Span } from '../finding.ts';
import { anyOf, joinRegExp, matchAt, matchesAt } from '../text.ts';
import { PatternError, type PatternNode, parsePattern } from './pattern-syntax.ts';

/** Bounds the work for each character of a letter. */
const MAX_STATES = 500;

interface State {
  /** A state consumes a `character` or tests a zero-width `anchor`. With neither, it only branches. */
  character?: RegExp;
  anchor?: RegExp;
  /** Empty in the accepting state. */
  next: State[];
  /** The last step that reached this state, and where the earliest match that did so starts. */
  step: number;
  start: number;
}

export class LinearPattern {
  readonly #first: State;
  readonly #last: State;
  /** Finds the next character at which a match could start. */
  readonly #opening: RegExp;
  #size = 0;
  #step = 0;

  /** Throws a PatternError that says what is wrong. */
  constructor(source: string) {
    this.#last = this.#state({ next: [] });
    this.#first = this.#build(parsePattern(source), this.#last);
    const reachable = new Set([this.#first]);
    for (const state of reachable) if (!state.character) for (const next of state.next) reachable.add(next);
    if (reachable.has(this.#last)) throw new PatternError('matches empty text, and so every letter');
    const openers = [...reachable].flatMap(({ character }) => character ?? []);
    this.#opening = joinRegExp(openers[0]?.ignoreCase ? 'giu' : 'gu', anyOf(...openers));
  }

  /** All the text that any match covers. Matches that overlap are one. */
  find(text: string): Span[] {
    const spans: Span[] = [];
    let waiting: State[] = [];
    for (let position = 0; position < text.length; ) {
      if (waiting.length === 0) {
        position = matchAt(this.#opening, text, position)?.index ?? text.length;
        this.#step++;
      }
      this.#reach(this.#first, position, text, position, waiting);
      const after = position + ((text.codePointAt(position) ?? 0) > 0xffff ? 2 : 1);
      waiting = this.#read(waiting, text, position, after);
      if (this.#last.step === this.#step) cover(spans, { start: this.#last.start, end: after });
      position = after;
    }
    return spans;
  }

  /** Consumes one character, and returns the next active states. They stay sorted by start, so the earliest start wins. */
  #read(waiting: State[], text: string, position: number, after: number): State[] {
    const starts = waiting.map(({ start }) => start);
    const reached: State[] = [];
    let [tested, fits]: [RegExp | undefined, boolean] = [undefined, false];
    this.#step++;
    for (let index = 0; index < waiting.length; index++) {
      const { character, next } = waiting[index] as State;
      // The states of an unrolled repeat share one regex, so it is tested once.
      if (character !== tested) fits = matchesAt(character as RegExp, text, position);
      tested = character;
      if (fits) this.#reach(next[0] as State, starts[index] as number, text, after, reached);
    }
    return reached;
  }

  #reach(state: State, start: number, text: string, position: number, reached: State[]): void {
    if (state.step === this.#step) return;
    state.step = this.#step;
    state.start = start;
    if (state.character) reached.push(state);
    else if (!state.anchor || matchesAt(state.anchor, text, position))
      for (const next of state.next) this.#reach(next, start, text, position, reached);
  }

  /** The state from which `tree` leads to `next`. */
  #build(tree: PatternNode, next: State): State {
    switch (tree.type) {
      case 'character':
      case 'anchor':
        return this.#state({ [tree.type]: tree.test, next: [next] });
      case 'sequence':
        if (tree.parts.length === 0) return this.#state({ next: [next] });
        return tree.parts.reduceRight((rest, part) => this.#build(part, rest), next);
      case 'choice': {
        const branches = tree.parts.map((part) => this.#build(part, next));
        return branches.length === 1 ? (branches[0] as State) : this.#state({ next: branches });
      }
      case 'repeat':
        return this.#repeat(tree, next);
    }
  }

  #repeat({ part, min, max }: PatternNode & { type: 'repeat' }, next: State): State {
    let first = max === 0 || max === Infinity ? this.#state({ next: [next] }) : next;
    if (max === Infinity) first.next.push(this.#build(part, first));
    else
      for (let count = min; count < max; count++)
        first = this.#state({ next: [this.#build(part, first), next] });
    for (let count = 0; count < min; count++) first = this.#build(part, first);
    return first;
  }

  #state({ character, anchor, next }: Pick<State, 'character' | 'anchor' | 'next'>): State {
    if (++this.#size > MAX_STATES)
      throw new PatternError(
        'is too large. Split it, or write a long repeat without its upper limit, as in {20,}',
      );
    return { character, anchor, next, step: 0, start: 0 };
  }
}

function cover(spans: Span[], span: Span): void {
  while ((spans.at(-1)?.end ?? 0) > span.start) span.start = Math.min(span.start, spans.pop()?.start ?? 0);
  spans.push(span);
}
