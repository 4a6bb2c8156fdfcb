import { expect, test } from 'vitest';
import { startRelay } from '../support/relay.js';

test('once a newer waxbell has migrated the database, start restarts both processes', async () => {
  const relay = await startRelay({ agents: {} });
  await relay.stopServe();
  const start = await relay.home.launch('start');
  await relay.edit((db) => db.insertInto('migrations').values({ name: '9999-newer' }));
  for (const name of ['serve', 'doorbell'])
    await expect.poll(() => start.stderr).toContain(`${name} ended (0), and is being started again`);
  expect(await relay.alerts('relay.outdated')).toEqual([]);
});
