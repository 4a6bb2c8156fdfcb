import type { Command } from 'commander';
import { startServe } from '../app/serve.ts';
import { favourSpeed } from './appetite.ts';
import { runUntilStopped } from './lifetime.ts';
import { Terminal } from './terminal.ts';

export function define(serve: Command): void {
  serve.action(() => {
    const terminal = Terminal.of(serve);
    return runUntilStopped(terminal, startServe, ({ url, public_url, private_url, warnings }) => {
      favourSpeed();
      for (const warning of warnings) terminal.warn(terminal.advice(warning));
      terminal.show({ url, public_url, private_url }, `waxbell is serving MCP at ${url}/mcp`);
    });
  });
}
