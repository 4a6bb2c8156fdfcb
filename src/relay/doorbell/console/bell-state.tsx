import type { JSX } from 'hono/jsx/jsx-runtime';
import { Badge, type Tone } from '../../../console/components.tsx';
import { useLanguage } from '../../../console/language.ts';
import type { Message } from '../../../platform/messages.ts';
import { formMessages } from '../../settings/console/messages.ts';
import type { ListedBell } from '../manage.ts';
import { messages } from './messages.ts';

const STATES: Record<ListedBell['state'], [Tone, Message]> = {
  ready: ['good', messages.ready],
  retrying: ['warn', messages.retrying],
  failing: ['bad', messages.failing],
  over_budget: ['warn', messages.overBudget],
  paused: ['bad', messages.gaveUp],
  not_loaded: ['bad', formMessages.notInForce],
  agent_disabled: ['calm', messages.agentDisabled],
  no_mail_tools: ['calm', messages.noMailTools],
};

/** `isUnattended` says that no doorbell runs to ring it. */
export function BellStateBadge({
  bell,
  isUnattended,
}: {
  bell: ListedBell;
  isUnattended?: boolean;
}): JSX.Element {
  const [tone, label] = describeState(bell, isUnattended);
  return (
    <>
      <Badge tone={tone}>{label[useLanguage()]}</Badge>
      {bell.last_error && <small lang="en">{bell.last_error}</small>}
    </>
  );
}

function describeState(bell: ListedBell, isUnattended = false): [Tone, Message] {
  if (bell.paused_by === 'owner') return ['calm', messages.pausedByYou];
  if (bell.state !== 'ready') return STATES[bell.state];
  if (isUnattended) return ['bad', messages.noDoorbell];
  return isUntested(bell) ? ['calm', messages.untested] : STATES.ready;
}

/** Nothing has shown that its target exists. A terminal has connected, and a subscription has answered a challenge. */
export function isUntested({ state, kind, last_ring_at, passed_test }: ListedBell): boolean {
  return state === 'ready' && !last_ring_at && !passed_test && kind !== 'watch' && kind !== 'subscription';
}
