import { expect, test } from 'vitest';
import { coalesce, nextLoopTurn, nextTick } from '../../../src/platform/store/coalesce.ts';

test.each([nextLoopTurn, nextTick])('calls of %o share a lookup, by source and key', async (gather) => {
  let lookups = 0;
  const ask = coalesce(gather, async ({ name }, key) => `${name} ${key} ${++lookups}`);
  const [one, other] = [{ name: 'one' }, { name: 'other' }];
  const answers = await Promise.all([ask(one, 'a'), ask(one, 'b'), ask(one, 'a'), ask(other, 'a')]);
  expect(answers).toEqual(['one a 1', 'one b 2', 'one a 1', 'other a 3']);
});

test('a call that comes after a lookup has begun gets a lookup of its own', async () => {
  const key = { state: 'active' };
  let late;
  const ask = coalesce(nextLoopTurn, async () => {
    const { state } = key;
    key.state = 'revoked';
    late ??= ask(key, 'a');
    await nextLoopTurn();
    return state;
  });
  expect(await ask(key, 'a')).toBe('active');
  expect(await late).toBe('revoked');
});

test('a failure reaches all who shared the lookup, and is not remembered', async () => {
  const database = { up: false };
  const ask = coalesce(nextLoopTurn, async ({ up }) => (up ? 'found' : Promise.reject(new Error('away'))));
  const settled = await Promise.allSettled([ask(database, 'a'), ask(database, 'a')]);
  expect(settled.map(({ reason }) => reason.message)).toEqual(['away', 'away']);
  database.up = true;
  expect(await ask(database, 'a')).toBe('found');
});
