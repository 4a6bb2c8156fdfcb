import type { FileScan } from './scan-extraction.ts';

/** The first unreadable part that `gate.allow_unscanned` does not let pass, by its own type or by the whole file's. */
export function findDisallowed(
  { type, unreadable }: FileScan,
  allowed: readonly string[],
): FileScan['unreadable'][number] | undefined {
  const isAllowed = (mime: string) =>
    allowed.includes(mime.toLowerCase()) || allowed.includes(mime.replace(/\/.*/, '/*'));
  return isAllowed(type) ? undefined : unreadable.find((part) => !isAllowed(part.type));
}
