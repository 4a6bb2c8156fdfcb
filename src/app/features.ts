// The list of features. Settings, migrations, tools and chores are all taken from it.

import { httpSettings } from '../http/settings.ts';
import { scheduledJobsMigration } from '../platform/chores/scheduled.ts';
import { oneOf } from '../platform/config/schema.ts';
import { scalar } from '../platform/config/settings.ts';
import type { Feature } from '../platform/feature.ts';
import { LOG_LEVELS } from '../platform/log.ts';
import { outbound } from '../platform/outbound/outsiders.ts';
import { leasesExpiry, leasesMigration } from '../platform/store/leases.ts';
import { databaseUrl } from '../platform/store/open.ts';
import { agents } from '../relay/access/feature.ts';
import { alerts } from '../relay/alerts/feature.ts';
import { audit } from '../relay/audit/feature.ts';
import { boxes } from '../relay/boxes/feature.ts';
import { doorbell } from '../relay/doorbell/feature.ts';
import { mail } from '../relay/mail/feature.ts';
import { oauth } from '../relay/oauth/feature.ts';
import { ownersConsole } from '../relay/overview/feature.ts';
import { retention } from '../relay/retention/feature.ts';
import { board, delegation } from '../teamwork/board/feature.ts';
import type { Dispatch } from '../teamwork/board/watch.ts';
import { council } from '../teamwork/council/feature.ts';
import { rooms } from '../teamwork/rooms/feature.ts';

/** A running relay: all that any feature needs. */
export type Relay = Dispatch;

export const logLevel = scalar('log_level', oneOf(LOG_LEVELS).default('info'));

const platform: Feature = {
  settings: [databaseUrl, logLevel, outbound, ...httpSettings],
  migrations: [leasesMigration, scheduledJobsMigration],
  checks: () => import('../http/checks.ts'),
  expiries: [leasesExpiry],
};

export const features: Feature<Relay>[] = [
  platform,
  alerts,
  agents,
  boxes,
  doorbell,
  mail,
  audit,
  retention(() => features.flatMap((feature) => feature.expiries ?? [])),
  rooms,
  board,
  delegation,
  council,
  oauth,
  ownersConsole,
];
