// Calls to URLs that the owner did not write, such as event callbacks and client metadata documents.

import { SECOND } from '../clock.ts';
import { listOf, mapping, text } from '../config/schema.ts';
import { type Settings, sectionSetting } from '../config/settings.ts';
import { isException, mayReach, mightReach } from './address-rule.ts';
import {
  type Answer,
  type Call,
  call,
  type Limits,
  NOT_ALLOWED,
  type NoAnswer,
  TOO_LARGE,
  textOf,
} from './call.ts';
import type { Outcome } from './outcome.ts';
import { outcomeOf, type Post, postWithin } from './post.ts';

const exception = text
  .trim()
  .refine(
    isException,
    'must be a host name, an address or a CIDR range such as 10.0.0.0/8, with no scheme, port or wildcard',
  );

export const outbound = sectionSetting(
  'outbound',
  mapping({ allow_private: listOf(exception) }).prefault({ allow_private: [] }),
);

const TIMEOUT_MS = 5 * SECOND;

/** Any status is an answer, a redirect too. */
export async function askOutsider(
  settings: Settings,
  request: Call,
  stopping?: AbortSignal,
): Promise<Answer<string> | NoAnswer> {
  const limits = limitsFor(settings, request.url, stopping);
  if (!limits) return NOT_ALLOWED;
  return call(request, limits, async (answer) => {
    const body = await textOf(answer.body);
    return body === undefined ? TOO_LARGE : { ...answer, body };
  });
}

export async function postToOutsider(
  settings: Settings,
  post: Post,
  now: number,
  stopping?: AbortSignal,
): Promise<Outcome> {
  const limits = limitsFor(settings, post.url, stopping);
  return limits ? postWithin(limits, post, now) : outcomeOf(NOT_ALLOWED);
}

/** Nothing, if the URL may not be called at all. A host that is an address is judged here, and a name as it connects. */
function limitsFor(settings: Settings, url: string, stopping?: AbortSignal): Limits | undefined {
  const { allow_private } = settings.get(outbound);
  if (!mightReach(url, allow_private)) return undefined;
  return { timeoutMs: TIMEOUT_MS, stopping, admits: (address) => mayReach(url, address, allow_private) };
}
