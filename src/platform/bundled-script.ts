import { readFileSync } from 'node:fs';

/**
 * The code of a script that runs outside this thread, bundled with its imports by build/bundle.js. In the
 * command, the build replaces each call with its result, so an upgrade cannot change it under a running relay.
 */
export function bundledScript(name: 'console' | 'scan-thread'): string {
  return readFileSync(new URL(`../../dist/bin/${name}.js`, import.meta.url), 'utf8');
}
