// A key that the owner revokes stays in the allowlist if that file cannot be written. Its row then gets a MAC, by which
// the audit tells the owner's revoke, which is no finding, from an edit of the database, which is one.

import type { Relay } from '../../../platform/context.ts';
import type { Tx } from '../../../platform/store/store.ts';
import { type Credential, updateCredential } from './credentials.ts';

export async function attestRevocations({ identity }: Relay, tx: Tx, ids: string[]): Promise<void> {
  for (const id of ids) await updateCredential(tx, id, { revocation_mac: identity.mac('revocation', id) });
}

export function isRevokedByOwner({ identity }: Relay, { id, revocation_mac }: Credential): boolean {
  return identity.verifyMac(revocation_mac ?? '', 'revocation', id);
}
