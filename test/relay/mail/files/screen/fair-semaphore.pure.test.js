import { expect, test } from 'vitest';
import { FairSemaphore } from '../../../../../src/relay/mail/files/screen/fair-semaphore.ts';

test("a caller's backlog takes one slot, and waits behind others' jobs", async () => {
  const semaphore = new FairSemaphore(2);
  const finishers = new Map();
  const jobs = ['a1', 'a2', 'a3', 'b1', 'c1'].map((name) =>
    semaphore.run(
      name[0],
      1,
      () => new Promise((resolve, reject) => finishers.set(name, { resolve, reject })),
    ),
  );
  const started = () => expect.poll(() => [...finishers.keys()].join(' '));
  await started().toBe('a1 b1');
  finishers.get('a1').reject(new Error('A failure frees the slot too'));
  await expect(jobs[0]).rejects.toThrow();
  await started().toBe('a1 b1 c1');
  finishers.get('b1').resolve();
  await started().toBe('a1 b1 c1 a2');
});

test('a caller with too much waiting is refused, and nobody else is', async () => {
  const semaphore = new FairSemaphore(2);
  semaphore.run('a', 100 * 2 ** 20, () => new Promise(() => {}));
  await expect(semaphore.run('a', 1, async () => {})).rejects.toMatchObject({ code: 'rate_limited' });
  expect(await semaphore.run('b', 1, async () => 'done')).toBe('done');
});
