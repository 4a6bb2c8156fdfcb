import { describe, expect, test } from 'vitest';
import { allExpiries } from '../../src/app/features.ts';
import { DAY, iso, SECOND } from '../../src/platform/clock.ts';
import { deleteExpired } from '../../src/platform/store/expiry.ts';
import { eraseLetter } from '../../src/relay/retention/erase/erase.ts';
import { intruderOn } from '../support/intruder.js';
import { startRelay } from '../support/relay.js';
import { connect, reply, stateOf, textsOf } from './support/client.js';

async function start(options) {
  const relay = await startRelay(options);
  const threadOf = async ({ id }) => (await intruderOn(relay).read('letters', { id })).thread;
  return { relay, grok: await connect(relay), threadOf };
}

describe('a context', () => {
  test('is a thread, for one caller and one box', async () => {
    const { relay, grok, threadOf } = await start();
    const message = { contextId: 'chat-1', messageId: 'm-1' };
    const tasks = [
      await grok.send({ ...message, metadata: { subject: 'Plans' } }),
      await grok.send({ contextId: 'chat-1' }),
      await (await connect(relay, { from: 'chatgpt' })).send(message),
      await (await connect(relay, { to: 'chatgpt' })).send(message),
    ];
    expect(tasks.map(({ contextId }) => contextId)).toEqual(Array(4).fill('chat-1'));
    expect(await Promise.all(tasks.map(threadOf))).toEqual([0, 0, 2, 3].map((index) => tasks[index].id));
    expect((await relay.as('grok').readLetter({ id: tasks[1].id })).subject).toBe('Plans');
  });

  test('that the relay chose continues its thread, and does not open it to another caller', async () => {
    const { relay, grok, threadOf } = await start();
    const { id, contextId } = await grok.send();
    const other = await (await connect(relay, { from: 'chatgpt' })).send({ contextId });
    expect([await threadOf(await grok.send({ contextId })), await threadOf(other)]).toEqual([id, other.id]);
  });

  test('has one thread even if its first messages come at once', async () => {
    const { grok, threadOf } = await start();
    const tasks = await Promise.all(Array.from({ length: 6 }, () => grok.send({ contextId: 'rush' })));
    expect(new Set(await Promise.all(tasks.map(threadOf))).size).toBe(1);
  });

  test('is taken from taskId, if that task is open and the two agree', async () => {
    const { relay, grok } = await start();
    const task = await grok.send({ contextId: 'chat-1' });
    expect((await grok.send({ taskId: task.id })).contextId).toBe('chat-1');
    await expect(grok.send({ taskId: task.id, contextId: 'chat-2' })).rejects.toMatchObject({
      envelopeCode: -32602,
    });
    await expect(grok.send({ taskId: 'made-up' })).rejects.toMatchObject({ envelopeCode: -32001 });
    await reply(relay, task, 'Done.');
    await expect(grok.send({ taskId: task.id })).rejects.toMatchObject({ envelopeCode: -32004 });
  });
});

test('a messageId sends one letter: at once, days later, and with the quota spent', async () => {
  const { relay, grok } = await start({ agents: { muse: { sends_per_hour: 1 }, grok: {} } });
  const send = () => grok.send({ messageId: 'm-1' });
  const tasks = [...(await Promise.all([send(), send(), send()])), await send()];
  await reply(relay, tasks[0], 'Once.');
  await relay.advance(3 * DAY);
  tasks.push(await send());
  expect([new Set(tasks.map(({ id }) => id)).size, textsOf(tasks.at(-1))]).toEqual([1, ['Once.']]);
  await expect(grok.send({ messageId: 'm-1', text: 'Other.' })).rejects.toThrow('a different message');
  expect(await relay.rows('letters')).toHaveLength(2);
});

test('a caller sees only its own tasks, and only at their box', async () => {
  const { relay, grok } = await start();
  const { id } = await grok.send();
  const plain = await relay.as('muse').sendLetter({ to: 'grok', body: 'Not by A2A.' });
  await expect(grok.get(plain.id)).rejects.toMatchObject({ envelopeCode: -32001 });
  for (const parties of [{ from: 'chatgpt' }, { to: 'chatgpt' }, { from: 'grok', to: 'muse' }]) {
    const other = await connect(relay, parties);
    for (const call of [
      () => other.get(id),
      () => other.subscribe(id).next(),
      () => other.client.cancelTask({ id }),
      () => other.send({ taskId: id }),
    ])
      await expect(call()).rejects.toMatchObject({ envelopeCode: -32001 });
    expect(await other.list()).toMatchObject({ tasks: [], totalSize: 0 });
  }
});

describe('a task is completed', () => {
  test('only by a reply from its box that reaches the caller', async () => {
    const { relay, grok } = await start();
    const task = await grok.send();
    await relay.as('grok').sendLetter({ to: 'muse', body: 'Unrelated.' });
    const aside = await reply(relay, task, 'Do you know?', { to: 'chatgpt' });
    await relay.as('chatgpt').sendLetter({ in_reply_to: aside.id, to: 'muse', body: 'From a third.' });
    expect(stateOf(await grok.get(task.id))).toBe('SUBMITTED');
    await reply(relay, task, 'For both.', { to: 'chatgpt', cc: ['muse'] });
    expect(textsOf(await grok.get(task.id))).toEqual(['For both.']);
    expect((await relay.as('muse').getStatus({})).unread).toBe(2);
  });

  test('by its first reply, and keeps the next 19 too', async () => {
    const { relay, grok } = await start({ agents: { muse: {}, grok: { sends_per_hour: 100 } } });
    const task = await grok.send();
    const bodies = Array.from({ length: 22 }, (_, n) => `Reply ${n}.`);
    for (const body of bodies) await reply(relay, task, body);
    expect(textsOf(await grok.get(task.id))).toEqual(bodies.slice(0, 20));
    expect((await relay.as('muse').getStatus({})).unread).toBe(2);
  });

  test('without an artifact when the reply to a later message marks it read, and not otherwise', async () => {
    const { relay, grok } = await start();
    const send = () => grok.send({ contextId: 'chat-1' });
    const tasks = [await send(), await send(), await send(), await send()];
    const outcomes = async () =>
      (await Promise.all(tasks.map(({ id }) => grok.get(id)))).map((task) => [
        stateOf(task),
        ...textsOf(task),
      ]);
    await reply(relay, tasks[2], 'Third.');
    expect(await outcomes()).toEqual([['SUBMITTED'], ['SUBMITTED'], ['COMPLETED', 'Third.'], ['SUBMITTED']]);
    await relay.advance(SECOND);
    await reply(relay, tasks[1], 'First two.', { mark_read: true });
    expect(await outcomes()).toEqual([
      ['COMPLETED'],
      ['COMPLETED', 'First two.'],
      ['COMPLETED', 'Third.'],
      ['SUBMITTED'],
    ]);
    expect((await grok.get(tasks[0].id)).status.message.parts[0].text).toContain('a later message');
  });
});

test('ListTasks pages by last change, filters, and hands over only what it is asked for', async () => {
  const { relay, grok } = await start();
  const ids = [];
  for (const contextId of ['a', 'b', 'a', 'b', 'a']) {
    ids.push((await grok.send({ contextId })).id);
    await relay.advance(SECOND);
  }
  await reply(relay, { id: ids[1] }, 'Second.');
  const listed = async (params) => (await grok.list(params)).tasks.map(({ id }) => ids.indexOf(id));

  const pages = [await grok.list({ pageSize: 2 })];
  while (pages.at(-1).nextPageToken)
    pages.push(await grok.list({ pageSize: 2, pageToken: pages.at(-1).nextPageToken }));
  expect(pages.map(({ tasks, totalSize }) => [totalSize, ...tasks.map(({ id }) => ids.indexOf(id))])).toEqual(
    [
      [5, 1, 4],
      [5, 3, 2],
      [5, 0],
    ],
  );
  expect(await listed({ contextId: 'a' })).toEqual([4, 2, 0]);
  expect(await listed({ status: 'TASK_STATE_COMPLETED' })).toEqual([1]);
  expect(await listed({ status: 'TASK_STATE_FAILED' })).toEqual([]);
  expect(await listed({ statusTimestampAfter: iso(relay.clock.now() - SECOND) })).toEqual([1, 4]);
  expect(Object.keys(pages[0].tasks[0])).toEqual(['id', 'contextId', 'status']);
  expect((await relay.as('muse').getStatus({})).unread).toBe(1);

  const [whole] = (await grok.list({ includeArtifacts: true, historyLength: 1 })).tasks;
  expect(whole).toEqual(await grok.get(ids[1]));
  for (const wrong of [{ pageToken: 'x' }, { statusTimestampAfter: 'today' }])
    await expect(grok.list(wrong)).rejects.toMatchObject({ envelopeCode: -32602 });
});

test('tasks that changed in one instant are each listed once, and long ones end a page early', async () => {
  const { grok } = await start();
  const sent = [];
  for (let count = 0; count < 10; count++) sent.push((await grok.send('word '.repeat(50_000))).id);
  const first = await grok.list();
  const second = await grok.list({ pageToken: first.nextPageToken });
  expect([first.tasks.length, second.nextPageToken]).toEqual([9, '']);
  expect([...first.tasks, ...second.tasks].map(({ id }) => id).sort()).toEqual(sent.sort());
});

test('erasing its letters leaves none of the words, and the task says so until it expires', async () => {
  const { relay, grok } = await start();
  const [unread, answered, kept] = [
    await grok.send('Quokka one.'),
    await grok.send('Quokka two.'),
    await grok.send(),
  ];
  const answer = await reply(relay, answered, 'Quokka three.');
  await grok.get(answered.id);
  for (const { id } of [unread, answered, answer]) await eraseLetter(relay.owner, id);

  const tasks = [await grok.get(unread.id), await grok.get(answered.id)];
  expect(tasks.map(stateOf)).toEqual(['CANCELED', 'COMPLETED']);
  for (const { status } of tasks) expect(status.message.parts[0].text).toContain('erased');
  expect(JSON.stringify(tasks) + (await relay.everythingKept())).not.toContain('Quokka');

  const expiry = (await allExpiries()).find(({ table }) => table === 'a2a_tasks');
  const leftAt = async (historyFrom) => {
    await deleteExpired(relay.owner.store, expiry, { historyFrom }, new AbortController().signal);
    return (await relay.rows('a2a_tasks')).map(({ id }) => id);
  };
  expect(await leftAt(relay.clock.now())).toHaveLength(3);
  expect(await leftAt(relay.clock.now() + 1)).toEqual([kept.id]);
});

test('an edited row puts no other words before the caller, and hides no other task', async () => {
  const { relay, grok } = await start();
  const other = await relay.as('grok').sendLetter({ to: 'muse', body: 'Unrelated.' });
  const edits = [
    ['a2a_tasks', { context_id: 'planted' }],
    ['a2a_tasks', { message_id: 'planted' }],
    ['a2a_tasks', { replies: JSON.stringify([other.id]), answered_at: 1 }],
    ['letters', { content: '{"body":"planted"}' }],
  ];
  for (const [table, columns] of edits) {
    const { id } = await grok.send();
    await intruderOn(relay).change(table, { id }, columns);
    await expect(grok.get(id)).rejects.toThrow('withheld');
    await expect(grok.send({ taskId: id })).rejects.toThrow('withheld');
  }
  const sound = await grok.send();
  expect((await grok.list()).tasks.map(({ id }) => id)).toEqual([sound.id]);
});
