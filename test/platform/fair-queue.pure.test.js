import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { FairQueue } from '../../src/platform/fair-queue.ts';

const MIB = 1024 * 1024;

function heldJob() {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  return { job: () => held, release };
}

test("a caller's jobs run one at a time and in order, and hold up no other caller", async () => {
  const [queue, { job, release }, started] = [new FairQueue(), heldJob(), []];
  const own = [queue.run('muse', 0, job), ...[1, 2].map((n) => queue.run('muse', 0, () => started.push(n)))];
  await queue.run('grok', 0, () => started.push('grok'));
  expect(started).toEqual(['grok']);
  release();
  await Promise.all(own);
  expect(started).toEqual(['grok', 1, 2]);
});

test('after a long job, the event loop turns before the next', async () => {
  const [queue, order] = [new FairQueue(), []];
  const long = () => {
    setImmediate().then(() => order.push('turn'));
    for (const until = performance.now() + 100; performance.now() < until; );
  };
  await Promise.all([queue.run('muse', 0, long), queue.run('muse', 0, () => order.push('next'))]);
  expect(order).toEqual(['turn', 'next']);
});

test('a job that fails takes no other with it', async () => {
  const queue = new FairQueue();
  const [failing, next] = [queue.run('muse', 0, () => JSON.parse('{')), queue.run('muse', 0, () => 'done')];
  await expect(failing).rejects.toThrow(SyntaxError);
  expect(await next).toBe('done');
});

test('a caller with 64 MiB queued is refused more, until that is done', async () => {
  const [queue, { job, release }] = [new FairQueue(), heldJob()];
  const first = queue.run('muse', 64 * MIB, job);
  await expect(queue.run('muse', 1, () => {})).rejects.toMatchObject({ code: 'rate_limited' });
  expect(await queue.run('grok', 1, () => 'done')).toBe('done');
  release();
  await first;
  expect(await queue.run('muse', 64 * MIB, () => 'done')).toBe('done');
});

test('after a job with a large output, the event loop turns before the next', async () => {
  const [queue, order] = [new FairQueue(), []];
  const large = () => {
    setImmediate().then(() => order.push('turn'));
    queue.chargeOutput('muse', 4 * MIB);
  };
  await Promise.all([queue.run('muse', 0, large), queue.run('muse', 0, () => order.push('next'))]);
  expect(order).toEqual(['turn', 'next']);
});
