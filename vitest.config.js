import { existsSync, statfsSync } from 'node:fs';
import { configDefaults, defineConfig } from 'vitest/config';
import { findChromium } from './test/support/browser.js';
import { findPgBouncer, findPostgres } from './test/support/postgres.js';
import { SummaryReporter } from './test/support/summary-reporter.js';

/** Tests that open no database run once. So do those in a browser, or about PostgreSQL. All others run on both databases. */
const PURE = ['test/{seal,scan}/**/*.test.js', 'test/**/*.pure.test.js'];

const BROWSER = ['test/**/*.browser.test.js'];

const POSTGRES = ['test/**/*.postgres.test.js'];

/** Tests of real time, of many processes or of long schedules. They run only in `test:all`. */
const SLOW = ['test/**/*.slow.test.js', 'test/**/*.slow.pure.test.js'];

/** The optional features' tests that open a database. They too run only in `test:all`. */
const OPTIONAL = ['test/{teamwork,a2a}/**/!(*.pure|*.browser|*.postgres).test.js'];

const postgres = findPostgres();
const chromium = findChromium();
const found = { PostgreSQL: postgres, PgBouncer: findPgBouncer(), Chromium: chromium };
const missing = Object.keys(found).filter((program) => !found[program]);
if (missing.length > 0 && process.env.CI)
  throw new Error(`Under CI the tests need ${missing.join(' and ')}.`);

// Homes and the throw-away PostgreSQL are kept in memory, where there is room.
const MEMORY = '/dev/shm';
const room = existsSync(MEMORY) && statfsSync(MEMORY);
if (room && room.bavail * room.bsize > 2 ** 31) process.env.TMPDIR ??= MEMORY;

const onDatabase = (name, more) => ({
  extends: true,
  test: {
    name,
    include: ['test/**/*.test.js'],
    exclude: [...configDefaults.exclude, ...PURE, ...BROWSER],
    setupFiles: ['test/support/chores.js'],
    ...more,
  },
});

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    maxWorkers: '100%',
    isolate: false,
    expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 20 } },
    reporters: ['default', new SummaryReporter(missing)],
    projects: [
      { extends: true, test: { name: 'pure', include: PURE, exclude: SLOW } },
      onDatabase('sqlite', { exclude: [...PURE, ...BROWSER, ...POSTGRES, ...SLOW, ...OPTIONAL] }),
      onDatabase('slow', { include: [...SLOW, ...OPTIONAL], exclude: [] }),
      ...(chromium ? [onDatabase('browser', { include: BROWSER, exclude: [] })] : []),
      ...(postgres ? [onDatabase('postgres', { globalSetup: ['test/support/postgres.js'] })] : []),
    ],
  },
});
