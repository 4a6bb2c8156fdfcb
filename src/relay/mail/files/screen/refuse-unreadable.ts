import { Refusal } from '../../../../platform/errors.ts';
import { messages } from './messages.ts';
import type { FileScan } from './scan-extraction.ts';

/** Throws unless `allowed` has the type of the whole file, or that of each part that could not be read. */
export function refuseUnreadable(
  { type, unreadable }: Omit<FileScan, 'text'>,
  allowed: readonly string[],
  index?: number,
): void {
  const isAllowed = (mime: string) =>
    allowed.includes(mime.toLowerCase()) || allowed.includes(mime.replace(/\/.*/, '/*'));
  const refused = !isAllowed(type) && unreadable.find((part) => !isAllowed(part.type));
  if (!refused) return;
  const { reason, ...part } = refused;
  throw new Refusal('unscannable', messages.unscannable(part.type, reason, part.place), { index, ...part });
}
