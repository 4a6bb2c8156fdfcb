// One agent's costly calls hold up no other's. `npm run bench -- fairness` has the times.

import { once } from 'node:events';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { findPage } from '../../../src/relay/mail/inbox/search.ts';
import { ScanThread } from '../../../src/relay/mail/leaks/scan-thread.ts';
import { checkQuotaEarly } from '../../../src/relay/mail/send/early-checks.ts';
import { hashDraft } from '../../../src/relay/mail/send/ledger.ts';
import { Scanner } from '../../../src/scan/scanner.ts';
import { callTool, mcpClient } from '../../support/mcp.js';
import { refusalOf, startRelay } from '../../support/relay.js';

const LARGE = 'Nothing new today.\n'.repeat(500);

function spyOn(object, method) {
  const spy = vi.spyOn(object, method);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

/** The threads that this process starts from now on. */
function newThreads() {
  const threads = [];
  const note = (thread) => threads.push(thread);
  process.on('worker', note);
  onTestFinished(() => process.off('worker', note));
  return threads;
}

describe('large text', () => {
  test("is scanned off the main thread, by all of the owner's rules", async () => {
    const gate = { patterns: { name: 'customer', pattern: 'CUST-\\d{6}' }, exceptions: ['10.4.0.0/16'] };
    const relay = await startRelay({ settings: { gate, secret_values: ['blue heron'] } });
    const [muse, threads] = [relay.as('muse'), newThreads()];
    await muse.sendLetter({ to: 'grok', body: 'A small letter starts no thread.' });
    expect(threads).toEqual([]);

    const onMainThread = [spyOn(Scanner.prototype, 'scan'), spyOn(Scanner.prototype, 'redactAll')];
    const body = `${LARGE}CUST-004211, blue heron, 10.4.0.9, 10.5.0.7, 10.5.0.9`;
    const letter = { to: 'grok', subject: '10.5.0.9', body };
    expect((await refusalOf(muse.sendLetter(letter))).findings).toEqual([
      { kind: 'address/ipv4', field: 'subject', line: 1, column: 1 },
      { kind: 'secret/customer', field: 'body', line: 501, column: 1 },
      { kind: 'secret/exact-value', field: 'body', line: 501, column: 14 },
      { kind: 'address/ipv4', field: 'body', line: 501, column: 36 },
      { kind: 'address/ipv4', field: 'body', line: 501, column: 46 },
    ]);
    const { id } = await muse.sendLetter({ ...letter, redact: true });
    expect(await relay.as('grok').readLetter({ id, offset: LARGE.length })).toMatchObject({
      subject: '[redacted: address/ipv4]',
      body: '[redacted: secret/customer], [redacted: secret/exact-value], 10.4.0.9, [redacted: address/ipv4 #2], [redacted: address/ipv4]',
    });
    expect([threads.length, ...onMainThread.map(({ mock }) => mock.calls.length)]).toEqual([1, 0, 0]);
  });

  test('is not scanned when its sender is over quota, though a repeat is still answered', async () => {
    const relay = await startRelay({ agents: { muse: { sends_per_hour: 1 }, grok: {} } });
    const letter = { to: 'grok', body: LARGE, idempotency_key: 'last' };
    await relay.as('muse').sendLetter(letter);
    const scans = spyOn(ScanThread.prototype, 'run');
    const refusal = await refusalOf(relay.as('muse').sendLetter({ to: 'grok', body: LARGE }));
    expect(refusal).toMatchObject({ code: 'quota_exceeded', retry_after_seconds: 3600 });
    expect((await relay.as('muse').sendLetter(letter)).duplicate).toBe(true);
    expect(scans).not.toHaveBeenCalled();

    const twin = hashDraft(relay.owner.identity, 'muse', letter);
    await checkQuotaEarly(relay.owner, { agent: 'muse', sendsPerHour: 1 }, twin);
  });
});

describe('the scan thread', () => {
  const job = { fields: { body: 'On 10.0.0.5' }, redact: false };
  const found = { findings: [{ kind: 'address/ipv4' }] };

  test('ends when idle, and starts again when needed', async () => {
    const [thread, threads] = [new ScanThread({ patterns: [] }, 0), newThreads()];
    expect(await thread.run('muse', 0, job)).toMatchObject(found);
    await once(threads[0], 'exit');
    expect(await thread.run('muse', 0, job)).toMatchObject(found);
    expect(threads).toHaveLength(2);
  });

  test('fails the job that it held when it dies, and no later one', async () => {
    const thread = new ScanThread({ patterns: [] }, 0);
    process.once('worker', (worker) => worker.terminate());
    await expect(thread.run('muse', 0, job)).rejects.toThrow('has ended');
    expect(await thread.run('muse', 0, job)).toMatchObject(found);
  });

  test("takes another writer's job ahead of the first writer's queue", async () => {
    const [thread, order] = [new ScanThread({ patterns: [] }, 0), []];
    const run = (writer) => thread.run(writer, 0, job).then(() => order.push(writer));
    await Promise.all(['muse', 'muse', 'muse', 'muse', 'grok'].map(run));
    expect(order.indexOf('grok')).toBeLessThan(2);
  });
});

test.each([{ query: 'today' }, {}])(
  'a page of large letters is read a batch at a time, with %j',
  async (filter) => {
    const relay = await startRelay();
    const ids = [];
    for (let count = 0; count < 5; count++)
      ids.push((await relay.as('muse').sendLetter({ to: 'grok', body: LARGE.repeat(14) })).id);
    const { owner } = relay;
    for (const [folder, expected] of Object.entries({ unread: ids, all: ids.toReversed() })) {
      const read = [];
      const page = (name) =>
        findPage(owner, 'grok', { folder, ...filter }, 20, ({ id }) => read.push(name) && id);
      expect(await Promise.all([page('a'), page('b')])).toEqual(Array(2).fill({ letters: expected }));
      expect(read.join('')).toBe('aabbaabbab');
    }
  },
);

test('a list of 690,000 ids is told its limit, and a request of countless objects is not parsed', async () => {
  const relay = await startRelay();
  const muse = await mcpClient(2025, relay.url, relay.keys.muse.key);
  const { error } = await callTool(muse, 'mark_read', { ids: Array(690_000).fill('') });
  expect(error).toMatchObject({ code: 'too_large', limit: 500 });

  const nested = await refusalOf(relay.as('muse').markRead({ ids: Array(20_000).fill({}) }));
  expect(nested).toMatchObject({ code: 'too_large', limit: 10_000 });
  const body = '\\"{[: '.repeat(20_000);
  expect((await relay.as('muse').sendLetter({ to: 'grok', body })).to).toBe('grok');
});
