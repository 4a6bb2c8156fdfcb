import { expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../../src/platform/clock.ts';
import { runAudit } from '../../../src/relay/audit/audit.ts';
import { scrape } from '../../support/metrics.js';
import { startRelay, UNLISTED } from '../../support/relay.js';

const PREFIX = 'waxbell_last_audit_';

async function lastAudit(relay) {
  const samples = Object.entries(await scrape(relay)).filter(([name]) => name.startsWith(PREFIX));
  return Object.fromEntries(samples.map(([name, value]) => [name.slice(PREFIX.length), value]));
}

test('the metrics show when the last audit ran and how much it found, and nothing before the first', async () => {
  const relay = await startRelay();
  expect(await lastAudit(relay)).toEqual({});
  await runAudit(relay.owner);
  const timestamp_seconds = relay.clock.now() / SECOND;
  expect(await lastAudit(relay)).toEqual({ timestamp_seconds, finished: 1, findings: 0 });

  relay.clock.advance(MINUTE);
  for (const name of ['stray', 'another']) await relay.addAgent(name, {}, UNLISTED);
  const { drift } = await runAudit(relay.owner);
  expect(drift.length).toBeGreaterThan(1);
  expect(await lastAudit(relay)).toEqual({
    timestamp_seconds: timestamp_seconds + 60,
    finished: 1,
    findings: drift.length,
  });
});

test('an audit that could not finish has no count of findings', async () => {
  const relay = await startRelay();
  await runAudit(relay.owner);
  await relay.edit((db) => db.schema.alterTable('credentials').renameTo('elsewhere'));
  await expect(runAudit(relay.owner)).rejects.toThrow('credentials');
  await relay.edit((db) => db.schema.alterTable('elsewhere').renameTo('credentials'));
  expect(await lastAudit(relay)).toEqual({ timestamp_seconds: relay.clock.now() / SECOND, finished: 0 });
});
