// Checks the export of a decision: that the relay signed this record, that its outcome follows from its
// votes, and that the letters which come with it are those of its discussion.

import { type Decision, type Dissent, parseDecision } from './decision.ts';
import type { SealedLetter } from './format.ts';
import type { SealVerifier } from './seal-verifier.ts';
import { concludeDecision } from './tally.ts';

const EXPLANATIONS = {
  bad_decision_seal: "the record's seal is missing, forged or signed by an unknown key",
  decision_changed: 'the record was changed after it was signed',
  malformed_decision: 'what was signed is not the record of a closed decision',
  invalid_vote: 'a vote is from an outsider, for no option, or from after the deadline',
  closed_early: 'the decision was closed before its deadline, with no certain result',
  wrong_outcome: 'the outcome does not follow from the votes',
  wrong_dissent: 'the dissent is not that of the final votes',
  wrong_task: 'a binding outcome has no task, or another has one',
  turn_changed: 'a letter of the discussion was changed',
  turn_missing: 'a letter of the discussion is missing',
  stray_letter: 'a line is no sealed letter of this discussion, or stands twice',
  not_a_box: "a head was given, and this file holds a decision and no box's chain",
};

export interface DecisionProblem {
  code: keyof typeof EXPLANATIONS;
  /** The turn of the discussion that has the problem, counted from 1. */
  round?: number;
  seq?: never;
}

export class DecisionVerifier {
  /** Set if the record is the one that was signed. */
  readonly decision: Decision | undefined;
  readonly #checker: SealVerifier;
  readonly #iss: string | undefined;
  /** Keyed by code and round, so that memory stays bounded however many lines are invalid. */
  readonly #problems = new Map<string, DecisionProblem>();
  /** The letters that the record names and the file has not yet shown, by id. */
  readonly #awaited = new Map<string, { round: number; from: string; box: string }>();

  /** @param witness a box's head. A caller that passes one expects a box's export, so a decision's is reported invalid. */
  constructor(checker: SealVerifier, sealed: unknown, witness?: string) {
    this.#checker = checker;
    if (witness !== undefined) this.#report('not_a_box');
    const opened = open(checker, sealed);
    if (typeof opened === 'string') {
      this.#report(opened);
      return;
    }
    this.decision = opened.decision;
    this.#iss = opened.iss;
    for (const code of recountProblems(opened.decision)) this.#report(code);
    for (const [index, { speaker, copies }] of opened.decision.rounds.entries())
      for (const { to, id } of copies) this.#awaited.set(id, { round: index + 1, from: speaker, box: to });
  }

  add(letter: SealedLetter | undefined): void {
    if (!this.decision) return;
    const seal = this.#checker.token('letter+jwt', letter?.seal);
    const claims = typeof seal === 'string' ? undefined : seal.claims;
    const awaited = claims && this.#awaited.get(claims.id);
    if (!letter || !claims || !awaited) {
      this.#report('stray_letter');
      return;
    }
    this.#awaited.delete(claims.id);
    const fits = claims.iss === this.#iss && claims.from === awaited.from && claims.box === awaited.box;
    if (!fits || this.#checker.content(claims, letter)) this.#report('turn_changed', awaited.round);
  }

  finish(): DecisionProblem[] {
    for (const { round } of this.#awaited.values()) this.#report('turn_missing', round);
    return [...this.#problems.values()];
  }

  #report(code: DecisionProblem['code'], round?: number): void {
    this.#problems.set(`${code} ${round}`, round === undefined ? { code } : { code, round });
  }
}

function open(
  checker: SealVerifier,
  sealed: unknown,
): { decision: Decision; iss: string } | DecisionProblem['code'] {
  const { seal, content }: Partial<SealedLetter> = sealed ?? {};
  const checked = checker.token('decision+jwt', seal);
  if (typeof checked === 'string') return 'bad_decision_seal';
  if (typeof content !== 'string' || !checker.isContentOf(checked.claims, content)) return 'decision_changed';
  const decision = parseDecision(content);
  return decision?.decision_id === checked.claims.id
    ? { decision, iss: checked.claims.iss }
    : 'malformed_decision';
}

function* recountProblems(decision: Decision): Iterable<DecisionProblem['code']> {
  const [participants, options] = [new Set(decision.participants), new Set(decision.options)];
  const allValid = decision.votes.every(
    ({ participant, option, abstain, at }) =>
      participants.has(participant) &&
      (option === undefined ? abstain : !abstain && options.has(option)) &&
      Date.parse(at) < Date.parse(decision.deadline),
  );
  if (!allValid) yield 'invalid_vote';

  const expected = concludeDecision(decision, Date.parse(decision.closed_at ?? ''));
  if (!expected) yield 'closed_early';
  else if (expected.status !== decision.status || expected.outcome !== decision.outcome)
    yield 'wrong_outcome';
  else if (dissentAsJson(expected.dissent) !== dissentAsJson(decision.dissent)) yield 'wrong_dissent';
  if ((decision.binding && decision.outcome !== undefined) !== (decision.task_id !== undefined))
    yield 'wrong_task';
}

function dissentAsJson(dissent: Dissent[]): string {
  return JSON.stringify(
    dissent.map(({ participant, option, rationale }) => [participant, option, rationale]),
  );
}

export function isDecisionProblem(problem: { code: string }): problem is DecisionProblem {
  return Object.hasOwn(EXPLANATIONS, problem.code);
}

export function explainDecisionProblem({ code, round }: DecisionProblem): string {
  return round === undefined ? EXPLANATIONS[code] : `${EXPLANATIONS[code]}, in turn ${round}`;
}
