import { httpSettings } from '../http/settings.ts';
import { alertLanguage } from '../platform/config/language.ts';
import { oneOf } from '../platform/config/schema.ts';
import { scalarSetting } from '../platform/config/settings.ts';
import { LOG_LEVELS } from '../platform/log.ts';
import { outboundSettings } from '../platform/outbound/untrusted-urls.ts';
import { databaseUrl } from '../platform/store/open.ts';

export const logLevel = scalarSetting(
  'log_level',
  oneOf(LOG_LEVELS).default('info').describe('How much is logged.'),
);

export const settings = [databaseUrl, logLevel, alertLanguage, outboundSettings, ...httpSettings];
