import type { Command } from 'commander';
import { Terminal } from '../../cli/terminal.ts';
import { startServe } from '../serve.ts';
import { favourSpeed } from '../v8-flags.ts';
import { runUntilStopped } from './run-until-stopped.ts';

export function define(serve: Command): void {
  serve.action(() => {
    const terminal = Terminal.of(serve);
    return runUntilStopped(terminal, startServe, ({ url, public_url, private_url, warnings }) => {
      favourSpeed();
      for (const warning of warnings) terminal.warn(warning);
      terminal.show({ url, public_url, private_url }, `waxbell is serving MCP at ${url}/mcp`);
    });
  });
}
