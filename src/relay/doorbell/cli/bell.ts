import type { Command } from 'commander';
import { withRunningStore, withStore } from '../../../cli/open-home.ts';
import { formatTable, type Terminal } from '../../../cli/terminal.ts';
import { addFieldFlags, readFieldFlags } from '../../settings/cli/field-flags.ts';
import { warnOfSettingsProblems } from '../../settings/cli/warnings.ts';
import { addBell, BELL_FIELDS, editBell, removeBell } from '../edit.ts';
import { type BellList, lacksDoorbell, listBells, setBellsPaused, testBells } from '../manage.ts';

const LIST_JSON = '\nJSON: {doorbell, bells}';
const CHANGE_JSON = '\nJSON: {bell, changed}';

export function define(bell: Command): void {
  const add = bell
    .command('add <name>')
    .description('Give an agent a bell')
    .requiredOption('--kind <kind>', [...BELL_FIELDS.keys()].join(', '));
  addFieldFlags(add, BELL_FIELDS)
    .addHelpText('after', CHANGE_JSON)
    .action((name, { kind }, command) =>
      withStore(command, async (context, terminal) => {
        const result = await addBell(
          context,
          name,
          kind,
          await readFieldFlags(command, terminal, BELL_FIELDS),
        );
        terminal.show(result, `Added the bell ${result.bell}.`);
        terminal.note(`To try it, run: waxbell bell test ${result.bell}`);
      }),
    );

  addFieldFlags(bell.command('edit <name>').description("Change a bell's settings"), BELL_FIELDS)
    .addHelpText('after', CHANGE_JSON)
    .action((name, _, command) =>
      withStore(command, async (context, terminal) => {
        const result = await editBell(context, name, await readFieldFlags(command, terminal, BELL_FIELDS));
        terminal.show(result, result.changed ? `Changed the bell ${result.bell}.` : 'Nothing has changed.');
      }),
    );

  bell
    .command('remove <name>')
    .description('Remove a bell, and its secrets from .env')
    .addHelpText('after', CHANGE_JSON)
    .action((name, _, command) =>
      withStore(command, async (context, terminal) => {
        const result = await removeBell(context, name);
        terminal.show(result, `Removed the bell ${result.bell}.`);
      }),
    );

  bell
    .command('list')
    .description('List the bells, and how each is doing')
    .addHelpText('after', LIST_JSON)
    .action((_, command) =>
      withRunningStore(command, async (context, terminal) => {
        show(terminal, await listBells(context));
        await warnOfSettingsProblems(context, terminal);
      }),
    );

  bell
    .command('test <name>')
    .description("Ring an agent's bells now. A ring that is accepted ends a bell's failures")
    .addHelpText('after', '\nJSON: {bells}. A failure exits 1.')
    .action((name, _, command) =>
      withStore(command, async (context, terminal) => {
        const bells = await testBells(context, name, terminal.abortOnShutdown().signal);
        const lines = bells.map(
          ({ id, error }) => `${id}: ${error ? `failed: ${error}` : 'the ring was accepted'}`,
        );
        terminal.show({ bells }, lines.join('\n'));
        await warnOfSettingsProblems(context, terminal);
        terminal.failIf(bells.some(({ accepted }) => !accepted));
      }),
    );

  const switches = [
    ['pause', "Silence an agent's bells, and any that it subscribes later. Its letters still arrive"],
    ['resume', 'Let paused or failing bells ring again, at once if mail is unread'],
  ] as const;
  for (const [verb, description] of switches) {
    bell
      .command(`${verb} <name>`)
      .description(description)
      .addHelpText('after', LIST_JSON)
      .action((name, _, command) =>
        withStore(command, async (context, terminal) =>
          show(terminal, await setBellsPaused(context, name, verb === 'pause')),
        ),
      );
  }
}

function show(terminal: Terminal, list: BellList): void {
  const rows = list.bells.map((each) => [
    each.id,
    each.kind,
    each.paused_by ? `paused by ${each.paused_by}` : each.state,
    each.last_ring_at,
    each.next_ring_at,
    each.last_error,
  ]);
  const none = terminal.withHomeFlag(
    'There are no bells. Add one with: waxbell bell add NAME --kind KIND --url URL',
  );
  terminal.show(
    list,
    rows.length > 0
      ? formatTable(['BELL', 'KIND', 'STATE', 'LAST RING', 'NEXT RING', 'LAST ERROR'], rows)
      : none,
  );
  if (lacksDoorbell(list)) terminal.note('No doorbell is running. Start it with: waxbell doorbell');
}
