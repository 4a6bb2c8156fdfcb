import { chmodSync } from 'node:fs';
import { asRelayUser, giveToRelayUser } from './users.js';

/** Runs `work` while this process cannot write config/, as under systemd or Compose. */
export async function withReadOnlyConfig({ home }, work) {
  for (const path of [home.root, home.data, home.config, home.allowlistFile]) giveToRelayUser(path);
  chmodSync(home.config, 0o555);
  return asRelayUser(work).finally(() => chmodSync(home.config, 0o755));
}
