// Opens what every process has: the settings, the log, and the store at the current schema.

import type { DestinationStream } from 'pino';
import type { Clock } from '../platform/clock.ts';
import type { Home } from '../platform/config/home.ts';
import { Settings } from '../platform/config/settings.ts';
import type { Context } from '../platform/feature.ts';
import { createLog } from '../platform/log.ts';
import { type Migration, migrate } from '../platform/store/migrate.ts';
import { MissingDatabase, openStore } from '../platform/store/open.ts';
import { databaseLost, isHomeUsed } from '../relay/access/used-home.ts';
import { features, logLevel } from './features.ts';

/** What a process takes from outside. */
export interface Surroundings {
  home: Home;
  env: NodeJS.ProcessEnv;
  clock: Clock;
  logTo: DestinationStream;
}

export interface Running {
  stop(): Promise<void>;
}

export function allMigrations(): Migration[] {
  return features.flatMap((feature) => feature.migrations ?? []);
}

export async function openContext(
  name: string,
  surroundings: Surroundings,
  create = false,
): Promise<Context> {
  const context = await openUnmigrated(name, surroundings, create);
  await closingOnFailure(context, () => migrate(context.store, allMigrations()));
  return context;
}

/** For backup and restore, which take the store at whatever schema it has. */
export async function openUnmigrated(
  name: string,
  { home, env, clock, logTo }: Surroundings,
  create = false,
): Promise<Context> {
  const settings = new Settings(
    home,
    features.flatMap((feature) => feature.settings ?? []),
    env,
  );
  const log = createLog(name, settings.get(logLevel), logTo);
  const store = await openStore(home, settings, { create }).catch((error) => {
    const isLost = error instanceof MissingDatabase && isHomeUsed(home);
    throw isLost ? databaseLost(home, `The database at ${error.file} is missing or empty`) : error;
  });
  return { home, settings, clock, log, store };
}

/** A start that fails half way must leave nothing open, or the process would not end. */
export async function closingOnFailure<T>({ store }: Context, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    await store.close();
    throw error;
  }
}
