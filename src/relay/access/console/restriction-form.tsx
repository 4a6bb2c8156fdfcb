// The fields for whom an agent talks to and when it expires, which its page and the invitation of a guest share.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { Panel } from '../../../console/components.tsx';
import { DraftForm, Field, type FormFields, HiddenFields } from '../../../console/forms.tsx';
import { useMessages } from '../../../console/language.ts';
import { Time } from '../../../console/time.tsx';
import { DAY, iso } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { UsageError } from '../../../platform/errors.ts';
import { type ListedAgent, listAgents } from '../agents.ts';
import { agentPage } from '../changes.ts';
import { OPERATOR } from '../names.ts';
import type { AgentProfile } from '../profile.ts';
import { restrictionMessages as messages } from './restriction-messages.ts';

const NAME_FIELD = 'talks_to_';
const EXPIRY_DAYS = [1, 7, 30, 90];

/** The names that a list can hold. */
export async function listNameChoices(relay: Relay): Promise<string[]> {
  const all = [...(await listAgents(relay)), ...(await relay.featureRecipients())];
  return [...all.map(({ name }) => name), OPERATOR];
}

export function TalksToField({ names, fields }: { names: string[]; fields: FormFields }): JSX.Element {
  const t = useMessages(messages);
  return (
    <fieldset>
      <legend>{t.talksTo}</legend>
      {names.map((name) => (
        <label class="check">
          <input type="checkbox" name={NAME_FIELD + name} checked={NAME_FIELD + name in fields} />
          {name === OPERATOR ? t.operator : name}
        </label>
      ))}
    </fieldset>
  );
}

export function ExpiryField({ fields, canKeep }: { fields: FormFields; canKeep?: boolean }): JSX.Element {
  const t = useMessages(messages);
  const choices = [
    ...(canKeep ? [['', t.keepExpiry]] : []),
    ...EXPIRY_DAYS.map((days) => [String(days), t.inDays(days)]),
    ['never', t.never],
  ];
  return (
    <Field id="expires" label={t.expires}>
      <select id="expires" name="expires">
        {choices.map(([value, label]) => (
          <option value={value} selected={value === fields.expires}>
            {label}
          </option>
        ))}
      </select>
    </Field>
  );
}

interface RestrictionFormProps {
  agent: ListedAgent;
  names: string[];
  typed?: FormFields;
}

export function RestrictionForm({ agent, names, typed }: RestrictionFormProps): JSX.Element {
  const t = useMessages(messages);
  const { name, guest, talks_to, expires } = agent;
  const checked = [
    guest && 'guest',
    talks_to && 'listed',
    ...(talks_to ?? []).map((each) => NAME_FIELD + each),
  ];
  const stored = Object.fromEntries(checked.flatMap((field) => (field ? [[field, 'on']] : [])));
  const fields = typed ?? stored;
  const others = [...new Set([...names, ...(talks_to ?? [])])].filter((each) => each !== name);
  return (
    <Panel title={t.title}>
      <DraftForm id="restrict-agent" to={`${agentPage(name)}/restrictions`}>
        <HiddenFields fields={{ opened: typed?.opened ?? new URLSearchParams(stored).toString() }} />
        <label class="check">
          <input type="checkbox" name="guest" checked={'guest' in fields} />
          {t.isGuest}
        </label>
        <label class="check">
          <input type="checkbox" name="listed" checked={'listed' in fields} />
          {t.onlyListed}
        </label>
        <TalksToField names={others} fields={fields} />
        <ExpiryField fields={fields} canKeep />
        <p class="faint">
          {t.expiresNow} {expires ? <Time at={expires} exact /> : t.never}
        </p>
        <div class="actions">
          <button type="submit" class="primary">
            {t.save}
          </button>
        </div>
      </DraftForm>
    </Panel>
  );
}

/** Only what the owner changed from the fields that the form opened with. */
export function parseRestrictionChanges(fields: FormFields, now: number): AgentProfile {
  const shown = Object.fromEntries(new URLSearchParams(fields.opened));
  const listIn = (form: FormFields) =>
    'listed' in form || 'guest' in form ? checkedNames(form).sort() : null;
  const [list, guest] = [listIn(fields), 'guest' in fields];
  const isListChanged = list?.join() !== listIn(shown)?.join();
  if (isListChanged && list?.length === 0) throw new UsageError(messages.noName);
  if (!list && checkedNames(fields).some((name) => !checkedNames(shown).includes(name)))
    throw new UsageError(messages.listIsOff);
  return {
    guest: guest === 'guest' in shown ? undefined : guest,
    talks_to: isListChanged ? list : undefined,
    expires: parseExpiry(fields, now),
  };
}

export function checkedNames(fields: FormFields): string[] {
  return Object.keys(fields).flatMap((field) =>
    field.startsWith(NAME_FIELD) ? field.slice(NAME_FIELD.length) : [],
  );
}

export function parseExpiry({ expires }: FormFields, now: number): AgentProfile['expires'] {
  if (expires === 'never') return null;
  const days = EXPIRY_DAYS.find((each) => String(each) === expires);
  return days === undefined ? undefined : iso(now + days * DAY);
}
