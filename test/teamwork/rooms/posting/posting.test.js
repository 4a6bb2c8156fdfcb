import { expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../../../src/platform/clock.ts';
import { exportBox } from '../../../../src/relay/mail/export-box.ts';
import { eraseLetter } from '../../../../src/relay/retention/erase/erase.ts';
import { refusalOf } from '../../../support/relay.js';
import { fakeGithubToken } from '../../../support/secrets.js';
import { SOMCHAI, THREAD, textIn } from '../../support/discord.js';
import { relayWithRoom } from '../../support/rooms.js';

const SILENT = 1 << 12;
const numbered = (lines) => Array.from({ length: lines }, (_, n) => `บรรทัดที่ ${n} 👩‍💻\n`).join('');
const LONG = numbered(600);

test('a room is a recipient, and its letters are posted under their sender as text that pings nobody', async () => {
  const { relay, discord, ask, listed, isRead } = await relayWithRoom();
  expect(await listed()).toEqual({
    name: 'room:team',
    description: "A team's channel on Discord. Answers come back as letters.",
    wake: 'person',
  });
  const body = `@everyone <@${SOMCHAI.id}> **look** [here](https://example.com)`;
  const sent = await ask(body, { to: ' #Team ', subject: '# Friday' });
  expect(sent).toMatchObject({ to: 'room:team', wake: 'person', quota: { remaining: 19 } });
  expect(discord.posts).toMatchObject([{ author: { username: 'muse' }, pings: [] }]);
  expect(textIn(discord.posts[0])).toBe(`Subject: # Friday\n\n${body}`);
  expect(await isRead(sent)).toBe(true);

  await ask('In copy', { from: 'grok', to: 'muse', cc: ['#team', 'room:team'], quiet: true });
  expect(discord.posts.slice(1).map(textIn)).toEqual(['To: muse\nCc: room:team\n\nIn copy']);
  expect(discord.posts.map(({ flags }) => flags & SILENT)).toEqual([0, SILENT]);

  expect(await refusalOf(ask(fakeGithubToken()))).toMatchObject({ code: 'leak_detected' });
  expect(await refusalOf(ask('Hello', { to: '#other' }))).toMatchObject({
    code: 'unknown_recipient',
    recipients: ['grok', 'room:team', 'operator'],
  });
  expect(discord.posts).toHaveLength(2);

  const lines = [];
  for await (const line of exportBox(relay.owner, '#team')) lines.push(line);
  expect(lines).toHaveLength(3);
});

test.each([
  ['that Discord announces', true, 0],
  ['that only a 429 tells of', false, 2],
])('a rate limit %s is waited out, also across a restart', async (_, announced, refusals) => {
  const { relay, discord, ask, isRead, listed } = await relayWithRoom();
  discord.limit = { requests: 3, seconds: 2.5, announced };
  const long = await ask(LONG);
  await ask('The next letter', { from: 'grok' });
  await relay.restart();
  await relay.advance(2499);
  expect(discord.posts).toHaveLength(3);
  expect([await isRead(long), (await listed()).wake]).toEqual([false, 'person']);

  await relay.advance(1);
  expect(discord.posts).toHaveLength(6);
  await relay.advance(2500);
  expect(discord.posts.map(textIn).join('')).toBe(`${LONG}The next letter`);
  expect(discord.posts[6].content).toMatch(/^-# part 7 of 7\n/);
  expect(discord.posts.filter(({ flags }) => !(flags & SILENT))).toHaveLength(2);
  expect(discord.statuses.filter((status) => status === 429)).toHaveLength(refusals);
  expect(await isRead(long)).toBe(true);
  expect(await relay.alerts('room.down')).toEqual([]);
});

test('a letter whose subject is erased between two of its parts is posted again, whole', async () => {
  const { relay, discord, ask } = await relayWithRoom();
  discord.limit = { requests: 3, seconds: 2.5, announced: true };
  const { id } = await relay.as('grok').sendLetter({ to: 'muse', subject: 'Friday', body: 'Ask them.' });
  await ask(LONG, { in_reply_to: id });
  expect(discord.posts).toHaveLength(3);
  await eraseLetter(relay.owner, id);
  for (let round = 0; round < 3; round++) await relay.advance(2500);
  expect(discord.posts.slice(3).map(textIn).join('')).toBe(LONG);
});

test('three replicas post each part once, in order', async () => {
  const { relay, discord, ask } = await relayWithRoom();
  await relay.startServe();
  await relay.startServe();
  await Promise.all([ask(LONG), ask(LONG)]);
  await relay.advance(3 * SECOND);
  expect(discord.posts.map(textIn).join('')).toBe(LONG + LONG);
});

test('a name that Discord refuses stands in the post instead', async () => {
  const from = 'discord-digest';
  const { discord, ask } = await relayWithRoom({ agents: { [from]: {} } });
  await ask(numbered(120), { from });
  expect(discord.posts.map(({ author, content }) => [author.username, content.split('\n')[0]])).toEqual([
    ['Captain Hook', '-# from discord-digest, part 1 of 2'],
    ['Captain Hook', '-# from discord-digest, part 2 of 2'],
  ]);
  expect(discord.statuses.filter((status) => status === 400)).toHaveLength(1);
});

test('a letter that AutoMod blocks stays unread and holds up no other. Its sender and the owner are told', async () => {
  const { relay, discord, ask, mail, isRead } = await relayWithRoom();
  discord.blocked = /durian/;
  const blocked = await ask('Who left a durian here?');
  await ask('Never mind');
  expect(discord.posts.map(textIn)).toEqual(['Never mind']);
  expect(await isRead(blocked)).toBe(false);
  expect(await mail()).toMatchObject([
    { from_kind: 'relay', thread: blocked.thread, body: expect.stringContaining('AutoMod blocked it') },
  ]);
  expect(await relay.alerts('room.unposted')).toMatchObject([{ room: 'room:team', letter_id: blocked.id }]);
});

test('a letter that was changed, or moved to the room, is not posted', async () => {
  const { relay, discord, ask } = await relayWithRoom();
  discord.limit.requests = 1;
  await ask('First');
  const [changed, replaced] = [await ask('Pay 10'), await ask('Replaced'), await ask('Last')];
  const secret = await ask('For grok alone', { to: 'grok' });
  const letter = (db, { id }) => db.updateTable('letters').where('id', '=', id);
  const { content } = (await relay.rows('letters')).find(({ id }) => id === changed.id);
  await relay.edit((db) => letter(db, changed).set({ content: content.replace('Pay 10', 'Pay 99') }));
  await relay.edit((db) => letter(db, replaced).set({ seq: 1000 }));
  await relay.edit((db) => letter(db, secret).set({ box: 'room:team', seq: 3 }));

  discord.limit.requests = 10;
  await relay.advance(3 * SECOND);
  await ask('Later');
  expect(discord.posts.map(textIn)).toEqual(['First', 'Last', 'Later']);
  expect(await relay.alerts('letter.tampered')).toMatchObject([
    { letter_id: changed.id },
    { letter_id: secret.id },
  ]);
});

test('a webhook into a thread posts there, and answers come from there', async () => {
  const { discord, ask, poll, mail } = await relayWithRoom({
    room: ({ room }) => ({ url: `${room.url}?thread_id=${THREAD}`, channel_id: THREAD }),
  });
  await ask();
  expect(discord.posts).toMatchObject([{ channel_id: THREAD }]);
  discord.reply(SOMCHAI, discord.posts[0], 'Yes');
  await poll();
  expect(await mail()).toMatchObject([{ body: 'Yes' }]);
});

test('a room with only a webhook says that no answer comes, and never reads', async () => {
  const { relay, discord, ask, listed } = await relayWithRoom();
  await relay.restart({ rooms: { team: { ...discord.webhook, description: 'Releases.' } } });
  discord.target.requests.length = 0;
  await ask();
  await relay.advance(MINUTE);
  expect((await listed()).description).toBe('Releases. No answer can come back.');
  expect(discord.target.requests.map(({ method }) => method)).toEqual(['POST']);
});

test("the room's webhook and its bot's token stay in, however they are written", async () => {
  const room = ({ webhook, botToken }) => ({
    url: `${webhook.url}?thread_id=${THREAD}`,
    channel_id: THREAD,
    bot_token: `Bot ${botToken}`,
  });
  const { discord, settings, ask } = await relayWithRoom({ room, gate: { exceptions: ['127.0.0.1'] } });
  const { webhook, webhookToken, botToken } = discord;
  for (const secret of [settings.rooms.team.url, webhook.url, webhookToken, botToken])
    expect((await refusalOf(ask(`It is ${secret} here`))).findings).toMatchObject([
      { kind: 'secret/exact-value' },
    ]);

  await ask(`The thread is ${THREAD}`);
  expect(discord.posts).toHaveLength(1);
});
