// Formats a run for the terminal. A figure that nobody reported is shown as unknown.

import { joinLines, labelledText } from '../../../cli/terminal.ts';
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
  const figureTexts = Object.entries(figures).map(([name, value]) => `${name}: ${value ?? 'unknown'}`);
  return joinLines(
    `Run ${run.run_id}, generation ${run.generation}, by ${run.agent}: started ${run.started_at}, ${ending}`,
    `  process    ${process.state}${exit ? ` (${exit})` : ''}`,
    `  activity   ${activity.state}${invocation ? ` (${figureTexts.join(', ')})` : ''}`,
    `  transport  ${transport.state.replace('_', ' ')} (last contact: ${transport.last_contact_at ?? 'unknown'})`,
    `  gate       ${gate.state}`,
    invocation &&
      `  invoked    ${invocation.worker ?? 'by start_task'} (vendor: ${invocation.vendor ?? 'unknown'}, model: ${invocation.model ?? 'unknown'}). ${invocation.reason}`,
    invocation &&
      `  cost       ${invocation.cost.state} ${formatExactUsd(invocation.cost.usd) ?? ''}`.trimEnd(),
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
  landed_commit,
  output,
}: Evidence): string {
  return joinLines(
    `Evidence (${kind}) from ${checker} at ${checked_at}: ${result} for ${commit}${exit_code === undefined ? '' : `, exit code ${exit_code}`}`,
    labelledText('Landed as', landed_commit),
    labelledText('Command', command),
    labelledText('Output', output),
  );
}

export function formatExactUsd(usd: number | undefined): string | undefined {
  return usd?.toLocaleString('en-US', { style: 'currency', currency: 'USD', maximumFractionDigits: 6 });
}
