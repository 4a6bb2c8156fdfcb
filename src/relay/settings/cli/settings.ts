import type { Command } from 'commander';
import { withStore } from '../../../cli/open-home.ts';
import { formatTable } from '../../../cli/terminal.ts';
import { GENERAL_KEYS, readGeneralSetting, setGeneralSetting } from '../general.ts';
import { warnOfSettingsProblems } from './warnings.ts';

const KEYS = GENERAL_KEYS.join(', ');
const CHANGED_JSON = '\nJSON: {key, value?, changed}';

export function define(settings: Command): void {
  settings
    .command('list')
    .description(`Show ${KEYS}`)
    .addHelpText('after', '\nJSON: {settings}')
    .action((_, command) =>
      withStore(command, async (context, terminal) => {
        const listed = GENERAL_KEYS.map((key) => readGeneralSetting(context, key));
        terminal.show(
          { settings: listed },
          formatTable(
            ['KEY', 'VALUE'],
            listed.map(({ key, value }) => [key, value]),
          ),
        );
        await warnOfSettingsProblems(context, terminal);
      }),
    );

  settings
    .command('set <key> <value>')
    .description(`Set one of ${KEYS}`)
    .addHelpText('after', CHANGED_JSON)
    .action((key, value, _, command) => set(command, key, value));

  settings
    .command('unset <key>')
    .description('Give one of those its default')
    .addHelpText('after', CHANGED_JSON)
    .action((key, _, command) => set(command, key, ''));
}

function set(command: Command, key: string, value: string): Promise<void> {
  return withStore(command, async (context, terminal) => {
    const result = await setGeneralSetting(context, key, value);
    terminal.show(result, `${result.key} is ${result.value ?? 'not set'}.`);
  });
}
