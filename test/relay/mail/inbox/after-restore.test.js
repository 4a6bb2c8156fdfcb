import { expect, test } from 'vitest';
import { backupOf, loseDatabase, relayWithMail, restoreInto, send } from '../../../support/backups.js';
import { refusalOf } from '../../../support/relay.js';

/** Backs up, loses two later letters, restores, and sends these. */
async function restoreAndSend(relay, ...bodies) {
  const file = await backupOf(relay, {});
  for (const body of ['lost', 'lost']) await send(relay, body);
  await loseDatabase(relay);
  await restoreInto(relay, file);
  await relay.startServe();
  for (const body of bodies) await send(relay, body);
}

/** The backup ends at seq 3, the lost letters had 4 and 5, and new letters have 4 to 6. */
async function restoredRelay() {
  const relay = await relayWithMail();
  await restoreAndSend(relay, 'four', 'five', 'six');
  return relay;
}

const previews = async (agent, args) => (await agent.listInbox(args)).letters.map(({ preview }) => preview);
const REFUSED = { code: 'invalid_argument', after_seq: 3, message: expect.stringContaining('restored') };

test('a kept after_seq is refused though the box has passed it again, until the agent lists from the restore point', async () => {
  const relay = await restoredRelay();
  const [grok, muse] = [relay.as('grok'), relay.as('muse')];
  for (const after_seq of [5, 5, 9]) expect(await refusalOf(grok.listInbox({ after_seq }))).toEqual(REFUSED);
  expect(await previews(grok, { after_seq: 3 })).toEqual(['four', 'five', 'six']);
  expect(await previews(grok, { after_seq: 5 })).toEqual(['six']);

  // The sent folder has its own numbers.
  await muse.listInbox({ after_seq: 0 });
  expect(await refusalOf(muse.listInbox({ folder: 'sent', after_seq: 5 }))).toEqual(REFUSED);
});

test('a listing without after_seq ends the refusals only once the agent has had one', async () => {
  const grok = (await restoredRelay()).as('grok');
  await grok.listInbox({ query: 'six' });
  expect(await refusalOf(grok.listInbox({ after_seq: 5 }))).toEqual(REFUSED);
  await grok.listInbox();
  expect(await previews(grok, { after_seq: 5 })).toEqual(['six']);
});

test('an agent that was away for two restores is sent back to the first, and a new agent to neither', async () => {
  const relay = await restoredRelay();
  await restoreAndSend(relay);
  expect(await refusalOf(relay.as('grok').listInbox({ after_seq: 5 }))).toEqual(REFUSED);

  await relay.addAgent('claude');
  await relay.as('muse').sendLetter({ to: 'claude', body: 'one' });
  expect(await previews(relay.as('claude'), { after_seq: 1 })).toEqual([]);
});
