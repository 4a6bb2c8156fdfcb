// The official client asks a box, in both versions of the protocol.

import { once } from 'node:events';
import { request } from 'node:http';
import { describe, expect, test } from 'vitest';
import { HOUR, SECOND } from '../../src/platform/clock.ts';
import { revokeKey } from '../../src/relay/access/credentials/keys.ts';
import { LISTED, startRelay } from '../support/relay.js';
import { connect, post, reply, sendMessage, stateOf, textsOf, VERSIONS, waiting } from './support/client.js';

describe.each(VERSIONS)('in %s', (version) => {
  test('a message is a letter, and its reply is the answer that the call waits for', async () => {
    const relay = await startRelay();
    const grok = await connect(relay, { version });
    const asking = grok.ask({ text: 'พรุ่งนี้ฝนตกไหม', messageId: 'm-1', metadata: { subject: 'Weather' } });
    await waiting(relay, 50 * SECOND);
    const [letter] = (await relay.as('grok').listInbox({ bodies: true })).letters;
    expect(letter).toMatchObject({ from: 'muse', subject: 'Weather', body: 'พรุ่งนี้ฝนตกไหม' });
    const answer = await reply(relay, letter, 'ไม่ตก');

    expect(await asking).toMatchObject({
      id: letter.id,
      contextId: letter.thread,
      status: { state: 'TASK_STATE_COMPLETED' },
      history: [{ messageId: 'm-1', role: 'ROLE_USER', parts: [{ text: 'พรุ่งนี้ฝนตกไหม' }] }],
      artifacts: [{ artifactId: answer.id, name: 'Weather', parts: [{ text: 'ไม่ตก' }] }],
    });
    expect(grok.methods).toEqual([version === '1.0' ? 'SendMessage' : 'message/send']);
    expect((await relay.as('muse').getStatus({})).unread).toBe(0);
    expect(await relay.activity({ agent: 'muse' })).toContainEqual(
      expect.objectContaining({ event: 'send', letter_id: letter.id, key_id: relay.keys.muse.key_id }),
    );
  });

  test('the wait ends after 50 seconds, and the task is then polled, also across a restart', async () => {
    const relay = await startRelay();
    const grok = await connect(relay, { version });
    const asking = grok.ask();
    await waiting(relay, 50 * SECOND);
    await relay.advance(50 * SECOND);
    const task = await asking;
    expect(stateOf(task)).toBe('SUBMITTED');

    await relay.as('grok').readLetter({ id: task.id });
    expect(stateOf(await grok.get(task.id))).toBe('WORKING');
    await reply(relay, task, 'Late.');
    await relay.restart();
    const done = await (await connect(relay, { version })).get(task.id, { historyLength: 0 });
    expect([stateOf(done), textsOf(done), done.history]).toEqual(['COMPLETED', ['Late.'], undefined]);
  });

  test('a stream gives the task, its progress and the answer, and closes', async () => {
    const relay = await startRelay();
    const grok = await connect(relay, { version });
    const stream = grok.stream('Ready?');
    const { task } = await stream.next();
    const second = grok.subscribe(task.id);
    expect([stateOf(task), (await second.next()).task.id]).toEqual(['SUBMITTED', task.id]);

    await waiting(relay, 15 * SECOND, 2);
    await relay.as('grok').readLetter({ id: task.id });
    await relay.advance(15 * SECOND);
    for (const each of [stream, second]) expect(stateOf((await each.next()).statusUpdate)).toBe('WORKING');
    await reply(relay, task, 'Yes.');
    for (const each of [stream, second]) {
      expect((await each.next()).artifactUpdate).toMatchObject({
        artifact: { parts: [{ text: 'Yes.' }] },
        lastChunk: true,
      });
      expect(stateOf((await each.next()).statusUpdate)).toBe('COMPLETED');
      expect(await each.next()).toBeUndefined();
    }
    await expect(grok.subscribe(task.id).next()).rejects.toMatchObject({ envelopeCode: -32004 });
  });

  test('what the card does not claim is refused, and sends nothing', async () => {
    const relay = await startRelay();
    const grok = await connect(relay, { version });
    const { id } = await grok.send();
    await expect(grok.client.cancelTask({ id })).rejects.toMatchObject({ envelopeCode: -32002 });
    const taskPushNotificationConfig = { url: `${relay.url}/healthz` };
    await expect(grok.send('Again.', { taskPushNotificationConfig })).rejects.toMatchObject({
      envelopeCode: -32003,
    });
    const method =
      version === '1.0' ? 'ListTaskPushNotificationConfigs' : 'tasks/pushNotificationConfig/list';
    expect((await post(relay, { method, params: { id, taskId: id } })).error.code).toBe(-32003);
    expect(await relay.rows('letters')).toHaveLength(1);
  });
});

async function openStream() {
  const relay = await startRelay();
  const stream = (await connect(relay)).stream();
  await stream.next();
  await waiting(relay, 15 * SECOND);
  return { relay, stream };
}

test('a stream closes after an hour', async () => {
  const { relay, stream } = await openStream();
  await relay.advance(HOUR);
  expect(await stream.next()).toBeUndefined();
});

test('a stream closes when the relay stops', async () => {
  const { relay, stream } = await openStream();
  await relay.stopServe();
  expect(await stream.next()).toBeUndefined();
});

test('a key that is revoked during a stream does not get the answer', async () => {
  const { relay, stream } = await openStream();
  await revokeKey(relay.owner, relay.keys.muse.key_id, LISTED);
  await reply(relay, (await relay.rows('letters'))[0], 'Private.');
  await expect(stream.next()).rejects.toThrow('UNAUTHORIZED');
});

test('an agent can have 64 calls open, and one that it closes makes room', async () => {
  const relay = await startRelay();
  const grok = await connect(relay);
  const { id } = await grok.send();
  const closing = new AbortController();
  const streams = Array.from({ length: 64 }, (_, count) =>
    grok.subscribe(id, count === 0 ? { signal: closing.signal } : {}),
  );
  for (const stream of streams) await stream.next();
  expect((await post(relay, sendMessage())).status).toBe(429);
  expect((await post(relay, sendMessage(), { from: 'chatgpt' })).status).toBe(200);
  closing.abort();
  const status = async () => (await post(relay, sendMessage())).status;
  await expect.poll(status, { timeout: 20_000, interval: 200 }).toBe(200);
  await expect(streams[0].next()).rejects.toThrow('aborted');
});

test('a large request counts from its first byte, so slow ones cannot pile up in memory', async () => {
  const relay = await startRelay();
  const headers = { authorization: `Bearer ${relay.keys.muse.key}`, 'content-length': 33 * 1024 * 1024 };
  const begun = [1, 2].map(() => request(`${relay.url}/a2a/grok`, { method: 'POST', headers }));
  for (const each of begun) each.on('error', () => {}).write('{');
  const [refused] = await Promise.race(begun.map((each) => once(each, 'response')));
  expect(refused.statusCode).toBe(429);
  for (const each of begun) each.destroy();

  const large = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ListTasks' }).padEnd(32 * 1024 * 1024);
  const status = async () => (await post(relay, large)).status;
  await expect.poll(status, { timeout: 20_000, interval: 200 }).toBe(200);
});
