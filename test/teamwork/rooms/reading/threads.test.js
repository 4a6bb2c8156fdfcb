import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../../../src/platform/clock.ts';
import { THREAD_POLL_MS } from '../../../../src/teamwork/rooms/reading/reader.ts';
import { HELPDESK, SOMCHAI, STRANGER } from '../../support/discord.js';
import { relayWithRoom } from '../../support/rooms.js';

async function threadOnPost() {
  const room = await relayWithRoom();
  const question = await room.ask();
  const thread = room.discord.openThread(SOMCHAI, room.discord.posts[0]);
  const say = (author, text) => room.discord.say(author, text, { channel_id: thread.id });
  const bodies = async () => (await room.mail()).map(({ body }) => body);
  return { ...room, question, thread, say, bodies };
}

test('what is said in a thread on a post answers it, once, and so do its edits', async () => {
  const { relay, discord, question, say, mail } = await threadOnPost();
  const answer = say(SOMCHAI, 'Yes');
  say(STRANGER, 'No');
  say(HELPDESK, 'One');
  say(HELPDESK, 'Two');
  const other = discord.openThread(SOMCHAI, discord.say(SOMCHAI, 'Lunch?'));
  discord.say(SOMCHAI, 'Noodles', { channel_id: other.id });
  await relay.advance(THREAD_POLL_MS);
  discord.edit(answer, 'Yes, on Monday');
  await relay.restart();
  await relay.advance(HOUR);
  expect(await mail()).toMatchObject(
    ['Yes', 'One\nTwo', 'Yes, on Monday'].map((body) => ({ body, in_reply_to: question.id })),
  );
});

test('a thread that was archived while the relay was down is read, and a deleted one is no fault', async () => {
  const { relay, discord, thread, say, poll, bodies } = await threadOnPost();
  await relay.stopServe();
  say(SOMCHAI, 'Yes');
  thread.thread_metadata.archived = true;
  relay.clock.advance(DAY);
  await relay.startServe();
  await poll();
  discord.threads.length = 0;
  await relay.advance(DAY);
  expect([await bodies(), await relay.rows('room_faults')]).toEqual([['Yes'], []]);
});

test('what was said in a thread under 0.2.0, which read none, does not arrive late', async () => {
  const { relay, say, bodies } = await threadOnPost();
  await relay.stopServe();
  await relay.edit((db) => db.updateTable('room_channels').set({ threads_since: null }));
  say(SOMCHAI, 'Old');
  relay.clock.advance(DAY);
  await relay.startServe();
  say(SOMCHAI, 'New');
  await relay.advance(THREAD_POLL_MS);
  expect(await bodies()).toEqual(['New']);
});
