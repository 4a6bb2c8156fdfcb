// Whether a doorbell runs, and the outcome of each bell's last ring. Nothing is rung.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Context } from '../../platform/context.ts';
import {
  type DoctorCheck,
  type DoctorCodes,
  type DoctorProblem,
  problemFactory,
} from '../../platform/doctor-check.ts';
import { SandboxError } from '../../platform/sandbox/error.ts';
import { checkSandbox } from '../../platform/sandbox/sandbox.ts';
import { readBox } from '../boxes/counters.ts';
import { agentAndOperatorNames } from './can-read.ts';
import { type ListedBell, lacksDoorbell, listBells } from './manage.ts';
import { SANDBOX_ADVICE } from './ringing/command.ts';
import { readBellState } from './ringing/state.ts';
import { configuredBells, fingerprintedBells } from './settings.ts';
import { undecryptableSubscriptions, withSubscribedBells } from './subscriptions/bells.ts';
import { isSubscriptionKeyDamaged, SUBSCRIPTION_KEY_FILE } from './subscriptions/callbacks.ts';

export const codes = {
  doorbell_down: ['doorbell', 'error', 'there are bells, and no doorbell runs'],
  bell_not_loaded: ['bells', 'error', 'the bell is in the file, and the running doorbell does not have it'],
  bell_failing: ['bells', 'error', 'its latest ring or test failed'],
  bell_gave_up: ['bells', 'error', 'the doorbell has paused the bell'],
  bell_stalled: ['bells', 'error', 'the bell rang, and the mail is still unread'],
  bell_paused: ['bells', 'warning', 'you have paused it'],
  bell_over_budget: ['bells', 'warning', 'it has spent its budget of rings'],
  bell_without_agent: ['bells', 'warning', "it is for a name that is no agent's"],
  subscription_unreadable: ['bells', 'error', 'a callback cannot be read with `keys/subscription-key`'],
  subscription_key_missing: ['bells', 'error', '`keys/subscription-key` is missing, so no app can subscribe'],
  sandbox_unavailable: ['sandbox', 'error', 'a `command` bell cannot have its sandbox, so it does not run'],
} satisfies DoctorCodes;

const doctorProblem = problemFactory(codes);

export const checks: DoctorCheck[] = [
  {
    name: 'doorbell',
    async *withStore(context) {
      if (!lacksDoorbell(await listBells(context))) return;
      const detail = 'No doorbell is running. Letters are stored, but nobody is woken.';
      yield doctorProblem('doorbell_down', detail, 'Start it with: waxbell doorbell');
    },
  },
  {
    name: 'bells',
    async *withStore(context) {
      const known = await agentAndOperatorNames(context.store.db);
      const withStateIds = await withSubscribedBells(context, fingerprintedBells(context.settings));
      for (const bell of (await listBells(context)).bells) {
        const stateId = withStateIds.find(({ id }) => id === bell.id)?.stateId ?? bell.id;
        const problem = known.has(bell.agent)
          ? await bellProblem(context, bell, stateId)
          : unknownAgentProblem(bell);
        if (problem) yield problem;
      }
      yield* subscriptionProblems(context);
    },
  },
  { name: 'sandbox', withoutStore: sandboxProblems },
];

async function bellProblem(
  { store: { db } }: Context,
  bell: ListedBell,
  stateId: string,
): Promise<DoctorProblem | undefined> {
  const { id, agent, kind, state, paused_by, last_error, next_ring_at } = bell;
  if (state === 'not_loaded') {
    const detail = `The running doorbell has not taken up the bell ${id}, so it does not wake ${agent}.`;
    return doctorProblem(
      'bell_not_loaded',
      detail,
      'Correct the settings, and check that the doorbell reads this file.',
    );
  }
  if (state === 'agent_disabled' || state === 'no_mail_tools') return undefined;
  if (paused_by === 'owner') {
    const resume = `To let it ring, run: waxbell bell resume ${id}`;
    return doctorProblem('bell_paused', `You have paused the bell ${id}.`, resume);
  }
  const fix =
    kind === 'watch'
      ? "On the agent's own machine, check the command that the watch runs, and start the watch or its app again."
      : `Fix its target or its settings. Then run: waxbell bell test ${id}`;
  if (state === 'paused')
    return doctorProblem('bell_gave_up', `The bell ${id} no longer wakes ${agent}: ${last_error}.`, fix);
  if (state === 'retrying' || state === 'failing')
    return doctorProblem('bell_failing', `The bell ${id} is failing to wake ${agent}: ${last_error}.`, fix);
  if (state === 'over_budget') {
    const detail = `The bell ${id} has spent its budget of rings${next_ring_at ? ` until ${next_ring_at}` : ''}.`;
    return doctorProblem(
      'bell_over_budget',
      detail,
      'To see who writes so often, run: waxbell log --since 1h',
    );
  }
  const { first_loud } = await readBox(db, agent);
  if (first_loud === 0 || first_loud > (await readBellState(db, stateId)).stalled_seq) return undefined;
  const detail = `${agent} has not read the mail that the bell ${id} rang for.`;
  return doctorProblem('bell_stalled', detail, 'Check that its routine runs and calls mark_read.');
}

function unknownAgentProblem({ id, agent }: ListedBell): DoctorProblem {
  const fix = `Correct the name under doorbells, add an agent of that name, or run: waxbell bell remove ${id}`;
  return doctorProblem('bell_without_agent', `The bell ${id} is for ${agent}, which is not an agent.`, fix);
}

async function* subscriptionProblems(context: Context): AsyncIterable<DoctorProblem> {
  const keyFile = `keys/${SUBSCRIPTION_KEY_FILE}`;
  for (const { id } of await undecryptableSubscriptions(context)) {
    const detail = `The callback of the bell ${id} cannot be read with ${keyFile}.`;
    const fix = 'Put that file back, or ask the app to subscribe again.';
    yield doctorProblem('subscription_unreadable', detail, fix);
  }
  if (isSubscriptionKeyDamaged(context.home)) {
    const fix = 'Put back a copy of it. If you have none, delete it and run: waxbell init';
    yield doctorProblem('subscription_unreadable', `${keyFile} is damaged.`, fix);
  } else if (!existsSync(join(context.home.keys, SUBSCRIPTION_KEY_FILE))) {
    const detail = `${keyFile} is missing, so no app can subscribe to mail.`;
    const fix = 'Put the file back, or make a new one with: waxbell init';
    yield doctorProblem('subscription_key_missing', detail, fix);
  }
}

/** Whether the `command` bells can be sandboxed. The doorbell also checks this when it starts. */
export async function* sandboxProblems(
  context: Pick<Context, 'home' | 'settings'>,
): AsyncIterable<DoctorProblem> {
  const bells = configuredBells(context.settings).filter(
    (bell) => bell.kind === 'command' && bell.sandbox !== 'none',
  );
  if (bells.length === 0) return;
  try {
    // Not `sharedSandbox`, which rings use: it creates missing paths in the home, and a check must change nothing.
    await checkSandbox({ hidden: [context.home.keys], readOnly: [] }, '/');
  } catch (error) {
    if (!(error instanceof SandboxError)) throw error;
    const ids = bells.map(({ id }) => id).join(', ');
    const detail = `No command of ${ids} will run, since there is no sandbox: ${error.message}.`;
    yield doctorProblem('sandbox_unavailable', detail, `${SANDBOX_ADVICE}.`);
  }
}
