import { runCli } from './app/program.ts';

void runCli(process.argv.slice(2), process);
