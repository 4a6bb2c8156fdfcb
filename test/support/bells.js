// A relay in which grok has a bell, and the few moves that tests of bells are made of.

import { listBells } from '../../src/relay/doorbell/manage.ts';
import { startRelay } from './relay.js';
import { startTarget } from './target.js';

export const SENTENCE = 'You have new mail. Check your inbox.';

/** Far enough from midnight that what is said once a day is said once. */
export const MORNING = Date.parse('2031-03-03T06:00:00Z');

/** grok's bell is a webhook to `target`, with the settings in `bell`. */
export async function relayWithBell({ bell, answer, settings, ...options } = {}) {
  const target = await startTarget(answer);
  const doorbells = { grok: { kind: 'webhook', url: target.url, ...bell } };
  return { target, ...(await relayWithBells(doorbells, { settings, ...options })) };
}

export async function relayWithBells(doorbells, { settings, ...options } = {}) {
  const agents = { muse: { sends_per_hour: 1000 }, grok: {}, chatgpt: {} };
  const relay = await startRelay({ settings: { doorbells, ...settings }, agents, now: MORNING, ...options });
  /** Does not wait for the doorbell. */
  const post = async (letter) =>
    (await relay.as('muse').sendLetter({ to: 'grok', body: 'Hello', ...letter })).id;
  return {
    relay,
    post,
    /** Gives the letter's id once the doorbell has done what is due. */
    async send(letter) {
      const id = await post(letter);
      await relay.settle();
      return id;
    },
    markRead: (...ids) => relay.as('grok').markRead({ ids }),
    listed: async () => (await listBells(relay.owner)).bells[0],
    wake: async (agent = 'grok') => (await relay.as(agent).getStatus()).wake,
  };
}

export function webhookIds({ requests }) {
  return requests.map(({ headers }) => headers['webhook-id']);
}

/** An answer that a target holds back until `give` is called with it. */
export function heldAnswer() {
  let give;
  const given = new Promise((resolve) => {
    give = resolve;
  });
  return Object.assign(() => given, { give });
}
