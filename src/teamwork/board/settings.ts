import { z } from 'zod';
import { boolean, decimal, listOf, mapping, text, wholeNumber } from '../../platform/config/schema.ts';
import { sectionSetting } from '../../platform/config/settings.ts';
import { isName, NAME_RULE, normalizeName } from '../../relay/access/names.ts';
import { modelName } from '../delegation/tools.ts';
import { label } from './fields.ts';

const dollars = decimal(0, 1_000_000).optional();

export const boardSettings = sectionSetting(
  'board',
  mapping({
    lease_seconds: wholeNumber(1, 604_800).default(1200),
    people: wholeNumber(1).default(1),
    /** Left out, each agent's `sends_per_hour`. */
    tasks_per_hour: wholeNumber(0).optional(),
    claims_per_hour: wholeNumber(1).default(60),
    notes_per_hour: wholeNumber(1).default(300),
    max_attempts: wholeNumber(1).default(3),
    stall_seconds: wholeNumber(1).default(600),
    check_minutes: wholeNumber(1, 10_080).default(60),
    task_budget_usd: dollars,
    daily_budget_usd: dollars,
  }).prefault({}),
);

const project = mapping({
  verify: boolean.default(false),
  /** The agents whose word passes a check. Left out, nobody's does. */
  verifiers: listOf(
    text.transform(normalizeName).refine(isName, `is not an agent's name: ${NAME_RULE}`),
  ).optional(),
}).refine(({ verify, verifiers }) => verify || !verifiers, 'names verifiers, and so needs verify: true');

export const projectSettings = sectionSetting(
  'projects',
  namedEntries('project', label, project.prefault({})),
);

const model = mapping({
  input_usd_per_million: dollars,
  /** Left out, a tenth of the input's price. */
  cached_input_usd_per_million: dollars,
  output_usd_per_million: dollars,
  wake_usd: dollars,
  /** Left out, any kind of work. */
  fit_for: listOf(text.pipe(label)).optional(),
})
  .refine(
    (each) => (each.input_usd_per_million === undefined) === (each.output_usd_per_million === undefined),
    'needs both input_usd_per_million and output_usd_per_million, or neither',
  )
  .refine(
    (each) => each.cached_input_usd_per_million === undefined || each.input_usd_per_million !== undefined,
    'has cached_input_usd_per_million, and so needs input_usd_per_million',
  );

export type ModelSettings = z.output<typeof model>;

export const modelSettings = sectionSetting('models', namedEntries('model', modelName, model.prefault({})));

/** A mapping whose keys are names, in any letter case. */
function namedEntries<Entry>(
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

export const settings = [boardSettings, projectSettings, modelSettings];
