// Requests to URLs that the owner did not write, such as event callbacks, client metadata documents and files to attach.

import { SECOND } from '../clock.ts';
import { listOf, mapping, text } from '../config/schema.ts';
import { sectionSetting } from '../config/settings.ts';
import type { DeliveryOutcome } from '../retry.ts';
import { isAddressAllowed, isUrlAllowed, isValidException } from './address-rule.ts';
import { type PostRequest, sendPostWithin, toDeliveryFailure } from './post.ts';
import {
  type HttpRequest,
  type HttpResponse,
  NOT_ALLOWED,
  type RequestFailure,
  type RequestLimits,
  readBodyBytes,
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
  'Host names, addresses or CIDR ranges that a callback, a metadata document or a file to attach may have although they are not public HTTPS.',
);

export const outboundSettings = sectionSetting(
  'outbound',
  mapping({ allow_private }).prefault({ allow_private: [] }),
);

const TIMEOUT_MS = 5 * SECOND;

/** For a URL that a guest gave. The exceptions are the owner's own network, and are not for an outsider to reach. */
export const PUBLIC_ONLY: OutboundSettings = { get: () => ({ allow_private: [] }) };

interface OutboundSettings {
  get(setting: typeof outboundSettings): { allow_private: string[] };
}

/** Returns the response whatever its status. */
export async function requestUntrustedUrl(
  settings: OutboundSettings,
  request: HttpRequest,
  stopping?: AbortSignal,
): Promise<HttpResponse<string> | RequestFailure> {
  const limits = limitsForUntrustedUrl(settings, request.url, stopping);
  if (!limits) return NOT_ALLOWED;
  return sendRequest(request, limits, async (response) => {
    const body = await readBodyText(response.body);
    return body === undefined ? TOO_LARGE : { ...response, body };
  });
}

const MAX_REDIRECTS = 3;

/** Follows redirects, and checks each URL as it does the first. `timeoutMs` is for all of them together. */
export async function downloadUntrustedUrl(
  settings: OutboundSettings,
  firstUrl: string,
  { maxBytes, timeoutMs }: { maxBytes: number; timeoutMs: number },
): Promise<HttpResponse<Buffer> | RequestFailure> {
  const deadline = AbortSignal.timeout(timeoutMs);
  const tooLarge: RequestFailure = { ...TOO_LARGE, reason: `the answer is larger than ${maxBytes} bytes` };
  for (let url = firstUrl, redirects = 0; ; redirects++) {
    const limits = limitsForUntrustedUrl(settings, url, deadline);
    if (!limits) return NOT_ALLOWED;
    const answer = await sendRequest({ method: 'GET', url }, { ...limits, timeoutMs }, async (response) => {
      if (Number(response.headers['content-length']) > maxBytes) return tooLarge;
      const body = await readBodyBytes(response.body, maxBytes);
      return body ? { ...response, body } : tooLarge;
    });
    const location =
      'failure' in answer || answer.status < 300 || answer.status > 399 ? undefined : answer.headers.location;
    const next = location && URL.parse(String(location), url);
    if (!next || redirects === MAX_REDIRECTS) return answer;
    url = next.href;
  }
}

export async function postToUntrustedUrl(
  settings: OutboundSettings,
  post: PostRequest,
  now: number,
  stopping?: AbortSignal,
): Promise<DeliveryOutcome> {
  const limits = limitsForUntrustedUrl(settings, post.url, stopping);
  return limits ? sendPostWithin(limits, post, now) : toDeliveryFailure(NOT_ALLOWED);
}

/** Undefined if the URL is not allowed. An IP address is checked here, and a host name when it is resolved. */
export function limitsForUntrustedUrl(
  settings: OutboundSettings,
  url: string,
  stopping?: AbortSignal,
): RequestLimits | undefined {
  const { allow_private } = settings.get(outboundSettings);
  if (!isUrlAllowed(url, allow_private)) return undefined;
  return {
    timeoutMs: TIMEOUT_MS,
    stopping,
    allowsAddress: (address) => isAddressAllowed(url, address, allow_private),
  };
}
