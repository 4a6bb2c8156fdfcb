import { LANGUAGES } from '../messages.ts';
import { oneOf } from './schema.ts';
import { scalarSetting } from './settings.ts';

export const alertLanguage = scalarSetting(
  'language',
  oneOf(LANGUAGES).default('en').describe('The language of alerts. The console follows the browser.'),
);
