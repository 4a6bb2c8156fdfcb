import { expect, test } from 'vitest';
import { DAY, HOUR, SECOND } from '../../../../src/platform/clock.ts';
import { fakeGithubToken } from '../../../support/secrets.js';
import { HELPDESK, SOMCHAI, STRANGER, textIn } from '../../support/discord.js';
import { relayWithRoom } from '../../support/rooms.js';

const bodies = (letters) => letters.map(({ body }) => body);
const sentences = ({ notices }) => notices.map((notice) => notice.split('\n')[0]);

test('a reply to any part of a post is a letter from the room in that thread, and can be answered', async () => {
  const { relay, discord, ask, awaitBot, mail } = await relayWithRoom();
  const question = await ask('word '.repeat(1000));
  for (const [index, post] of discord.posts.entries()) discord.reply(SOMCHAI, post, `ได้ครับ ${index}`);
  await awaitBot();

  const letters = await mail();
  expect(bodies(letters)).toEqual(['ได้ครับ 0', 'ได้ครับ 1', 'ได้ครับ 2']);
  expect(letters[2]).toMatchObject({
    from: 'room:team',
    from_kind: 'room',
    author: `somchai (${SOMCHAI.id})`,
    thread: question.thread,
    in_reply_to: question.id,
    seal_valid: true,
  });
  await relay.as('muse').sendLetter({ in_reply_to: letters[0].id, body: 'At what time?' });
  await relay.settle();
  expect(textIn(discord.posts[3])).toBe('At what time?');
  discord.reply(HELPDESK, discord.posts[3], 'Noon');
  await awaitBot();
  expect((await mail())[3]).toMatchObject({ body: 'Noon', thread: question.thread });
});

test('names at the start of a message are its recipients', async () => {
  const { relay, discord, ask, poll, mail } = await relayWithRoom();
  const question = await ask();
  const first = discord.say(SOMCHAI, '@Grokช่วยดูหน่อย');
  discord.say(SOMCHAI, '@grok, @muse @operator: both of you');
  discord.reply(SOMCHAI, discord.posts[0], '@grok @nobody knows better');
  discord.reply(SOMCHAI, first, '@grok one more thing');
  await poll();

  const letters = await mail('grok');
  expect(letters).toMatchObject([
    { to: 'grok', body: '@Grokช่วยดูหน่อย', thread: letters[0].id },
    { to: 'grok', cc: ['muse', 'operator'] },
    { to: 'muse', cc: ['grok'], thread: question.thread },
    { to: 'grok', thread: letters[0].id, in_reply_to: letters[0].id },
  ]);
  expect(await relay.activity({ agent: 'room:team' })).toMatchObject(
    ['mark', 'send', 'send', 'send', 'send'].map((event) => ({ event })),
  );
});

test('another webhook may be an author, and its text arrives as written', async () => {
  const builds = { id: '1290000000000000099', username: 'builds', bot: true };
  const { discord, awaitBot, mail } = await relayWithRoom({ room: () => ({ authors: builds.id }) });
  const body = "@muse <b>red</b> \0 \u202E \uD83D'); --";
  discord.say(builds, body, { webhook_id: builds.id });
  await awaitBot();
  expect(await mail()).toMatchObject([{ author: `builds (${builds.id})`, body, seal_valid: true }]);
});

test('history, strangers, the relay itself, pins and talk between people are ignored', async () => {
  let old;
  const { relay, discord, ask, awaitBot, mail } = await relayWithRoom({
    room: ({ room }) => ({ authors: [...room.authors, room.url.split('/').at(-2)] }),
    before(discord, now) {
      for (let n = 150; n > 0; n--) old = discord.say(SOMCHAI, '@muse from before', { at: now - n });
    },
  });
  await ask('@grok this is only text');
  const [post] = discord.posts;
  discord.reply(STRANGER, post, 'Yes');
  discord.say({ ...STRANGER, username: 'somchai' }, '@muse hello');
  discord.say(post.author, '@muse by the webhook', { webhook_id: post.webhook_id });
  discord.reply(SOMCHAI, post, '', { type: 6 });
  discord.say(SOMCHAI, '@muse is the name of a new thread', { type: 18 });
  discord.say(SOMCHAI, '', { message_reference: { type: 1, message_id: post.id } });
  for (const talk of ['@everyone lunch', 'ask @muse', '@muse_fan hi']) discord.say(SOMCHAI, talk);
  discord.reply(SOMCHAI, old, 'Agreed');
  discord.reply(HELPDESK, discord.reply(SOMCHAI, post, 'The only answer'), 'Are you sure?');
  await awaitBot();

  expect(bodies(await mail())).toEqual(['The only answer']);
  expect(await relay.rows('letters')).toHaveLength(2);
  expect(discord.notices).toEqual([]);
});

test('130 waiting messages arrive once and in order, across a restart and three replicas', async () => {
  const { relay, discord, ask, poll } = await relayWithRoom({ room: () => ({ sends_per_hour: 1000 }) });
  const question = await ask();
  await relay.stopServe();
  const written = Array.from({ length: 130 }, (_, n) => `คำตอบ ${n} ${'ก'.repeat(n === 7 ? 3980 : 300)}`);
  for (const text of written) discord.reply(SOMCHAI, discord.posts[0], text);

  await relay.startServe();
  await expect.poll(async () => (await relay.rows('sends')).length).toBeGreaterThan(1);
  await relay.restart();
  await Promise.all([relay.startServe(), relay.startServe()]);
  for (let round = 0; round < 3; round++) await poll();

  const letters = (await relay.rows('letters'))
    .filter(({ box }) => box === 'muse')
    .sort((a, b) => a.seq - b.seq);
  expect(letters.map(({ content }) => JSON.parse(content).body)).toEqual(written);
  expect(new Set(letters.map(({ thread }) => thread))).toEqual(new Set([question.thread]));
});

test.each([
  ['that Discord announces', true, 0],
  ['that only a 429 tells of', false, 1],
])("the bot's rate limit %s is waited out", async (_, announced, refusals) => {
  const { relay, discord, ask, poll, mail } = await relayWithRoom();
  await ask();
  await relay.advance(10 * SECOND);
  discord.readLimit = { requests: 2, seconds: 10, announced };
  for (let n = 0; n < 250; n++) discord.say(STRANGER, 'Chatter');
  discord.reply(SOMCHAI, discord.posts[0], 'On the third page');
  await relay.advance(10 * SECOND);
  await poll();
  expect(await mail()).toEqual([]);
  await relay.advance(7 * SECOND);
  expect(bodies(await mail())).toEqual(['On the third page']);
  expect(discord.statuses.filter((status) => status === 429)).toHaveLength(refusals);
  expect(await relay.alerts('room.down')).toEqual([]);
});

test('what is written while Discord cannot be read at first is no history', async () => {
  const { relay, discord, mail } = await relayWithRoom({
    room: () => ({ authors: HELPDESK.id }),
    before(discord, now) {
      discord.say(HELPDESK, '@muse old', { at: now - 1 });
      discord.readHistory = false;
    },
  });
  discord.say(HELPDESK, '@muse new');
  for (let n = 0; n < 120; n++) discord.say(STRANGER, 'Chatter');
  discord.readHistory = true;
  await relay.advance(HOUR);
  expect(bodies(await mail())).toEqual(['@muse new']);
});

test('an answer that comes before its post is acknowledged is not lost to another replica', async () => {
  const { relay, discord, poll, awaitBot, mail } = await relayWithRoom();
  await relay.startServe();
  discord.say(STRANGER, 'Hello');
  await poll();
  discord.onPost = async (post) => {
    discord.reply(HELPDESK, post, 'At once');
    const answered = discord.statuses.length;
    relay.clock.advance(3000);
    await expect.poll(() => discord.statuses.length).toBeGreaterThan(answered);
  };
  await relay.as('muse').sendLetter({ to: '#team', body: 'Anyone?' });
  await poll();
  await awaitBot();
  expect(bodies(await mail())).toEqual(['At once']);
});

test('a leak is refused with a fixed sentence, and leaves nothing behind', async () => {
  const { relay, discord, awaitBot, mail } = await relayWithRoom();
  const token = fakeGithubToken();
  discord.say(SOMCHAI, `@muse zanzibar ${token}`);
  discord.say({ ...HELPDESK, username: 'db.corp.internal 10.1.2.3' }, '@muse my name is an address');
  await awaitBot();

  expect(await mail()).toMatchObject([{ author: HELPDESK.id }]);
  const time = Math.floor(Date.parse(discord.messages[0].timestamp) / 1000);
  expect(discord.posts).toMatchObject([{ pings: [] }]);
  expect(discord.notices).toEqual([
    `Not delivered: the message holds a secret or an internal address. Send it again without that, and delete it here.\n-# The message of <@${SOMCHAI.id}> at <t:${time}:f>`,
  ]);
  expect((await relay.activity({ agent: 'room:team' }))[0]).toMatchObject({
    event: 'refusal',
    code: 'leak_detected',
    kinds: ['secret/github'],
  });
  const kept = await relay.everythingKept();
  for (const text of [token, 'zanzibar', '10.1.2.3']) expect(kept).not.toContain(text);
});

test("repeated leaks alert the owner under the room's name, and an author's name is none of them", async () => {
  const { relay, discord, awaitBot, mail } = await relayWithRoom();
  for (let count = 0; count < 4; count++) {
    discord.say({ ...HELPDESK, username: 'at 10.1.2.3' }, '@muse harmless');
    discord.say(SOMCHAI, `@muse ${fakeGithubToken()}`);
  }
  await awaitBot();
  expect(await mail()).toHaveLength(4);
  expect(await relay.alerts('leak.repeated')).toEqual([]);

  discord.say(HELPDESK, `@muse ${fakeGithubToken()}`);
  await awaitBot();
  expect(await relay.alerts('leak.repeated')).toMatchObject([
    { agent: 'room:team', kinds: { 'secret/github': 5 } },
  ]);
});

test('where the gate redacts, an answer arrives scrubbed, and a name that leaks is left out', async () => {
  const { discord, poll, mail } = await relayWithRoom({ gate: { on_leak: 'redact' } });
  discord.say({ ...SOMCHAI, username: 'at 10.1.2.3' }, `@muse use ${fakeGithubToken()}`);
  await poll();
  expect(await mail()).toMatchObject([{ author: SOMCHAI.id, body: '@muse use [redacted: secret/github]' }]);
});

test("the room's authors share one quota, and a run of refusals gets one notice", async () => {
  const { relay, discord, awaitBot, mail } = await relayWithRoom({ gate: { sends_per_hour: 2 } });
  discord.say(HELPDESK, '@muse 0');
  for (let n = 1; n < 30; n++) discord.say(SOMCHAI, `@muse ${n}`);
  await awaitBot();
  expect(discord.notices).toEqual([
    expect.stringMatching(/used its letters for the hour.*, and 27 after it$/s),
  ]);

  await relay.advance(HOUR);
  discord.say(SOMCHAI, '@muse again');
  await awaitBot();
  expect(bodies(await mail())).toEqual(['@muse 0', '@muse 1', '@muse again']);
});

test('a wrong name and a full box are explained, and a bot that answers notices starts no loop', async () => {
  const { relay, discord, awaitBot } = await relayWithRoom({ gate: { max_unread_mb: 0.001 } });
  discord.say(SOMCHAI, '@mues hello');
  discord.say(SOMCHAI, `@muse ${'long '.repeat(300)}`);
  await awaitBot();
  discord.reply(HELPDESK, discord.posts[0], '@mues I see');
  discord.reply(SOMCHAI, discord.posts[0], 'Oops');
  await awaitBot();
  expect(sentences(discord)).toEqual([
    'Not delivered: no agent of that name takes letters here.',
    "Not delivered: the recipient's box is full of unread mail. Send it again later.",
  ]);
  expect(await relay.alerts('box.full')).toHaveLength(1);
});

test('only text is passed on: mentions by name, cards as lines, and of a file its name', async () => {
  const { discord, ask, awaitBot, mail } = await relayWithRoom();
  await ask();
  const reply = (...[author, ...rest]) => discord.reply(author, discord.posts[0], ...rest);
  const attachments = [{ filename: 'plan.pdf', url: 'https://cdn.example.com/plan.pdf' }];
  const card = { type: 'rich', title: 'Build', fields: [{ name: 'State', value: 'green' }] };
  reply(SOMCHAI, `Ask <@${HELPDESK.id}>`, {
    mentions: [HELPDESK],
    embeds: [{ type: 'link', title: 'A page' }],
  });
  reply(HELPDESK, '', { embeds: [card] });
  await awaitBot();
  const text = (content) => ({ type: 10, content });
  reply(HELPDESK, '', {
    components: [text('Tests'), { type: 17, components: [{ type: 14 }, text('passed')] }],
  });
  reply(SOMCHAI, 'See this', { attachments });
  reply(SOMCHAI, '', { attachments });
  reply(SOMCHAI, '', { sticker_items: [{ name: 'wave' }] });
  discord.say(SOMCHAI, '@muse');
  await awaitBot();

  expect(bodies(await mail())).toEqual([
    'Ask @helpdesk',
    'Build\nState: green',
    'Tests\npassed',
    'See this\n[a file, not passed on: plan.pdf]',
  ]);
  expect(discord.notices).toEqual([
    expect.stringMatching(/^Delivered without its files/),
    expect.stringMatching(/^Not delivered: only text is passed on.*, and 2 after it$/s),
  ]);
});

test('a reply is not turned aside by a changed row, and after 90 days its post is forgotten', async () => {
  const { relay, discord, ask, poll, mail } = await relayWithRoom();
  const [, { id: letter_id }] = [await ask(), await ask('Mine', { from: 'grok' })];
  const [ofMuse, ofGrok] = discord.posts;
  await relay.edit((db) =>
    db.updateTable('room_messages').set({ letter_id }).where('message_id', '=', ofMuse.id),
  );
  discord.reply(SOMCHAI, ofMuse, 'For muse alone');
  await poll();

  await relay.advance(91 * DAY);
  expect(await relay.rows('room_messages')).toEqual([]);
  discord.reply(SOMCHAI, ofGrok, 'Late');
  await poll();
  expect(await mail('grok')).toEqual([]);
  expect(sentences(discord)).toEqual(Array(2).fill(expect.stringContaining('cannot tell which letter')));
});

test('a renamed room reads on where it was, and replies to its old posts arrive', async () => {
  const { relay, discord, settings, ask, poll, mail } = await relayWithRoom();
  const question = await ask();
  await poll();
  await relay.stopServe();
  discord.reply(SOMCHAI, discord.posts[0], 'While it was down');
  relay.clock.advance(HOUR);
  await relay.restart({ rooms: { crew: settings.rooms.team } });
  await poll();
  expect(await mail()).toMatchObject([{ from: 'room:crew', thread: question.thread }]);
  expect(await relay.alerts('room.removed')).toEqual([]);
});

test('a removed room keeps its unposted letters, and on its return imports nothing from between', async () => {
  const { relay, discord, settings, ask, poll, mail, listed } = await relayWithRoom();
  discord.limit.requests = 1;
  await ask('First');
  await ask('Second');
  await relay.restart({});
  await poll();
  expect(await listed()).toBeUndefined();
  expect(await relay.alerts('room.removed')).toMatchObject([{ room: 'room:team', unposted: 1 }]);
  expect([...(await relay.rows('room_channels')), ...(await relay.rows('room_faults'))]).toEqual([]);

  discord.say(SOMCHAI, '@muse in between');
  relay.clock.advance(HOUR);
  await relay.restart(settings);
  await poll();
  expect(discord.posts.map(textIn)).toEqual(['First', 'Second']);
  expect(await mail()).toEqual([]);
});
