import { expect, test } from 'vitest';
import { signedIn } from '../../../support/console.js';
import { SOMCHAI, textIn } from '../../support/discord.js';
import { relayWithRoom } from '../../support/rooms.js';

test('the owner asks a room, sees who answered, and answers back', async () => {
  const { relay, discord, poll } = await relayWithRoom();
  const owner = await signedIn(relay);
  expect((await owner.get('/box/write')).each('label')).toContain('room:team');
  const sent = await owner.post('/box/write', { to: 'room:team', subject: '', body: 'ส่งวันศุกร์ได้ไหม' });
  expect(sent.text).toContain('Sent to room:team. It will be posted in room:team.');
  await relay.settle();
  discord.reply(SOMCHAI, discord.posts[0], 'ได้เลย');
  await poll();

  const thread = await owner.get(sent.url);
  expect(thread.each('article')).toEqual([
    expect.stringMatching(/operator to room:team .*Sent Fetched \+0 ms Posted \+/),
    expect.stringContaining(`room:team to operator New Written by somchai (${SOMCHAI.id})`),
  ]);
  expect((await owner.get(thread.link('Raw'))).text).toContain('waxbell export room:team');

  await owner.post('/box/write', { ...thread.hiddenFields, to: 'room:team', body: 'Thanks' });
  await relay.settle();
  expect(discord.posts.map((post) => [post.author.username, textIn(post)])).toEqual([
    ['operator', 'ส่งวันศุกร์ได้ไหม'],
    ['operator', 'Thanks'],
  ]);
});

test('a letter that waits for a dead webhook is shown as not posted', async () => {
  const { relay, discord, ask } = await relayWithRoom();
  discord.webhookToken = undefined;
  await ask();
  const owner = await signedIn(relay);
  expect((await owner.get('/mail')).each('li')).toEqual([expect.stringMatching(/now Not posted$/)]);
  const sent = await owner.post('/box/write', { to: 'room:team', body: 'Anyone?' });
  expect(sent.text).toContain('It cannot be posted in room:team for now, and waits.');
  expect(sent.each('li')).toEqual(['Sent', 'Not posted']);
});

test('the overview lists each room, with what is wrong with it', async () => {
  const { relay, discord, ask, poll } = await relayWithRoom({ room: () => ({ description: 'Release.' }) });
  const owner = await signedIn(relay);
  const row = async () => (await owner.get('/')).each('tr').at(-1);
  expect(await row()).toBe('# room:team Release. Answers come back as letters. 0 No known fault');

  Object.assign(discord, { webhookToken: undefined, viewChannel: false });
  await ask();
  await poll();
  expect(await row()).toBe('# room:team Release. Answers are held up for now. 1 Down');
});

test("a room's refusals are named for what they are, with their author", async () => {
  const { relay, discord, poll } = await relayWithRoom();
  discord.say(SOMCHAI, '@muse');
  await poll();
  const [, byKind, , latest] = (await (await signedIn(relay)).get('/access/refusals')).each('tr');
  expect(byKind).toMatch(/^A message in a room that has no text no_text 1 room:team/);
  expect(latest).toContain(`room:team Written by ${SOMCHAI.id} A message in a room that has no text no_text`);
});
