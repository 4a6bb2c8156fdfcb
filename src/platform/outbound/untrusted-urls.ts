// Calls to URLs that the owner did not write, such as event callbacks and client metadata documents.

import { SECOND } from '../clock.ts';
import { listOf, mapping, text } from '../config/schema.ts';
import { type Settings, sectionSetting } from '../config/settings.ts';
import { isAddressAllowed, isUrlAllowed, isValidException } from './address-rule.ts';
import type { DeliveryOutcome } from './outcome.ts';
import { type PostRequest, sendPostWithin, toDeliveryFailure } from './post.ts';
import {
  type HttpRequest,
  type HttpResponse,
  NOT_ALLOWED,
  type RequestFailure,
  type RequestLimits,
  readBodyText,
  sendRequest,
  TOO_LARGE,
} from './request.ts';

const exception = text
  .trim()
  .refine(
    isValidException,
    'must be a host name, an address or a CIDR range such as 10.0.0.0/8, with no scheme, port or wildcard',
  );

export const outboundSettings = sectionSetting(
  'outbound',
  mapping({ allow_private: listOf(exception) }).prefault({ allow_private: [] }),
);

const TIMEOUT_MS = 5 * SECOND;

/** Any status is an answer, a redirect too. */
export async function requestUntrustedUrl(
  settings: Settings,
  request: HttpRequest,
  stopping?: AbortSignal,
): Promise<HttpResponse<string> | RequestFailure> {
  const limits = limitsFor(settings, request.url, stopping);
  if (!limits) return NOT_ALLOWED;
  return sendRequest(request, limits, async (answer) => {
    const body = await readBodyText(answer.body);
    return body === undefined ? TOO_LARGE : { ...answer, body };
  });
}

export async function postToUntrustedUrl(
  settings: Settings,
  post: PostRequest,
  now: number,
  stopping?: AbortSignal,
): Promise<DeliveryOutcome> {
  const limits = limitsFor(settings, post.url, stopping);
  return limits ? sendPostWithin(limits, post, now) : toDeliveryFailure(NOT_ALLOWED);
}

/** Nothing, if the URL may not be called at all. A host that is an address is judged here, and a name as it connects. */
function limitsFor(settings: Settings, url: string, stopping?: AbortSignal): RequestLimits | undefined {
  const { allow_private } = settings.get(outboundSettings);
  if (!isUrlAllowed(url, allow_private)) return undefined;
  return {
    timeoutMs: TIMEOUT_MS,
    stopping,
    admits: (address) => isAddressAllowed(url, address, allow_private),
  };
}
