// An agent that is not a waxbell, built on the official SDK's server.

import { randomUUID } from 'node:crypto';
import { AgentCard, Message, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } from '@a2a-js/sdk';
import { LegacyJsonRpcTransportHandler } from '@a2a-js/sdk/compat/v0_3/server';
import {
  AgentEvent,
  DefaultRequestHandler,
  InMemoryTaskStore,
  JsonRpcTransportHandler,
  ServerCallContext,
} from '@a2a-js/sdk/server';
import { startTarget } from '../../support/target.js';

/**
 * `execute` gets each message with the ways to answer it. The result is a stand-in target: push a status on its
 * `answers` to fail a request, or set `rpcUrl` to name another endpoint in the card.
 */
export async function startOutsideAgent(execute, { version = '1.0' } = {}) {
  const messages = [];
  const executor = {
    async execute({ userMessage, taskId, contextId, task }, bus) {
      const ids = { taskId, contextId };
      const toMessage = (parts) => ({ messageId: randomUUID(), role: 'ROLE_AGENT', contextId, parts });
      messages.push(Message.toJSON(userMessage));
      await execute(messages.at(-1), {
        say: (...parts) => bus.publish(AgentEvent.message(Message.fromJSON(toMessage(parts)))),
        begin: () =>
          bus.publish(
            AgentEvent.task(
              task ?? Task.fromJSON({ id: taskId, contextId, status: { state: 'TASK_STATE_WORKING' } }),
            ),
          ),
        artifact: (...parts) =>
          bus.publish(
            AgentEvent.artifactUpdate(
              TaskArtifactUpdateEvent.fromJSON({ ...ids, artifact: { artifactId: randomUUID(), parts } }),
            ),
          ),
        end(state, text) {
          const status = { state: `TASK_STATE_${state}`, message: text && toMessage([{ text }]) };
          bus.publish(AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ ...ids, status })));
        },
      });
      bus.finished();
    },
  };
  const about = {
    name: 'Forecaster',
    description: 'Tells the weather.',
    version: '1',
    capabilities: {},
    skills: [],
    defaultInputModes: [],
    defaultOutputModes: [],
  };
  const cardAt = (url) =>
    version === '1.0'
      ? { ...about, supportedInterfaces: [{ url, protocolBinding: 'JSONRPC', protocolVersion: version }] }
      : { ...about, url, preferredTransport: 'JSONRPC', protocolVersion: '0.3.0' };
  const handler = new DefaultRequestHandler(AgentCard.fromJSON(about), new InMemoryTaskStore(), executor);
  const transport = new (version === '1.0' ? JsonRpcTransportHandler : LegacyJsonRpcTransportHandler)(
    handler,
  );

  const agent = await startTarget(async ({ method, url, body }) => {
    if (url.startsWith('/files/')) return { status: 200, body: 'rain,31\n' };
    const json =
      method === 'GET'
        ? cardAt(agent.rpcUrl ?? agent.url)
        : await transport.handle(JSON.parse(body), new ServerCallContext());
    return { status: 200, body: JSON.stringify(json) };
  });
  return Object.assign(agent, { messages, card: new URL('/card.json', agent.url).href });
}
