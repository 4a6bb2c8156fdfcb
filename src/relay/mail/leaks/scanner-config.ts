// The scanner's configuration: the owner's rules, and the exact values of this home's own secrets.

import { join } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import { readText } from '../../../platform/config/files.ts';
import type { Settings } from '../../../platform/config/settings.ts';
import type { Context } from '../../../platform/context.ts';
import { databaseUrl } from '../../../platform/store/open.ts';
import type { Scanner } from '../../../scan/scanner.ts';
import { isDistinctive } from '../../../scan/secrets/passwords/score.ts';
import { CREDENTIAL_SECRET_FILE } from '../../access/identity.ts';
import { gateSettings, MIN_SECRET_LENGTH, secretValuesSetting } from '../../access/settings.ts';
import { SUBSCRIPTION_KEY_FILE } from '../../doorbell/subscriptions/callbacks.ts';
import { createScanner, type ScannerConfig } from './scan-job.ts';

/** The signing key is not listed, since the scanner detects private keys by their format. */
const SECRET_KEY_FILES = [CREDENTIAL_SECRET_FILE, SUBSCRIPTION_KEY_FILE];

/** A final run of 32 or more word characters in a URL's path is taken for a token, as in a Discord webhook. */
const TOKEN_AT_END = /[\w-]{32,}(?=\/?$)/;

export function createHomeScanner(context: Pick<Context, 'home' | 'settings'>): Scanner {
  return createScanner(readScannerConfig(context));
}

export function readScannerConfig({ home, settings }: Pick<Context, 'home' | 'settings'>): ScannerConfig {
  const { internal_domains, patterns, exceptions, ignored_kinds } = settings.get(gateSettings);
  const keys = SECRET_KEY_FILES.map((name) => readText(join(home.keys, name))?.trim() ?? '');
  const values = [...keys, ...findSecretSettings(settings)].filter(
    ({ length }) => length >= MIN_SECRET_LENGTH,
  );
  return {
    internalDomains: internal_domains,
    patterns,
    values: [...new Set(values)],
    exceptions,
    ignoredKinds: ignored_kinds,
  };
}

/** A secret setting is recognised by its name, so a new feature's secrets are covered too. */
function findSecretSettings(settings: Settings): string[] {
  const secrets = passwordsInUrl(settings.get(databaseUrl) ?? '');
  const listed: string[] = [];
  for (const { path, text } of settings.texts()) {
    const [name, value] = [String(path.at(-1)), text.trim()];
    if (path[0] === secretValuesSetting.key) listed.push(value);
    else if (/(?:^|_)(?:secret|token|password)$/.test(name))
      secrets.push(value.replace(/^(?:Bearer|Bot) +/i, ''));
    else if (/^(?:url|webhook(?:_url)?)$/.test(name))
      secrets.push(...passwordsInUrl(value), ...secretPartsOfUrl(value));
  }
  // Skip common words: a database password of "postgres" must not block every letter with that word.
  return [...listed, ...secrets.filter(isDistinctive)];
}

function passwordsInUrl(url: string): string[] {
  if (!URL.canParse(url)) return [];
  const { password, searchParams } = new URL(url);
  return [password, percentDecoded(password), searchParams.get('password') ?? ''];
}

/** Whoever knows a hook's or a topic's URL can post to it. A URL with no path is no secret. */
function secretPartsOfUrl(url: string): string[] {
  if (!/^https?:/i.test(url) || !URL.canParse(url)) return [];
  const { host, pathname, search } = new URL(url);
  if (pathname === '/' && !search) return [];
  return [host + pathname + search, ...(TOKEN_AT_END.exec(pathname) ?? [])];
}
