import type { Command } from 'commander';
import { Terminal } from '../../cli/terminal.ts';
import { type ExitStatus, supervise } from '../supervisor.ts';

export function define(start: Command): void {
  start.action(async () => {
    const terminal = Terminal.of(start);
    const stopping = terminal.abortOnShutdown();
    const pids: Record<string, number> = {};
    const info: Record<string, unknown> = {};
    let printedUrl: unknown;

    const run = (name: string) =>
      supervise({
        args: [name, '--home', terminal.home.root],
        stopping: stopping.signal,
        onReady(pid, reported) {
          // A link is printed once, and not again when serve restarts.
          Object.assign(info, name === 'serve' && { console_link: undefined }, reported);
          pids[name] = pid;
          // After a restart the welcome is printed again only if the URL has changed, as it does on port 0.
          if (!pids.serve || !pids.doorbell || info.url === printedUrl) return;
          printedUrl = info.url;
          printWelcome(terminal, info, pids);
        },
        onError(error) {
          if (terminal.json && !stopping.signal.aborted) terminal.show(error, '');
        },
        onRestart: (status) => terminal.warn(`${name} ended (${status}), and is being started again.`),
      });

    // A process that fails with an exit code has said why itself.
    const giveUp = (name: string, status: ExitStatus) => {
      if (typeof status === 'string')
        terminal.fail(new Error(`${name} ended before it was ready (${status}).`));
      else terminal.process.exitCode ||= status;
      stopping.abort();
    };

    const status = await run('init');
    if (status !== 0) return giveUp('init', status);
    await Promise.all(['serve', 'doorbell'].map(async (name) => giveUp(name, await run(name))));
  });
}

function printWelcome(
  terminal: Terminal,
  { url, public_url, private_url, console_link, agents }: Record<string, unknown>,
  pids: Record<string, number>,
): void {
  const { root } = terminal.home;
  const next = console_link
    ? "Next, open the console's link. It works once, and leads you through the rest."
    : `Next, ${agents === 0 ? 'connect an assistant' : 'watch the mail'} in the console.`;
  const lines = [
    `waxbell is running at ${url}`,
    `  MCP:      ${public_url ?? url}/mcp`,
    `  Console:  ${console_link ?? `for a link, run: ${terminal.commandLine('console')}`}`,
    `  Home:     ${root}`,
    next,
    'To reach it from a phone or another computer, see docs/guide/start.md.',
  ];
  terminal.show({ url, public_url, private_url, console_link, home: root, pids }, lines.join('\n'));
}
