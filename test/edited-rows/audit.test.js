// Changed rights show in the audit, and no row that is edited once keeps the audit from saying so.

import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../src/platform/clock.ts';
import { setAgentDisabled } from '../../src/relay/access/agents.ts';
import { configuredAlertChannels } from '../../src/relay/alerts/channels.ts';
import { findingsIn, intruderOn } from '../support/intruder.js';
import { LISTED, startRelay } from '../support/relay.js';
import { startTarget } from '../support/target.js';

const NINE = Date.parse('2031-03-10T09:00:00Z');
const FAR_OFF = NINE + 3650 * DAY;

test.each([
  ['a raised quota', { sends_per_hour: 21 }, 'may send 21 letters an hour'],
  ['one more toolset', { toolsets: 'mail,worker' }, 'also has the toolset worker'],
])('%s is a finding', async (_, columns, words) => {
  const relay = await startRelay();
  await intruderOn(relay).change('agents', { name: 'muse' }, columns);
  expect(await findingsIn(relay)).toMatchObject([
    { code: 'excess_rights', agent: 'muse', detail: expect.stringContaining(words) },
  ]);
});

test('so are an agent that is enabled again, one that is planted, and one that is deleted with its key', async () => {
  const relay = await startRelay();
  const { read, change, plant, remove } = intruderOn(relay);
  await setAgentDisabled(relay.owner, 'muse', true, LISTED);
  await change('agents', { name: 'muse' }, { disabled_at: null });
  await plant('agents', { ...(await read('agents')), name: 'gr0k' });
  await remove('agents', { name: 'chatgpt' });
  await remove('credentials', { owner: 'chatgpt' });
  expect(await findingsIn(relay)).toMatchObject([
    { code: 'unknown_agent', agent: 'gr0k' },
    { code: 'excess_rights', agent: 'muse' },
    { code: 'missing_key', agent: 'chatgpt' },
  ]);
});

const GAGS = {
  'the audit is said to have run for years to come': ({ plant }) =>
    plant('scheduled_jobs', { name: 'audit', due_at: FAR_OFF }),
  'the relay is said to be made in years to come': ({ change }) =>
    change('relay', {}, { created_at: FAR_OFF }),
  "the audit's lease is taken for years": ({ plant }) =>
    plant('leases', { name: 'job:audit', holder: 'nobody', expires_at: FAR_OFF }),
  "the channel's lease is taken for years": ({ plant }, { settings }) =>
    plant('leases', {
      name: `alerts:${configuredAlertChannels(settings)[0].id}`,
      holder: 'nobody',
      expires_at: FAR_OFF,
    }),
  "tomorrow's alert is said to have been raised": async ({ read, plant }) =>
    plant('alerts', { ...(await read('alerts')), id: '0', once: `audit.drift:${NINE}`, settled_at: FAR_OFF }),
};

test.each(Object.keys(GAGS))('the owner hears of a raised quota although %s', async (gag) => {
  const channel = await startTarget();
  const settings = { audit: { timezone: 'UTC' }, alerts: [{ kind: 'webhook', url: channel.url }] };
  const relay = await startRelay({ settings, agents: { muse: {} }, now: NINE - HOUR });
  await relay.settle();
  await relay.stopServe();
  const intruder = intruderOn(relay);
  await intruder.change('agents', { name: 'muse' }, { sends_per_hour: 1000 });
  await GAGS[gag](intruder, relay.owner);

  relay.clock.advance(HOUR);
  await relay.restart();
  for (let minute = 0; minute < 2; minute++) await relay.advance(HOUR / 60);
  const drifts = channel.bodies().filter(({ type }) => type === 'audit.drift');
  expect(drifts).toMatchObject([{ findings: [{ code: 'excess_rights' }] }]);
});
