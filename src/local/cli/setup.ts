import { Argument, type Command, Option } from 'commander';
import { Terminal } from '../../cli/terminal.ts';
import { UsageError } from '../../platform/errors.ts';
import { DEFAULT_PROFILE } from '../../platform/profiles/choice.ts';
import { listProfiles } from '../../platform/profiles/store.ts';
import { APP_SETUPS, CLAUDE_WAKES, type SetupContext } from '../setup/apps.ts';
import { applyChanges, type FileChange, planChanges } from '../setup/changes.ts';
import { ownProgram, shellLine } from '../setup/program.ts';
import { ask } from './prompt.ts';

interface Flags {
  remove?: boolean;
  dryRun?: boolean;
  yes?: boolean;
  wake?: SetupContext['wake'];
}

export function define(setup: Command): void {
  setup
    .addArgument(new Argument('<app>').choices(Object.keys(APP_SETUPS)))
    .option('--remove', 'take out what setup put in')
    .option('--dry-run', 'only show what would change')
    .option('--yes', 'at a terminal, do not ask first')
    .addOption(
      new Option('--wake <way>', 'how Claude Code is woken (default: monitor)').choices(CLAUDE_WAKES),
    )
    .addHelpText('after', '\nJSON: {app, applied, changes: [{action, path, holds}]}')
    .action(async (app: keyof typeof APP_SETUPS, { remove = false, dryRun, yes, wake }: Flags) => {
      const terminal = Terminal.of(setup);
      const { env, stdin } = terminal.process;
      const home = env.HOME || env.USERPROFILE;
      if (!home) throw new UsageError('HOME is not set, so there is no folder to install in.');
      if (wake && app !== 'claude-code') throw new UsageError('--wake is only for claude-code.');
      const program = ownProgram(env);
      const { files, roots, next } = APP_SETUPS[app]({ env, home, program, wake });
      const changes = planChanges(files, remove);
      const finish = (applied: boolean, text: string) =>
        terminal.show(
          { app, applied, changes: changes.map(({ action, path, holds }) => ({ action, path, holds })) },
          text,
        );
      if (changes.length === 0)
        return finish(
          !dryRun,
          remove ? `There is nothing to remove from ${app}.` : `${app} is already set up.`,
        );

      const plan = [
        ...changes.map(describeChange),
        ...(remove ? [] : [`The app will run: ${shellLine(program)}`]),
      ];
      if (!terminal.json) terminal.show({}, plan.join('\n'));
      const mustAsk = stdin.isTTY && !yes && !terminal.json;
      if (dryRun || (mustAsk && !/^y/i.test((await ask(terminal.process, 'Go on? [y/N] ')).trim())))
        return finish(false, 'Nothing was changed.');

      applyChanges(changes, roots);
      finish(true, remove ? 'Removed. Your profiles are kept.' : `Done. ${next}`);
      if (!remove && !listProfiles(env).some((name) => name === app || name === DEFAULT_PROFILE))
        terminal.note(`${app} has no profile yet. Save one with: waxbell login URL --profile ${app}`);
    });
}

function describeChange({ action, path, holds }: FileChange): string {
  return `${action}  ${path}  (${holds})`;
}
