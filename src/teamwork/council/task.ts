// All that a binding outcome does: it puts one task on the board, whose plan the owner must approve.

import type { Decision } from '../../seal/decision.ts';
import { addTask } from '../board/actions/create.ts';
import { TASK_LIMITS } from '../board/fields.ts';
import type { BoardTransaction } from '../board/store/transaction.ts';

/** Others than the team read the board, so the votes and their reasons stay in the record. Gives the task's id. */
export async function addTaskFor(
  turn: BoardTransaction,
  decision: Decision,
  outcome: string,
): Promise<string> {
  const { decision_id, team, proposer, question } = decision;
  const description = `The team ${team} decided this in ${decision_id}.\n\nOutcome: ${outcome}\n\nQuestion: ${question}`;
  const { id } = await addTask(turn, {
    created_by: proposer,
    title: cut(`${outcome} (${question.trim()})`.replace(/\s+/g, ' '), TASK_LIMITS.title),
    description: cut(description, TASK_LIMITS.description),
    needs_plan: true,
    decision_id,
  });
  return id;
}

function cut(text: string, limit: number): string {
  const characters = [...text];
  return characters.length <= limit ? text : `${characters.slice(0, limit - 1).join('')}…`;
}
