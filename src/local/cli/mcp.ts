import { once } from 'node:events';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Command } from 'commander';
import { Terminal } from '../../cli/terminal.ts';
import { createLocalServer } from '../mcp/server.ts';

interface Flags {
  app?: string;
  channel?: boolean;
  folder?: string;
}

export function define(mcp: Command): void {
  mcp
    .option(
      '--app <name>',
      "the app that `setup` installed it in. It uses that app's profile and way of ringing",
    )
    .option('--channel', 'Claude Code has loaded this server as a channel, so its pushes count as the watch')
    .option('--folder <dir>', 'the working folder, for files and the choice of profile (default: this one)')
    .action(async ({ app, channel, folder = '.' }: Flags) => {
      const terminal = Terminal.of(mcp);
      const { env, stdin, stdout } = terminal.process;
      const stopping = terminal.abortOnShutdown();
      const { signal } = stopping;
      const note = (text: string) => terminal.note(text);
      const options = { env, folder: terminal.resolvePath(folder), app, channel, note, stopping: signal };

      const transport = new StdioServerTransport(stdin, stdout);
      const served = serveStdio(({ era }) => createLocalServer(options, era), { transport });
      for (const event of ['end', 'close']) stdin.once(event, () => stopping.abort());
      await once(signal, 'abort');
      await served.close();
      stdin.destroy();
    });
}
