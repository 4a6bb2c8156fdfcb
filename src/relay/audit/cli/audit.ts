import type { Command } from 'commander';
import { withRelay } from '../../../cli/open-home.ts';
import { pluralize, type Terminal } from '../../../cli/terminal.ts';
import { UsageError } from '../../../platform/errors.ts';
import { throttleProgress } from '../../../platform/store/long-transaction.ts';
import { runAudit } from '../audit.ts';
import { type FindingWithRemedy, formatFinding } from '../finding.ts';
import { acceptFindings } from '../settle.ts';

export function define(command: Command): void {
  command.addHelpText(
    'after',
    '\nJSON: {clean, findings: [{id, code, agent?, key_id?, detail}]}. A finding exits 1.',
  );
  command.action(() =>
    withRelay(command, async (relay, terminal) => {
      const progress = throttleProgress(relay.clock, (text) => terminal.note(text));
      const onChecked = (letters: number) => progress(`Auditing: ${pluralize(letters, 'letter')} so far`);
      const { drift } = await runAudit(relay, { onChecked });
      terminal.show(auditJson(drift), describeAudit(drift, terminal));
      terminal.failIf(drift.length > 0);
    }),
  );

  command
    .command('accept [finding-ids...]')
    .description('Write findings into the allowlist')
    .option('--all', 'every finding that can be accepted')
    .addHelpText('after', '\nJSON: {clean, findings, accepted}. With --all, a finding that remains exits 1.')
    .action((ids: string[], { all = false }, subcommand) => {
      if (all === ids.length > 0)
        throw new UsageError('Give the ids of findings, or --all. To see them, run: waxbell audit');
      return withRelay(subcommand, async (relay, terminal) => {
        const { accepted, drift } = await acceptFindings(relay, all ? 'all' : ids);
        const text = `Accepted ${pluralize(accepted.length, 'finding')}.\n${describeAudit(drift, terminal)}`;
        terminal.show({ ...auditJson(drift), accepted: accepted.map(({ id }) => id) }, text);
        terminal.failIf(all && drift.length > 0);
      });
    });
}

export function auditJson(drift: FindingWithRemedy[]): object {
  return { clean: drift.length === 0, findings: drift.map(({ finding }) => finding) };
}

export function describeAudit(drift: FindingWithRemedy[], terminal: Terminal): string {
  return (
    terminal.withHomeFlag(drift.map((each) => formatFinding(each).en).join('\n')) ||
    'The audit is clean: access matches the allowlist, and every chain is whole.'
  );
}
