import { expect, onTestFinished, test, vi } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../../src/platform/clock.ts';
import { Scanner } from '../../../src/scan/scanner.ts';
import { doctorReport } from '../../support/doctor.js';
import { SOMCHAI, THREAD, textIn } from '../support/discord.js';
import { relayWithRoom } from '../support/rooms.js';

const problems = async (relay) =>
  (await doctorReport(relay)).problems.filter(({ check }) => check === 'rooms');
const CODES = { posting: 'room_cannot_post', reading: 'room_cannot_read' };
const diagnosis = (work, words) => ({ code: CODES[work], detail: expect.stringContaining(words) });
const about = (work, words) => ({ room: 'room:team', work, reason: expect.stringContaining(words) });

test('a deleted webhook raises an alert and is left alone. Its letters go out once there is a new one', async () => {
  const { relay, discord, ask, listed } = await relayWithRoom();
  expect(await problems(relay)).toEqual([]);
  const { webhookToken, botToken } = discord;
  discord.webhookToken = undefined;
  expect(await problems(relay)).toMatchObject([diagnosis('posting', 'webhook has been deleted')]);

  discord.statuses.length = 0;
  await ask('First');
  expect(await ask('Second')).toMatchObject({ wake: 'down' });
  await relay.advance(12 * HOUR);
  expect(discord.statuses.filter((status) => status === 404)).toHaveLength(1);
  expect(await relay.alerts('room.down')).toMatchObject([about('posting', 'webhook has been deleted')]);
  const kept = [JSON.stringify(await relay.rows('alerts')), ...relay.logs].join();
  for (const secret of [webhookToken, botToken]) expect(kept).not.toContain(secret);

  discord.webhookToken = 'new';
  await relay.restart({ rooms: { team: discord.room } });
  await relay.settle();
  expect(discord.posts.map(textIn)).toEqual(['First', 'Second']);
  expect([(await listed()).wake, await problems(relay)]).toEqual(['person', []]);
});

test.each([
  ['viewChannel', 'View Channel'],
  ['readHistory', 'Read Message History'],
  ['contentIntent', 'Message Content intent'],
])('without %s the owner is told, and no answer is lost', async (right, words) => {
  const { relay, discord, ask, poll, mail, listed } = await relayWithRoom();
  await ask();
  await poll();
  discord[right] = false;
  discord.reply(SOMCHAI, discord.posts[0], 'Yes');
  await relay.advance(MINUTE);
  expect(await relay.alerts('room.down')).toMatchObject([about('reading', words)]);
  expect(await problems(relay)).toMatchObject([diagnosis('reading', words)]);
  expect(await listed()).toMatchObject({ wake: 'person', description: expect.stringContaining('held up') });
  const metrics = await (await fetch(`${relay.serve.private_url}/metrics`)).text();
  expect(metrics.match(/^waxbell_room_up.*/gm)).toEqual([
    'waxbell_room_up{room="room:team",work="posting"} 1',
    'waxbell_room_up{room="room:team",work="reading"} 0',
  ]);
  await ask('Posting goes on');
  expect(discord.posts).toHaveLength(2);

  discord[right] = true;
  await relay.advance(5 * MINUTE);
  expect(await mail()).toMatchObject([{ body: 'Yes' }]);
  expect(await problems(relay)).toEqual([]);
});

test.each([
  ['a wrong token', { bot_token: 'wrong' }, {}, 'reading', "the bot's token"],
  ['a wrong channel_id', { channel_id: '1' }, {}, 'reading', 'no such channel'],
  ["a channel that is not the webhook's", { channel_id: THREAD }, {}, 'reading', 'another channel'],
  ['no intent, before anyone has written', {}, { contentIntent: false }, 'reading', 'intent'],
  ['a forum', {}, { forum: true }, 'posting', 'forum'],
])('%s is reported', async (_, room, state, work, words) => {
  const { relay, ask } = await relayWithRoom({
    room: () => room,
    before: (each) => Object.assign(each, state),
  });
  await ask();
  expect(await relay.alerts('room.down')).toContainEqual(expect.objectContaining(about(work, words)));
  expect(await problems(relay)).toMatchObject([diagnosis(work, words)]);
});

test("a block in front of Discord is not taken for the bot's lack of a permission", async () => {
  const { relay, discord, poll } = await relayWithRoom();
  discord.target.answer = { status: 403, body: JSON.stringify({ code: 40_333 }) };
  await poll();
  expect(await relay.alerts('room.down')).toMatchObject([about('reading', "Discord's error 40333")]);
});

test('doctor posts nothing, and a rate limit leaves it unsure', async () => {
  const { relay, discord } = await relayWithRoom();
  await relay.stopServe();
  discord.readLimit.requests = 0;
  expect(await problems(relay)).toMatchObject([{ code: 'room_unchecked', severity: 'warning' }]);
  expect(discord.target.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
});

test('a channel whose messages were all deleted is not taken for a hidden one', async () => {
  const { relay, discord, ask } = await relayWithRoom();
  await ask();
  discord.messages.length = 0;
  await relay.advance(MINUTE);
  expect([await relay.alerts('room.down'), await problems(relay)]).toEqual([[], []]);
});

test('an outage is retried, and reported only once it has lasted', async () => {
  const { relay, discord, ask, listed } = await relayWithRoom();
  const { answer } = discord.target;
  discord.target.answer = { status: 502, body: '<html>Bad gateway</html>' };
  await ask();
  for (const pause of [5 * SECOND, 30 * SECOND, 2 * MINUTE, 5 * MINUTE]) await relay.advance(pause);
  expect([(await listed()).wake, await relay.alerts('room.down')]).toEqual(['person', []]);
  expect(discord.target.requests.filter(({ method }) => method === 'POST')).toHaveLength(5);

  await relay.advance(5 * MINUTE);
  expect((await listed()).wake).toBe('down');
  expect(await relay.alerts('room.down')).toMatchObject([about('posting', '502'), about('reading', '502')]);

  discord.target.answer = answer;
  await relay.advance(5 * MINUTE);
  expect([discord.posts.length, (await listed()).wake]).toEqual([1, 'person']);
});

test('an answer on which the scanner fails waits, and the owner is told once that has lasted', async () => {
  const { relay, discord, poll, mail } = await relayWithRoom();
  for (const method of ['scan', 'redactAll'])
    vi.spyOn(Scanner.prototype, method).mockRejectedValue(new Error('out of order'));
  onTestFinished(() => vi.restoreAllMocks());
  discord.say(SOMCHAI, '@muse Ship it');
  await poll();
  expect([await mail(), await relay.alerts('room.down')]).toEqual([[], []]);
  expect(relay.logs.join()).toContain('out of order');

  await relay.advance(15 * MINUTE);
  expect(await relay.alerts('room.down')).toMatchObject([about('reading', 'the relay itself')]);
  vi.restoreAllMocks();
  await relay.advance(5 * MINUTE);
  expect([await mail(), discord.notices]).toMatchObject([[{ body: '@muse Ship it' }], []]);
});

test('mail between agents makes no call to Discord', async () => {
  const { discord, ask } = await relayWithRoom();
  const calls = discord.target.requests.length;
  await ask('Hello', { to: 'grok' });
  expect(discord.target.requests).toHaveLength(calls);
});
