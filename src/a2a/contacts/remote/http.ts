// Requests to a contact. The owner wrote the card's URL, so its origin is trusted, and it alone is sent the token. Every
// other URL was written by the contact, and goes through the outbound guard. No redirect is followed.

import { MINUTE } from '../../../platform/clock.ts';
import type { Context } from '../../../platform/context.ts';
import {
  type HttpRequest,
  type HttpResponse,
  NOT_ALLOWED,
  readBodyBytes,
  sendRequest,
  TOO_LARGE,
} from '../../../platform/outbound/request.ts';
import { limitsForUntrustedUrl } from '../../../platform/outbound/untrusted-urls.ts';
import type { Contact } from '../settings.ts';
import { fromRequestFailure } from './errors.ts';

export type ContactAddress = Pick<Contact, 'card' | 'token'>;

/** Another relay scans a letter's files before it answers, and an agent may answer only once it has done the work. */
const TIMEOUT_MS = 5 * MINUTE;

export function isOwnUrl({ card }: ContactAddress, url: string): boolean {
  return URL.parse(url)?.origin === new URL(card).origin;
}

export async function requestContact(
  { settings }: Pick<Context, 'settings'>,
  contact: ContactAddress,
  request: Omit<HttpRequest, 'token'>,
  { maxBytes, signal }: { maxBytes: number; signal?: AbortSignal },
): Promise<HttpResponse<Buffer>> {
  const isOwn = isOwnUrl(contact, request.url);
  const limits = isOwn ? { stopping: signal } : limitsForUntrustedUrl(settings, request.url, signal);
  if (!limits) throw fromRequestFailure(NOT_ALLOWED);
  const token = isOwn ? contact.token : undefined;
  const answer = await sendRequest(
    { ...request, token },
    { ...limits, timeoutMs: TIMEOUT_MS },
    async (response) => {
      const body = await readBodyBytes(response.body, maxBytes);
      return body ? { ...response, body } : TOO_LARGE;
    },
  );
  if ('failure' in answer) throw fromRequestFailure(answer);
  return answer;
}
