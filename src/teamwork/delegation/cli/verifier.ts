// `waxbell verifier`: checks the commits of its operator's projects. It needs no home.

import { resolve } from 'node:path';
import type { Command } from 'commander';
import { Terminal } from '../../../cli/terminal.ts';
import { readProjects } from '../verifier/projects.ts';
import { runVerifier } from '../verifier/verifier.ts';
import { createRunnerLog, keyFileOption, runnerAccess } from './runner.ts';

export function define(verifier: Command): void {
  verifier
    .requiredOption('--settings <file>', "a YAML file with each project's repository and commands")
    .addOption(keyFileOption())
    .action(async ({ settings, keyFile }: { settings: string; keyFile?: string }) => {
      const terminal = Terminal.of(verifier);
      const projects = readProjects(settings);
      const { relay, sandbox } = runnerAccess(terminal, keyFile);
      await runVerifier(
        {
          connection: relay,
          sandbox: { ...sandbox, readOnly: [resolve(settings)] },
          projects,
          env: process.env,
          log: createRunnerLog('verifier'),
          ready: (kinds) =>
            terminal.show(
              kinds,
              `The verifier is waiting for commits of ${[...projects.keys()].join(', ')}.`,
            ),
        },
        terminal.abortOnShutdown().signal,
      );
    });
}
