import { z } from 'zod';
import { boolean, decimal, listOf, mapping, text, wholeNumber } from '../../platform/config/schema.ts';
import { sectionSetting } from '../../platform/config/settings.ts';
import { isName, NAME_RULE, normalizeName } from '../../relay/access/names.ts';
import { label } from './fields.ts';

export const optionalUsd = decimal(0, 1_000_000).optional();

export const boardSettings = sectionSetting(
  'board',
  mapping({
    lease_seconds: wholeNumber(1, 604_800)
      .default(1200)
      .describe('How long a claim lasts unless it is renewed.'),
    people: wholeNumber(1)
      .default(1)
      .describe('How many people decide. Above 1, ten items may wait for them, not five.'),
    tasks_per_hour: wholeNumber(0)
      .optional()
      .describe(
        "New tasks for each agent, counted apart from its sends. Left out: the agent's `sends_per_hour`.",
      ),
    claims_per_hour: wholeNumber(1)
      .default(60)
      .describe('Calls of `start_task` by one agent on tasks that were started before.'),
    notes_per_hour: wholeNumber(1)
      .default(300)
      .describe('Notes that one agent may write with `report_progress`.'),
    updates_per_hour: wholeNumber(1)
      .default(60)
      .describe('Edits and comments that one agent may make with `update_task`.'),
    max_attempts: wholeNumber(1)
      .default(3)
      .describe('After this many failed attempts a task goes to `review`.'),
    stall_seconds: wholeNumber(1)
      .default(600)
      .describe('A command that is alive and inactive this long is `stalled`.'),
    check_minutes: wholeNumber(1, 10_080)
      .default(60)
      .describe('How long a check may take, from when it is asked for.'),
    task_budget_usd: optionalUsd.describe('The most that one task may cost.'),
    daily_budget_usd: optionalUsd.describe('The most that all tasks may cost in a day, by UTC.'),
  }).prefault({}),
);

const project = mapping({
  verify: boolean.default(false).describe("Whether a task's commit must pass a check before it is done."),
  verifiers: listOf(text.transform(normalizeName).refine(isName, `is not an agent's name: ${NAME_RULE}`))
    .optional()
    .describe('The agents that can pass a check. Left out: none.'),
  land: boolean
    .default(false)
    .describe(
      'Whether a verifier merges each verified commit into the default branch before its task is done.',
    ),
})
  .refine(({ verify, verifiers }) => verify || !verifiers, 'names verifiers, and so needs verify: true')
  .refine(({ verify, land }) => verify || !land, 'has land, and so needs verify: true');

export const projectSettings = sectionSetting(
  'projects',
  namedEntries('project', label, project.prefault({})),
);

/** A mapping whose keys are names, in any letter case. */
export function namedEntries<Entry>(
  what: string,
  name: z.ZodType<string>,
  entry: z.ZodType<Entry>,
): z.ZodType<Map<string, Entry>> {
  const error = `must be a mapping with ${what}s' names as its keys`;
  return z
    .record(z.string(), entry, { error })
    .default({})
    .transform((written, { issues }) => {
      const entries = new Map<string, Entry>();
      for (const [key, value] of Object.entries(written)) {
        const { data = key, error } = name.safeParse(key);
        const repeated = entries.has(data) ? `names the same ${what} as an earlier entry` : undefined;
        const message = error?.issues[0]?.message ?? repeated;
        if (message) issues.push({ code: 'custom', input: key, path: [key], message });
        entries.set(data, value);
      }
      return entries;
    });
}

export const settings = [boardSettings, projectSettings];
