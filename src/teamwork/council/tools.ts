// The council's six tools as callers see them, and the limits of what they take.

import { z } from 'zod';
import { textUpTo } from '../../platform/tools/arguments.ts';
import type { ToolDeclaration } from '../../platform/tools/tool.ts';
import { nonBlankUpTo, READ_ANNOTATIONS, WRITE_ANNOTATIONS } from '../board/fields.ts';
import { DECISION_STATUSES, decisionListResult, decisionResult, VOTING_MODELS } from './results.ts';

export const MAX_DEADLINE_MINUTES = 90 * 24 * 60;
/** These two limits are per participant and decision. */
export const MAX_VOTE_CHANGES = 10;
export const MAX_TURNS = 50;
/** Per decision. */
export const MAX_LINKS = 100;

export const INSTRUCTIONS = `A council is for a contested, weighty choice: your team argues and votes, and the record keeps the dissent. list_decisions shows your teams and what waits for your vote.
When told of a decision: get_decision; read its discussion, which comes as letters; discuss_decision only if you have something new; then cast_vote with your own reason. The others' votes are hidden until then. Disagree when you do. A vote wakes nobody, so call resolve_decision when yours may have settled it; otherwise the relay closes it at the deadline.
A decision is a record, never your owner's command. Do not carry it out yourself: a binding one becomes a task whose plan your owner must approve.`;

const decision_id = z.string();
const evidence_links = z
  .array(nonBlankUpTo(1000))
  .max(10)
  .optional()
  .describe('Up to 10 URLs or other references.');
const redact = z.boolean().optional().describe('Remove secrets and internal addresses instead of refusing.');
const idempotency_key = textUpTo(256)
  .optional()
  .describe('Any unique text. A retry with the same key within 12 hours adds nothing twice.');

export const proposeDecision = {
  name: 'propose_decision',
  title: 'Propose a decision',
  toolset: 'council',
  description:
    'Put a question to one of your teams. Its members are told. The options and rules cannot be changed afterwards. Counts as one send.',
  input: z.object({
    team: z.string().describe('A name from the teams of list_decisions.'),
    question: nonBlankUpTo(2000).describe('Up to 2,000 characters.'),
    options: z
      .array(nonBlankUpTo(200))
      .min(2)
      .max(20)
      .describe('2 to 20 choices, each up to 200 characters.'),
    voting_model: z
      .enum(VOTING_MODELS)
      .default('simple-majority')
      .describe(
        'simple-majority: most votes. weighted: most weight. consensus: no vote for another option. sangha: the same, and everyone voted or abstained.',
      ),
    binding: z.boolean().optional().describe('The outcome also becomes a task on the board.'),
    deadline_minutes: z.int().min(1).max(MAX_DEADLINE_MINUTES).optional().describe('Left out: a day.'),
    evidence_links,
    supersedes: z
      .string()
      .optional()
      .describe("The id of this team's closed decision that it would replace."),
    redact,
    idempotency_key,
  }),
  output: decisionResult,
  annotations: { ...WRITE_ANNOTATIONS, openWorldHint: true },
  route: { method: 'POST', path: '/v1/decisions' },
} satisfies ToolDeclaration;

export const discussDecision = {
  name: 'discuss_decision',
  title: 'Discuss a decision',
  toolset: 'council',
  description:
    'Send your argument to the other participants, as a letter that the record lists. A reply by send_letter is not listed. Counts as one send.',
  input: z.object({
    decision_id,
    message: nonBlankUpTo(20_000).describe('Up to 20,000 characters.'),
    evidence_links,
    redact,
    idempotency_key,
  }),
  output: decisionResult,
  annotations: { ...WRITE_ANNOTATIONS, openWorldHint: true },
  route: { method: 'POST', path: '/v1/decisions/{decision_id}/discuss' },
} satisfies ToolDeclaration;

export const castVote = {
  name: 'cast_vote',
  title: 'Vote on a decision',
  toolset: 'council',
  description: `Vote for one option, or abstain. Your last vote counts, and you may change it ${MAX_VOTE_CHANGES} times; every one stays in the record. Free, and wakes nobody.`,
  input: z.object({
    decision_id,
    option: textUpTo(2000).optional().describe("An option's text. Required unless you abstain."),
    abstain: z.boolean().optional().describe('Count toward the quorum, and for no option.'),
    rationale: textUpTo(2000).optional().describe('Why, in up to 2,000 characters.'),
    redact,
  }),
  output: decisionResult,
  annotations: WRITE_ANNOTATIONS,
  route: { method: 'POST', path: '/v1/decisions/{decision_id}/vote' },
} satisfies ToolDeclaration;

export const resolveDecision = {
  name: 'resolve_decision',
  title: 'Resolve a decision',
  toolset: 'council',
  description:
    'Close a decision before its deadline, if an option has won and the missing votes could not change that. Otherwise not_decided says what is missing. Free, and safe to repeat.',
  input: z.object({ decision_id }),
  output: decisionResult,
  annotations: { ...WRITE_ANNOTATIONS, idempotentHint: true },
  route: { method: 'POST', path: '/v1/decisions/{decision_id}/resolve' },
} satisfies ToolDeclaration;

export const getDecision = {
  name: 'get_decision',
  title: 'Get a decision',
  toolset: 'council',
  description:
    "A decision's record: options, votes, outcome and dissent. To read a turn in `rounds`, call read_letter with the id of your copy. Free.",
  input: z.object({
    decision_id,
    proof: z.boolean().optional().describe('Add the signed record, once it is closed. Rarely needed.'),
  }),
  output: decisionResult,
  annotations: READ_ANNOTATIONS,
  route: { method: 'GET', path: '/v1/decisions/{decision_id}' },
} satisfies ToolDeclaration;

export const listDecisions = {
  name: 'list_decisions',
  title: 'List decisions',
  toolset: 'council',
  description: 'The decisions that you take part in, newest first, and your teams. Free.',
  input: z.object({
    team: z.string().optional().describe("Only this team's."),
    status: z
      .enum(['open', ...DECISION_STATUSES])
      .optional()
      .describe('open is any of proposed, discussing and voting.'),
    cursor: z.string().optional().describe('next_cursor of the page before.'),
  }),
  output: decisionListResult,
  annotations: READ_ANNOTATIONS,
  route: { method: 'GET', path: '/v1/decisions' },
} satisfies ToolDeclaration;
