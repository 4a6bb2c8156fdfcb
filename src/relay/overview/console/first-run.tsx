// The steps from an empty relay to a first letter. Each is ticked from the relay's state, never from a click.

import type { Context } from 'hono';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Badge } from '../../../console/components.tsx';
import { PostButton, redirectWithFlash } from '../../../console/forms.tsx';
import { looksPublic, publicUrl } from '../../../http/settings.ts';
import { relayUrl } from '../../../http/urls.ts';
import type { Relay } from '../../../platform/context.ts';
import { UsageError } from '../../../platform/errors.ts';
import { type Language, type Translated, translate } from '../../../platform/messages.ts';
import type { ListedAgent } from '../../access/agents.ts';
import { CONNECT_PAGE } from '../../access/console/connect/flow.ts';
import { isLive } from '../../access/console/key-table.tsx';
import { listKeys } from '../../access/credentials/keys.ts';
import type { ListedChannel } from '../../alerts/status.ts';
import { messages, THAI_URL_PROBLEMS } from './first-run-messages.ts';
import { messages as overviewMessages } from './messages.ts';
import { checkPublicUrl, hasPassedCheck } from './public-url-check.ts';

type Words = Translated<typeof messages>;

interface SetupStep {
  title: string;
  isDone: boolean;
  detail?: string;
  /** Shown until it is done. */
  actions: Child;
}

interface FirstRunFacts {
  agents: ListedAgent[];
  channels: ListedChannel[];
  hasLetter: boolean;
}

/** Folded once mail flows, since some owners never need public HTTPS or a second assistant. */
export async function firstRunList(
  relay: Relay,
  language: Language,
  { agents, channels, hasLetter }: FirstRunFacts,
): Promise<JSX.Element | undefined> {
  const t = translate(messages, language);
  const connected = await connectedAgents(relay, agents);
  const steps: SetupStep[] = [
    publicHttpsStep(relay, t),
    channelStep(channels, t),
    {
      title: t.assistants,
      isDone: connected.length >= 2,
      detail: connected.length > 0 ? t.called(connected.join(', ')) : t.noneCalled,
      actions: linkButton(CONNECT_PAGE, overviewMessages.connect[language]),
    },
    {
      title: t.firstLetter,
      isDone: hasLetter,
      detail: hasLetter ? undefined : t.howToSend,
      actions: agents.length > 0 && linkButton('/box/write', t.write),
    },
  ];
  const done = steps.filter(({ isDone }) => isDone).length;
  if (done === steps.length) return undefined;
  return (
    <details class="first-run" open={!hasLetter}>
      <summary>{t.title(done, steps.length)}</summary>
      <ol id="first-run" class="card entries">
        {steps.map(({ title, isDone, detail, actions }) => (
          <li>
            <header>
              <h2>{title}</h2>
              <Badge tone={isDone ? 'good' : 'calm'}>{isDone ? t.done : t.toDo}</Badge>
            </header>
            {detail && <p class="faint">{detail}</p>}
            {!isDone && actions && <div class="actions">{actions}</div>}
          </li>
        ))}
      </ol>
    </details>
  );
}

export async function handlePublicUrlCheck(c: Context): Promise<Response> {
  const { relay, language } = c.var;
  const url = relay.settings.get(publicUrl);
  if (!url) throw new UsageError(messages.noAddress);
  const problem = await checkPublicUrl(relay, url);
  if (!problem) return redirectWithFlash(c, messages.checked(url)[language], { to: '/' });
  const { code, detail, fix } = problem;
  throw new UsageError({ en: `${detail}\n${fix}`, th: `${THAI_URL_PROBLEMS[code]}\n${detail}` });
}

function publicHttpsStep(relay: Relay, t: Words): SetupStep {
  const url = relayUrl(relay);
  const step = { title: t.publicHttps, isDone: false, actions: linkButton('/settings', t.setAddress) };
  if (!looksPublic(url)) return { ...step, detail: t.whyPublic(url) };
  if (hasPassedCheck(relay, url)) return { ...step, isDone: true, detail: t.checked(url) };
  const check = <PostButton to="/check-public-url">{t.check}</PostButton>;
  return { ...step, detail: t.unchecked(url), actions: [check, step.actions] };
}

function channelStep(channels: ListedChannel[], t: Words): SetupStep {
  const title = t.channel;
  if (channels.length === 0)
    return {
      title,
      isDone: false,
      detail: t.whyChannel,
      actions: linkButton('/access/alerts/new?next=/', t.addChannel),
    };
  const isDone = channels.some(({ state }) => state === 'working');
  return {
    title,
    isDone,
    detail: isDone ? undefined : t.channelUnproven,
    actions: linkButton('/access/alerts', t.toAlerts),
  };
}

/** The owner's own agents that have called the relay with a key or a grant that still works. */
async function connectedAgents(relay: Relay, agents: ListedAgent[]): Promise<string[]> {
  const used = (await listKeys(relay)).filter(
    (key) => isLive(key) && key.used_at && (key.type === 'key' || key.type === 'grant'),
  );
  return agents
    .filter(({ name, disabled, guest }) => !disabled && !guest && used.some(({ agent }) => agent === name))
    .map(({ name }) => name);
}

function linkButton(href: string, label: string): JSX.Element {
  return (
    <a class="button" href={href}>
      {label}
    </a>
  );
}
