// The Settings page: one small form for each general setting.

import { type Context, Hono } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Heading } from '../../../console/components.tsx';
import {
  DraftForm,
  Field,
  type FormFields,
  HiddenFields,
  readForm,
  redirectWithFlash,
} from '../../../console/forms.tsx';
import { useLanguage, useMessages } from '../../../console/language.ts';
import type { ConsoleSection } from '../../../console/section.ts';
import { consoleUrl } from '../../../platform/config/console-url.ts';
import { readRunningSettings } from '../../../platform/config/running.ts';
import type { Relay } from '../../../platform/context.ts';
import { UsageError } from '../../../platform/errors.ts';
import { type Language, translate } from '../../../platform/messages.ts';
import { formError } from '../../access/console/agent-form.tsx';
import {
  GENERAL_KEYS,
  type GeneralSetting,
  readGeneralSetting,
  SETTINGS_PAGE,
  setGeneralSetting,
} from '../general.ts';
import { listSettingsProblems } from '../problems.ts';
import { formMessages, GENERAL_WORDS, messages } from './messages.ts';
import { SettingsProblems } from './problems.tsx';

const STYLE = `
.setting { display: flex; gap: .5rem; } .setting button { flex: none; }
.kinds { display: grid; gap: .5rem; } .further-fields { display: grid; gap: 1rem; }
.settings-file { overflow-wrap: anywhere; }
`;

const LANGUAGE_NAMES: Record<Language, string> = { en: 'English', th: 'ไทย' };

function settingsRoutes(relay: Relay): Hono {
  async function render(c: Context, posted: FormFields = {}, error?: JSX.Element): Promise<Response> {
    const t = translate(messages, c.var.language);
    return c.render(
      <>
        <Heading title={t.title} lead={t.lead}>
          <a class="button" href="/access/bells">
            {t.bells}
          </a>
          <a class="button" href="/access/alerts">
            {t.channels}
          </a>
        </Heading>
        {error}
        <SettingsProblems problems={await listSettingsProblems(relay)} />
        {GENERAL_KEYS.map((key) => (
          <SettingForm
            setting={readGeneralSetting(relay, key)}
            typed={posted.key === key ? posted.value : undefined}
          />
        ))}
        <p class="faint settings-file">{t.othersInFile(relay.home.settingsFile)}</p>
      </>,
      { title: t.title },
    );
  }

  return new Hono()
    .get('/', (c) => render(c))
    .post('/', async (c) => {
      const { language } = c.var;
      const { key = '', value = '' } = await readForm(c);
      try {
        if (key === consoleUrl.key) checkStaysReachable(c, value);
        const result = await setGeneralSetting(relay, key, value);
        const saved = messages.saved(GENERAL_WORDS[result.key].label[language]);
        return redirectWithFlash(c, (result.changed ? saved : formMessages.unchanged)[language], {
          to: SETTINGS_PAGE,
        });
      } catch (error) {
        return render(c, { key, value }, formError(c, error));
      }
    });
}

/** The private port answers to no other name, so a slip here could not be undone from a phone. */
function checkStaysReachable({ req, var: { relay } }: Context, typed: string): void {
  const present = relay.settings.get(consoleUrl);
  const isInUse = present !== undefined && req.header('origin') === present;
  if (isInUse && consoleUrl.schema.safeParse(typed).data !== present)
    throw new UsageError(messages.wouldLockOut);
}

function SettingForm({ setting, typed }: { setting: GeneralSetting; typed?: string }): JSX.Element {
  const [t, { save }, language] = [useMessages(messages), useMessages(formMessages), useLanguage()];
  const { key, fixed_by } = setting;
  const { label, hint, example, keyboard } = GENERAL_WORDS[key];
  const value = typed ?? setting.value;
  const shared = {
    id: key,
    name: 'value',
    disabled: fixed_by !== undefined,
    'aria-describedby': `${key}-hint`,
  };
  return (
    <DraftForm id={`set-${key}`} to={SETTINGS_PAGE}>
      <HiddenFields fields={{ key }} />
      <Field id={key} label={label[language]}>
        <div class="setting">
          {key === 'language' ? (
            <select {...shared}>
              {Object.entries(LANGUAGE_NAMES).map(([code, name]) => (
                <option value={code} lang={code} selected={code === value}>
                  {name}
                </option>
              ))}
            </select>
          ) : (
            <input
              {...shared}
              value={value}
              placeholder={example && t.suchAs(example)}
              inputmode={keyboard}
              autocapitalize="none"
              spellcheck={false}
            />
          )}
          {!fixed_by && (
            <button type="submit">
              {save}
              <span class="unseen"> {label[language]}</span>
            </button>
          )}
        </div>
        <small id={`${key}-hint`}>{fixed_by ? t.fixedBy(fixed_by) : hint?.[language]}</small>
      </Field>
    </DraftForm>
  );
}

const settings: ConsoleSection = {
  path: SETTINGS_PAGE,
  position: 95,
  title: messages.title,
  style: STYLE,
  icon: 'M4 7h9M17 7h3M4 17h3M11 17h9M17 7a2 2 0 1 1-4 0 2 2 0 0 1 4 0ZM11 17a2 2 0 1 1-4 0 2 2 0 0 1 4 0Z',
  pendingCount: async (relay) => (await listSettingsProblems(relay)).length,
  // Every page that shows a setting follows this.
  changeToken: readRunningSettings,
  routes: settingsRoutes,
};

export const sections = [settings];
