import { expect, test } from 'vitest';
import { HELPDESK, READER, SOMCHAI, STRANGER } from '../../support/discord.js';
import { relayWithRoom } from '../../support/rooms.js';

const MUSE = { id: '1180000000000000501', username: 'muse_bot', global_name: 'Muse' };
const ROLES = [
  { id: '1180000000000000601', name: 'Grok' },
  { id: '1180000000000000602', name: 'on-call' },
  { id: '1180000000000000603', name: 'waxbell', tags: { bot_id: READER.id } },
];
const [GROK, ON_CALL, READER_ROLE] = ROLES.map(({ id }) => `<@&${id}>`);
const before = (discord) => discord.roles.push(...ROLES);

test("a mention of a user or a role with an agent's name calls that agent", async () => {
  const { discord, poll, mail } = await relayWithRoom({ before });
  discord.say(SOMCHAI, `<@${MUSE.id}> one`, { mentions: [MUSE] });
  discord.say(SOMCHAI, `${GROK} <@!${MUSE.id}> two, says ${ON_CALL}`, { mentions: [MUSE] });
  discord.say(SOMCHAI, `<@${READER.id}> ${ON_CALL} @muse three`, { mentions: [READER] });
  await poll();
  expect(await mail()).toMatchObject([
    { to: 'muse', body: '@muse_bot one' },
    { to: 'grok', cc: ['muse'], body: '@Grok @muse_bot two, says @on-call' },
    { to: 'muse', body: '@waxbell @on-call @muse three' },
  ]);
  expect(discord.notices).toEqual([]);
});

test('a mention of a person, of another role or of a listed author is talk between people', async () => {
  const { relay, discord, poll } = await relayWithRoom({ before });
  discord.say(SOMCHAI, `<@${STRANGER.id}> lunch?`, { mentions: [STRANGER] });
  discord.say(SOMCHAI, `${ON_CALL} help`);
  discord.say(SOMCHAI, `<@${HELPDESK.id}> hello`, { mentions: [{ ...HELPDESK, username: 'grok' }] });
  discord.say(SOMCHAI, `Ask ${GROK}`);
  await poll();
  expect([await relay.rows('letters'), discord.notices]).toEqual([[], []]);
});

test("whoever mentions only the relay's bot is told how to name an agent", async () => {
  const { discord, poll } = await relayWithRoom({ before });
  discord.say(SOMCHAI, `<@${READER.id}> hello`, { mentions: [READER] });
  discord.say(SOMCHAI, `${READER_ROLE} hello`);
  await poll();
  expect(discord.notices).toEqual([expect.stringMatching(/names no agent.*, and 1 after it$/s)]);
});
