import { mapping } from '../../../platform/config/schema.ts';
import { sectionSetting } from '../../../platform/config/settings.ts';
import { rateLimitFields } from '../settings.ts';

/** The limits of each agent's watch, which all its watchers share. */
export const watchSettings = sectionSetting('watch', mapping(rateLimitFields).prefault({}));

export const settings = [watchSettings];
