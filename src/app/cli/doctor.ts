import type { Command } from 'commander';
import { pluralize, Terminal } from '../../cli/terminal.ts';
import { type DoctorReport, runDoctor } from '../doctor.ts';
import { commandDeps } from '../open-home.ts';

export function define(command: Command): void {
  command.addHelpText(
    'after',
    '\nJSON: {healthy, checks: [{name, status}], problems: [{check, code, severity, detail, fix}]}. An error exits 1.',
  );
  command.action(async () => {
    const terminal = Terminal.of(command);
    const report = await runDoctor(commandDeps(terminal));
    for (const problem of report.problems) {
      problem.detail = terminal.withHomeFlag(problem.detail);
      problem.fix = terminal.withHomeFlag(problem.fix);
    }
    terminal.show(report, describe(report));
    terminal.failIf(!report.healthy);
  });
}

function describe({ checks, problems }: DoctorReport): string {
  const lines = checks.flatMap(({ name, status }) => [
    `${status.padEnd(8)} ${name}`,
    ...problems
      .filter(({ check }) => check === name)
      .flatMap(({ code, detail, fix }) => [`           ${code}: ${detail}`, `           ${fix}`]),
  ]);
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  const totals = `${pluralize(errors, 'error')} and ${pluralize(problems.length - errors, 'warning')}.`;
  return [...lines, '', problems.length > 0 ? totals : 'All is well.'].join('\n');
}
