// The pairing code, key or watch URL that a step needs: the button that asks for it, making it, and showing it once.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { CopyText } from '../../../../console/components.tsx';
import { Field, type FormFields, HiddenFields } from '../../../../console/forms.tsx';
import { useMessages } from '../../../../console/language.ts';
import { Time } from '../../../../console/time.tsx';
import { relayUrl } from '../../../../http/urls.ts';
import type { Relay } from '../../../../platform/context.ts';
import { UsageError } from '../../../../platform/errors.ts';
import { addWatchUrl } from '../../../doorbell/watch-url.ts';
import { addAgent, requireWithinAllowlist } from '../../agents.ts';
import type { SecretKind } from '../../apps/steps.ts';
import { FROM_CONSOLE } from '../../changes.ts';
import { connectAgent } from '../../connect.ts';
import { addKey } from '../../credentials/keys.ts';
import { parseHost } from '../../hosts.ts';
import { orAdviseCommand } from '../read-only.ts';
import { type ConnectFlow, startPath } from './flow.ts';
import { messages, secretButtons } from './messages.ts';

interface NewSecret {
  value?: string;
  expiresAt?: string;
}

/** The answer to the form that posted `fields`: the secret, or why there is none. */
export type SecretOutcome = NewSecret & { fields: FormFields; error?: JSX.Element };

export async function makeSecret(relay: Relay, flow: ConnectFlow, fields: FormFields): Promise<NewSecret> {
  const { agent, existing } = flow;
  if (existing) await requireWithinAllowlist(relay, agent);
  if (fields.kind === 'code') return makePairingCode(relay, flow, fields.host ?? '');

  const kind = fields.kind === 'watchUrl' ? 'watchUrl' : 'key';
  if (fields.made !== countMade(flow, kind)) throw new UsageError(messages.alreadyMade);
  if (kind === 'watchUrl')
    return { value: `${relayUrl(relay)}/watch/${(await addWatchUrl(relay, agent)).value}` };
  const { key } = existing
    ? await orAdviseCommand(['key', 'add', agent], addKey(relay, agent, FROM_CONSOLE))
    : await orAdviseCommand(['agent', 'add', agent], addAgent(relay, agent, {}, FROM_CONSOLE));
  return { value: key };
}

async function makePairingCode(relay: Relay, { app, agent }: ConnectFlow, host: string): Promise<NewSecret> {
  const redirectHost = app ? undefined : parseHost(host);
  const flags = app ? ['--client', app.id] : redirectHost && ['--redirect-host', redirectHost];
  if (!flags) throw new UsageError(messages.badHost);
  const { pairing } = await orAdviseCommand(
    ['agent', 'connect', agent, ...flags],
    connectAgent(relay, agent, { ...FROM_CONSOLE, client: app, redirectHost }),
  );
  return { value: pairing?.pairing_code, expiresAt: pairing?.expires_at };
}

/** Posted with the button, so that reloading the page that shows a key makes no other. */
function countMade({ credentials }: ConnectFlow, kind: SecretKind): string {
  return String(credentials.filter(({ type }) => type === (kind === 'watchUrl' ? 'watch' : 'key')).length);
}

interface SecretControlProps {
  flow: ConnectFlow;
  kind: SecretKind;
  outcome?: SecretOutcome;
}

export function SecretControl({ flow, kind, outcome }: SecretControlProps): JSX.Element {
  const t = useMessages(messages);
  const own = outcome?.fields.kind === kind ? outcome : undefined;
  // A live update cannot fetch an outcome again, so it leaves the element alone.
  return (
    <div id={`secret-${kind}`} class="step-control" data-keep={own && ''}>
      {own?.error}
      {own?.value && (
        <>
          <CopyText text={own.value} />
          <small>
            {own.expiresAt ? t.worksOnceUntil : t.shownOnce}{' '}
            {own.expiresAt && <Time at={own.expiresAt} exact />}
          </small>
        </>
      )}
      {(!own?.value || kind === 'code') && <SecretButton flow={flow} kind={kind} outcome={own} />}
    </div>
  );
}

function SecretButton({ flow, kind, outcome }: SecretControlProps): JSX.Element {
  const [t, buttons] = [useMessages(messages), useMessages(secretButtons)];
  if (kind === 'watchUrl' && !flow.existing) return <p class="faint">{t.connectFirst}</p>;
  return (
    <form method="post" action={`${startPath(flow)}#secret-${kind}`}>
      <HiddenFields fields={{ kind, made: countMade(flow, kind) }} />
      {kind === 'code' && !flow.app && (
        <Field id="host" label={t.redirectHost}>
          <input
            id="host"
            name="host"
            value={outcome?.fields.host}
            placeholder="app.example.com"
            required
            inputmode="url"
            autocapitalize="none"
          />
        </Field>
      )}
      <button type="submit" class={outcome?.value ? undefined : 'primary'}>
        {outcome?.value ? t.anotherCode : buttons[kind]}
      </button>
    </form>
  );
}
