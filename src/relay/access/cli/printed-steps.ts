// An app's steps as `agent connect` prints them. Each is a line of prose, and then any lines to paste.

import { type AppDefinition, ownerSteps } from '../apps/apps.ts';
import { loginSteps } from '../apps/login.ts';
import type { ConnectionTarget, Step } from '../apps/steps.ts';

interface ConnectionDetails extends ConnectionTarget {
  /** A pairing code, unless the app has no OAuth. */
  code?: string;
  /** A key can be shown only when it has just been made. */
  key?: string;
}

const OTHER_WAY =
  'That is all. Only to connect it without waxbell on that computer, take the steps below instead.';

export function printedSteps(
  app: AppDefinition | undefined,
  details: ConnectionDetails,
  command = (words: string) => `waxbell ${words}`,
): string[] {
  const { agent, code, key } = details;

  function print({ en, paste, secret, bell }: Step): string | undefined {
    const text = en.replace(/`waxbell ([^`]+)`/g, (_, words) => `\`${command(words)}\``);
    if (secret === 'code') return code && `${text}:\n${code}`;
    if (secret === 'key' && key) return `${text}. The key is shown only this once:\n${key}`;
    if (secret === 'key')
      return `${text}. This command makes a key, and shows it once:\n${command(`key add ${agent}`)}`;
    if (secret === 'watchUrl') return `${text}:\n${command(`key watch ${agent}`)}`;
    if (!bell) return paste ? `${text}:\n${paste}` : text;

    const add = `bell add ${agent} --kind ${bell.kind} --url URL${bell.credential ? ` --${bell.credential} -` : ''}`;
    const input = bell.credential ? `. The ${bell.credential} is read from standard input` : '';
    return `${text}${input}:\n${command(add)}\n${command(`bell test ${agent}`)}`;
  }

  const printAll = ({ connect, wake }: Record<'connect' | 'wake', Step[]>) =>
    [...connect, ...wake].flatMap((step) => print(step) ?? []);
  const [byLogin, direct] = [loginSteps(app, details), printAll(ownerSteps(app, details))];
  return byLogin ? [...printAll(byLogin), OTHER_WAY, ...direct] : direct;
}
