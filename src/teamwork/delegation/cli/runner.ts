// What `worker` and `verifier` share: where their key comes from, and what their commands must not read.

import { readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { Option } from 'commander';
import { findConnection } from '../../../cli/connection.ts';
import type { Terminal } from '../../../cli/terminal.ts';
import { readText } from '../../../platform/config/files.ts';
import { oneOf } from '../../../platform/config/schema.ts';
import { UsageError } from '../../../platform/errors.ts';
import { createLog, LOG_LEVELS, type Log } from '../../../platform/log.ts';
import { realPaths } from '../../../platform/sandbox/paths.ts';
import type { SandboxOptions } from '../../../platform/sandbox/policy.ts';
import type { RunnerOptions } from '../runner/options.ts';
import { monotonicClock } from '../runner/timing.ts';

/** Files that often set WAXBELL_KEY, in the working folder and in the user's home. */
const ENV_FILES_IN_CWD = ['.env', '.env.local', '.envrc'];
const ENV_FILES_IN_HOME = ['.env', '.profile', '.bashrc', '.bash_profile', '.zshenv', '.zshrc'];

export function keyFileOption(): Option {
  return new Option(
    '--key-file <file>',
    'a file with the key, in place of a profile or WAXBELL_KEY. Commands cannot read it',
  );
}

export function runnerOptions(
  name: 'worker' | 'verifier',
  { home }: Terminal,
  keyFile?: string,
): RunnerOptions & { sandbox: SandboxOptions } {
  if (keyFile !== undefined) process.env.WAXBELL_KEY = readKey(keyFile);
  const connection = findConnection(process);
  const { HOME } = process.env;
  const candidates = [
    ...(keyFile ? [keyFile] : []),
    ...nodeEnvFiles(),
    ...ENV_FILES_IN_CWD,
    ...(HOME ? ENV_FILES_IN_HOME.map((file) => join(HOME, file)) : []),
  ];
  // The home defaults to the working folder, whose config/ and data/ may be a project's and must stay readable.
  const isHomeExplicit = home.root !== process.cwd() || process.env.WAXBELL_HOME;
  return {
    connection,
    clock: monotonicClock,
    log: createRunnerLog(name),
    sandbox: {
      home: isHomeExplicit && realPaths([home.keys, home.data, home.config]).length > 0 ? home : undefined,
      hidden: candidates.map((file) => resolve(file)).filter((file) => contains(file, connection.key.trim())),
    },
  };
}

function readKey(file: string): string {
  const key = readText(file)?.trim();
  if (key === undefined) throw new UsageError('--key-file names no file. Give it a path, and not the key.');
  if (!/^\S+$/.test(key)) throw new UsageError(`${file} must hold the key, and nothing else.`);
  return key;
}

function nodeEnvFiles(): string[] {
  const files = { type: 'string', multiple: true } as const;
  const options = { 'env-file': files, 'env-file-if-exists': files };
  const { values } = parseArgs({ args: process.execArgv, options, strict: false });
  return Object.keys(options)
    .flatMap((name) => values[name] ?? [])
    .map(String);
}

function contains(file: string, key: string): boolean {
  try {
    return statSync(file).isFile() && readFileSync(file).includes(key);
  } catch {
    return false;
  }
}

/** A worker or a verifier has no settings file, so the level comes from the environment. */
function createRunnerLog(name: string): Log {
  const { data, error } = oneOf(LOG_LEVELS).safeParse(process.env.WAXBELL_LOG_LEVEL || 'info');
  if (error) throw new UsageError(`WAXBELL_LOG_LEVEL ${error.issues[0]?.message}`);
  return createLog(name, data);
}
