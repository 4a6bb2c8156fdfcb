// The profiles that a woken agent may see: those of its own name on this relay. Another relay's agent of the same
// name is another agent.

import { host, port } from '../../../http/settings.ts';
import { relayUrl } from '../../../http/urls.ts';
import type { Context } from '../../../platform/context.ts';
import { listProfiles, ProfileFiles, readIfSound } from '../../../platform/profiles/store.ts';
import { isHostAmong } from '../../access/hosts.ts';

export function profilesOfAgent(context: Pick<Context, 'home' | 'settings'>, agent: string): ProfileFiles[] {
  const env = context.settings.environmentForCommands;
  return listProfiles(env)
    .map((name) => new ProfileFiles(env, name))
    .filter((files) => {
      const profile = readIfSound(files);
      return profile?.agent === agent && isThisRelay(context, new URL(profile.url));
    });
}

function isThisRelay(context: Pick<Context, 'home' | 'settings'>, url: URL): boolean {
  const own = new URL(relayUrl(context));
  const isAt = (hosts: string[], number: string) => isHostAmong(url.hostname, hosts) && url.port === number;
  const listening = context.settings.get(host);
  return isAt([own.hostname], own.port) || isAt(['localhost', listening], String(context.settings.get(port)));
}
