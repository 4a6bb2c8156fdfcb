// A council's signed record. The format is public (docs/teamwork/council.md), so fields may only be added.

import { parseObject } from './encoding.ts';

const VOTING_MODELS = ['simple-majority', 'weighted', 'consensus', 'sangha'] as const;

export type VotingModel = (typeof VOTING_MODELS)[number];
export type DecisionStatus = 'proposed' | 'discussing' | 'voting' | 'resolved' | 'abandoned';

export interface Vote {
  participant: string;
  /** Absent from an abstention. */
  option?: string;
  abstain: boolean;
  rationale?: string;
  at: string;
}

export interface Dissent {
  participant: string;
  option: string;
  rationale?: string;
}

/** A turn of discussion. Its text is in the letters that it names. */
export interface DiscussionRound {
  speaker: string;
  copies: { to: string; id: string }[];
  /** The links that this turn added to the record. */
  evidence_links?: string[];
  at: string;
}

export interface Decision {
  decision_id: string;
  status: DecisionStatus;
  team: string;
  proposer: string;
  question: string;
  options: string[];
  voting_model: VotingModel;
  binding: boolean;
  participants: string[];
  weights: Record<string, number>;
  quorum: number;
  /** While it was open, a member saw the others' votes only after casting its own. */
  independent_votes?: true;
  supersedes?: string;
  rounds: DiscussionRound[];
  votes: Vote[];
  outcome?: string;
  dissent: Dissent[];
  evidence_links: string[];
  task_id?: string;
  opened_at: string;
  deadline: string;
  closed_at?: string;
  /** The database was restored while this was open, so votes and turns may have been lost. */
  restored?: true;
}

type Test = (value: unknown) => boolean;

const text: Test = (value) => typeof value === 'string';
const flag: Test = (value) => typeof value === 'boolean';
const count: Test = (value) => Number.isSafeInteger(value) && Number(value) > 0;
const time: Test = (value) => text(value) && !Number.isNaN(Date.parse(String(value)));
const optionalText: Test = (value) => value === undefined || text(value);

function listOf(item: Test): Test {
  return (value) => Array.isArray(value) && value.every(item);
}

function shape(fields: Record<string, Test>): Test {
  return (value) =>
    typeof value === 'object' &&
    value !== null &&
    Object.entries(fields).every(([name, test]) => test(Reflect.get(value, name)));
}

/** The fields that a recount reads. */
const isCountable = shape({
  decision_id: text,
  options: listOf(text),
  voting_model: (value) => VOTING_MODELS.some((model) => model === value),
  binding: flag,
  participants: listOf(text),
  weights: shape({}),
  quorum: count,
  rounds: listOf(shape({ speaker: text, copies: listOf(shape({ to: text, id: text })) })),
  votes: listOf(shape({ participant: text, option: optionalText, abstain: flag, at: time })),
  dissent: listOf(shape({ participant: text, option: text })),
  deadline: time,
  closed_at: time,
});

/** Parses a closed record, or returns undefined. The shape is checked because a file may be signed with its own key. */
export function parseDecision(content: string): Decision | undefined {
  const parsed: unknown = parseObject(content);
  if (!isCountable(parsed)) return undefined;
  const decision = parsed as Decision;
  return decision.participants.every((name) => count(decision.weights[name])) ? decision : undefined;
}
