// The markers that replace redacted values. A scan ignores their text, so redacting twice changes nothing.

import type { FindingKind, Span } from './finding.ts';

/** Replaces each character of a marker during a scan. It is not a letter, digit or space. */
export const MARKER_PLACEHOLDER = '\uFFFC';

const MARKER = /\[redacted: ((?:secret|address)\/[a-z\d-]{1,40})(?: #[1-9]\d{0,6})?\]/g;

/** The markers of one letter. Each value has its own: the first of a kind is plain, and the next ends in #2. */
export class RedactionMarkers {
  readonly #byValue = new Map<string, string>();
  readonly #counts = new Map<FindingKind, number>();
  readonly #quoted: ReadonlySet<string>;

  /** A marker that the texts already hold stands for some other value, and is not given out again. */
  constructor(texts: readonly string[]) {
    this.#quoted = new Set(texts.flatMap((text) => text.match(MARKER) ?? []));
  }

  for(kind: FindingKind, value: string): string {
    const key = `${kind} ${kind.startsWith('address/') ? value.toLowerCase() : value}`;
    const marker = this.#byValue.get(key) ?? this.#next(kind);
    this.#byValue.set(key, marker);
    return marker;
  }

  #next(kind: FindingKind): string {
    for (;;) {
      const count = (this.#counts.get(kind) ?? 0) + 1;
      this.#counts.set(kind, count);
      const marker = count === 1 ? `[redacted: ${kind}]` : `[redacted: ${kind} #${count}]`;
      if (!this.#quoted.has(marker)) return marker;
    }
  }
}

/** Replaces each span with its marker. The spans must be sorted and disjoint. */
export function withMarkers<T extends Span>(text: string, spans: T[], markerOf: (span: T) => string): string {
  let result = '';
  let kept = 0;
  for (const span of spans) {
    result += text.slice(kept, span.start) + markerOf(span);
    kept = span.end;
  }
  return result + text.slice(kept);
}

/** Blanks markers, keeping positions. Only known kinds are blanked, so a fake marker cannot hide a secret. */
export function withoutMarkers(text: string, kinds: ReadonlySet<string>): string {
  if (!text.includes('[redacted: ')) return text;
  return text.replace(MARKER, (marker, kind) =>
    kinds.has(kind) ? MARKER_PLACEHOLDER.repeat(marker.length) : marker,
  );
}

export function isOnlyMarkers(text: string): boolean {
  return text === '' || (text[0] === MARKER_PLACEHOLDER && !/[^\uFFFC]/.test(text));
}
