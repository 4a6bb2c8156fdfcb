// The models' prices. The budgets are keys of the board's section, and are declared there.

import type { z } from 'zod';
import { listOf, mapping, text } from '../../platform/config/schema.ts';
import { sectionSetting } from '../../platform/config/settings.ts';
import { label } from '../board/fields.ts';
import { namedEntries, optionalUsd } from '../board/settings.ts';
import { modelName } from './tools.ts';

const model = mapping({
  input_usd_per_million: optionalUsd.describe('The price of input tokens.'),
  cached_input_usd_per_million: optionalUsd.describe(
    'The price of cached input tokens. Left out: a tenth of the input price.',
  ),
  output_usd_per_million: optionalUsd.describe('The price of output tokens.'),
  wake_usd: optionalUsd.describe('A fixed cost for each invocation.'),
  fit_for: listOf(text.pipe(label)).optional().describe('The kinds of task that it may take. Left out: any.'),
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

export const settings = [modelSettings];
