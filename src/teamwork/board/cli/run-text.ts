// Runs, workers and costs, for a person to read. What is unknown is called so.

import { formatTable, joinLines, labelledText } from '../../../cli/terminal.ts';
import type { CostTotal } from '../../delegation/budgets.ts';
import type { ListedWorker } from '../../delegation/registry.ts';
import type { Evidence, RunView } from '../run-results.ts';

export function describeRun(run: RunView): string {
  const { process, activity, transport, gate, invocation, failure, evidence = [] } = run;
  const ending = run.ended_as ? `${run.ended_as} ${run.ended_at}` : 'going on';
  const exit = process.exit_code === undefined ? process.signal : `code ${process.exit_code}`;
  const figures = {
    children: activity.children,
    'CPU seconds': activity.cpu_seconds,
    'files changed': activity.files_changed,
    'HEAD moved': activity.head_moved === undefined ? undefined : activity.head_moved ? 'yes' : 'no',
  };
  const seen = Object.entries(figures).map(([name, value]) => `${name}: ${value ?? 'unknown'}`);
  return joinLines(
    `Run ${run.run_id}, generation ${run.generation}, by ${run.agent}: started ${run.started_at}, ${ending}`,
    `  process    ${process.state}${exit ? ` (${exit})` : ''}`,
    `  activity   ${activity.state}${invocation ? ` (${seen.join(', ')})` : ''}`,
    `  transport  ${transport.state.replace('_', ' ')} (last contact: ${transport.last_contact_at ?? 'unknown'})`,
    `  gate       ${gate.state}`,
    invocation &&
      `  invoked    ${invocation.worker ?? 'by start_task'} (vendor: ${invocation.vendor ?? 'unknown'}, model: ${invocation.model ?? 'unknown'}). ${invocation.reason}`,
    invocation && `  cost       ${invocation.cost.state} ${dollars(invocation.cost.usd) ?? ''}`.trimEnd(),
    ...run.notes.map(({ at, note }) => labelledText(`Note at ${at}`, note)),
    labelledText('Failure', failure?.reason),
    labelledText('Output', failure?.output),
    ...evidence.map(describeEvidence),
  );
}

function describeEvidence({
  kind,
  result,
  checker,
  commit,
  checked_at,
  command,
  exit_code,
  output,
}: Evidence): string {
  return joinLines(
    `Evidence (${kind}) from ${checker} at ${checked_at}: ${result} for ${commit}${exit_code === undefined ? '' : `, exit code ${exit_code}`}`,
    labelledText('Command', command),
    labelledText('Output', output),
  );
}

export function describeWorkers(workers: ListedWorker[]): string {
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

export function describeCosts(by: string, totals: CostTotal[], since?: number): string {
  if (totals.length === 0) return `No worker has run a task${since === undefined ? '' : ' in that time'}.`;
  const rows = totals.map((total) => [
    total.of ?? '(none named)',
    total.invocations,
    ...[total.measured_usd, total.estimated_usd, total.reserved_usd].map(dollars),
    [dollars(total.usd), total.unknown > 0 && `${total.unknown} unknown`].filter(Boolean).join(' + '),
  ]);
  return formatTable([by.toUpperCase(), 'INVOCATIONS', 'MEASURED', 'ESTIMATED', 'RESERVED', 'TOTAL'], rows);
}

function dollars(usd: number | undefined): string | undefined {
  return usd?.toLocaleString('en-US', { style: 'currency', currency: 'USD', maximumFractionDigits: 6 });
}
