// The registry. Every setting, table, tool, chore, check, page and command comes from this list.

import { contacts } from '../a2a/contacts/feature.ts';
import { a2a } from '../a2a/feature.ts';
import type { Feature } from '../feature.ts';
import { local } from '../local/feature.ts';
import { access } from '../relay/access/feature.ts';
import { alerts } from '../relay/alerts/feature.ts';
import { audit } from '../relay/audit/feature.ts';
import { boxes } from '../relay/boxes/feature.ts';
import { doorbell } from '../relay/doorbell/feature.ts';
import { watch } from '../relay/doorbell/watch/feature.ts';
import { guests } from '../relay/guests/feature.ts';
import { mail } from '../relay/mail/feature.ts';
import { files } from '../relay/mail/files/feature.ts';
import { search } from '../relay/mail/search/feature.ts';
import { oauth } from '../relay/oauth/feature.ts';
import { overview } from '../relay/overview/feature.ts';
import { retention } from '../relay/retention/feature.ts';
import { settings } from '../relay/settings/feature.ts';
import { board } from '../teamwork/board/feature.ts';
import { council } from '../teamwork/council/feature.ts';
import { delegation } from '../teamwork/delegation/feature.ts';
import { rooms } from '../teamwork/rooms/feature.ts';

const core: Feature = {
  settings: () => import('./settings.ts'),
  tables: () => import('./tables.ts'),
  checks: () => import('../http/checks.ts'),
};

export const features: Feature[] = [
  core,
  alerts,
  settings,
  access,
  oauth,
  boxes,
  doorbell,
  watch,
  mail,
  files,
  search,
  guests,
  audit,
  retention,
  overview,
  local,
  a2a,
  contacts,
  rooms,
  board,
  delegation,
  council,
];

type Part = Exclude<keyof Feature, 'commands'>;
type Loaded<Name extends Part> = Awaited<ReturnType<NonNullable<Feature[Name]>>>;

/** Loads one part of every feature that has it. */
export function loadAll<Name extends Part>(part: Name): Promise<Loaded<Name>[]> {
  return Promise.all(features.flatMap((feature) => feature[part]?.() ?? [])) as Promise<Loaded<Name>[]>;
}

export async function allSettings() {
  return (await loadAll('settings')).flatMap(({ settings }) => settings);
}

export async function allMigrations() {
  return (await loadAll('tables')).flatMap(({ migrations }) => migrations);
}

export async function allExpiries() {
  return (await loadAll('tables')).flatMap(({ expiries = [] }) => expiries);
}

export async function allServers() {
  return (await loadAll('server')).map(({ server }) => server);
}
