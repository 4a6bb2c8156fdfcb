// The state of a running process.

import type { Clock } from './clock.ts';
import type { Install } from './commands.ts';
import type { Home } from './config/home.ts';
import type { Settings } from './config/settings.ts';
import type { Log } from './log.ts';
import type { Store } from './store/store.ts';

/** What every process has, the doorbell included. It holds nothing from keys/. */
export interface Context {
  home: Home;
  install: Install;
  settings: Settings;
  store: Store;
  clock: Clock;
  log: Log;
}

/** The running relay: a context, the keys, and the services that each feature adds to this interface. */
export interface Relay extends Context {}
