// The command line. Only the command that is named gets loaded, so each process holds what it uses.

import { Command, CommanderError } from 'commander';
import { Terminal } from '../cli/terminal.ts';
import { codeOf, UsageError } from '../platform/errors.ts';
import { VERSION } from '../platform/version.ts';
import { favourMemory } from './v8-flags.ts';

type Definition = (command: Command) => void;

const COMMANDS: Record<string, [summary: string, load: () => Promise<{ define: Definition }>]> = {
  start: ['Make the home if need be, and run serve and doorbell', () => import('./cli/start.ts')],
  init: ['Make a home, or add what one lacks', () => import('./cli/init.ts')],
  serve: ['Run the relay: MCP, REST, the audit and alerts', () => import('./cli/serve.ts')],
  doorbell: ['Run the process that wakes recipients', () => import('./cli/doorbell.ts')],
  console: ['Print a link that opens the console once', () => import('../relay/access/cli/console.ts')],
  agent: ['Add, connect, change, disable and list agents', () => import('../relay/access/cli/agent.ts')],
  key: ["Add, rotate, revoke and list agents' keys", () => import('../relay/access/cli/key.ts')],
  client: ['Preset, list and remove OAuth clients', () => import('../relay/oauth/cli/client.ts')],
  bell: ['List, test, pause and resume bells', () => import('../relay/doorbell/cli/bell.ts')],
  alert: ['Test the alert channels, and list alerts', () => import('../relay/alerts/cli/alert.ts')],
  audit: [
    'Compare access with the allowlist, and check every chain',
    () => import('../relay/audit/cli/audit.ts'),
  ],
  doctor: ['Check the home and the running relay, and say what to fix', () => import('./cli/doctor.ts')],
  task: [
    'Decide on tasks as the owner, or work on them as an agent',
    () => import('../teamwork/board/cli/task.ts'),
  ],
  log: ['Show sends, refusals, marks and changes of access', () => import('../relay/access/cli/log.ts')],
  scan: ['Try text on the scanner, with no relay', () => import('../relay/mail/cli/scan.ts')],
  export: ["Write a box's sealed letters to standard output", () => import('../relay/boxes/cli/export.ts')],
  verify: ['Check an export, offline', () => import('../relay/boxes/cli/verify.ts')],
  'signing-key': ['Replace the key that seals letters', () => import('../relay/boxes/cli/signing-key.ts')],
  backup: ['Write the database to a file, while the relay runs', () => import('./backup/cli/backup.ts')],
  restore: ['Fill an empty database from a backup, and audit it', () => import('./backup/cli/restore.ts')],
  mail: [
    'Use the five tools as an agent, by WAXBELL_URL and WAXBELL_KEY',
    () => import('../relay/mail/cli/mail.ts'),
  ],
  council: [
    'Propose, discuss, vote on, show and export decisions',
    () => import('../teamwork/council/cli/council.ts'),
  ],
  worker: [
    'Run a command for each task that it claims, on any machine',
    () => import('../teamwork/delegation/cli/worker.ts'),
  ],
  verifier: [
    "Check finished tasks' commits, on any machine",
    () => import('../teamwork/delegation/cli/verifier.ts'),
  ],
};

const LONG_LIVED = ['start', 'serve', 'doorbell', 'worker', 'verifier'];

export async function run(args: string[]): Promise<void> {
  // Until the arguments have been understood, this is the best guess at what was asked for.
  let terminal = new Terminal({ json: args.includes('--json') });
  process.stdout.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE') terminal.fail(error);
    process.exit();
  });

  const program = new Command('waxbell')
    .description('A self-hosted post office for AI assistants.')
    .version(VERSION)
    .helpCommand(false)
    // Otherwise a letter whose text is "--json" would be taken for the flag.
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError() {} })
    .hook('preSubcommand', async (_, command) => {
      if (LONG_LIVED.includes(command.name())) favourMemory();
      (await COMMANDS[command.name()]?.[1]())?.define(command);
      addCommonOptions(command);
    })
    .hook('preAction', (_, command) => {
      terminal = Terminal.of(command);
    });
  addCommonOptions(program);
  for (const [name, [summary]] of Object.entries(COMMANDS)) program.command(name).description(summary);

  try {
    await program.parseAsync(args[0] === 'help' ? [...args.slice(1), '--help'] : args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) terminal.fail(error);
    // Help that was asked for is no failure. Help in place of a missing command has been printed.
    else if (error.exitCode === 0) process.exitCode = 0;
    else if (error.code === 'commander.help') process.exitCode = 2;
    else terminal.fail(new UsageError(withoutUsersText(error)));
  }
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

/** Commander quotes what it did not understand, which may be a letter or a key. Only a word is repeated. */
function withoutUsersText({ code, message }: CommanderError): string {
  const [, what, word = ''] = /^error: (unknown \w+) '(.*)'(?:\n\(Did you mean .*\))?$/s.exec(message) ?? [];
  if (!what || /^[a-z-]{1,30}$/i.test(word)) return message.replace(/^error: |wxb_[\w-]+/g, '');
  return code === 'commander.unknownOption'
    ? `${what}. Put -- before text that starts with a dash.`
    : `${what}. See: waxbell --help`;
}
