// Makes a home, or adds what one lacks. Files that are there are kept.

import { chmodSync, readFileSync, statSync } from 'node:fs';
import { makeFolder, writeIfMissing } from '../platform/config/files.ts';
import { exposedKeyFiles } from '../platform/config/home.ts';
import { codeOf } from '../platform/errors.ts';
import { ALLOWLIST_TEMPLATE } from '../relay/access/allowlist/allowlist.ts';
import { withAccessLock } from '../relay/access/changes.ts';
import { isHomeUsed } from '../relay/access/identity.ts';
import { checkSubscriptionKey, ensureSubscriptionKey } from '../relay/doorbell/subscriptions/callbacks.ts';
import type { ProcessDeps } from './context.ts';
import { openRelay } from './relay.ts';

const EXAMPLE_SETTINGS = new URL('../../config/waxbell.example.yaml', import.meta.url);

export async function initHome(deps: ProcessDeps): Promise<{ home: string; relay_id: string }> {
  const { home } = deps;
  try {
    makeFolder(home.config, 0o777);
    for (const folder of [home.keys, home.data]) makeFolder(folder);
  } catch (error) {
    throw new Error(
      `Cannot make a home in ${home.root}: ${codeOf(error)}. Name a folder that you can write to with --home.`,
    );
  }
  writeIfMissing(home.settingsFile, () => readFileSync(EXAMPLE_SETTINGS, 'utf8'));
  writeIfMissing(home.allowlistFile, () => ALLOWLIST_TEMPLATE);
  for (const path of exposedKeyFiles(home)) {
    try {
      chmodSync(path, statSync(path).mode & 0o700);
    } catch {
      // chmod fails on a read-only mount. `serve` warns of the exposed keys.
    }
  }

  checkSubscriptionKey(home);
  const relay = await openRelay('init', deps, !isHomeUsed(home));
  await withAccessLock(relay, async () => ensureSubscriptionKey(home)).finally(() => relay.store.close());
  return { home: home.root, relay_id: relay.identity.relayId };
}
