// A cursor carries a listing's filters and position to the next page. One that was miscopied, or is from
// another listing or epoch, would silently skip items, so each ends in a MAC.

import { Refusal } from '../../platform/errors.ts';
import type { RelayIdentity } from './identity.ts';

/** `listing` names what is listed, for whom. */
export function encodeCursor(identity: RelayIdentity, listing: string, selection: object): string {
  return appendMac(identity, listing, Buffer.from(JSON.stringify(selection)).toString('base64url'));
}

/** A cursor alone is enough for the next page. Filters that come with it must equal those in it. */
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
