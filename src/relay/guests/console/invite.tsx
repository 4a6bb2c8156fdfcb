// Inviting a guest from the console: the form, and the page that shows the link once.

import { type Context, Hono } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner, CopyText, Heading } from '../../../console/components.tsx';
import { ConfirmButton, DraftForm, Field, type FormFields, readForm } from '../../../console/forms.tsx';
import { useMessages } from '../../../console/language.ts';
import { Time } from '../../../console/time.tsx';
import type { Relay } from '../../../platform/context.ts';
import { UsageError } from '../../../platform/errors.ts';
import { translate } from '../../../platform/messages.ts';
import { getAgent, requireWithinAllowlist } from '../../access/agents.ts';
import { agentPage, FROM_CONSOLE } from '../../access/changes.ts';
import { formError, NameField, profileFlags } from '../../access/console/agent-form.tsx';
import { keyMessages, messages } from '../../access/console/messages.ts';
import { orAdviseCommand } from '../../access/console/read-only.ts';
import {
  checkedNames,
  ExpiryField,
  listNameChoices,
  parseExpiry,
  TalksToField,
} from '../../access/console/restriction-form.tsx';
import { restrictionMessages } from '../../access/console/restriction-messages.ts';
import { findAgentKeys } from '../../access/credentials/credentials.ts';
import { findIneffectiveRights } from '../../access/ineffective-rights.ts';
import { normalizeName } from '../../access/names.ts';
import { DEFAULT_GUEST_DAYS } from '../../access/profile.ts';
import { type Invitation, inviteAgain, inviteGuest, isLinkPublic } from '../invitations.ts';
import { errors } from '../messages.ts';
import { guestMessages } from './messages.ts';

export const INVITE_PAGE = '/access/guests';

export function guestRoutes(relay: Relay): Hono {
  return new Hono()
    .get('/', (c) => renderForm(c, { expires: String(DEFAULT_GUEST_DAYS) }))
    .post('/', async (c) => {
      const fields = await readForm(c);
      const name = normalizeName(fields.name ?? '');
      const expires = parseExpiry(fields, relay.clock.now());
      const profile = { description: fields.description, talks_to: checkedNames(fields), expires };
      try {
        const args = ['guest', 'invite', name, ...profileFlags(profile)];
        return await renderLink(
          c,
          await orAdviseCommand(args, inviteGuest(relay, name, profile, FROM_CONSOLE)),
        );
      } catch (error) {
        return renderForm(c, fields, formError(c, error));
      }
    })
    .post('/:name', async (c) => {
      const [{ name }, { keys }] = [await getAgent(relay, c.req.param('name')), await readForm(c)];
      // Reloading the page that shows a link must not end that link.
      if (Number(keys) !== (await findAgentKeys(relay.store.db, name)).length)
        throw new UsageError(guestMessages.alreadyMade);
      await requireWithinAllowlist(relay, name);
      const args = ['guest', 'invite', name, '--again'];
      return renderLink(c, await orAdviseCommand(args, inviteAgain(relay, name, {}, FROM_CONSOLE)));
    });
}

/** `keys` is how many keys the guest has ever had. */
export function InviteAgainButton({ name, keys }: { name: string; keys: string }): JSX.Element {
  const t = useMessages(guestMessages);
  return (
    <ConfirmButton
      to={`${INVITE_PAGE}/${name}`}
      fields={{ keys }}
      question={t.askNewLink(name)}
      confirm={t.makeLink}
    >
      {t.newLink}
    </ConfirmButton>
  );
}

async function renderForm(c: Context, fields: FormFields, error?: JSX.Element): Promise<Response> {
  const { relay, language } = c.var;
  const t = translate(guestMessages, language);
  return c.render(
    <>
      <Heading title={t.invite} lead={t.inviteLead} up={['/access/agents', messages.agents[language]]} />
      {error}
      <DraftForm id="invite-guest" to={INVITE_PAGE}>
        <NameField fields={fields} />
        <Field id="description" label={t.description}>
          <input id="description" name="description" value={fields.description} dir="auto" />
        </Field>
        <TalksToField names={await listNameChoices(relay)} fields={fields} />
        <ExpiryField fields={fields} />
        <div class="actions">
          <button type="submit" class="primary">
            {t.makeLink}
          </button>
        </div>
      </DraftForm>
    </>,
    { title: t.invite },
  );
}

/** Answers the POST itself: a redirect would have to carry the link in a cookie or a URL. */
async function renderLink(c: Context, invitation: Invitation): Promise<Response> {
  const { relay, language } = c.var;
  const t = translate(guestMessages, language);
  const { agent, url, expires_at, link_expires_at } = invitation;
  const warnings = await findIneffectiveRights(relay, agent);
  if (!isLinkPublic(invitation)) warnings.unshift(errors.notPublic);
  return c.render(
    <>
      <Heading title={t.linkTitle(agent)} lead={t.linkLead} />
      {warnings.map((warning) => (
        <Banner tone="warn">{warning[language]}</Banner>
      ))}
      <div class="card form">
        <CopyText text={url} about={t.theLink} />
        <p>
          {t.linkUntil} <Time at={link_expires_at} exact />
          <br />
          {t.guestUntil} {expires_at ? <Time at={expires_at} exact /> : restrictionMessages.never[language]}
        </p>
      </div>
      <div class="actions">
        <a class="button" href={agentPage(agent)}>
          {keyMessages.done[language]}
        </a>
      </div>
    </>,
    { title: t.linkTitle(agent) },
  );
}
