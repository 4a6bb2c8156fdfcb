// A file's name is its sender's text. It is how a reader asks for the file, so no two in a letter are the same.

import { Refusal } from '../../../platform/errors.ts';
import { MAX_NAME_LENGTH } from './limits.ts';
import { messages } from './messages.ts';

/** Slashes, control characters, and the marks that reverse text, with which "fdp.exe" can be shown as "exe.pdf". */
export const UNSAFE_IN_NAME = /[/\\\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu;

export function checkFileName(name: string, index?: number): void {
  const fits = name.length <= 2 * MAX_NAME_LENGTH && [...name].length <= MAX_NAME_LENGTH;
  if (!fits || /^[\s.]*$/.test(name) || name.search(UNSAFE_IN_NAME) >= 0)
    throw new Refusal('invalid_argument', messages.badName, index === undefined ? {} : { index });
}

/** macOS writes an accent apart from its letter, and a model that copies the name may join them. */
export function isSameName(a: string, b: string): boolean {
  return a.normalize() === b.normalize();
}

/** report.pdf, report (2).pdf, report (3).pdf and so on. */
export function numberedName(name: string, number: number): string {
  const { stem, extension } = splitName(name);
  return number === 1 ? name : `${stem} (${number})${extension}`;
}

export function splitName(name: string): { stem: string; extension: string } {
  const extension = /(?<=.)(?:\.tar)?\.\w{1,10}$/.exec(name)?.[0] ?? '';
  return { stem: name.slice(0, name.length - extension.length), extension };
}

/** A phone calls every photo image.jpg, so a repeated name is numbered and not refused. */
export function unusedName(name: string, taken: string[]): string {
  for (let number = 1; ; number++) {
    const candidate = numberedName(name, number);
    if (!taken.some((other) => isSameName(other, candidate))) return candidate;
  }
}
