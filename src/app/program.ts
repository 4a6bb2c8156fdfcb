// The command line. Only the command that is named gets loaded, which saves memory.

import { type Command, CommanderError } from 'commander';
import { type CliProcess, RootCommand } from '../cli/root-command.ts';
import { Terminal } from '../cli/terminal.ts';
import type { Feature } from '../feature.ts';
import { codeOf, UsageError } from '../platform/errors.ts';
import { VERSION } from '../platform/version.ts';
import { features } from './features.ts';
import { favourMemory } from './v8-flags.ts';

/** The commands that run or copy the relay as a whole. The features have the others. */
const APP_COMMANDS: Feature['commands'] = {
  start: ['Make the home if need be, and run serve and doorbell', () => import('./cli/start.ts')],
  init: ['Make a home, or add what one lacks', () => import('./cli/init.ts')],
  serve: ['Run the relay: MCP, REST, the audit and alerts', () => import('./cli/serve.ts')],
  doorbell: ['Run the process that wakes recipients', () => import('./cli/doorbell.ts')],
  doctor: ['Check the home and the running relay, and say what to fix', () => import('./cli/doctor.ts')],
  backup: ['Write the database to a file, while the relay runs', () => import('./backup/cli/backup.ts')],
  restore: ['Fill an empty database from a backup, and audit it', () => import('./backup/cli/restore.ts')],
};

const COMMANDS = new Map(
  [APP_COMMANDS, ...features.map(({ commands }) => commands)].flatMap((commands = {}) =>
    Object.entries(commands),
  ),
);

/** The headings of `waxbell --help`, in order. A command that is not named here is listed after them. */
const HELP_GROUPS = {
  'Run the relay:': ['start', 'init', 'serve', 'doorbell', 'settings'],
  'Give access:': ['agent', 'key', 'client', 'guest', 'contact', 'console'],
  'Send, scan and ring:': ['mail', 'scan', 'bell', 'erase'],
  "On an agent's own machine:": ['login', 'setup', 'mcp', 'hook'],
  'Watch:': ['doctor', 'log', 'alert', 'audit'],
  'Back up and verify:': ['backup', 'restore', 'export', 'verify', 'signing-key'],
};

const LONG_RUNNING = ['start', 'serve', 'doorbell', 'worker', 'verifier', 'mcp'];

const STOPPED_EARLY = 'The command stopped before it had finished. Check that the relay runs, and try again.';

/** Lists every command by its name and summary. `loadCommand` adds the rest of one. */
export function createProgram(process: CliProcess): RootCommand {
  const program = new RootCommand(process, () => import('./open-home.ts'))
    .description('A self-hosted post office for AI assistants.')
    .version(VERSION)
    .helpCommand(false)
    // Otherwise a letter whose text is "--json" would be taken for the flag.
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({
      writeOut: (text) => process.stdout.write(text),
      writeErr: (text) => process.stderr.write(text),
      outputError() {},
    });
  addCommonOptions(program);
  const groups = Object.entries(HELP_GROUPS);
  for (const name of new Set([...groups.flatMap(([, names]) => names), ...COMMANDS.keys()])) {
    const [heading = 'Optional features:'] = groups.find(([, names]) => names.includes(name)) ?? [];
    const [summary] = COMMANDS.get(name) ?? [];
    if (summary) program.command(name).description(summary).helpGroup(heading);
  }
  return program;
}

/** Adds a top-level command's options, subcommands and action. */
export async function loadCommand(command: Command): Promise<void> {
  const [, load] = COMMANDS.get(command.name()) ?? [];
  (await load?.())?.define(command);
  addCommonOptions(command);
}

/** Runs one command line to its end, and leaves the result in `process.exitCode`. */
export async function runCli(args: string[], process: CliProcess): Promise<void> {
  // Reports errors until the arguments have been parsed.
  let terminal = new Terminal(process, { json: args.includes('--json') });
  process.stdout.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE') terminal.fail(error);
    process.exit();
  });

  const program = createProgram(process)
    .hook('preSubcommand', (_, command) => {
      if (LONG_RUNNING.includes(command.name())) favourMemory();
      return loadCommand(command);
    })
    .hook('preAction', (_, command) => {
      terminal = Terminal.of(command);
    });
  // Node.js exits with 0 when a command waits for something that can no longer happen. Its first fetch does so if the
  // connection is closed at once, as a tunnel or Docker closes it while the relay is down.
  let isRunning = true;
  process.on('beforeExit', () => {
    if (isRunning) terminal.fail(new Error(STOPPED_EARLY));
    isRunning = false;
  });
  try {
    await program.parseAsync(args[0] === 'help' ? [...args.slice(1), '--help'] : args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) terminal.fail(error);
    // Requested help exits with 0. Help printed for a missing command exits with 2, with no further message.
    else if (error.exitCode === 0) process.exitCode = 0;
    else if (error.code === 'commander.help') process.exitCode = 2;
    else terminal.fail(new UsageError(withoutUsersText(error)));
  }
  isRunning = false;
}

function addCommonOptions(command: Command): void {
  command
    .option(
      '--home <dir>',
      'the folder with config/, keys/ and data/ (default: WAXBELL_HOME, or this folder)',
    )
    .option('--json', 'print the result as JSON');
  for (const subcommand of command.commands) addCommonOptions(subcommand);
}

/** Commander quotes what it did not understand, which may be a letter or a key. The quote is kept only if it is one plain word. */
function withoutUsersText({ code, message }: CommanderError): string {
  const [, what, word = ''] = /^error: (unknown \w+) '(.*)'(?:\n\(Did you mean .*\))?$/s.exec(message) ?? [];
  if (!what || /^[a-z-]{1,30}$/i.test(word)) return message.replace(/^error: |wxb_[\w-]+/g, '');
  return code === 'commander.unknownOption'
    ? `${what}. Put -- before text that starts with a dash.`
    : `${what}. See: waxbell --help`;
}
