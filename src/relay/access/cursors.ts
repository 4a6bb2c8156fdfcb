// A pagination cursor holds a listing's filters and position. It ends in a MAC, because a cursor that was miscopied, or
// came from another listing or from before a restore, would silently skip items.

import { Refusal } from '../../platform/errors.ts';
import type { RelayIdentity } from './identity.ts';

/** `listing` identifies the list and its reader. The cursor is valid only with the same value. */
export function encodeCursor(identity: RelayIdentity, listing: string, selection: object): string {
  return appendMac(identity, listing, Buffer.from(JSON.stringify(selection)).toString('base64url'));
}

/**
 * Returns the filters and position in the cursor, or `given` if there is none. Any filter in `given` must match the
 * cursor's.
 */
export function decodeCursor<Selection extends object>(
  identity: RelayIdentity,
  listing: string,
  given: Selection,
  cursor: string | undefined,
): Selection {
  if (cursor === undefined) return given;
  const [payload = ''] = cursor.trim().split('.', 1);
  if (cursor.trim() !== appendMac(identity, listing, payload)) {
    throw new Refusal(
      'invalid_argument',
      'cursor is not a next_cursor of this listing, or is out of date. List again without it.',
    );
  }
  const selection = JSON.parse(Buffer.from(payload, 'base64url').toString());
  const differing = Object.entries(given).find(
    ([name, value]) => value !== undefined && value !== selection[name],
  );
  if (differing)
    throw new Refusal(
      'invalid_argument',
      `cursor belongs to a listing with another ${differing[0]}. Leave one of them out.`,
    );
  return selection;
}

function appendMac(identity: RelayIdentity, listing: string, payload: string): string {
  return `${payload}.${identity.mac('cursor', listing, identity.epoch, payload).slice(0, 12)}`;
}
