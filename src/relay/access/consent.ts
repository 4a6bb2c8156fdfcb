// From a pairing code to an authorization code. A double tap on Allow posts the form twice, and the browser
// drops the first answer, so the same request with the same pairing code is answered again.

import { MINUTE } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { withAccess } from './access.ts';
import { credentialById, derivedSecret, mint, recognise, type Secret, termsOf } from './credentials.ts';
import { grantIdOf } from './grants.ts';
import { normalizePairingCode, spendPairingCode } from './pairing.ts';
import { type Denial, standingOf } from './standing.ts';

/** `signedIn` answers a repeat that comes after the app has redeemed its code. */
type Consent = { code: string } | { signedIn: true };

const CODE_LIFE_MS = 5 * MINUTE;

export async function consent(
  relay: Relay,
  pairingCode: string,
  request: { client_id: string; redirect_uri: string; code_challenge: string },
): Promise<Consent | Denial> {
  const host = new URL(request.redirect_uri).hostname;
  const seed = JSON.stringify([normalizePairingCode(pairingCode), request]);
  const first = derivedSecret(relay.identity, 'code', seed);

  const outcome = await spendPairingCode(relay, pairingCode, host, async (tx, { agent, key_id }) => {
    const expires_at = relay.clock.now() + CODE_LIFE_MS;
    const terms = { ...request, host };
    await mint(relay, tx, { type: 'code', owner: agent, parent: key_id, terms, expires_at }, first);
    return { code: first.value };
  });
  const isSpent = 'denied' in outcome && outcome.reason === 'spent';
  return (isSpent && (await repeatConsent(relay, first))) || outcome;
}

/**
 * Each repeat gets a code of its own, for the same grant: the first answer may have reached the app after all,
 * and one code that is redeemed twice would end that grant.
 */
async function repeatConsent(relay: Relay, { value }: Secret): Promise<Consent | undefined> {
  if (!(await recognise(relay, relay.store.db, value, 'code'))) return undefined;
  return withAccess(relay, async (tx) => {
    const first = await recognise(relay, tx.db, value, 'code');
    if (!first) return undefined;
    const standing = await standingOf(relay, tx.db, first);
    if ('denied' in standing) return undefined;
    const grant = await credentialById(tx.db, grantIdOf(relay, first), 'grant');
    if (grant) return grant.revoked_at === null ? { signedIn: true } : undefined;

    const repeat = await mint(relay, tx, {
      type: 'code',
      owner: first.owner,
      parent: standing.root.id,
      terms: { ...termsOf(first), repeats: first.id },
      expires_at: first.expires_at ?? undefined,
    });
    return { code: repeat.value };
  });
}
