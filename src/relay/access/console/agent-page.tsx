// One agent's page: its keys, its description and rights, and disabling or removing it.

import { type Context, Hono } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner, Heading, Panel, UserText } from '../../../console/components.tsx';
import {
  ConfirmButton,
  DraftForm,
  type FormFields,
  HiddenFields,
  PostButton,
  readForm,
  redirectWithFlash,
} from '../../../console/forms.tsx';
import { useMessages } from '../../../console/language.ts';
import type { Relay } from '../../../platform/context.ts';
import { UsageError } from '../../../platform/errors.ts';
import { composeMessage, translate } from '../../../platform/messages.ts';
import { InviteAgainButton } from '../../guests/console/invite.tsx';
import { guestMessages } from '../../guests/console/messages.ts';
import { findOpenInvitations } from '../../guests/invitations.ts';
import {
  getAgent,
  type ListedAgent,
  requireWithinAllowlist,
  setAgentDisabled,
  updateAgent,
} from '../agents.ts';
import { agentPage, FROM_CONSOLE } from '../changes.ts';
import { findAgentKeys } from '../credentials/credentials.ts';
import { addKey } from '../credentials/keys.ts';
import { findIneffectiveRights } from '../ineffective-rights.ts';
import { changes } from '../messages.ts';
import type { AgentProfile } from '../profile.ts';
import { removeAgent } from '../removal.ts';
import { formError, ProfileFields, parseChanges, profileFlags, profileToFields } from './agent-form.tsx';
import { allowlistIfReadable, isLive, KeyTable, listKeyDetails } from './key-table.tsx';
import { agentMessages, messages } from './messages.ts';
import { renderNewKey } from './new-key.tsx';
import { orAdviseCommand, redirectAfterChange } from './read-only.ts';
import { listNameChoices, parseRestrictionChanges, RestrictionForm } from './restriction-form.tsx';
import { restrictionMessages } from './restriction-messages.ts';

/** What was typed into a form that is shown again with an error. */
type Typed = Partial<Record<'profile' | 'restrictions', FormFields>>;

export function agentPageRoutes(relay: Relay): Hono {
  /** Posted with "Add a key", so that reloading the page that shows the key makes no other. */
  const countKeys = async (agent: string) => String((await findAgentKeys(relay.store.db, agent)).length);

  async function render(
    c: Context,
    agent: ListedAgent,
    typed: Typed = {},
    error?: JSX.Element,
  ): Promise<Response> {
    const { language } = c.var;
    const t = translate(agentMessages, language);
    const { name, description, disabled, expired } = agent;
    const path = agentPage(name);
    const keys = (await listKeyDetails(relay)).filter((key) => key.agent === name && isLive(key));
    const keyCount = await countKeys(name);
    const isInvited = !disabled && (await findOpenInvitations(relay, name)).length > 0;
    const addKeyButton = (
      <PostButton to={`${path}/keys`} fields={{ keys: keyCount }}>
        {t.addKey}
      </PostButton>
    );
    return c.render(
      <>
        <Heading
          title={name}
          lead={description && <UserText text={description} />}
          up={['/access/agents', messages.agents[language]]}
        >
          <MainAction agent={agent} keys={keyCount} />
        </Heading>
        {error}
        {disabled && (
          <Banner tone="warn">{expired ? restrictionMessages.hasExpired[language] : t.isDisabled}</Banner>
        )}
        {isInvited && <Banner tone="warn">{guestMessages.notOpened[language]}</Banner>}
        <Panel title={messages.keys[language]} actions={addKeyButton}>
          <KeyTable keys={keys} withActions />
        </Panel>
        <ProfileForm agent={agent} typed={typed.profile} />
        <RestrictionForm agent={agent} names={await listNameChoices(relay)} typed={typed.restrictions} />
        <ShutOut {...agent} />
      </>,
      { title: name },
    );
  }

  async function save(
    c: Context,
    form: keyof Typed,
    parse: (fields: FormFields) => AgentProfile,
  ): Promise<Response> {
    const [agent, fields] = [await getAgent(relay, c.req.param('name') ?? ''), await readForm(c)];
    const [{ name }, to] = [agent, agentPage(agent.name)];
    try {
      const profile = parse(fields);
      if (Object.values(profile).every((value) => value === undefined))
        return redirectWithFlash(c, agentMessages.unchanged[c.var.language], { to });
      const { description: _, vendor: __, ...rights } = profile;
      if (Object.values(rights).some((value) => value !== undefined))
        await requireWithinAllowlist(relay, name);
      const args = ['agent', 'set', name, ...profileFlags(profile)];
      const { allowlist_updated } = await orAdviseCommand(
        args,
        updateAgent(relay, name, profile, FROM_CONSOLE),
      );
      const lines = [changes.agentChanged(name), ...(await findIneffectiveRights(relay, name))];
      const done = composeMessage((language) => lines.map((line) => line[language]).join('\n'));
      return redirectAfterChange(c, { done, allowlist_updated, args, to });
    } catch (error) {
      return render(c, agent, { [form]: fields }, formError(c, error));
    }
  }

  return new Hono()
    .get('/:name', async (c) => render(c, await getAgent(relay, c.req.param('name'))))
    .post('/:name', (c) =>
      save(c, 'profile', (fields) =>
        parseChanges(fields, Object.fromEntries(new URLSearchParams(fields.shown))),
      ),
    )
    .post('/:name/restrictions', (c) =>
      save(c, 'restrictions', (fields) => parseRestrictionChanges(fields, relay.clock.now())),
    )
    .post('/:name/keys', async (c) => {
      const [{ name }, { keys }] = [await getAgent(relay, c.req.param('name')), await readForm(c)];
      if (keys !== (await countKeys(name))) throw new UsageError(agentMessages.keyAlreadyAdded);
      await requireWithinAllowlist(relay, name);
      return renderNewKey(c, await orAdviseCommand(['key', 'add', name], addKey(relay, name, FROM_CONSOLE)));
    })
    .post('/:name/enable', (c) => setDisabled(c, false))
    .post('/:name/disable', (c) => setDisabled(c, true))
    .post('/:name/remove', async (c) => {
      const { agent, allowlist_updated } = await removeAgent(relay, c.req.param('name'), FROM_CONSOLE);
      const [done, args] = [changes.agentRemoved(agent), ['agent', 'remove', agent]];
      return redirectAfterChange(c, { done, allowlist_updated, args, to: '/access/agents' });
    });
}

async function setDisabled(c: Context, disabled: boolean): Promise<Response> {
  const { relay } = c.var;
  const { name } = await getAgent(relay, c.req.param('name') ?? '');
  const args = ['agent', disabled ? 'disable' : 'enable', name];
  // An agent that the allowlist lacks gets an entry only by Accept.
  const allowlist = allowlistIfReadable(relay)?.has(name) ?? true;
  const { allowlist_updated } = await orAdviseCommand(
    args,
    setAgentDisabled(relay, name, disabled, { ...FROM_CONSOLE, allowlist }),
  );
  const done = disabled ? changes.agentDisabled(name) : changes.agentEnabled(name);
  return redirectAfterChange(c, { done, allowlist_updated, args, to: agentPage(name) });
}

function MainAction({ agent, keys }: { agent: ListedAgent; keys: string }): JSX.Element | null {
  const t = useMessages(agentMessages);
  const { name, disabled, expired, guest } = agent;
  if (expired) return null;
  if (disabled)
    return (
      <PostButton to={`${agentPage(name)}/enable`} variant="primary">
        {t.enable}
      </PostButton>
    );
  if (guest) return <InviteAgainButton name={name} keys={keys} />;
  return (
    <a class="button" href={`/access/connect?agent=${encodeURIComponent(name)}`}>
      {t.connectApp}
    </a>
  );
}

function ProfileForm({ agent, typed }: { agent: ListedAgent; typed?: FormFields }): JSX.Element {
  const t = useMessages(agentMessages);
  const stored = profileToFields(agent);
  const shown = typed?.shown ?? new URLSearchParams(stored as Record<string, string>).toString();
  return (
    <Panel title={t.profile}>
      <DraftForm id="change-agent" to={agentPage(agent.name)}>
        <HiddenFields fields={{ shown }} />
        <ProfileFields fields={typed ?? stored} guest={agent.guest} />
        <div class="actions">
          <button type="submit" class="primary">
            {t.save}
          </button>
        </div>
      </DraftForm>
    </Panel>
  );
}

function ShutOut({ name, disabled }: ListedAgent): JSX.Element {
  const t = useMessages(agentMessages);
  const path = agentPage(name);
  return (
    <Panel title={t.shutOut}>
      <div class="actions confirmations">
        {!disabled && (
          <ConfirmButton to={`${path}/disable`} question={t.askDisable(name)} confirm={t.confirmDisable}>
            {t.disable}
          </ConfirmButton>
        )}
        <ConfirmButton to={`${path}/remove`} question={t.askRemove(name)} confirm={t.confirmRemove}>
          {t.remove}
        </ConfirmButton>
      </div>
    </Panel>
  );
}
