// The protocol's methods, for one request to one box. Each runs as a tool does: rate limited, logged and counted.

import {
  AgentCard,
  type CancelTaskRequest,
  type GetTaskRequest,
  type ListTasksRequest,
  type ListTasksResponse,
  type SendMessageRequest,
  type StreamResponse,
  type SubscribeToTaskRequest,
  type Task,
} from '@a2a-js/sdk';
import type { A2ARequestHandler } from '@a2a-js/sdk/server';
import type { AuthenticatedRequest } from '../../http/dispatcher.ts';
import type { Relay } from '../../platform/context.ts';
import type { Refusal } from '../../platform/errors.ts';
import { cardFor, publicCard } from '../card.ts';
import { isRejection, ProtocolRefusal, rejectedTask } from '../errors.ts';
import { acceptMessage } from '../send/accept.ts';
import { streamTask, waitForEnd } from '../tasks/follow.ts';
import { listTasks } from '../tasks/list.ts';
import { type BoxCall, hasEnded, loadTask, type TaskRecord } from '../tasks/records.ts';
import { handOverTask } from '../tasks/view.ts';

export class BoxHandler implements A2ARequestHandler {
  readonly #relay: Relay;
  readonly #request: AuthenticatedRequest;
  readonly #call: Omit<BoxCall, 'caller'>;
  #refusal: Refusal | undefined;

  constructor(relay: Relay, request: AuthenticatedRequest, call: Omit<BoxCall, 'caller'>) {
    this.#relay = relay;
    this.#request = request;
    this.#call = call;
  }

  /**
   * What to tell the caller of a request that failed. The SDK keeps only the message of what a method throws, so that
   * is remembered here. Any other error has not been logged or counted yet.
   */
  async refusalFor(error: unknown): Promise<Refusal> {
    return this.#refusal ?? this.#run('a2a', () => Promise.reject(error)).catch((refusal) => refusal);
  }

  async getAgentCard(): Promise<AgentCard> {
    return AgentCard.fromJSON(publicCard(this.#call.url));
  }

  getAuthenticatedExtendedAgentCard(): Promise<AgentCard> {
    return this.#run('GetExtendedAgentCard', async ({ caller, recipient, url }) =>
      AgentCard.fromJSON(await cardFor(this.#relay, caller, recipient, url)),
    );
  }

  async sendMessage(params: SendMessageRequest): Promise<Task> {
    return (await this.#send(params, !params.configuration?.returnImmediately)).task;
  }

  async *sendMessageStream(params: SendMessageRequest): AsyncGenerator<StreamResponse, void, undefined> {
    yield* this.#stream(await this.#send(params, false));
  }

  async *resubscribe({ id }: SubscribeToTaskRequest): AsyncGenerator<StreamResponse, void, undefined> {
    const start = await this.#run('SubscribeToTask', async (call) => {
      const record = await loadTask(this.#relay, call, id);
      if (hasEnded(record))
        throw new ProtocolRefusal('UNSUPPORTED_OPERATION', 'This task has ended. Read it with GetTask.');
      return this.#startOf(call, record);
    });
    yield* this.#stream(start);
  }

  getTask({ id, historyLength }: GetTaskRequest): Promise<Task> {
    return this.#run('GetTask', async (call) =>
      handOverTask(this.#relay, call, await loadTask(this.#relay, call, id), historyLength),
    );
  }

  listTasks(params: ListTasksRequest): Promise<ListTasksResponse> {
    return this.#run('ListTasks', (call) => listTasks(this.#relay, call, params));
  }

  cancelTask({ id }: CancelTaskRequest): Promise<never> {
    return this.#run('CancelTask', async (call) => {
      await loadTask(this.#relay, call, id);
      const message = 'A letter cannot be taken back. To call it off, send another in the same context.';
      throw new ProtocolRefusal('TASK_NOT_CANCELABLE', message);
    });
  }

  readonly #refusePush = () => this.#run('TaskPushNotificationConfig', () => Promise.reject(noPushRefusal()));
  readonly createTaskPushNotificationConfig = this.#refusePush;
  readonly getTaskPushNotificationConfig = this.#refusePush;
  readonly listTaskPushNotificationConfigs = this.#refusePush;
  readonly deleteTaskPushNotificationConfig = this.#refusePush;

  #send({ message, configuration }: SendMessageRequest, waits: boolean): Promise<StreamStart> {
    return this.#run('SendMessage', async (call) => {
      if (configuration?.taskPushNotificationConfig) throw noPushRefusal();
      const accepted = await loadTask(this.#relay, call, await acceptMessage(this.#relay, call, message));
      const record = waits ? await waitForEnd(this.#relay, call, accepted) : accepted;
      return this.#startOf(call, record, configuration?.historyLength);
    }).catch((error) => {
      if (!isRejection(error)) throw error;
      return { task: rejectedTask(error, message?.contextId, this.#relay.clock.now()) };
    });
  }

  async #startOf(call: BoxCall, record: TaskRecord, historyLength?: number): Promise<StreamStart> {
    const task = await handOverTask(this.#relay, call, record, historyLength);
    return { task, updates: streamTask(this.#relay, call, record) };
  }

  async *#stream({ task, updates }: StreamStart): AsyncGenerator<StreamResponse, void, undefined> {
    yield { payload: { $case: 'task', value: task } };
    if (updates) yield* updates;
  }

  #run<T>(name: string, work: (call: BoxCall) => Promise<T>): Promise<T> {
    return this.#request
      .runGuarded({ name, toolset: 'mail' }, (caller) => work({ ...this.#call, caller }))
      .catch((refusal) => {
        this.#refusal = refusal;
        throw refusal;
      });
  }
}

/** A task as it is now. `updates` does nothing until it is read. */
interface StreamStart {
  task: Task;
  updates?: AsyncIterable<StreamResponse>;
}

function noPushRefusal(): Refusal {
  const message = 'This agent sends no push notifications. Use GetTask or SubscribeToTask instead.';
  return new ProtocolRefusal('PUSH_NOTIFICATION_NOT_SUPPORTED', message);
}
