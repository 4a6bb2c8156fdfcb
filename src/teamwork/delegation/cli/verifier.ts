// `waxbell verifier`: checks the commits of its operator's projects. It needs no home.

import { resolve } from 'node:path';
import type { Command } from 'commander';
import { Terminal } from '../../../cli/terminal.ts';
import { readProjects } from '../verifier/projects.ts';
import { runVerifier } from '../verifier/verifier.ts';
import { keyFileOption, runnerOptions } from './runner.ts';

export function define(verifier: Command): void {
  verifier
    .requiredOption('--settings <file>', "a YAML file with each project's repository and commands")
    .addOption(keyFileOption())
    .action(async ({ settings, keyFile }: { settings: string; keyFile?: string }) => {
      const terminal = Terminal.of(verifier);
      const projects = readProjects(settings);
      const runner = runnerOptions('verifier', terminal, keyFile);
      const sandbox = { ...runner.sandbox, readOnly: [resolve(settings)] };
      const ready = (kinds: object) =>
        terminal.show(kinds, `The verifier is waiting for commits of ${[...projects.keys()].join(', ')}.`);
      await runVerifier(
        { ...runner, sandbox, projects, env: process.env, ready },
        terminal.abortOnShutdown().signal,
      );
    });
}
