// Requests to URLs that the owner did not write, such as event callbacks and client metadata documents.

import { SECOND } from '../clock.ts';
import { listOf, mapping, text } from '../config/schema.ts';
import { type Settings, sectionSetting } from '../config/settings.ts';
import type { DeliveryOutcome } from '../retry.ts';
import { isAddressAllowed, isUrlAllowed, isValidException } from './address-rule.ts';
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

const allow_private = listOf(exception).describe(
  'Host names, addresses or CIDR ranges that a callback or a metadata document may have although they are not public HTTPS.',
);

export const outboundSettings = sectionSetting(
  'outbound',
  mapping({ allow_private }).prefault({ allow_private: [] }),
);

const TIMEOUT_MS = 5 * SECOND;

/** Returns the response whatever its status. */
export async function requestUntrustedUrl(
  settings: Settings,
  request: HttpRequest,
  stopping?: AbortSignal,
): Promise<HttpResponse<string> | RequestFailure> {
  const limits = limitsFor(settings, request.url, stopping);
  if (!limits) return NOT_ALLOWED;
  return sendRequest(request, limits, async (response) => {
    const body = await readBodyText(response.body);
    return body === undefined ? TOO_LARGE : { ...response, body };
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

/** Undefined if the URL is not allowed. An IP address is checked here, and a host name when it is resolved. */
function limitsFor(settings: Settings, url: string, stopping?: AbortSignal): RequestLimits | undefined {
  const { allow_private } = settings.get(outboundSettings);
  if (!isUrlAllowed(url, allow_private)) return undefined;
  return {
    timeoutMs: TIMEOUT_MS,
    stopping,
    allowsAddress: (address) => isAddressAllowed(url, address, allow_private),
  };
}
