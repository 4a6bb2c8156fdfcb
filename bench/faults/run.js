// npm run bench:faults. Exits 0 if every check passed, 1 if one failed, and 2 on wrong usage.

import { Command, InvalidArgumentError, Option } from 'commander';
import { findPostgres } from '../../test/support/postgres.js';
import { CHECKS } from './invariants.js';
import { NoSuchKind } from './plan.js';
import { DROPS, runTrial } from './trial.js';

const DATABASES = ['sqlite', 'postgres'];
const PROBLEMS_SHOWN = 5;

const command = new Command('npm run bench:faults --')
  .description('Break a relay under load, and check that it lost nothing')
  .option('--faults <n>', 'how many, on each database', wholeNumber, 1000)
  .addOption(
    new Option('--once [words]', 'one of each quick kind, or of each kind so named').conflicts('faults'),
  )
  .option('--seed <n>', 'chooses the faults, their order and the letters', wholeNumber, 1)
  .addOption(new Option('--database <name>', 'only this one').choices(DATABASES))
  .addOption(
    new Option('--drop <write>', 'really drop it once, to see the run fail').choices(Object.keys(DROPS)),
  )
  .option('--json', 'one line of JSON for each database')
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
  .parse();
const { database: chosen, json, ...options } = command.opts();
if (chosen !== 'sqlite' && !findPostgres())
  command.error('error: PostgreSQL is not installed. Install it, or pass --database sqlite.');

const interrupted = new AbortController();
for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => interrupted.abort());

try {
  for (const database of chosen ? [chosen] : DATABASES) {
    const onProgress = (done, all) => done % 100 || console.error(`${database}: ${done} of ${all} faults`);
    const report = await runTrial({ ...options, database, signal: interrupted.signal, onProgress });
    console.log(json ? JSON.stringify(report) : inWords(report));
    if (report.problems.length > 0) process.exitCode = 1;
  }
} catch (error) {
  if (error instanceof NoSuchKind) command.error(`error: ${error.message}`);
  if (!interrupted.signal.aborted) throw error;
  process.exitCode = 1;
}

function wholeNumber(text) {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

function inWords({ database, seed, seconds, fired, counts, problems }) {
  const total = Object.values(fired).reduce((sum, times) => sum + times, 0);
  const rows = (numbers) =>
    Object.entries(numbers).map(
      ([name, number]) => `${String(number).padStart(7)}  ${name.replaceAll('_', ' ')}`,
    );
  const verdicts = Object.keys(CHECKS).flatMap((name) => {
    const details = problems.filter(({ check }) => check === name).map(({ detail }) => detail);
    const more = details.length > PROBLEMS_SHOWN ? [`and ${details.length - PROBLEMS_SHOWN} more`] : [];
    const shown = [...details.slice(0, PROBLEMS_SHOWN), ...more].map((detail) => `           ${detail}`);
    return [`${details.length > 0 ? ' FAILED' : '     ok'}  ${name}`, ...shown];
  });
  return [
    `${database}: ${total} faults in ${seconds} s, seed ${seed}`,
    ...rows(fired),
    '',
    ...rows(counts),
    '',
    ...verdicts,
    '',
  ].join('\n');
}
