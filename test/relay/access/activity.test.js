import { expect, test } from 'vitest';
import { recordActivity } from '../../../src/relay/access/activity.ts';
import { addKey } from '../../../src/relay/access/credentials/keys.ts';
import { LISTED, refusalOf, startRelay } from '../../support/relay.js';

test('the log shows access, sends, refusals and marks in order, by agent, key and time, and no text', async () => {
  const relay = await startRelay({ agents: { muse: {}, grok: {} } });
  const second = await addKey(relay.owner, 'muse', LISTED);
  relay.clock.advance(1);
  const { id } = await relay.as('muse').sendLetter({ to: 'grok', subject: 'walrus', body: 'walrus' });
  await refusalOf(relay.as(second.key).sendLetter({ to: 'walrus', body: 'walrus' }));
  relay.clock.advance(1);
  await relay.as('grok').markRead({ ids: [id] });

  const shown = async (filter) =>
    (await relay.activity(filter)).map(({ event, agent }) => `${event} ${agent}`);
  expect(await shown()).toEqual([
    'access muse',
    'access grok',
    'access muse',
    'send muse',
    'refusal muse',
    'mark grok',
  ]);
  expect(await shown({ agent: 'grok' })).toEqual(['access grok', 'mark grok']);
  expect(await shown({ keyId: second.key_id })).toEqual(['access muse', 'refusal muse']);
  expect(await shown({ since: relay.clock.now() })).toEqual(['mark grok']);
  expect(await shown({ agent: 'muse', since: relay.clock.now() - 1 })).toEqual(['send muse', 'refusal muse']);
  expect(JSON.stringify(await relay.activity())).not.toContain('walrus');
});

test('a log longer than a page comes whole and in order, even from one instant', async () => {
  const relay = await startRelay({ agents: {} });
  const numbers = Array.from({ length: 501 }, (_, number) => number);
  await relay.owner.store.write(async (tx) => {
    for (const number of numbers) await recordActivity(tx, relay.clock.now(), { event: 'mark', number });
  });
  expect((await relay.activity()).map(({ number }) => number)).toEqual(numbers);
});
