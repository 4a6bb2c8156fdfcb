// Where the relay is reached, for a command that has no request to tell it. The running `serve` knows
// best, since its ports or URLs may have come from an environment that the command lacks.

import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { consoleUrl } from '../platform/config/console-url.ts';
import { readText } from '../platform/config/files.ts';
import type { Context } from '../platform/context.ts';
import { consoleHost, formatHttpUrl, host, port, privatePort, publicUrl } from './settings.ts';

const FILES = { public: 'url', private: 'console-url' };

export function relayUrl({ home, settings }: Pick<Context, 'home' | 'settings'>): string {
  return reachable(
    settings.get(publicUrl) ??
      readText(join(home.data, FILES.public)) ??
      formatHttpUrl(settings.get(host), settings.get(port)),
  );
}

export function consoleOrigin(
  { home, settings }: Context,
  listening = readText(join(home.data, FILES.private)),
): string {
  return reachable(
    settings.get(consoleUrl) ?? listening ?? formatHttpUrl(settings.get(consoleHost), privatePort(settings)),
  );
}

/** Returns the function that takes the notes away again. */
export function writeUrlFiles(
  { home, settings, log }: Context,
  listening: Record<keyof typeof FILES, { url: string }>,
): () => void {
  const paths = { public: join(home.data, FILES.public), private: join(home.data, FILES.private) };
  try {
    writeFileSync(paths.public, settings.get(publicUrl) ?? listening.public.url);
    writeFileSync(paths.private, settings.get(consoleUrl) ?? listening.private.url);
    return () => {
      for (const path of Object.values(paths)) rmSync(path, { force: true });
    };
  } catch (err) {
    log.warn({ err }, "the relay's URLs could not be noted in data/, so commands will go by the settings");
    return () => {};
  }
}

function reachable(url: string): string {
  return url.replace(/\/\/(?:0\.0\.0\.0|\[::\]):/, '//127.0.0.1:');
}
