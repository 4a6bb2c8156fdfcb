// The relay's URLs, for a command that has no request to read them from. The running `serve` writes them to
// data/, since its ports or URLs may have come from an environment that the command lacks.

import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { consoleUrl } from '../platform/config/console-url.ts';
import { readText } from '../platform/config/files.ts';
import type { Context } from '../platform/context.ts';
import { consoleHost, formatHttpUrl, host, port, privatePort, publicUrl } from './settings.ts';

const FILES = { public: 'url', private: 'console-url' };

export function relayUrl({ home, settings }: Pick<Context, 'home' | 'settings'>): string {
  return replaceWildcardHost(
    settings.get(publicUrl) ??
      readText(join(home.data, FILES.public)) ??
      formatHttpUrl(settings.get(host), settings.get(port)),
  );
}

export function consoleOrigin(
  { home, settings }: Context,
  listening = readText(join(home.data, FILES.private)),
): string {
  return replaceWildcardHost(
    settings.get(consoleUrl) ?? listening ?? formatHttpUrl(settings.get(consoleHost), privatePort(settings)),
  );
}

/** Keeps the files current. Returns the function that removes the files. */
export function writeUrlFiles(
  { home, settings, log }: Context,
  listening: Record<keyof typeof FILES, { url: string }>,
): () => void {
  const paths = { public: join(home.data, FILES.public), private: join(home.data, FILES.private) };
  const write = settings.derive(() => {
    const publicText = settings.get(publicUrl) ?? listening.public.url;
    const privateText = settings.get(consoleUrl) ?? listening.private.url;
    try {
      writeFileSync(paths.public, publicText);
      writeFileSync(paths.private, privateText);
      return true;
    } catch (err) {
      log.warn({ err }, "the relay's URLs could not be written to data/, so commands will use the settings");
      return false;
    }
  });
  write();
  const stopFollowing = settings.onChange(write);
  return () => {
    stopFollowing();
    if (write()) for (const path of Object.values(paths)) rmSync(path, { force: true });
  };
}

function replaceWildcardHost(url: string): string {
  return url.replace(/\/\/(?:0\.0\.0\.0|\[::\]):/, '//127.0.0.1:');
}
