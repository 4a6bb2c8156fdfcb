import { expect, test } from 'vitest';
import { runAudit } from '../../../src/relay/audit/audit.ts';
import { backupOf, relayToRestoreInto, restoreInto } from '../../support/backups.js';
import { callTool, mcpClient } from '../../support/mcp.js';
import { startTarget } from '../../support/target.js';
import { HELPDESK, SOMCHAI, STRANGER, textIn } from '../support/discord.js';
import { relayWithRoom } from '../support/rooms.js';

test('a question over MCP is answered from behind 150 other messages, and the answer rings its asker', async () => {
  const { relay, discord, settings, poll } = await relayWithRoom();
  const bell = await startTarget();
  await relay.restart({ ...settings, doorbells: { muse: { kind: 'webhook', url: bell.url } } });
  await relay.startDoorbell();
  const muse = await mcpClient(2026, relay.url, relay.keys.muse.key);

  const question = await callTool(muse, 'send_letter', { to: '#team', body: 'ปล่อยวันศุกร์ได้ไหม' });
  await relay.settle();
  expect(discord.posts.map(textIn)).toEqual(['ปล่อยวันศุกร์ได้ไหม']);
  for (let n = 0; n < 150; n++) discord.say(n % 2 ? SOMCHAI : STRANGER, 'Chatter');
  discord.reply(SOMCHAI, discord.posts[0], 'ได้ครับ');
  await poll();

  await bell.request(1);
  const { letters } = await callTool(muse, 'list_inbox', { from: '#team' });
  expect(letters).toMatchObject([{ from_kind: 'room', thread: question.thread, preview: 'ได้ครับ' }]);
  const env = { WAXBELL_URL: relay.url, WAXBELL_KEY: relay.keys.muse.key };
  const { stdout } = await relay.home.run(['mail', 'read', letters[0].id], { env });
  expect(stdout).toContain(`somchai (${SOMCHAI.id})`);
});

test("a room's box is audited like any other", async () => {
  const { relay, discord, ask, poll } = await relayWithRoom();
  const { id } = await ask();
  discord.reply(SOMCHAI, discord.posts[0], 'Yes');
  await poll();
  expect(await runAudit(relay.owner)).toMatchObject({
    drift: [],
    heads: { 'room:team': expect.any(String) },
  });

  await relay.edit((db) => db.deleteFrom('letters').where('id', '=', id));
  expect((await runAudit(relay.owner)).drift).toMatchObject([
    { finding: { code: 'broken_chain' }, remedy: { en: expect.stringMatching(/waxbell export room:team$/) } },
  ]);
});

test('a restored relay reads again what came after the backup, and nothing from before', async () => {
  const { relay, discord, ask, poll, awaitBot } = await relayWithRoom();
  const question = await ask();
  discord.reply(SOMCHAI, discord.posts[0], 'Before');
  await poll();
  const backup = await backupOf(relay);
  discord.reply(HELPDESK, discord.posts[0], 'After');
  await awaitBot();
  await relay.stopServe();

  const place = await relayToRestoreInto(relay, 'config');
  await restoreInto(place, backup);
  await place.startServe();
  await place.settle();
  expect((await place.as('muse').listInbox({})).letters).toMatchObject(
    ['Before', 'After'].map((preview) => ({ preview, thread: question.thread })),
  );
  expect(discord.posts).toHaveLength(1);
});
