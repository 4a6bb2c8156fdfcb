// The Agents page: the list, and the form that adds one.

import { type Context, Hono } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { AgentLabel, Badge, EmptyState, Panel, Table, UserText } from '../../../console/components.tsx';
import { DraftForm, type FormFields, readForm } from '../../../console/forms.tsx';
import { useMessages } from '../../../console/language.ts';
import { Time } from '../../../console/time.tsx';
import type { Relay } from '../../../platform/context.ts';
import { translate } from '../../../platform/messages.ts';
import { INVITE_PAGE } from '../../guests/console/invite.tsx';
import { guestMessages } from '../../guests/console/messages.ts';
import { findOpenInvitations } from '../../guests/invitations.ts';
import { addAgent, type ListedAgent, listAgents } from '../agents.ts';
import { agentPage, FROM_CONSOLE } from '../changes.ts';
import { type ListedKey, listKeys } from '../credentials/keys.ts';
import { normalizeName } from '../names.ts';
import { DEFAULT_RIGHTS } from '../rights.ts';
import { gateSettings } from '../settings.ts';
import {
  formError,
  NameField,
  ProfileFields,
  parseProfile,
  profileFlags,
  profileToFields,
} from './agent-form.tsx';
import { agentPageRoutes } from './agent-page.tsx';
import { isLive } from './key-table.tsx';
import { agentMessages, keyMessages, toolsetMessages } from './messages.ts';
import { renderNewKey } from './new-key.tsx';
import { renderAccessPage } from './page.tsx';
import { orAdviseCommand } from './read-only.ts';
import { restrictionMessages } from './restriction-messages.ts';

export function agentRoutes(relay: Relay): Hono {
  async function render(c: Context, fields: FormFields, error?: JSX.Element): Promise<Response> {
    const t = translate(agentMessages, c.var.language);
    return renderAccessPage(
      c,
      'Agents',
      <>
        {error}
        <AgentTable
          agents={await listAgents(relay)}
          keys={await listKeys(relay)}
          invited={(await findOpenInvitations(relay)).map(({ owner }) => owner)}
        />
        <div class="actions">
          <a class="button primary" href="/access/connect">
            {t.connect}
          </a>
          <a class="button" href={INVITE_PAGE}>
            {guestMessages.invite[c.var.language]}
          </a>
        </div>
        <Panel title={t.add}>
          <DraftForm id="add-agent" to="/access/agents">
            <NameField fields={fields} />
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

interface AgentTableProps {
  agents: ListedAgent[];
  keys: ListedKey[];
  /** The guests whose invitations have not been used. */
  invited: string[];
}

function AgentTable({ agents, keys, invited }: AgentTableProps): JSX.Element {
  const [t, { noUse }] = [useMessages(agentMessages), useMessages(keyMessages)];
  const restrictions = useMessages(restrictionMessages);
  const toolsetNames: Record<string, string> = useMessages(toolsetMessages);
  if (agents.length === 0) return <EmptyState title={t.none} />;

  function stateOf({ name, disabled, expired }: ListedAgent): JSX.Element {
    if (disabled) return <Badge>{expired ? restrictions.expired : t.disabled}</Badge>;
    if (invited.includes(name)) return <Badge tone="warn">{restrictions.invited}</Badge>;
    const hasKey = keys.some((key) => key.agent === name && key.type === 'key' && isLive(key));
    return hasKey ? <Badge tone="good">{t.enabled}</Badge> : <Badge tone="warn">{t.noKey}</Badge>;
  }

  const rows = agents.map((agent) => {
    const { name, description, vendor, sends_per_hour, toolsets, guest, talks_to, expires, expired } = agent;
    const lastUse = keys
      .flatMap((key) => (key.agent === name && key.used_at) || [])
      .sort()
      .at(-1);
    const about = [guest && restrictions.guest, description ?? vendor].filter(Boolean).join(' · ');
    return {
      id: `agent-${name}`,
      cells: [
        <AgentLabel name={name}>{about && <UserText text={about} />}</AgentLabel>,
        <>
          {stateOf(agent)}
          {expires && (
            <small>
              {!expired && restrictions.expires} <Time at={expires} />
            </small>
          )}
        </>,
        <>
          {t.quota(sends_per_hour)}
          <small>{toolsets.map((toolset) => toolsetNames[toolset] ?? toolset).join(', ')}</small>
          {talks_to && <small>{restrictions.talksOnlyTo(talks_to)}</small>}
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
