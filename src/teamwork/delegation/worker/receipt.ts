// Turns a command's output into a receipt that the relay accepts. A malformed receipt must not lose the work,
// so what is too long is cut, and what is invalid is quoted in the outcome.

import type { z } from 'zod';
import { coerceToSchema, parseIfJson } from '../../../platform/tools/coerce.ts';
import { toJsonSchema } from '../../../platform/tools/tool.ts';
import { TASK_LIMITS } from '../../board/fields.ts';
import { receiptInput, requestInput } from '../../board/tools.ts';
import { keepEnd, keepStart, parseFinalJson } from '../runner/output.ts';
import { reportRun } from '../tools.ts';

const usageInput = reportRun.input.pick({
  input_tokens: true,
  cached_input_tokens: true,
  output_tokens: true,
  cost_usd: true,
});
const questionInput = requestInput.input.pick({ question: true, options: true });

export type ReceiptInput = z.output<typeof receiptInput>;
export type TokenUsage = z.output<typeof usageInput>;
export type QuestionInput = z.output<typeof questionInput>;

export interface ParsedOutput {
  receipt: ReceiptInput;
  question?: QuestionInput;
  /** What does not merge, if the command could not begin for that reason. */
  mergeConflict?: string;
  usage: TokenUsage;
}

/** By field: the longest text, and the most items. */
const MAX_LENGTHS: Record<string, [text: number, list?: number]> = {
  outcome: [TASK_LIMITS.outcome],
  artifacts: [0, TASK_LIMITS.items],
  uri: [TASK_LIMITS.uri],
  kind: [40],
  claims: [TASK_LIMITS.item, TASK_LIMITS.items],
  not_done: [TASK_LIMITS.item, TASK_LIMITS.items],
  unknowns: [TASK_LIMITS.item, TASK_LIMITS.items],
  next_step: [TASK_LIMITS.next_step],
  question: [TASK_LIMITS.question],
  options: [TASK_LIMITS.option, TASK_LIMITS.options],
};

const USAGE_LINES_TRIED = 100;

export function parseOutput(stdout: string): ParsedOutput {
  const json = parseFinalJson(stdout) ?? {};
  const { question, options } = keepValid(questionInput, json).fields;
  return {
    receipt: parseReceipt(json, stdout),
    question: question ? { question, options } : undefined,
    mergeConflict: typeof json.merge_conflict === 'string' ? json.merge_conflict : undefined,
    usage: parseUsage(json),
  };
}

/** From the last line that is a JSON object with token counts or a cost. */
export function latestUsage(stdout: string): TokenUsage | undefined {
  return stdout
    .split('\n')
    .filter((line) => line.startsWith('{') && /"(?:cost_usd|\w+_tokens)"/.test(line))
    .slice(-USAGE_LINES_TRIED)
    .map((line) => parseIfJson(line, '{'))
    .map((json) => (typeof json === 'object' && json ? parseUsage(json) : {}))
    .findLast((usage) => Object.keys(usage).length > 0);
}

function parseUsage(json: object): TokenUsage {
  const { fields } = keepValid(usageInput, json);
  return Object.fromEntries(Object.entries(fields).filter(([, figure]) => figure !== undefined));
}

export function outcomeFromStdout(stdout: string): string {
  return keepEnd(stdout, TASK_LIMITS.outcome).trim() || 'The command succeeded, and printed nothing.';
}

function parseReceipt(json: Record<string, unknown>, stdout: string): ReceiptInput {
  const { fields, leftOut } = keepValid(receiptInput, json);
  if (!fields.outcome) return { ...fields, outcome: outcomeFromStdout(stdout) };
  if (leftOut.length === 0) return { ...fields, outcome: fields.outcome };
  const remark = keepStart(`\n\nLeft out of the receipt: ${leftOut.join(', ')}`, TASK_LIMITS.outcome / 2);
  return { ...fields, outcome: keepStart(fields.outcome, TASK_LIMITS.outcome - remark.length) + remark };
}

/** The fields, and the items of lists, that the schema accepts once they are cut to size. */
function keepValid<Schema extends z.ZodObject>(
  schema: Schema,
  json: object,
): { fields: Partial<z.output<Schema>>; leftOut: string[] } {
  const fields: Record<string, unknown> = {};
  const leftOut: string[] = [];
  for (const [name, value] of Object.entries(coerceToSchema(toJsonSchema(schema), json) as object)) {
    const read = (candidate: unknown) => schema.shape[name].safeParse(cutToSize(name, candidate)).data;
    const leaveOut = (part: unknown) => leftOut.push(`${name} ${JSON.stringify(part)}`);
    const maxItems = MAX_LENGTHS[name]?.[1];
    if (maxItems === undefined) {
      fields[name] = read(value);
      if (fields[name] === undefined) leaveOut(value);
      continue;
    }
    const items: unknown[] = [];
    for (const item of value.length > maxItems ? failuresFirst(value) : value) {
      const accepted = items.length < maxItems && read([item]);
      if (accepted) items.push(...accepted);
      else leaveOut(item);
    }
    fields[name] = items;
  }
  return { fields: fields as Partial<z.output<Schema>>, leftOut };
}

function cutToSize(name: string, value: unknown): unknown {
  const limit = MAX_LENGTHS[name]?.[0];
  if (typeof value === 'string') return limit ? keepStart(value, limit) : value;
  if (Array.isArray(value)) return value.map((item) => (Array.isArray(item) ? item : cutToSize(name, item)));
  if (name !== 'artifacts' || typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, cutToSize(key, part)]));
}

/** Sorts failed artifacts first so that shortening the list keeps them, since one sends the task to review. */
function failuresFirst(items: ({ http_status?: unknown } | null)[]): unknown[] {
  const failed = (item: (typeof items)[number]) => Number(Number(item?.http_status) >= 400);
  return items.toSorted((a, b) => failed(b) - failed(a));
}
