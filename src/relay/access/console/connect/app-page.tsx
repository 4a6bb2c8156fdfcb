// One app's steps, with a control wherever a step needs something of the relay.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner, Heading, Panel, Tabs } from '../../../../console/components.tsx';
import { PostButton } from '../../../../console/forms.tsx';
import { useLanguage, useMessages } from '../../../../console/language.ts';
import { looksPublic } from '../../../../http/settings.ts';
import type { Message } from '../../../../platform/messages.ts';
import { BellStateBadge } from '../../../doorbell/console/bell-state.tsx';
import { BELLS_PAGE } from '../../../doorbell/edit.ts';
import { ownerSteps } from '../../apps/apps.ts';
import { loginSteps } from '../../apps/login.ts';
import { StepList } from '../../apps/step-list.tsx';
import type { Step } from '../../apps/steps.ts';
import { agentPage } from '../../changes.ts';
import { errors } from '../../messages.ts';
import { isName } from '../../names.ts';
import { agentMessages } from '../messages.ts';
import { FirstCall } from './first-call.tsx';
import { appPath, CONNECT_PAGE, type ConnectFlow, flowPath } from './flow.ts';
import { messages } from './messages.ts';
import { SecretControl, type SecretOutcome } from './secrets.tsx';

export function appPageTitle({ app }: ConnectFlow): Message {
  return app ? messages.connectApp(app.title) : messages.connectOther;
}

export function AppPage({ flow, outcome }: { flow: ConnectFlow; outcome?: SecretOutcome }): JSX.Element {
  const [t, language] = [useMessages(messages), useLanguage()];
  const { app, agent, url, existing } = flow;
  const lead = existing ? t.actsAs(agent) : t.willBeAdded(agent);
  return (
    <>
      <Heading
        title={appPageTitle(flow)[language]}
        lead={isName(agent) && lead}
        up={[CONNECT_PAGE, t.title]}
      />
      <NameForm {...flow} />
      {app?.hosted && !looksPublic(url) && (
        <Banner tone="warn">
          {t.unreachable(app.title, url)} <a href="/#first-run">{t.setPublicUrl}</a>
        </Banner>
      )}
      <AgentProblem {...flow} />
      {isName(agent) ? (
        <Steps flow={flow} outcome={outcome} />
      ) : (
        <Banner tone="bad">{errors.badName[language]}</Banner>
      )}
    </>
  );
}

function NameForm({ app, agent }: ConnectFlow): JSX.Element {
  const [t, { name }] = [useMessages(messages), useMessages(agentMessages)];
  return (
    <details id="other-name" open={!isName(agent)}>
      <summary>{t.otherName}</summary>
      <form class="filters" action={appPath(app)}>
        <input
          name="agent"
          value={agent}
          aria-label={name}
          required
          autocapitalize="none"
          autocomplete="off"
        />
        <button type="submit">{t.useName}</button>
      </form>
    </details>
  );
}

function AgentProblem({ agent, existing, credentials }: ConnectFlow): JSX.Element | null {
  const t = useMessages(messages);
  const hasKey = credentials.some(({ type, state }) => type === 'key' && state === 'active');
  if (!existing || (hasKey && !existing.disabled)) return null;
  return (
    <Banner tone="warn">
      {existing.disabled ? t.isDisabled : t.hasNoKey} <a href={agentPage(agent)}>{t.toAgentPage}</a>
    </Banner>
  );
}

function Steps({ flow, outcome }: { flow: ConnectFlow; outcome?: SecretOutcome }): JSX.Element {
  const t = useMessages(messages);
  const byLogin = loginSteps(flow.app, flow);
  const { connect, wake } = byLogin && !flow.isDirect ? byLogin : ownerSteps(flow.app, flow);
  const control = ({ secret, bell }: Step) =>
    secret ? (
      <SecretControl flow={flow} kind={secret} outcome={outcome} />
    ) : (
      bell && <BellControl flow={flow} kind={bell.kind} />
    );
  const ways: [string, string][] = [
    [flowPath({ ...flow, isDirect: false }), t.withWaxbell],
    [flowPath({ ...flow, isDirect: true }), t.withoutWaxbell],
  ];
  return (
    <>
      {byLogin && <Tabs label={t.ways} current={flowPath(flow)} tabs={ways} />}
      <Panel title={t.connectIt}>
        <StepList steps={connect} control={control} />
      </Panel>
      <FirstCall {...flow} />
      <Panel title={t.wakeIt}>
        <StepList steps={wake} control={control} />
      </Panel>
    </>
  );
}

function BellControl({ flow, kind }: { flow: ConnectFlow; kind: string }): JSX.Element {
  const t = useMessages(messages);
  if (!flow.existing) return <p class="faint">{t.connectFirst}</p>;
  const bells = flow.bells.filter((bell) => bell.agent === flow.agent && bell.kind === kind);
  const query = new URLSearchParams({ agent: flow.agent, kind, next: `${flowPath(flow)}#bell` });
  return (
    <div id="bell" class="step-control">
      {bells.length === 0 && (
        <a class="button primary" href={`${BELLS_PAGE}/new?${query}`}>
          {t.addBell}
        </a>
      )}
      {bells.map((bell) => (
        <div class="actions">
          <a href={BELLS_PAGE}>{bell.id}</a>
          <BellStateBadge bell={bell} isUnattended={flow.doorbell === 'down'} />
          <PostButton to={`${BELLS_PAGE}/test`} fields={{ bell: bell.id }} about={bell.id}>
            {t.testBell}
          </PostButton>
        </div>
      ))}
    </div>
  );
}
