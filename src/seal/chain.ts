// Verifies one box's letters in the order given, and reports each break in the chain.
// It keeps no letter, so `verify` and the audit run in constant memory.

import type { ExportedLetter, Head, Seal, SealedLetter } from './format.ts';
import type { ContentFault, FileFault, SealVerifier, TokenFault, VerifiedToken } from './seal-verifier.ts';

export type ChainProblemCode =
  | TokenFault
  | ContentFault
  | FileFault
  | 'wrong_box'
  | 'missing_start'
  | 'gap'
  | 'missing_tail'
  | 'repeat'
  | 'reordered'
  | 'broken_link'
  | 'earlier_key'
  | 'earlier_epoch'
  | 'bad_head'
  | 'head_mismatch';

export interface ChainProblem {
  code: ChainProblemCode;
  seq?: number;
}

/** Past this many a chain is plainly broken, and more would only cost memory. */
const MAX_PROBLEMS = 1000;

export class ChainVerifier {
  readonly #checker: SealVerifier;
  readonly #problems: ChainProblem[] = [];
  readonly #head: VerifiedToken<Head> | undefined;
  readonly #witness: VerifiedToken<Head> | undefined;
  /** Ranges of sequence numbers that were skipped. A letter from one that appears later is reported as reordered. */
  readonly #skipped: { first: number; last: number }[] = [];
  /** Signing keys in the order in which the chain used them. */
  readonly #kids: string[] = [];
  #origin: { iss: string; box: string } | undefined;
  #seq = 0;
  #epoch = 1;
  #hash = '';
  /** Unverifiable seals since `#seq`. Each is assumed to take one sequence number, so it is not also reported as a gap. */
  #unchecked = 0;

  /**
   * @param head where the chain says that it ends
   * @param witness a head that was kept elsewhere, through which the chain must pass
   */
  constructor(checker: SealVerifier, head: unknown, witness?: string) {
    this.#checker = checker;
    this.#head = this.#openHead(head);
    this.#witness = witness === undefined ? undefined : this.#openHead(witness);
  }

  /** Returns the letter's claims if its seal and content are sound, wherever it stands in the chain. */
  add(letter: SealedLetter | undefined): Seal | undefined {
    const seal = this.#checker.token('letter+jwt', letter?.seal);
    if (!letter || typeof seal === 'string') {
      this.#unchecked++;
      this.#report(typeof seal === 'string' ? seal : 'malformed', this.#lastAccountedSeq);
      return undefined;
    }
    const { seq } = seal.claims;
    const fault = this.#checker.content(seal.claims, letter);
    if (fault) this.#report(fault, seq);

    if (!this.#belongs(seal.claims)) this.#report('wrong_box', seq);
    else if (seq <= this.#seq) this.#report(this.#removeFromSkipped(seq) ? 'reordered' : 'repeat', seq);
    else this.#advance(seal);
    return fault ? undefined : seal.claims;
  }

  /** Like `add`, for a letter that must come with its files. */
  addWithFiles(letter: ExportedLetter | undefined): void {
    const seal = this.add(letter);
    const fault = letter && seal && this.#checker.files(letter);
    if (fault) this.#report(fault, seal.seq);
  }

  finish(): ChainProblem[] {
    for (const { first } of this.#skipped) this.#report(first === 1 ? 'missing_start' : 'gap', first);
    const end = Math.max(this.#head?.claims.seq ?? 0, this.#witness?.claims.seq ?? 0);
    if (this.#lastAccountedSeq < end) this.#report('missing_tail', this.#lastAccountedSeq + 1);
    if (this.#head) {
      if (this.#seq > this.#head.claims.seq) this.#report('head_mismatch', this.#seq);
      if (this.#isRetiredKey(this.#head.kid)) this.#report('earlier_key');
    }
    return this.#problems;
  }

  get #lastAccountedSeq(): number {
    return this.#seq + this.#unchecked;
  }

  #advance({ claims: { seq, prev, epoch }, kid, hash }: VerifiedToken<Seal>): void {
    if (seq > this.#seq + 1) this.#skip(this.#lastAccountedSeq + 1, seq - 1);
    else if (prev !== this.#hash) this.#report('broken_link', seq);

    if (epoch < this.#epoch) this.#report('earlier_epoch', seq);
    if (this.#isRetiredKey(kid)) this.#report('earlier_key', seq);
    else if (this.#kids.at(-1) !== kid) this.#kids.push(kid);

    const contradicted = [this.#head, this.#witness].some(
      (h) => h?.claims.seq === seq && h.claims.hash !== hash,
    );
    if (contradicted) this.#report('head_mismatch', seq);

    this.#seq = seq;
    this.#hash = hash;
    this.#unchecked = 0;
    this.#epoch = Math.max(this.#epoch, epoch);
  }

  #openHead(jws: unknown): VerifiedToken<Head> | undefined {
    const head = this.#checker.token('head+jwt', jws);
    if (typeof head !== 'string' && this.#belongs(head.claims)) return head;
    this.#report(typeof head === 'string' ? 'bad_head' : 'wrong_box');
    return undefined;
  }

  /** Whether the token has the same issuer and box as the first valid token. */
  #belongs({ iss, box }: Seal | Head): boolean {
    this.#origin ??= { iss, box };
    return iss === this.#origin.iss && box === this.#origin.box;
  }

  #isRetiredKey(kid: string): boolean {
    return this.#kids.at(-1) !== kid && this.#kids.includes(kid);
  }

  #skip(first: number, last: number): void {
    if (first <= last && this.#skipped.length < MAX_PROBLEMS) this.#skipped.push({ first, last });
  }

  #removeFromSkipped(seq: number): boolean {
    const index = this.#skipped.findIndex(({ first, last }) => first <= seq && seq <= last);
    const [run] = index === -1 ? [] : this.#skipped.splice(index, 1);
    if (!run) return false;
    this.#skip(run.first, seq - 1);
    this.#skip(seq + 1, run.last);
    return true;
  }

  #report(code: ChainProblemCode, seq?: number): void {
    if (this.#problems.length < MAX_PROBLEMS)
      this.#problems.push(seq === undefined ? { code } : { code, seq });
  }
}

/** Each problem in words, for `verify` and the audit. */
export function explainChainProblem({ code, seq }: ChainProblem): string {
  const letter = seq === undefined ? 'the head' : `letter ${seq}`;
  const words: Record<ChainProblemCode, string> = {
    malformed: `${letter} is not a sealed letter`,
    unknown_key: `${letter} was sealed by a key that is not in the key set`,
    bad_signature: `the seal of ${letter} was changed or forged`,
    content_changed: `the content of ${letter} was changed`,
    content_missing: `the content of ${letter} was removed`,
    file_changed: `a file of ${letter} was changed or added`,
    file_missing: `a file of ${letter} was removed`,
    wrong_box: `${letter} belongs to another box or relay`,
    missing_start: 'the first letters are missing',
    gap: `there is a gap from ${letter}`,
    missing_tail: `the last letters are missing, from ${letter}`,
    repeat: `${letter} appears twice`,
    reordered: `${letter} is out of order`,
    broken_link: `${letter} does not follow the letter before it`,
    earlier_key: `${letter} returns to a retired signing key`,
    earlier_epoch: `${letter} returns to an earlier epoch`,
    bad_head: 'a head is missing, forged or signed by an unknown key',
    head_mismatch: `${letter} is not the one that a signed head names`,
  };
  return words[code];
}
