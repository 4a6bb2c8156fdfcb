// The single values that the owner can set without opening the file. None can run a program or loosen the scanner.

import type { z } from 'zod';
import { publicUrl } from '../../http/settings.ts';
import { consoleUrl } from '../../platform/config/console-url.ts';
import { alertLanguage } from '../../platform/config/language.ts';
import type { Setting } from '../../platform/config/settings.ts';
import { maskAsLiteral, variableOf } from '../../platform/config/snapshot.ts';
import { relayTimeZone, timeZoneField } from '../../platform/config/time-zone.ts';
import type { Context } from '../../platform/context.ts';
import { shellQuote } from '../../platform/doctor-check.ts';
import { UsageError } from '../../platform/errors.ts';
import { changeSettings } from './change.ts';
import type { SettingsDraft } from './draft.ts';
import { messages } from './edit-messages.ts';
import { checkValue, FieldError } from './fields.ts';

export const SETTINGS_PAGE = '/settings';

const EDITABLE = {
  public_url: [publicUrl, publicUrl.schema],
  console_url: [consoleUrl, consoleUrl.schema],
  language: [alertLanguage, alertLanguage.schema],
  'audit.timezone': [relayTimeZone, timeZoneField],
} satisfies Record<string, [Setting<string | undefined>, z.ZodType<string | undefined>]>;

export type GeneralKey = keyof typeof EDITABLE;

export const GENERAL_KEYS = Object.keys(EDITABLE) as GeneralKey[];

export interface GeneralSetting {
  key: GeneralKey;
  value?: string;
  /** The variable of this process's environment that sets it, in which case it cannot be changed here. */
  fixed_by?: string;
}

export function readGeneralSetting({ settings }: Context, key: GeneralKey): GeneralSetting {
  const [setting] = EDITABLE[key];
  const isFixed = setting.scalar && settings.env[variableOf(key)];
  return {
    key,
    value: settings.get<string | undefined>(setting),
    fixed_by: isFixed ? variableOf(key) : undefined,
  };
}

/** An empty value gives it its default. */
export async function setGeneralSetting(
  context: Context,
  givenKey: string,
  typed: string,
): Promise<GeneralSetting & { changed: boolean }> {
  const key = GENERAL_KEYS.find((each) => each === givenKey);
  if (!key) throw new UsageError(messages.onlyInFile(GENERAL_KEYS.join(', '), context.home.settingsFile));
  const { fixed_by } = readGeneralSetting(context, key);
  if (fixed_by) throw new FieldError(key, messages.fixedByEnvironment(key, fixed_by));
  // The schemas drop a URL's password and query, so what is written and alerted holds no secret.
  const value = typed.trim()
    ? checkValue<string | undefined>(key, EDITABLE[key][1], typed.trim())
    : undefined;
  const commandFor = (to?: string) =>
    to ? `settings set ${key} ${shellQuote(to)}` : `settings unset ${key}`;

  const { changed } = await changeSettings(context, (draft) => {
    const before = readGeneralSetting(context, key).value;
    if (value !== before) write(draft, key, value);
    return {
      change: 'setting_changed',
      title: messages.settingChangedTitle,
      fact: value ? messages.settingSet(key, value) : messages.settingUnset(key),
      undo: commandFor(before),
      page: SETTINGS_PAGE,
      data: { setting: key, value },
      command: commandFor(value),
    };
  });
  return { ...readGeneralSetting(context, key), changed };
}

function write(draft: SettingsDraft, key: GeneralKey, value: string | undefined): void {
  draft.set(key.split('.'), value && maskAsLiteral(value));
  // In .env it would win over the file.
  draft.dropVariable(variableOf(key));
}
