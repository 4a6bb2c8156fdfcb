// A relay whose room:team is a channel of the Discord stand-in.

import { SETTLE_MS } from '../../../src/teamwork/rooms/reading/streaming.ts';
import { POLL_MS } from '../../../src/teamwork/rooms/settings.ts';
import { recently } from '../../support/clock.js';
import { startRelay } from '../../support/relay.js';
import { startDiscordServer } from './discord.js';

/** `room` adds to the room's settings. `before` prepares Discord before the relay first sees it. */
export async function relayWithRoom({ room, gate, agents = { muse: {}, grok: {} }, before } = {}) {
  const now = recently();
  let relay;
  const discord = await startDiscordServer({ now: () => relay?.clock.now() ?? now });
  before?.(discord, now);
  const settings = { gate, rooms: { team: { ...discord.room, ...(room?.(discord) ?? {}) } } };
  relay = await startRelay({ settings, agents, now });
  await relay.settle();

  return {
    relay,
    discord,
    settings,
    poll: () => relay.advance(POLL_MS),
    /** Long enough for a bot's answer to count as finished. */
    awaitBot: () => relay.advance(SETTLE_MS),
    /** Writes to the room, and gives the result once all that can be posted has been. */
    async ask(body = 'Can we ship on Friday?', { from = 'muse', ...more } = {}) {
      const sent = await relay.as(from).sendLetter({ to: '#team', body, ...more });
      await relay.settle();
      return sent;
    },
    /** An agent's unread letters, whole and oldest first. */
    async mail(agent = 'muse') {
      const { letters } = await relay.as(agent).listInbox({ limit: 100 });
      return Promise.all(letters.map(({ id }) => relay.as(agent).readLetter({ id })));
    },
    isRead: async ({ id }) => (await relay.as('muse').readLetter({ id })).read,
    listed: async () =>
      (await relay.as('muse').getStatus()).recipients.find(({ name }) => name === 'room:team'),
  };
}
