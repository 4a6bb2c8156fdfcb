// `waxbell task workers` and `waxbell task costs`. The relay's code is loaded only when one of them runs.

import { type Command, Option } from 'commander';
import { flagParser, parseTimeFlag } from '../../../cli/flag-values.ts';
import { withRelay } from '../../../cli/open-home.ts';
import { formatTable } from '../../../cli/terminal.ts';
import { wholeNumber } from '../../../platform/config/schema.ts';
import { formatExactUsd } from '../../board/cli/run-text.ts';
import type { CostTotal } from '../budgets.ts';
import type { ListedWorker } from '../registered-workers.ts';

export function defineWorkerCommands(task: Command): void {
  const workers = task.command('workers').description('List the workers heard from in the last day');
  workers.action(() =>
    withRelay(workers, async (relay, terminal) => {
      const { readBoard } = await import('../../board/store/read-write.ts');
      const { listWorkers } = await import('../registered-workers.ts');
      const listed = await readBoard(relay, listWorkers);
      terminal.show({ workers: listed }, describeWorkers(listed));
    }),
  );

  const costs = task
    .command('costs')
    .description('Show what workers have cost')
    .addOption(new Option('--by <what>', 'what to total by').choices(['day', 'model', 'task']).default('day'))
    .option(
      '--since <time>',
      'from the UTC day of an ISO 8601 time, or of a duration ago such as 7d',
      parseTimeFlag,
    )
    .option('--limit <rows>', 'at most this many rows', flagParser(wholeNumber(1, 100_000)), 100);
  costs.action(() =>
    withRelay(costs, async (relay, terminal) => {
      const { readBoard } = await import('../../board/store/read-write.ts');
      const { costTotals } = await import('../budgets.ts');
      const { by, since, limit } = costs.opts();
      const totals = await readBoard(relay, (board) => costTotals(board, by, { since, limit }));
      terminal.show({ by, totals }, describeCosts(by, totals, since));
    }),
  );
}

function describeWorkers(workers: ListedWorker[]): string {
  if (workers.length === 0) return 'No worker has been heard from in the last day.';
  const rows = workers.map(({ id, agent, online, last_contact_at, task_id, model, labels, accept_from }) => [
    id,
    agent,
    online ? 'online' : 'offline',
    last_contact_at,
    task_id,
    model,
    accept_from.join(','),
    labels.join(',') || undefined,
  ]);
  return formatTable(
    ['WORKER', 'AGENT', 'STATE', 'LAST CONTACT', 'TASK', 'MODEL', 'ACCEPTS', 'LABELS'],
    rows,
  );
}

function describeCosts(by: string, totals: CostTotal[], since?: number): string {
  if (totals.length === 0) return `No worker has run a task${since === undefined ? '' : ' in that time'}.`;
  const rows = totals.map((total) => [
    total.of ?? '(none named)',
    total.invocations,
    ...[total.measured_usd, total.estimated_usd, total.reserved_usd].map(formatExactUsd),
    [formatExactUsd(total.usd), total.unknown > 0 && `${total.unknown} unknown`].filter(Boolean).join(' + '),
  ]);
  return formatTable([by.toUpperCase(), 'INVOCATIONS', 'MEASURED', 'ESTIMATED', 'RESERVED', 'TOTAL'], rows);
}
