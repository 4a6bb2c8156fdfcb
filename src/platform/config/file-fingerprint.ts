import { statSync } from 'node:fs';

/** Changes whenever the file does. Empty if there is no such file. */
export function fileFingerprint(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats ? `${stats.ino}:${stats.size}:${stats.ctimeMs}` : '';
}
