// The fields that adding and changing an agent share, and reading them back.

import type { Context } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner, MessageWithCommands } from '../../../console/components.tsx';
import { describeError } from '../../../console/errors.tsx';
import { Field, type FormFields } from '../../../console/forms.tsx';
import { useMessages } from '../../../console/language.ts';
import { wholeNumber } from '../../../platform/config/schema.ts';
import { HTTP_STATUS, Refusal, UsageError } from '../../../platform/errors.ts';
import type { AgentProfile } from '../profile.ts';
import { GUEST_TOOLSET, TOOLSETS } from '../rights.ts';
import { agentMessages, toolsetMessages } from './messages.ts';

export function NameField({ fields }: { fields: FormFields }): JSX.Element {
  const t = useMessages(agentMessages);
  return (
    <Field id="name" label={t.name}>
      <input id="name" name="name" value={fields.name} required autocapitalize="none" autocomplete="off" />
      <small>{t.nameHint}</small>
    </Field>
  );
}

export function ProfileFields({
  fields,
  defaultQuota,
  guest,
}: {
  fields: FormFields;
  defaultQuota?: number;
  guest?: boolean;
}): JSX.Element {
  const [t, toolsets] = [useMessages(agentMessages), useMessages(toolsetMessages)];
  return (
    <>
      <Field id="description" label={t.description}>
        <input id="description" name="description" value={fields.description} dir="auto" />
      </Field>
      <div class="field-pair">
        <Field id="vendor" label={t.vendor}>
          <input id="vendor" name="vendor" value={fields.vendor} dir="auto" />
        </Field>
        <Field id="sends_per_hour" label={t.sendsPerHour}>
          <input
            id="sends_per_hour"
            name="sends_per_hour"
            inputmode="numeric"
            value={fields.sends_per_hour}
            placeholder={defaultQuota?.toString()}
            required={defaultQuota === undefined}
          />
        </Field>
      </div>
      <fieldset>
        <legend>{t.toolsets}</legend>
        {TOOLSETS.filter((toolset) => !guest || toolset === GUEST_TOOLSET).map((toolset) => (
          <label class="check">
            <input type="checkbox" name={`toolset_${toolset}`} checked={`toolset_${toolset}` in fields} />
            {toolsets[toolset]}
          </label>
        ))}
      </fieldset>
    </>
  );
}

export function profileToFields({
  description = '',
  vendor = '',
  sends_per_hour,
  toolsets = [],
}: AgentProfile): FormFields {
  const checked = Object.fromEntries(toolsets.map((toolset) => [`toolset_${toolset}`, 'on']));
  return { description, vendor, sends_per_hour: sends_per_hour?.toString(), ...checked };
}

export function parseProfile(fields: FormFields): AgentProfile {
  const quota = fields.sends_per_hour ? wholeNumber(0).safeParse(fields.sends_per_hour) : undefined;
  if (quota?.error) throw new UsageError(agentMessages.badQuota);
  const toolsets = checkedToolsets(fields);
  if (toolsets.length === 0) throw new UsageError(agentMessages.noToolset);
  return { description: fields.description, vendor: fields.vendor, sends_per_hour: quota?.data, toolsets };
}

/**
 * Only what the owner changed from `shown`, the fields that the form opened with. A form that was left open then undoes
 * no change made meanwhile.
 */
export function parseChanges(fields: FormFields, shown: FormFields): AgentProfile {
  const { description, vendor, sends_per_hour, toolsets } = parseProfile(fields);
  const isChanged = (name: string) => fields[name] !== shown[name];
  return {
    ...(isChanged('description') && { description }),
    ...(isChanged('vendor') && { vendor }),
    ...(isChanged('sends_per_hour') && { sends_per_hour }),
    ...(toolsets?.join() !== checkedToolsets(shown).join() && { toolsets }),
  };
}

/** The flags of `agent add` and `agent set` that give the same profile. */
export function profileFlags(profile: AgentProfile): string[] {
  return Object.entries(profile).flatMap(([name, value]) => {
    const flag = name.replaceAll('_', '-');
    if (value === undefined || value === '') return [];
    if (name === 'expires') return ['--expires', value ?? 'never'];
    if (value === null || value === false) return [`--no-${flag}`];
    return value === true ? [`--${flag}`] : [`--${flag}`, String(value)];
  });
}

/** The banner above a form that is shown again with what was typed. An unexpected error is thrown on. */
export function formError(c: Context, error: unknown): JSX.Element {
  if (!(error instanceof Refusal || error instanceof UsageError)) throw error;
  c.status(error instanceof Refusal ? HTTP_STATUS[error.code] : 400);
  return (
    <Banner tone="bad">
      <MessageWithCommands text={describeError(error, c.var.language)} />
    </Banner>
  );
}

function checkedToolsets(fields: FormFields): string[] {
  return TOOLSETS.filter((toolset) => `toolset_${toolset}` in fields);
}
