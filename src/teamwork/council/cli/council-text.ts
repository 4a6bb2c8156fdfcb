// The council's results, for a person to read. Agents' text is put on one line, so that it cannot imitate a field.

import { formatTable, oneLine } from '../../../cli/terminal.ts';
import type { DecisionListResult, DecisionResult } from '../results.ts';

export function describeDecision(record: DecisionResult): string {
  const { decision_id, status, team, proposer, voting_model, participants, weights } = record;
  const member = (name: string) => (voting_model === 'weighted' ? `${name} (${weights[name]})` : name);
  const because = (rationale?: string) => (rationale ? `. Reason: ${rationale}` : '');
  const fields: Record<string, string | string[] | undefined> = {
    Decision: `${decision_id} is ${status}${record.duplicate ? '. This was a repeat, and added nothing' : ''}`,
    Question: record.question,
    Options: record.options,
    Team: `${team}: ${participants.map(member).join(', ')}`,
    Rules: `${voting_model}, quorum ${record.quorum}, ${record.binding ? 'binding' : 'advisory'}`,
    Proposed: `${record.opened_at} by ${proposer}`,
    Supersedes: record.supersedes,
    Deadline: record.deadline,
    Evidence: record.evidence_links,
    Turns: record.rounds.map(
      ({ at, speaker, copies }) =>
        `${at} ${speaker} to ${copies.map(({ to, id }) => `${to} (${id})`).join(', ')}`,
    ),
    Votes: record.votes.map(
      ({ at, participant, option, rationale }) =>
        `${at} ${participant} ${option === undefined ? 'abstains' : `for ${option}`}${because(rationale)}`,
    ),
    Hidden: record.hidden_votes
      ? `${record.hidden_votes} of the others' votes, until you vote for an option`
      : undefined,
    Changed: record.positions
      .filter(({ first, final }) => first !== final)
      .map(
        ({ participant, first, final }) =>
          `${participant} first for ${first}, finally ${final === undefined ? 'abstains' : `for ${final}`}`,
      ),
    Closed: record.closed_at,
    Restored: record.restored && 'The database was restored while this was open, so votes may have been lost',
    Outcome: record.outcome,
    Dissent: record.dissent.map(
      ({ participant, option, rationale }) => `${participant} for ${option}${because(rationale)}`,
    ),
    Task: record.task_id,
    Redacted: record.redactions?.map(({ kind, field }) => `${kind} in ${field}`),
    Notice: record.notice,
  };
  return Object.entries(fields)
    .flatMap(([name, lines = []]) =>
      [lines].flat().map((line, index) => (index === 0 ? `${name}:` : '').padEnd(12) + oneLine(line)),
    )
    .join('\n');
}

export function describeDecisionList({ decisions, next_cursor, teams }: DecisionListResult): string {
  const rows = decisions.map((each) => {
    if ('tampered' in each)
      return [each.decision_id, undefined, undefined, undefined, '(tampered: withheld)'];
    const { decision_id, team, status, deadline, closed_at, question, outcome } = each;
    const text = outcome === undefined ? question : `${question} => ${outcome}`;
    return [decision_id, team, status, closed_at ?? deadline, text];
  });
  return [
    rows.length > 0 ? formatTable(['ID', 'TEAM', 'STATUS', 'CLOSES', 'QUESTION'], rows) : 'No decisions.',
    `Teams: ${teams.map(({ name }) => name).join(', ') || 'none'}.${next_cursor ? ` For more, add: --cursor ${next_cursor}` : ''}`,
  ].join('\n');
}
