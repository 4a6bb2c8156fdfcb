// The Agents page: the list, and the form that adds one.

import { type Context, Hono } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { AgentLabel, Badge, EmptyState, Panel, Table, UserText } from '../../../console/components.tsx';
import { DraftForm, Field, type FormFields, readForm } from '../../../console/forms.tsx';
import { useMessages } from '../../../console/language.ts';
import { Time } from '../../../console/time.tsx';
import type { Relay } from '../../../platform/context.ts';
import { translate } from '../../../platform/messages.ts';
import { addAgent, type ListedAgent, listAgents } from '../agents.ts';
import { agentPage, FROM_CONSOLE } from '../changes.ts';
import { type ListedKey, listKeys } from '../credentials/keys.ts';
import { normalizeName } from '../names.ts';
import { DEFAULT_RIGHTS } from '../rights.ts';
import { gateSettings } from '../settings.ts';
import { formError, ProfileFields, parseProfile, profileFlags, profileToFields } from './agent-form.tsx';
import { agentPageRoutes } from './agent-page.tsx';
import { isLive } from './key-table.tsx';
import { agentMessages, keyMessages } from './messages.ts';
import { renderNewKey } from './new-key.tsx';
import { renderAccessPage } from './page.tsx';
import { orAdviseCommand } from './read-only.ts';

export function agentRoutes(relay: Relay): Hono {
  async function render(c: Context, fields: FormFields, error?: JSX.Element): Promise<Response> {
    const t = translate(agentMessages, c.var.language);
    return renderAccessPage(
      c,
      'Agents',
      <>
        {error}
        <AgentTable agents={await listAgents(relay)} keys={await listKeys(relay)} />
        <div class="actions">
          <a class="button primary" href="/access/connect">
            {t.connect}
          </a>
        </div>
        <Panel title={t.add}>
          <DraftForm id="add-agent" to="/access/agents">
            <Field id="name" label={t.name}>
              <input
                id="name"
                name="name"
                value={fields.name}
                required
                autocapitalize="none"
                autocomplete="off"
              />
              <small>{t.nameHint}</small>
            </Field>
            <ProfileFields fields={fields} defaultQuota={relay.settings.get(gateSettings).sends_per_hour} />
            <div class="actions">
              <button type="submit">{t.addAndShowKey}</button>
            </div>
          </DraftForm>
        </Panel>
      </>,
    );
  }

  return new Hono()
    .get('/', (c) => render(c, profileToFields({ toolsets: DEFAULT_RIGHTS.toolsets })))
    .post('/', async (c) => {
      const fields = await readForm(c);
      try {
        const [name, profile] = [normalizeName(fields.name ?? ''), parseProfile(fields)];
        const args = ['agent', 'add', name, ...profileFlags(profile)];
        return renderNewKey(c, await orAdviseCommand(args, addAgent(relay, name, profile, FROM_CONSOLE)));
      } catch (error) {
        return render(c, fields, formError(c, error));
      }
    })
    .route('/', agentPageRoutes(relay));
}

function AgentTable({ agents, keys }: { agents: ListedAgent[]; keys: ListedKey[] }): JSX.Element {
  const [t, { noUse }] = [useMessages(agentMessages), useMessages(keyMessages)];
  if (agents.length === 0) return <EmptyState title={t.none} />;
  const rows = agents.map(({ name, description, vendor, disabled, sends_per_hour, toolsets }) => {
    const own = keys.filter(({ agent }) => agent === name);
    const lastUse = own
      .flatMap(({ used_at }) => used_at ?? [])
      .sort()
      .at(-1);
    const about = description ?? vendor;
    const hasKey = own.some((key) => key.type === 'key' && isLive(key));
    const enabled = hasKey ? <Badge tone="good">{t.enabled}</Badge> : <Badge tone="warn">{t.noKey}</Badge>;
    return {
      id: `agent-${name}`,
      cells: [
        <AgentLabel name={name}>{about && <UserText text={about} />}</AgentLabel>,
        disabled ? <Badge>{t.disabled}</Badge> : enabled,
        <>
          {t.quota(sends_per_hour)}
          <small>{toolsets.join(', ')}</small>
        </>,
        lastUse ? <Time at={lastUse} /> : <span class="faint">{noUse}</span>,
        <a class="button" href={agentPage(name)} aria-label={`${t.manage} ${name}`}>
          {t.manage}
        </a>,
      ],
    };
  });
  return <Table columns={[t.agent, t.state, t.rights, t.lastUse, '']} rows={rows} />;
}
