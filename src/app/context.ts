// Opens what every process has: the settings, the log, and the store at the current schema.

import type { DestinationStream } from 'pino';
import type { Clock } from '../platform/clock.ts';
import { detectInstall } from '../platform/commands.ts';
import type { Home } from '../platform/config/home.ts';
import { Settings } from '../platform/config/settings.ts';
import type { Context } from '../platform/context.ts';
import { createLog } from '../platform/log.ts';
import { migrate } from '../platform/store/migrate.ts';
import { MissingDatabaseError, openStore } from '../platform/store/open.ts';
import { databaseLostError, isHomeUsed } from '../relay/access/identity.ts';
import { allMigrations, allSettings } from './features.ts';
import { logLevel } from './settings.ts';

/** A process's dependencies, which tests replace. */
export interface ProcessDeps {
  home: Home;
  env: NodeJS.ProcessEnv;
  clock: Clock;
  logTo: DestinationStream;
  /** Left out: they are read from the home. */
  settings?: Settings;
}

export interface Stoppable {
  stop(): Promise<void>;
}

export async function openContext(name: string, deps: ProcessDeps, create = false): Promise<Context> {
  const context = await openUnmigrated(name, deps, create);
  await closeStoreOnFailure(context, async () => migrate(context.store, await allMigrations()));
  return context;
}

/** For backup and restore, which take the store at whatever schema it has. */
export async function openUnmigrated(
  name: string,
  { home, env, clock, logTo, settings: given }: ProcessDeps,
  create = false,
): Promise<Context> {
  const settings = given ?? new Settings(home, await allSettings(), env);
  const log = createLog(name, settings.get(logLevel), logTo);
  settings.onChange(() => {
    log.level = settings.get(logLevel);
  });
  const store = await openStore(home, settings, { create }).catch((error) => {
    const isLost = error instanceof MissingDatabaseError && isHomeUsed(home);
    throw isLost ? databaseLostError(home, `The database at ${error.file} is missing or empty`) : error;
  });
  return { home, install: detectInstall(home, env), settings, clock, log, store };
}

/** A start that fails half way must leave nothing open, or the process would not end. */
export async function closeStoreOnFailure<T>({ store }: Context, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    await store.close();
    throw error;
  }
}
