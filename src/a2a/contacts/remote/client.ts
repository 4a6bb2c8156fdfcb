// The official A2A client, for one contact. Every method rejects with a ContactError.

import {
  type AgentCard,
  ListTasksRequest,
  type ListTasksResponse,
  type Message,
  type Part,
  SendMessageRequest,
  type Task,
} from '@a2a-js/sdk';
import {
  type Client,
  ClientFactory,
  DefaultAgentCardResolver,
  JsonRpcTransportFactory,
  type RequestOptions,
  ServiceParameters,
  withA2AExtensions,
} from '@a2a-js/sdk/client';
import { MINUTE } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { MAX_FILE_BYTES, MAX_FILES, MIB } from '../../../relay/mail/files/limits.ts';
import { relayKeys, SEALS_EXTENSION } from '../../seals/extension.ts';
import { isPinned, pinRelay } from '../../seals/pins.ts';
import { type OpenedProof, openLetterProof } from '../../seals/proof.ts';
import { reasons } from '../messages.ts';
import type { Contact } from '../settings.ts';
import { ContactError, fromClientError, fromStatus } from './errors.ts';
import { isOwnUrl, requestContact } from './http.ts';

interface Connection {
  client: Client;
  isRelay: boolean;
  until: number;
}

const CARD_KEPT_MS = MINUTE;
const MAX_CARD_BYTES = MIB;
/** The largest letter, with its files in base64. */
const MAX_RESPONSE_BYTES = 40 * MIB;
const legacyCompat = { enabled: true };

export class ContactClient {
  readonly #relay: Relay;
  readonly #contact: Contact;
  /** The pin belongs to the token too, so the owner accepts other keys by taking a new invitation. */
  readonly #pinSubject: string;
  #connection: Connection | undefined;

  constructor(relay: Relay, contact: Contact) {
    this.#relay = relay;
    this.#contact = contact;
    this.#pinSubject = `contact:${relay.identity.mac('contact', contact.card, contact.token ?? '')}`;
  }

  /** Whether it is another waxbell. Its keys have then been checked against the pin. */
  async isRelay(signal?: AbortSignal): Promise<boolean> {
    return (await this.#connect(signal)).isRelay;
  }

  async send(message: Message, signal: AbortSignal): Promise<Message | Task> {
    const request = SendMessageRequest.fromJSON({ configuration: { returnImmediately: true } });
    try {
      return await this.#call(signal, (client, options) =>
        client.sendMessage({ ...request, message }, options),
      );
    } catch (error) {
      // The task that asked a question may have ended since, and the letter then begins another.
      if (!message.taskId || (error as ContactError).kind !== 'refused') throw error;
      return this.send({ ...message, taskId: '' }, signal);
    }
  }

  getTask(id: string, signal: AbortSignal): Promise<Task> {
    return this.#call(signal, (client, options) =>
      client.getTask({ id, tenant: '', historyLength: 1 }, options),
    );
  }

  listTasks(
    filter: Pick<ListTasksRequest, 'statusTimestampAfter' | 'pageToken'>,
    signal: AbortSignal,
  ): Promise<ListTasksResponse> {
    const request = ListTasksRequest.fromJSON({ ...filter, pageSize: 100 });
    // Without the extension, the tasks come without their receipts' text.
    return this.#call(signal, (client) => client.listTasks(request, { signal }));
  }

  /** Undefined if there is none. One that is there must hold, and be the pinned relay's. */
  async checkProof(given: unknown): Promise<OpenedProof | undefined> {
    if (given === undefined) return undefined;
    const proof = openLetterProof(given);
    if (!proof) throw new ContactError('needs_owner', reasons.badSeal);
    await this.#checkPin(proof.relay);
    return proof;
  }

  /** Downloads the files that are at the contact's own origin. The gate fetches the others, through the guard. */
  async withOwnFiles(parts: Part[], signal: AbortSignal): Promise<Part[]> {
    const isOwn = ({ content }: Part) => content?.$case === 'url' && isOwnUrl(this.#contact, content.value);
    if (parts.filter(isOwn).length > MAX_FILES)
      throw new Refusal('too_large', 'The answer has too many files.');
    const downloaded: Part[] = [];
    let maxBytes = MAX_FILE_BYTES;
    for (const part of parts) {
      const content = isOwn(part)
        ? await this.#download(String(part.content?.value), maxBytes, signal)
        : part.content;
      if (content?.$case === 'raw') maxBytes -= content.value.length;
      downloaded.push({ ...part, content });
    }
    return downloaded;
  }

  async #download(url: string, maxBytes: number, signal: AbortSignal): Promise<Part['content']> {
    const response = await requestContact(
      this.#relay,
      this.#contact,
      { method: 'GET', url },
      { maxBytes, signal },
    ).catch((error) => {
      throw error.kind === 'refused' ? new Refusal('too_large', "The answer's files are too large.") : error;
    });
    const { status, headers, body } = response;
    if (status === 200) return { $case: 'raw', value: body };
    if (status < 400 && headers.location)
      return { $case: 'url', value: URL.parse(String(headers.location), url)?.href ?? '' };
    if (status < 500 && status !== 429) throw new Refusal('not_found', "The answer's file is gone.");
    throw fromStatus(response, this.#relay.clock.now());
  }

  async #call<T>(
    signal: AbortSignal,
    call: (client: Client, options: RequestOptions) => Promise<T>,
  ): Promise<T> {
    const { client, isRelay } = await this.#connect(signal);
    const serviceParameters = isRelay
      ? ServiceParameters.create(withA2AExtensions(SEALS_EXTENSION))
      : undefined;
    return call(client, { signal, serviceParameters }).catch((error) => {
      this.#connection = undefined;
      throw fromClientError(error);
    });
  }

  async #connect(signal?: AbortSignal): Promise<Connection> {
    const now = this.#relay.clock.now();
    if (this.#connection && this.#connection.until > now) return this.#connection;
    const cardResolver = new DefaultAgentCardResolver({
      fetchImpl: this.#fetch(MAX_CARD_BYTES, signal),
      legacyCompat,
    });
    const transports = [
      new JsonRpcTransportFactory({ fetchImpl: this.#fetch(MAX_RESPONSE_BYTES), legacyCompat }),
    ];
    let card: AgentCard;
    let client: Client;
    try {
      card = await cardResolver.resolve(this.#contact.card, this.#contact.card);
      client = await new ClientFactory({ transports, cardResolver }).createFromAgentCard(card);
    } catch (error) {
      // No letter is to blame for a card, so none is given up for it.
      if (error instanceof ContactError && (error.kind === 'outage' || error.kind === 'needs_owner'))
        throw error;
      throw new ContactError('outage', error instanceof ContactError ? error.reason : reasons.badCard);
    }
    this.#connection = { client, isRelay: await this.#checkCard(card), until: now + CARD_KEPT_MS };
    return this.#connection;
  }

  async #checkCard({ capabilities }: AgentCard): Promise<boolean> {
    const extension = capabilities?.extensions?.find?.((each) => each?.uri === SEALS_EXTENSION);
    if (!extension) {
      if (await isPinned(this.#relay, this.#pinSubject))
        throw new ContactError('needs_owner', reasons.keysChanged);
      return false;
    }
    // A relay shows its keys only to a caller that may write to the box.
    const keys = relayKeys.safeParse(extension.params).data;
    if (!keys) throw new ContactError('needs_owner', reasons.badToken);
    await this.#checkPin(keys);
    return true;
  }

  async #checkPin(keys: OpenedProof['relay']): Promise<void> {
    if (!(await pinRelay(this.#relay, this.#pinSubject, keys)))
      throw new ContactError('needs_owner', reasons.keysChanged);
  }

  #fetch(maxBytes: number, stopping?: AbortSignal): typeof fetch {
    return async (url, { body, headers, signal } = {}) => {
      const request = {
        method: body ? 'POST' : 'GET',
        url: String(url),
        headers: Object.fromEntries(new Headers(headers)),
        body: body ? String(body) : undefined,
      } as const;
      const response = await requestContact(this.#relay, this.#contact, request, {
        maxBytes,
        signal: signal ?? stopping,
      });
      if (response.status !== 200) throw fromStatus(response, this.#relay.clock.now());
      return new Response(new Uint8Array(response.body));
    };
  }
}
