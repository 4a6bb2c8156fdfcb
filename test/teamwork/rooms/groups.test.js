import { expect, test } from 'vitest';
import { SOMCHAI, textIn } from '../support/discord.js';
import { relayWithRoom } from '../support/rooms.js';

test('reply_all reaches a room, and names one that has been removed', async () => {
  const { relay, discord, ask } = await relayWithRoom();
  const { copies } = await ask('Ship on Friday?', { cc: ['grok'] });
  const reply = { in_reply_to: copies[0].id, reply_all: true, body: 'Yes.' };
  expect(await relay.as('grok').sendLetter(reply)).toMatchObject({
    to: 'muse',
    copies: [{ to: 'room:team' }],
  });
  await relay.settle();
  expect(textIn(discord.posts[1])).toBe('To: muse\nCc: room:team\n\nYes.');

  await relay.restart({ rooms: {} });
  expect(await relay.as('grok').sendLetter(reply)).toMatchObject({ to: 'muse', not_copied: ['room:team'] });
});

test("a room's letter keeps its author in a listing with bodies, and in a forward", async () => {
  const { relay, discord, ask, poll } = await relayWithRoom();
  await ask();
  discord.reply(SOMCHAI, discord.posts[0], 'Not before Monday.');
  await poll();
  const words = { from: 'room:team', author: `somchai (${SOMCHAI.id})`, body: 'Not before Monday.' };
  const { letters } = await relay.as('muse').listInbox({ bodies: true });
  expect(letters).toMatchObject([words]);

  const { id } = await relay.as('muse').sendLetter({ to: 'grok', forward: letters[0].id, body: 'See this.' });
  expect((await relay.as('grok').readLetter({ id })).forwarded).toMatchObject(words);
});
