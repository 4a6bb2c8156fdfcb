import { run } from './app/program.ts';

void run(process.argv.slice(2));
