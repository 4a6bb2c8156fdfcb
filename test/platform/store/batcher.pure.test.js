import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createBatcher } from '../../../src/platform/store/batcher.ts';

function doubler({ capacity = 100, run = () => {} } = {}) {
  const groups = [];
  const double = createBatcher({
    capacity,
    weigh: (number) => number,
    async run(numbers) {
      groups.push(numbers);
      await run(numbers);
      return numbers.map((number) => 2 * number);
    },
  });
  return { groups, double };
}

test('what arrives together shares a group, and each gets its own result', async () => {
  const { groups, double } = doubler();
  expect(await Promise.all([1, 2, 3].map(double))).toEqual([2, 4, 6]);
  expect(groups).toEqual([[1, 2, 3]]);
});

test('a group waits while each turn of the event loop brings more, but not for ever', async () => {
  const { groups, double } = doubler();
  const doubling = [];
  while (doubling.length < 20) {
    doubling.push(double(1));
    await setImmediate();
  }
  await Promise.all(doubling);
  expect(groups[0].length).toBeGreaterThan(2);
  expect(groups[0].length).toBeLessThan(10);
});

test('a group closes at its capacity, and an item heavier than that still goes', async () => {
  const { groups, double } = doubler({ capacity: 5 });
  await Promise.all([2, 3, 9, 1, 1].map(double));
  expect(groups).toEqual([[2, 3], [9], [1, 1]]);
});

test('what arrives during a group waits for the next', async () => {
  let late;
  const { groups, double } = doubler({
    run() {
      late ??= Promise.all([double(2), double(3)]);
    },
  });
  await double(1);
  expect(await late).toEqual([4, 6]);
  expect(groups).toEqual([[1], [2, 3]]);
});

test('a failure fails its whole group, and no other', async () => {
  const run = (numbers) => numbers.includes(2) && Promise.reject(new Error('disk full'));
  const { double } = doubler({ capacity: 3, run });
  const settled = await Promise.allSettled([1, 2, 3].map(double));
  expect(settled.map(({ value, reason }) => value ?? reason.message)).toEqual(['disk full', 'disk full', 6]);
});
