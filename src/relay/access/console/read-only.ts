// Where `serve` cannot write config/, the console gives the command that makes the same change.

import type { Context } from 'hono';
import { redirectWithFlash } from '../../../console/forms.tsx';
import { UsageError } from '../../../platform/errors.ts';
import type { Message } from '../../../platform/messages.ts';
import { AllowlistWriteError } from '../allowlist/edit.ts';
import { messages } from './messages.ts';

/** A gain of access is refused if the allowlist cannot record it. `args` are those of the command that can. */
export async function orAdviseCommand<T>(args: string[], change: Promise<T>): Promise<T> {
  try {
    return await change;
  } catch (error) {
    if (!(error instanceof AllowlistWriteError)) throw error;
    throw new UsageError(messages.runInstead(commandLine(args)), { cause: error });
  }
}

interface Outcome {
  done: Message;
  allowlist_updated: boolean;
  args: string[];
  to: string;
}

/** A loss of access holds even if the allowlist cannot record it. The flash then names the command that does. */
export function redirectAfterChange(c: Context, { done, allowlist_updated, args, to }: Outcome): Response {
  const { language } = c.var;
  if (allowlist_updated) return redirectWithFlash(c, done[language], { to });
  const advice = messages.allowlistBehind(commandLine(args));
  // This tone keeps the command in view.
  return redirectWithFlash(c, `${done[language]}\n${advice[language]}`, { to, tone: 'error' });
}

function commandLine(args: string[]): string {
  const quote = (arg: string) => `'${arg.replace(/\p{Cc}/gu, ' ').replaceAll("'", "'\\''")}'`;
  return ['waxbell', ...args.map((arg) => (/^[\w,.-]+$/.test(arg) ? arg : quote(arg)))].join(' ');
}
