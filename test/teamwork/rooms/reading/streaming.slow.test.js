// Answers that change: streamed, split and edited.

import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../../../src/platform/clock.ts';
import { HOLD_MS } from '../../../../src/teamwork/rooms/reading/intake.ts';
import { fakeGithubToken } from '../../../support/secrets.js';
import { HELPDESK, SOMCHAI, STRANGER } from '../../support/discord.js';
import { relayWithRoom } from '../../support/rooms.js';

const WHOLE = 'Yes, you can ship once the migration is fixed. Not today.';

async function asked(options) {
  const room = await relayWithRoom(options);
  const question = await room.ask();
  const bodies = async (agent) => (await room.mail(agent)).map(({ body }) => body);
  return { ...room, question, bodies, post: room.discord.posts[0] };
}

test("a bot's streamed answer is one letter with its ending, and keeps its place in the order", async () => {
  const { relay, discord, post, poll, awaitBot, bodies } = await asked();
  const answer = discord.reply(HELPDESK, post, 'Yes');
  discord.reply(SOMCHAI, post, 'I agree');
  for (const text of ['Yes, you can ship', 'Yes, you can ship once', WHOLE]) {
    await poll();
    await poll();
    expect(await bodies()).toEqual([]);
    discord.edit(answer, text);
    await relay.restart();
  }
  await awaitBot();
  await relay.advance(HOUR);
  expect(await bodies()).toEqual([WHOLE, 'I agree']);
});

test('an answer that streams on holds others up for a minute, and is still taken whole', async () => {
  const { relay, discord, post, awaitBot, mail, bodies } = await asked();
  const answer = discord.reply(HELPDESK, post, 'Yes');
  discord.reply(SOMCHAI, post, 'Hurry');
  for (let waited = 0; waited <= HOLD_MS; waited += 6 * SECOND) {
    discord.edit(answer, `Yes ${waited}`);
    await relay.advance(6 * SECOND);
  }
  expect(await bodies()).toEqual(['Hurry']);
  discord.edit(answer, 'Yes, you can ship');
  discord.say(HELPDESK, 'tomorrow.');
  await awaitBot();
  expect((await mail()).map(({ subject, body }) => [subject, body])).toEqual([
    ['', 'Hurry'],
    ['', 'Yes, you can ship\ntomorrow.'],
  ]);
});

test.each([
  ['plain', (discord, _, text) => discord.say(HELPDESK, text)],
  ['replies to the post', (discord, post, text) => discord.reply(HELPDESK, post, text)],
  [
    'replies to the part before',
    (discord, _, text) => discord.reply(HELPDESK, discord.messages.at(-2), text),
  ],
])('split parts that are %s are joined, around what others say', async (_, addPart) => {
  const { relay, discord, post, question, poll, awaitBot, mail } = await asked();
  discord.reply(HELPDESK, post, 'One');
  for (const text of ['@param two', 'Three']) {
    discord.say(STRANGER, 'Chatter');
    await poll();
    addPart(discord, post, text);
  }
  await awaitBot();
  discord.reply(SOMCHAI, discord.messages.at(-1), '@muse see the end');
  await relay.advance(HOUR);
  const letters = await mail();
  expect(letters).toMatchObject([
    { body: 'One\n@param two\nThree', in_reply_to: question.id },
    { body: '@muse see the end', in_reply_to: letters[0].id },
  ]);
});

test("a bot's answers to two agents, and what it says to others, are not joined", async () => {
  const { relay, discord, post, ask, awaitBot, bodies } = await asked();
  await ask('And mine?', { from: 'grok' });
  discord.reply(HELPDESK, post, 'For muse');
  discord.reply(HELPDESK, discord.posts[1], 'For grok');
  discord.say(HELPDESK, '@muse one more');
  await awaitBot();
  await awaitBot();
  discord.say(STRANGER, 'What time is it?');
  discord.say(HELPDESK, 'Noon');
  await relay.advance(HOUR);
  expect([await bodies(), await bodies('grok')]).toEqual([['For muse', '@muse one more'], ['For grok']]);
});

test('a part that comes after its answer was taken makes a further letter with all of it', async () => {
  const { relay, discord, post, awaitBot, bodies } = await asked();
  discord.reply(HELPDESK, post, 'Yes, you can ship');
  await relay.advance(MINUTE);
  discord.say(HELPDESK, 'but not today.');
  await awaitBot();
  await relay.advance(HOUR);
  discord.say(HELPDESK, 'Good night, all');
  await relay.advance(HOUR);
  expect(await bodies()).toEqual(['Yes, you can ship', 'Yes, you can ship\nbut not today.']);
});

test('parts on both sides of the end of a page are one letter', async () => {
  const { relay, discord, post, poll, bodies } = await asked();
  await poll();
  await relay.stopServe();
  for (let n = 0; n < 98; n++) discord.say(STRANGER, 'Chatter');
  discord.reply(HELPDESK, post, 'One');
  discord.say(HELPDESK, 'Two');
  for (let n = 0; n < 150; n++) discord.say(STRANGER, 'Chatter');
  discord.say(HELPDESK, 'Three');
  relay.clock.advance(HOUR);
  await relay.startServe();
  await poll();
  expect(await bodies()).toEqual(['One\nTwo\nThree']);
});

test.each([SOMCHAI, HELPDESK])(
  'each later edit by $username is one further letter, across a restart and three replicas',
  async (author) => {
    const { relay, discord, post, question, awaitBot, mail } = await asked();
    const answer = discord.reply(author, post, 'Yes');
    await awaitBot();
    discord.edit(answer, 'No');
    await awaitBot();
    await relay.stopServe();
    relay.clock.advance(3 * DAY);
    discord.edit(answer, 'Yes');
    for (let n = 0; n < 150; n++) discord.say(STRANGER, 'Chatter');
    relay.clock.advance(HOUR);
    await Promise.all([relay.startServe(), relay.startServe(), relay.startServe()]);
    await awaitBot();
    await relay.restart();
    await relay.advance(DAY);

    const edited = { subject: 'Edited: this replaces the earlier text', thread: question.thread };
    expect(await mail()).toMatchObject([
      { body: 'Yes' },
      { body: 'No', ...edited },
      { body: 'Yes', ...edited },
    ]);
  },
);

test('a preview of a link, an edit that changes no text, a lost intent and a deletion make no letter', async () => {
  const { relay, discord, post, awaitBot, bodies } = await asked();
  const answer = discord.reply(HELPDESK, post, 'See https://example.com');
  await awaitBot();
  discord.edit(answer, answer.content, { embeds: [{ type: 'link', title: 'Example' }] });
  await awaitBot();
  discord.say(STRANGER, 'Chatter');
  discord.contentIntent = false;
  await awaitBot();
  discord.contentIntent = true;
  await relay.advance(HOUR);
  discord.messages.splice(discord.messages.indexOf(answer), 1);
  await relay.advance(HOUR);
  expect([await bodies(), discord.notices]).toEqual([['See https://example.com'], []]);
});

test('an edit passes the gate: it can mend a refused message, or be refused itself', async () => {
  const { relay, discord, awaitBot, bodies } = await asked();
  const token = fakeGithubToken();
  const [leaking, unnamed] = [discord.say(SOMCHAI, `@muse use ${token}`), discord.say(SOMCHAI, 'muse hi')];
  await awaitBot();
  discord.edit(leaking, '@muse use the vault');
  discord.edit(unnamed, '@muse hi');
  await awaitBot();
  discord.edit(leaking, 'Never mind');
  discord.edit(unnamed, `@muse hi ${token}`);
  await awaitBot();
  await relay.advance(HOUR);
  expect(await bodies()).toEqual(['@muse use the vault', '@muse hi', 'Never mind']);
  expect(discord.notices).toEqual(Array(2).fill(expect.stringContaining('holds a secret')));
  expect(await relay.everythingKept()).not.toContain(token);
});

test('responses to commands are letters, once the bot has stopped thinking', async () => {
  const { relay, discord, post, question, awaitBot, mail } = await asked();
  const interaction = { webhook_id: HELPDESK.id, interaction_metadata: {} };
  const thinking = discord.say(HELPDESK, '', { ...interaction, type: 20, flags: 1 << 7 });
  discord.reply(HELPDESK, post, 'Translated', { ...interaction, type: 23 });
  await relay.advance(5 * MINUTE);
  Object.assign(thinking, { content: '@muse The build is green', flags: 0 });
  await relay.advance(MINUTE);
  discord.say(HELPDESK, '@muse First', { ...interaction, type: 20 });
  const followUp = { original_response_message_id: discord.messages.at(-1).id };
  discord.say(HELPDESK, 'Second', { ...interaction, type: 20, interaction_metadata: followUp });
  discord.say(HELPDESK, 'Pong', { ...interaction, type: 20 });
  await awaitBot();
  expect(await mail()).toMatchObject([
    { body: 'Translated', in_reply_to: question.id },
    { body: '@muse The build is green' },
    { body: '@muse First\nSecond' },
  ]);
  expect(discord.notices).toEqual([]);
});
