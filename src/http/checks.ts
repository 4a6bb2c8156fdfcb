// Whether the URL that assistants are given leads to this relay. Only routes that need no key are requested.

import { join } from 'node:path';
import { SECOND } from '../platform/clock.ts';
import { readText } from '../platform/config/files.ts';
import type { Context } from '../platform/context.ts';
import {
  type DoctorCheck,
  type DoctorCodes,
  type DoctorProblem,
  problemFactory,
} from '../platform/doctor-check.ts';
import { readBodyText, sendRequest } from '../platform/outbound/request.ts';
import { parseObject } from '../seal/encoding.ts';
import { readJwks } from '../seal/format.ts';
import { looksPublic, publicUrl } from './settings.ts';
import { relayUrl } from './urls.ts';

export const codes = {
  public_url_unset: ['public_url', 'warning', "assistants in a vendor's cloud cannot reach the relay"],
  public_url_private: [
    'public_url',
    'warning',
    'it is not public HTTPS, so assistants in a cloud cannot reach it',
  ],
  public_url_unreachable: ['public_url', 'error', 'nothing answers there, or only the proxy does'],
  public_url_elsewhere: [
    'public_url',
    'error',
    'what answers is a login page, another site, or a relay with other keys',
  ],
  public_url_stale: ['public_url', 'error', 'this relay answers, but its sign-in uses another URL'],
  serve_down: ['public_url', 'error', 'there is no `public_url`, and the relay is not on its own port'],
  serve_unready: [
    'public_url',
    'error',
    'the relay runs, and `/readyz` says that it cannot use its database',
  ],
} satisfies DoctorCodes;

const doctorProblem = problemFactory(codes);

type CheckContext = Pick<Context, 'home' | 'settings'>;

const TIMEOUT_MS = 5 * SECOND;
/** What a proxy or a tunnel answers when nothing is behind it. */
const NO_UPSTREAM_STATUS = /^(?:50[234]|52\d|530)$/;

export const checks: DoctorCheck[] = [
  {
    name: 'public_url',
    async *withoutStore(context) {
      const url = context.settings.get(publicUrl);
      const problem =
        (url ? await findPublicUrlProblem(context, url) : await localProblem(context)) ??
        (await readinessProblem(relayUrl(context)));
      if (problem) yield problem;

      const fix = `Put HTTPS in front of the relay, and name it as public_url in ${context.home.settingsFile}`;
      const consequence = "so assistants in a vendor's cloud cannot reach the relay.";
      if (!url) yield doctorProblem('public_url_unset', `public_url is not set, ${consequence}`, fix);
      else if (!looksPublic(url))
        yield doctorProblem('public_url_private', `public_url is not public HTTPS, ${consequence}`, fix);
    },
  },
];

async function localProblem(context: CheckContext): Promise<DoctorProblem | undefined> {
  const url = relayUrl(context);
  const mismatch = await findMismatch(context, url);
  if (!mismatch) return undefined;
  const fix = mismatch.answered ? 'Stop what uses that port, or choose another. Then run' : 'Start it with';
  return doctorProblem(
    'serve_down',
    `The relay is not at ${url}: ${mismatch.reason}.`,
    `${fix}: waxbell start`,
  );
}

export async function findPublicUrlProblem(
  context: CheckContext,
  url: string,
): Promise<DoctorProblem | undefined> {
  const mismatch = await findMismatch(context, url);
  if (mismatch?.answered) {
    const fix =
      'Make the name and the proxy lead to this relay, every path of it, with no login or bot check in front.';
    return doctorProblem(
      'public_url_elsewhere',
      `${url} does not lead to this relay: ${mismatch.reason}.`,
      fix,
    );
  }
  if (mismatch) {
    const fix =
      "Check that the relay runs, then the proxy or tunnel, the name's DNS record and its certificate.";
    return doctorProblem(
      'public_url_unreachable',
      `${url} cannot be reached from here: ${mismatch.reason}.`,
      fix,
    );
  }

  const metadata = await get(`${url}/.well-known/oauth-authorization-server`);
  if ('json' in metadata && metadata.json?.issuer === url) return undefined;
  const detail = `${url} leads to this relay, but its sign-in uses another URL.`;
  return doctorProblem(
    'public_url_stale',
    detail,
    'Forward every path to the relay, and check that WAXBELL_PUBLIC_URL does not give it another URL.',
  );
}

/** The database that doctor opens need not be the one that the running relay has. */
async function readinessProblem(url: string): Promise<DoctorProblem | undefined> {
  const answer = await get(`${url}/readyz`);
  if ('failure' in answer || answer.status !== 503) return undefined;
  const fix = 'Its log says why. Fix the problem with the database, and restart the relay.';
  return doctorProblem('serve_unready', `The relay at ${url} runs, but cannot use its database.`, fix);
}

/** Identifies the relay by its public keys. If keys/ has none, any waxbell passes, and another check reports that. */
async function findMismatch(
  { home }: CheckContext,
  url: string,
): Promise<{ answered: boolean; reason: string } | undefined> {
  const answer = await get(`${url}/.well-known/jwks.json`);
  if ('failure' in answer) return { answered: false, reason: answer.reason };
  const { status, json } = answer;
  if (status !== 200) return { answered: !NO_UPSTREAM_STATUS.test(String(status)), reason: `HTTP ${status}` };

  const servedKeys = readJwks(json)?.keys;
  if (!servedKeys) return { answered: true, reason: 'what answers is not waxbell' };
  const homeKeys = readJwks(parseObject(readText(join(home.keys, 'public-keys.json')) ?? ''))?.keys;
  if (!homeKeys || homeKeys.some(({ x }) => servedKeys.some((key) => key.x === x))) return undefined;
  return { answered: true, reason: 'a relay with other keys answers' };
}

function get(url: string) {
  return sendRequest({ method: 'GET', url }, { timeoutMs: TIMEOUT_MS }, async ({ status, body }) => ({
    status,
    json: parseObject((await readBodyText(body)) ?? ''),
  }));
}
