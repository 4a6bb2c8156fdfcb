// Verifies an export, of a box or of a decision, with whichever primitives the caller has.

import { type ChainProblem, ChainVerifier, explainChainProblem } from './chain.ts';
import type { Decision } from './decision.ts';
import { parseObject } from './encoding.ts';
import { type CryptoPrimitives, type ExportedLetter, type Jwks, readJwks } from './format.ts';
import {
  type DecisionProblem,
  DecisionVerifier,
  explainDecisionProblem,
  isDecisionProblem,
} from './recount.ts';
import { SealVerifier } from './seal-verifier.ts';

/** The file was saved again in another encoding, so nothing in it could be checked. */
interface EncodingProblem {
  code: 'utf16';
}

export type Problem = ChainProblem | DecisionProblem | EncodingProblem;
export type ProblemCode = Problem['code'];

export interface VerifyOptions {
  /** The relay's public keys, from a source that you trust. Without them the file's own keys are used. */
  keys?: Jwks;
  /** A head that you kept earlier. The chain must pass through it. */
  head?: string;
}

export interface Verdict {
  valid: boolean;
  /** False when the only keys came from the file itself. */
  pinned: boolean;
  letters: number;
  problems: Problem[];
  /** The record, if the file is the valid export of a decision. */
  decision?: Decision;
}

export type ExportSource = string | Iterable<string> | AsyncIterable<string>;

/** How a JSON object opens when UTF-16, of either byte order, is read as UTF-8: a NUL follows the brace. */
const UTF16_OBJECT = /^.{0,3}\{\0/;

export async function verifyWith(
  primitives: CryptoPrimitives,
  source: ExportSource,
  options: VerifyOptions,
): Promise<Verdict> {
  const pinned = options.keys !== undefined;
  let verifier: ChainVerifier | DecisionVerifier | undefined;
  let letters = 0;

  for await (const line of typeof source === 'string' ? source.split('\n') : source) {
    const json = line.trim();
    if (json === '') continue;
    const record = parseObject(json);
    if (verifier) {
      const letter = record as ExportedLetter | undefined;
      if (verifier instanceof ChainVerifier) verifier.addWithFiles(letter);
      else verifier.add(letter);
      letters++;
    } else if (record && !('seal' in record)) {
      const keys = readJwks(pinned ? options.keys : record.keys) ?? { keys: [] };
      const [checker, witness] = [new SealVerifier(keys, primitives), options.head?.trim()];
      verifier =
        'decision' in record
          ? new DecisionVerifier(checker, record.decision, witness)
          : new ChainVerifier(checker, record.head, witness);
    } else if (UTF16_OBJECT.test(json)) {
      return { valid: false, pinned, letters, problems: [{ code: 'utf16' }] };
    } else {
      break;
    }
  }

  const problems: Problem[] = verifier?.finish() ?? [{ code: 'bad_head' }];
  const verdict = { valid: problems.length === 0, pinned, letters, problems };
  return verdict.valid && verifier instanceof DecisionVerifier
    ? { ...verdict, decision: verifier.decision }
    : verdict;
}

export function explain(problem: Problem): string {
  if (problem.code === 'utf16') return 'the file is UTF-16 text, and must be saved as UTF-8 to be checked';
  return isDecisionProblem(problem) ? explainDecisionProblem(problem) : explainChainProblem(problem);
}
