// What a model costs. Amounts are in millionths of a dollar.

import type { Settings } from '../../platform/config/settings.ts';
import { usdToMicros } from '../board/rules/budget.ts';
import { boardSettings } from '../board/settings.ts';
import type { Invocation, TaskRequest } from '../board/task.ts';
import { type ModelSettings, modelSettings } from './settings.ts';
import type { RunReport } from './tools.ts';

const MAX_COST_USD = 1_000_000;

/** For a task whose author gave no estimate. */
const DEFAULT_TOKENS = { input: 20_000, output: 2000 };

const TOKEN_COUNTS = ['input_tokens', 'cached_input_tokens', 'output_tokens'] as const;

export function findModel(settings: Settings, name: string | undefined): ModelSettings | undefined {
  return name === undefined ? undefined : settings.get(modelSettings).get(name);
}

export function isPriced(model: ModelSettings | undefined): model is ModelSettings {
  return (model?.input_usd_per_million ?? model?.wake_usd) !== undefined;
}

export function hasPrices(settings: Settings): boolean {
  return [...settings.get(modelSettings).values()].some(isPriced);
}

export function budgetWarnings(settings: Settings): string[] {
  const { task_budget_usd, daily_budget_usd } = settings.get(boardSettings);
  if ((task_budget_usd ?? daily_budget_usd) === undefined || hasPrices(settings)) return [];
  return [
    'board has a budget, and while no model has a price it counts only the dollars that commands report. Add prices under models.',
  ];
}

export function estimateCost(model: ModelSettings, task: TaskRequest): number {
  const { estimated_input_tokens = DEFAULT_TOKENS.input, estimated_output_tokens = DEFAULT_TOKENS.output } =
    task;
  return priceOf(model, estimated_input_tokens, estimated_output_tokens);
}

/** `cached` is a part of `input`. */
function priceOf(model: ModelSettings, input: number, output: number, cached = 0): number {
  const { wake_usd = 0, input_usd_per_million = 0, output_usd_per_million = 0 } = model;
  const { cached_input_usd_per_million = input_usd_per_million / 10 } = model;
  const tokens =
    (input - cached) * input_usd_per_million +
    cached * cached_input_usd_per_million +
    output * output_usd_per_million;
  return usdToMicros(wake_usd) + Math.round(tokens);
}

/** Records a report's usage, and returns its cost if that can be known. */
export function recordUsage(
  settings: Settings,
  invocation: Invocation,
  report: RunReport,
): number | undefined {
  for (const count of TOKEN_COUNTS) invocation[count] = report[count] ?? invocation[count];
  const micros = measuredCost(settings, invocation, report);
  if (micros === undefined) return undefined;
  // A command that still runs may yet spend the rest of what was reserved for it.
  const { state, micros: reserved = 0 } = invocation.cost;
  const isWithinReserve = report.process === 'alive' && state === 'reserved' && micros < reserved;
  if (!isWithinReserve) invocation.cost = { state: 'measured', micros };
  return micros;
}

/** A cost that the command reported is used unchanged. Tokens are priced as the estimate was, if both counts are known. */
function measuredCost(settings: Settings, invocation: Invocation, report: RunReport): number | undefined {
  if (report.cost_usd !== undefined) return usdToMicros(report.cost_usd);
  const { input_tokens: input, cached_input_tokens: cached = 0, output_tokens: output } = invocation;
  const model = findModel(settings, invocation.model);
  const hasNewTokens = TOKEN_COUNTS.some((count) => report[count] !== undefined);
  if (!hasNewTokens || !isPriced(model) || input === undefined || output === undefined) return undefined;
  return Math.min(priceOf(model, input, output, Math.min(cached, input)), usdToMicros(MAX_COST_USD));
}
