// Text in, findings out: every rule on every decoding of the text, and redaction by what they find.

import { createDomainFinder } from './addresses/host-names.ts';
import { findBinaryBlocks } from './binary-patch.ts';
import type { DecodedText } from './decoding/decoded-text.ts';
import { allDecodings } from './decoding/decodings.ts';
import {
  type FindingKind,
  isGenericKind,
  mergeOverlapping,
  overlaps,
  type RuleMatch,
  type ScanFinding,
  type Span,
} from './finding.ts';
import { isOnlyMarkers, RedactionMarkers, withMarkers, withoutMarkers } from './markers.ts';
import { findExactValues } from './owner/exact-values.ts';
import { createExceptionMatcher } from './owner/exceptions.ts';
import type { LinearPattern } from './owner/pattern.ts';
import { KINDS, NEVER_IGNORED, RULES, type ScanRule } from './rules.ts';
import { isDistinctive } from './secrets/passwords/score.ts';
import { findWithSecretlint, prefilterMatches } from './secrets/tokens/secretlint.ts';

/** The owner's settings. Nothing in a scanned text changes them. */
export interface ScannerOptions {
  internalDomains?: readonly string[];
  /** Each is reported as `secret/NAME`. */
  patterns?: readonly { name: string; pattern: LinearPattern }[];
  values?: readonly string[];
  exceptions?: readonly string[];
  ignoredKinds?: readonly string[];
}

export interface Redacted {
  text: string;
  kinds: FindingKind[];
}

/** A finding with its decoded value. It never leaves the scanner. */
interface Match extends ScanFinding, RuleMatch {
  value: string;
}

/** Redacting one finding can expose another. Text that still has some after this many rounds is redacted whole. */
const MAX_ROUNDS = 5;
/** A limit, because finding a value's repeats costs one pass over the letter. */
const MAX_REPEATED_VALUES = 100;

export class Scanner {
  readonly #rules: ScanRule[];
  readonly #kinds: ReadonlySet<string>;
  readonly #isAllowed: (kind: FindingKind, value: string) => boolean;

  constructor({
    internalDomains = [],
    patterns = [],
    values = [],
    exceptions = [],
    ignoredKinds = [],
  }: ScannerOptions = {}) {
    const ownerPatterns = patterns.map(({ name, pattern }) => ({ kind: `secret/${name}` as const, pattern }));
    this.#kinds = new Set([...KINDS, ...ownerPatterns.map(({ kind }) => kind)]);
    this.#rules = [
      ['exact-value', (text) => findExactValues(text, values)],
      [
        'pattern',
        (text) =>
          ownerPatterns.flatMap(({ kind, pattern }) => pattern.find(text).map((span) => ({ kind, ...span }))),
      ],
      ['internal-domain', createDomainFinder(internalDomains)],
      ...RULES,
    ];
    const isException = createExceptionMatcher(exceptions);
    this.#isAllowed = (kind, value) =>
      !NEVER_IGNORED.includes(kind) &&
      (ignoredKinds.includes(kind) || (exceptions.length > 0 && isException(kind, value)));
  }

  /** The findings, sorted by position and not overlapping. */
  async scan(text: string): Promise<ScanFinding[]> {
    return mergeOverlapping(await this.#matchesIn(text)).map(({ kind, rule, start, end }) => ({
      kind,
      rule,
      start,
      end,
    }));
  }

  async #matchesIn(text: string): Promise<Match[]> {
    const visible = withoutMarkers(text, this.#kinds);
    const binary = findBinaryBlocks(visible);
    const found: Match[] = [];
    const allowed: Match[] = [];
    const addMatch = ({ text, origin }: DecodedText, rule: string, hit: RuleMatch) => {
      const value = text.slice(hit.start, hit.end);
      if (isOnlyMarkers(value)) return;
      const { start, end } = origin(hit);
      if (isGenericKind(hit.kind) && overlaps(binary, { start, end })) return;
      const match = { kind: hit.kind, rule, start, end, value, widest: hit.widest && origin(hit.widest) };
      (this.#isAllowed(hit.kind, value) ? allowed : found).push(match);
    };

    const decodings = allDecodings(visible);
    for (const decoding of decodings)
      for (const [rule, find] of this.#rules)
        for (const hit of find(decoding.text)) addMatch(decoding, rule, hit);

    // The rules above find a value's end more precisely, so secretlint only adds findings that they missed.
    let seen: ScanFinding[] | undefined;
    for (const decoding of decodings) {
      const isNew = (span: Span) => {
        seen ??= mergeOverlapping([...found, ...allowed].filter(({ kind }) => kind.startsWith('secret/')));
        return !overlaps(seen, decoding.origin(span));
      };
      const prefilterHits = prefilterMatches(decoding.text, isNew);
      if (!prefilterHits) continue;
      for (const hit of await findWithSecretlint(decoding.text, prefilterHits))
        if (isNew(hit)) addMatch(decoding, 'secretlint', hit);
    }
    return withoutExcepted(found, allowed);
  }

  /** The text with each finding replaced by a marker, such that a scan of it is clean. */
  async redact(text: string): Promise<Redacted> {
    return (await this.redactAll([text]))[0] as Redacted;
  }

  /** Redacts the fields of one letter. A value gets the same marker in every field, and its repeats are redacted too. */
  async redactAll(texts: readonly string[]): Promise<Redacted[]> {
    const fields = [];
    for (const text of texts) fields.push({ text, matches: await this.#matchesIn(text) });
    const findRepeats = repeatFinder(fields.flatMap(({ matches }) => matches));
    const markers = new RedactionMarkers(texts);
    const results = [];
    for (const { text, matches } of fields) {
      const repeats = findRepeats(withoutMarkers(text, this.#kinds));
      results.push(await this.#redacted(text, [...matches, ...repeats], markers));
    }
    return results;
  }

  async #redacted(original: string, found: Match[], markers: RedactionMarkers): Promise<Redacted> {
    const kinds = new Set<FindingKind>();
    let [text, matches] = [original, found];
    for (let round = 1; matches.length > 0; round++) {
      for (const { kind } of mergeOverlapping(matches)) kinds.add(kind);
      const everything = round > MAX_ROUNDS && { start: 0, end: text.length };
      const spans = mergeOverlapping(matches.map((match) => ({ ...match, ...(everything || match.widest) })));
      text = withMarkers(text, spans, ({ kind, value }) => markers.for(kind, value));
      matches = await this.#matchesIn(text);
    }
    return { text, kinds: [...kinds] };
  }
}

/** A password that is labelled in one place may be repeated without a label in another. */
function repeatFinder(matches: Match[]): (text: string) => Match[] {
  const secrets = new Map(
    matches.filter(({ kind }) => isGenericKind(kind)).map((match) => [match.value, match]),
  );
  const sought = [...secrets.values()]
    .slice(0, MAX_REPEATED_VALUES)
    .filter(({ value }) => isDistinctive(value));
  return (text) =>
    sought.flatMap(({ kind, rule, value }) =>
      findExactValues(text, [value]).map(({ start, end }) => ({ kind, rule, value, start, end })),
    );
}

/** Drops the generic findings on a value that the owner allows, which its label would otherwise still cause. */
function withoutExcepted(found: Match[], allowed: Match[]): Match[] {
  const places = new Set(allowed.map(({ start, end }) => `${start}-${end}`));
  return places.size === 0
    ? found
    : found.filter(({ kind, start, end }) => !isGenericKind(kind) || !places.has(`${start}-${end}`));
}
