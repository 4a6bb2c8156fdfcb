import { expect, test } from 'vitest';
import { startRelay } from '../support/relay.js';
import { fakeGithubToken } from '../support/secrets.js';
import { connect, post, reply, sendMessage, stateOf, textsOf, VERSIONS } from './support/client.js';

const errorOf = (task) => task.status.message.parts[1].data.error;

test.each(VERSIONS)(
  'in %s a leak is a rejected task, and none of it is kept or sent back',
  async (version) => {
    const relay = await startRelay();
    const grok = await connect(relay, { version });
    const secret = fakeGithubToken();
    const tasks = [
      await grok.ask(`Use ${secret}`),
      await grok.ask({ parts: [{ data: { token: secret } }] }),
      await grok.ask({ metadata: { subject: secret } }),
      (await grok.stream(secret).next()).task,
    ];
    expect(tasks.map((task) => [stateOf(task), errorOf(task).code])).toEqual(
      Array(4).fill(['REJECTED', 'leak_detected']),
    );
    expect(errorOf(tasks[0]).findings).toEqual([
      expect.objectContaining({ field: 'body', line: 1, column: 5 }),
    ]);
    expect(JSON.stringify(tasks) + (await relay.everythingKept())).not.toContain(secret.slice(4));
    expect([await relay.rows('letters'), await relay.rows('a2a_tasks')]).toEqual([[], []]);
    const logged = (await relay.activity()).filter(({ event }) => event === 'refusal');
    expect(logged.map(({ agent, tool, code }) => [agent, tool, code])).toEqual(
      Array(4).fill(['muse', 'SendMessage', 'leak_detected']),
    );

    const redacted = await grok.send({ text: `Use ${secret}`, metadata: { redact: true } });
    expect(redacted.history[0].parts[0].text).toMatch(/^Use \[/);
  },
);

test('a guest asks whom its list names, and any other name is as one never added', async () => {
  const relay = await startRelay({
    agents: { muse: {}, grok: {}, ann: { guest: true, talks_to: ['grok'] } },
  });
  const ask = async (to) => (await connect(relay, { from: 'ann', to })).send();
  const unknown = errorOf(await ask('nobody'));
  expect(unknown).toMatchObject({ code: 'unknown_recipient', recipients: ['grok'] });
  for (const name of ['muse', 'operator']) expect(errorOf(await ask(name))).toEqual(unknown);

  const task = await ask('grok');
  expect((await relay.as('grok').readLetter({ id: task.id })).from_kind).toBe('guest');
  await reply(relay, task, 'Welcome.');
  expect(textsOf(await (await connect(relay, { from: 'ann' })).get(task.id))).toEqual(['Welcome.']);
});

test('a key is needed, with the toolset mail, and not that of the box itself', async () => {
  const relay = await startRelay({ agents: { grok: {}, builder: { toolsets: ['board'] } } });
  const stranger = await post(relay, sendMessage(), { from: 'wrong' });
  expect([stranger.status, stranger.headers.get('www-authenticate')]).toEqual([
    401,
    expect.stringMatching(/^Bearer /),
  ]);
  expect(await post(relay, sendMessage(), { from: 'builder' })).toMatchObject({
    status: 403,
    id: 7,
    error: { code: -32000 },
  });
  expect((await post(relay, sendMessage(), { from: 'grok' })).error.message).toContain('your own box');
  expect(await relay.rows('letters')).toEqual([]);
});

test('the quota is the one that MCP and REST use, and its refusal says when to try again', async () => {
  const relay = await startRelay({ agents: { muse: { sends_per_hour: 2 }, grok: {} } });
  await relay.as('muse').sendLetter({ to: 'grok', body: 'By REST.' });
  expect((await post(relay, sendMessage())).status).toBe(200);
  const { status, headers, error } = await post(relay, sendMessage());
  expect([status, headers.get('retry-after')]).toEqual([429, '3600']);
  expect(error).toMatchObject({
    code: -32000,
    data: [{ reason: 'QUOTA_EXCEEDED', metadata: { retry_after_seconds: '3600' } }],
  });
  await expect((await connect(relay)).stream().next()).rejects.toThrow('your 2 sends');
});

test('a message from a receive-only agent is logged as that, and not as a spent quota', async () => {
  const relay = await startRelay({ agents: { muse: { sends_per_hour: 0 }, grok: {} } });
  expect((await post(relay, sendMessage())).error.message).toContain('Your quota is 0');
  expect(JSON.stringify(await relay.rows('activity'))).toContain('receive_only');
});

test('a full box is an error worth retrying, and alerts the owner', async () => {
  const relay = await startRelay({ settings: { gate: { max_unread_mb: 1 } } });
  const statuses = [];
  for (let count = 0; count < 5; count++)
    statuses.push((await post(relay, sendMessage('word '.repeat(50_000)))).status);
  expect(statuses).toEqual([200, 200, 200, 200, 409]);
  expect([(await relay.alerts('box.full')).length, (await relay.rows('a2a_tasks')).length]).toEqual([1, 4]);
});

test('every request counts against the flood limit, even a malformed one', async () => {
  const relay = await startRelay({ settings: { gate: { requests_per_minute: 3 } } });
  await relay.as('muse').getStatus({});
  const statuses = [];
  for (const body of ['{', { method: 'ListTasks' }, '{', sendMessage()])
    statuses.push((await post(relay, body)).status);
  expect(statuses).toEqual([200, 200, 429, 429]);
});

test('a malformed request gets the error for its fault, which quotes none of it', async () => {
  const relay = await startRelay();
  const MARK = 'quokka';
  const v1 = (fields) => ({
    method: 'SendMessage',
    params: { message: { messageId: 'm', role: 'ROLE_USER', parts: [{ text: 'Hi.' }], ...fields } },
  });
  const legacy = (parts, method = 'message/send') => ({
    method,
    params: { message: { messageId: 'm', role: 'user', parts } },
  });
  const cases = [
    [`{"${MARK}`, -32700, 'not JSON'],
    ['', -32600, 'JSON-RPC'],
    [JSON.stringify([sendMessage()]), -32600, 'one JSON-RPC'],
    [{ method: MARK }, -32601, 'no such method'],
    [{ method: 'constructor' }, -32601, 'no such method'],
    [{ method: 'SendMessage', params: {} }, -32602, 'message is required'],
    [v1({ messageId: undefined }), -32602, 'messageId'],
    [v1({ messageId: MARK.repeat(50) }), -32602, 'messageId must have at most 256'],
    [v1({ contextId: `${MARK}\0` }), -32602, 'contextId'],
    [v1({ parts: [] }), -32602, 'parts must not be empty'],
    [v1({ parts: [{}] }), -32602, 'Each part'],
    [v1({ parts: [{ text: ' ' }] }), -32602, 'white space'],
    [v1({ parts: [{ text: { [MARK]: 1 } }] }), -32602, 'text must be text'],
    [v1({ parts: [{ raw: `data:${MARK};base64,SGk=` }] }), -32602, 'base64'],
    [v1({ metadata: { redact: MARK } }), -32602, 'redact'],
    [legacy([{ kind: MARK }]), -32602, 'params'],
    [legacy([{ kind: MARK }], 'message/stream'), -32602, 'params'],
    [legacy([{ kind: 'file', file: MARK }]), -32602, 'file'],
    [legacy([{ kind: 'file', file: { bytes: 'SGVsb' } }]), -32602, 'cut short'],
    [legacy([{ kind: 'text', text: null }]), -32602, 'Each part'],
    [{ method: 'tasks/get', params: { id: { [MARK]: 1 } } }, -32001, 'no task'],
    [{ method: 'ListTasks', params: { pageSize: 101 } }, -32602, 'pageSize'],
    [{ method: 'ListTasks', params: { status: MARK } }, -32602, 'status'],
  ];
  const answers = [];
  for (const [body] of cases) answers.push((await post(relay, body)).error);
  expect(answers).toMatchObject(
    cases.map(([, code, words]) => ({ code, message: expect.stringContaining(words) })),
  );
  expect(JSON.stringify(answers) + (await relay.everythingKept())).not.toContain(MARK);
  expect(await relay.rows('letters')).toEqual([]);
});

test('A2A-Version may be left out or have a patch, and another version is refused', async () => {
  const relay = await startRelay();
  const codeFor = async (version) =>
    (await post(relay, sendMessage(), { headers: { 'a2a-version': version } })).error?.code;
  expect([await codeFor(''), await codeFor('1.0.2'), await codeFor('2.0')]).toEqual([
    undefined,
    undefined,
    -32009,
  ]);
});
