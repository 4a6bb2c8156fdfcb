import { cpSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startDoorbell } from '../../src/app/doorbell.ts';
import { startServe } from '../../src/app/serve.ts';
import { SECOND } from '../../src/platform/clock.ts';
import { Visitor } from '../support/console.js';
import { ROOT, temporaryFolder } from '../support/home.js';
import { startRelay } from '../support/relay.js';
import { startTarget } from '../support/target.js';

const migrateAhead = (relay) =>
  relay.edit((db) => db.insertInto('migrations').values({ name: '9999-newer' }));

test('a relay whose installation is removed under it still audits, alerts and serves the console', async () => {
  const target = await startTarget();
  const relay = await startRelay({ agents: {} });
  const { home } = relay;
  await relay.stopServe();
  const install = temporaryFolder();
  for (const path of ['package.json', 'dist/main.js', 'dist/bin'])
    cpSync(join(ROOT, path), join(install, path), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(install, 'node_modules'));
  const alerts = [{ kind: 'webhook', url: target.url }];
  // Until the row below is deleted, no audit is due, so its code is not loaded.
  await relay.edit((db) =>
    db.insertInto('scheduled_jobs').values({ name: 'audit', due_at: Date.now() + 3_600_000 }),
  );
  home.configure({ alerts, audit: { schedule: '* * * * * *', report: 'always' } });
  const serve = await home.launch('serve', { program: [process.execPath, join(install, 'dist/main.js')] });

  rmSync(install, { recursive: true });
  await relay.edit((db) => db.deleteFrom('scheduled_jobs'));
  await expect.poll(() => target.bodies().map(({ type }) => type)).toContain('audit.clean');
  const owner = new Visitor({ serve: serve.said });
  const page = await owner.get((await home.json(['console'])).url);
  expect(page.status).toBe(200);
  const [script] = /\/assets\/\w+\/console\.js/.exec(page.html);
  expect((await owner.get(script)).html).toContain('data-seal');
});

test('once a newer waxbell has migrated the database, each process asks to be restarted, once', async () => {
  const relay = await startRelay({ agents: {}, doorbell: true });
  await migrateAhead(relay);
  await relay.advance(10 * SECOND);
  await relay.advance(10 * SECOND);
  const alerts = await relay.alerts('relay.outdated');
  expect(alerts.map(({ process }) => process).sort()).toEqual(['doorbell', 'serve']);
});

test.each([
  ['serve', startServe],
  ['doorbell', startDoorbell],
])('under a supervisor, %s has itself restarted instead', async (_, start) => {
  const relay = await startRelay({ agents: {} });
  await relay.stopServe();
  const supervisor = { restart: vi.fn() };
  onTestFinished((await start(relay.deps, supervisor)).stop);
  await relay.settle();
  expect(supervisor.restart).not.toHaveBeenCalled();
  await migrateAhead(relay);
  await relay.advance(10 * SECOND);
  expect(supervisor.restart).toHaveBeenCalled();
  expect(await relay.alerts('relay.outdated')).toEqual([]);
});
