import type { Command } from 'commander';
import { count, Terminal } from '../../cli/terminal.ts';
import { doctor, type Report } from '../doctor.ts';
import { surroundingsOf } from '../sessions.ts';

export function define(command: Command): void {
  command.action(async () => {
    const terminal = Terminal.of(command);
    const report = await doctor(surroundingsOf(terminal));
    for (const problem of report.problems) problem.fix = terminal.advice(problem.fix);
    terminal.show(report, describe(report));
    terminal.flag(!report.healthy);
  });
}

function describe({ checks, problems }: Report): string {
  const lines = checks.flatMap(({ name, status }) => [
    `${status.padEnd(8)} ${name}`,
    ...problems
      .filter(({ check }) => check === name)
      .flatMap(({ code, detail, fix }) => [`           ${code}: ${detail}`, `           ${fix}`]),
  ]);
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  const tally = `${count(errors, 'error')} and ${count(problems.length - errors, 'warning')}.`;
  return [...lines, '', problems.length > 0 ? tally : 'All is well.'].join('\n');
}
