import { expect, test } from 'vitest';
import { SECOND } from '../../../src/platform/clock.ts';
import { setBellsPaused } from '../../../src/relay/doorbell/manage.ts';
import { relayWithBell, relayWithBells } from '../../support/bells.js';
import { scrape } from '../../support/metrics.js';
import { startRelay } from '../../support/relay.js';
import { startTarget } from '../../support/target.js';

test('the metrics show whether a doorbell runs', async () => {
  const { relay } = await relayWithBell();
  expect((await scrape(relay)).waxbell_doorbell_up).toBe(1);
  await relay.stopDoorbell();
  expect((await scrape(relay)).waxbell_doorbell_up).toBe(0);
});

test("they count each agent's paused bells, and its failures until a ring is accepted", async () => {
  const [failing, gone, well] = await Promise.all([500, 410, 200].map((answer) => startTarget(answer)));
  const bell = ({ url }) => ({ kind: 'webhook', url });
  const { relay, send } = await relayWithBells({ grok: [bell(failing), bell(gone)], chatgpt: bell(well) });
  const figures = async (agent) => {
    const metrics = await scrape(relay);
    return ['bells_paused', 'bell_failures'].map((name) => metrics[`waxbell_${name}{agent="${agent}"}`]);
  };
  await send({ cc: ['chatgpt'] });
  await relay.advance(6 * SECOND);
  expect([await figures('grok'), await figures('chatgpt')]).toEqual([
    [1, 3],
    [0, 0],
  ]);

  failing.answer = 200;
  await setBellsPaused(relay.owner, 'chatgpt', true);
  await relay.advance(40 * SECOND);
  expect([await figures('grok'), await figures('chatgpt')]).toEqual([
    [1, 1],
    [1, 0],
  ]);
});

test('without bells, there are no figures of them', async () => {
  const names = Object.keys(await scrape(await startRelay()));
  expect(names.filter((name) => name.includes('_bell') || name.includes('doorbell'))).toEqual([
    'waxbell_doorbell_up',
  ]);
});
