import { expect, test } from 'vitest';
import { verify } from '../../../src/index.ts';
import { rotateSigningKey } from '../../../src/relay/boxes/signing-keys.ts';
import { exportBox } from '../../../src/relay/mail/export-box.ts';
import { startRelay } from '../../support/relay.js';

const verified = (relay, name, options) =>
  verify(exportBox(relay.owner, name), { keys: relay.owner.sealer.jwks, ...options });

test('an export is whole across pages, and across rotations while two servers seal', async () => {
  const relay = await startRelay({ agents: { muse: { sends_per_hour: 200 }, grok: {} } });
  const sends = [];
  for (let round = 0; round < 2; round++) {
    sends.push(
      ...Array.from({ length: 55 }, () => relay.as('muse').sendLetter({ to: 'grok', body: 'Hello.' })),
    );
    await sends.at(-50);
    await rotateSigningKey(relay.owner);
    if (round === 0) await relay.startServe();
  }
  await Promise.all(sends);
  expect(await verified(relay, 'Grok')).toEqual({ valid: true, pinned: true, letters: 110, problems: [] });
  expect(
    (await relay.as('grok').listInbox({ limit: 100 })).letters.filter(({ tampered }) => tampered),
  ).toEqual([]);
});

test('a head that an agent kept exposes a chain that was cut short in the database', async () => {
  const relay = await startRelay();
  await relay.as('muse').sendLetter({ to: 'grok', body: 'One.' });
  const before = (await relay.rows('boxes')).find(({ name }) => name === 'grok');
  await relay.as('muse').sendLetter({ to: 'grok', body: 'Two.' });
  const { head } = (await relay.as('grok').getStatus({ proof: true })).proof;

  await relay.edit((db) => db.deleteFrom('letters').where('seq', '=', 2));
  await relay.edit((db) => db.updateTable('boxes').set(before).where('name', '=', 'grok'));
  expect((await verified(relay, 'grok')).valid).toBe(true);
  expect((await verified(relay, 'grok', { head })).problems).toEqual([{ code: 'missing_tail', seq: 2 }]);
});

test('a letter stays on one line, whichever characters a reader takes for the end of one', async () => {
  const relay = await startRelay();
  await relay.as('muse').sendLetter({ to: 'operator', body: 'a\u2028b\u2029c\u0085d\re\nf' });
  const { stdout } = await relay.home.run(['export', 'operator']);
  expect(stdout.trimEnd().split(/[\u2028\u2029\u0085\r\n]/)).toHaveLength(2);
  expect(await verify(stdout)).toMatchObject({ valid: true, letters: 1 });
});

test('an empty box exports, and an unknown one is refused', async () => {
  const relay = await startRelay();
  expect(await verified(relay, 'grok')).toMatchObject({ valid: true, letters: 0 });
  await expect(verified(relay, 'grokk')).rejects.toMatchObject({ code: 'not_found' });
});
