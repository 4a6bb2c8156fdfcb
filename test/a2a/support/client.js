// The official A2A client, in either version of the protocol, for one of a test relay's boxes.

import { randomUUID } from 'node:crypto';
import { ListTasksRequest, SendMessageRequest, StreamResponse, Task } from '@a2a-js/sdk';
import { ClientFactory, DefaultAgentCardResolver, JsonRpcTransportFactory } from '@a2a-js/sdk/client';
import { vi } from 'vitest';

export const VERSIONS = ['1.0', '0.3'];

/** Takes and gives the protocol's JSON in the form of 1.0, whichever version is on the wire. */
export async function connect(relay, { from = 'muse', to = 'grok', version = '1.0', extensions } = {}) {
  const methods = [];
  function fetchImpl(url, init) {
    const headers = new Headers(init.headers);
    headers.set('authorization', `Bearer ${relay.keys[from].key}`);
    if (init.body) methods.push(JSON.parse(init.body).method);
    // A client of 0.3 does not know this header.
    if (version === '0.3') headers.delete('a2a-version');
    if (extensions) headers.set(version === '0.3' ? 'x-a2a-extensions' : 'a2a-extensions', extensions);
    return fetch(url, { ...init, headers });
  }
  // Nor does it know the card's supportedInterfaces.
  async function fetchLegacyCard(url, init) {
    const { supportedInterfaces: _, ...card } = await (await fetchImpl(url, init)).json();
    return Response.json(card);
  }
  const legacyCompat = { enabled: version === '0.3' };
  const client = await new ClientFactory({
    transports: [new JsonRpcTransportFactory({ fetchImpl, legacyCompat })],
    cardResolver: new DefaultAgentCardResolver({
      fetchImpl: legacyCompat.enabled ? fetchLegacyCard : fetchImpl,
      legacyCompat,
    }),
  }).createFromUrl(`${relay.url}/a2a/${to}/`);

  const send = async (message, configuration) =>
    Task.toJSON(await client.sendMessage(toRequest(message, configuration)));
  return {
    client,
    /** The JSON-RPC methods that have been called. */
    methods,
    ask: (message) => send(message),
    send: (message, configuration) => send(message, { returnImmediately: true, ...configuration }),
    get: async (id, more) => Task.toJSON(await client.getTask({ id, ...more })),
    async list(params = {}) {
      const page = await client.listTasks(ListTasksRequest.fromJSON(params));
      return { ...page, tasks: page.tasks.map(Task.toJSON) };
    },
    stream: (message, options) => eventsOf(client.sendMessageStream(toRequest(message), options)),
    subscribe: (id, options) => eventsOf(client.resubscribeTask({ id }, options)),
  };
}

/** `message` is a text, or some of a message's fields. */
function toRequest(message, configuration) {
  const { text = 'Hello.', ...fields } = typeof message === 'string' ? { text: message } : (message ?? {});
  return SendMessageRequest.fromJSON({
    message: { messageId: randomUUID(), role: 'ROLE_USER', parts: [{ text }], ...fields },
    configuration,
  });
}

/** `next` gives undefined once the stream has closed. */
function eventsOf(stream) {
  return { next: () => stream.next().then(({ value }) => value && StreamResponse.toJSON(value)) };
}

/** A request as it stands on the wire. `body` is sent as it is if it is a string. */
export async function post(relay, body, { from = 'muse', to = 'grok', headers } = {}) {
  const response = await fetch(`${relay.url}/a2a/${to}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${relay.keys[from]?.key ?? from}`, ...headers },
    body: typeof body === 'string' ? body : JSON.stringify({ jsonrpc: '2.0', id: 7, ...body }),
  });
  return { status: response.status, headers: response.headers, ...(await response.json()) };
}

export function sendMessage(message = {}) {
  return {
    method: 'SendMessage',
    params: SendMessageRequest.toJSON(toRequest(message, { returnImmediately: true })),
  };
}

export function reply(relay, { id }, body, more) {
  return relay.as('grok').sendLetter({ in_reply_to: id, body, ...more });
}

/** Resolves once this many calls wait for `ms` of the relay's clock. */
export function waiting(relay, ms, count = 1) {
  return vi.waitUntil(() => relay.clock.sleepersFor(ms) >= count, { timeout: 10_000, interval: 5 });
}

export const stateOf = ({ status }) => status.state.replace('TASK_STATE_', '');
export const textsOf = ({ artifacts = [] }) => artifacts.map(({ parts }) => parts[0].text);
