import type { FeatureServer, Recipient } from '../../feature.ts';
import type { Chore } from '../../platform/chores/chore.ts';
import { MINUTE } from '../../platform/clock.ts';
import type { Context, Relay } from '../../platform/context.ts';
import type { Gauge } from '../../platform/gauge.ts';
import { removedContactsChore } from './removed.ts';
import { type Contact, contactsIn } from './settings.ts';
import { JOBS, loadStatuses } from './status.ts';

const contactsUp: Gauge = {
  name: 'contact_up',
  help: '0 while sending to a contact, or fetching its answers, is held up by a fault that has raised an alert.',
  async read(context) {
    return (await loadStatuses(context)).flatMap(({ contact, faults }) =>
      JOBS.map((job) => ({ labels: { contact: contact.name, job }, value: Number(!faults[job]) })),
    );
  },
};

export const server: FeatureServer = {
  recipients,
  gauges: [contactsUp],
  chores(relay) {
    const all = contactsIn(relay.settings);
    return [removedContactsChore(relay, all), ...all.map((contact) => contactChore(relay, contact))];
  },
};

async function recipients(context: Context): Promise<Recipient[]> {
  const usable = (await loadStatuses(context)).filter(({ isNameTaken }) => !isNameTaken);
  return usable.map(({ contact: { name, talksTo, description = "Someone else's agent." }, faults }) => ({
    name,
    description: `${description} ${faults.fetching ? 'Its answers are held up for now.' : 'Its answers come back as letters.'}`,
    wake: faults.sending ? 'down' : 'automatic',
    guest: true,
    talksTo,
    takesFiles: true,
  }));
}

/** One chore for each contact, so that a failing one delays no other. */
function contactChore(relay: Relay, contact: Contact): Chore {
  let sync: ((stopping: AbortSignal) => Promise<number>) | undefined;
  return {
    name: `contact ${contact.name}`,
    madeFrom: contact,
    pauseMs: MINUTE,
    triggeredBy: (trigger) => relay.store.onHint('mail', trigger),
    async run(stopping) {
      // The SDK is loaded only by a relay that has a contact.
      sync ??= (await import('./sync.ts')).createContactSync(relay, contact);
      return sync(stopping);
    },
  };
}
