import type { Terminal } from '../../../cli/terminal.ts';
import type { Context } from '../../../platform/context.ts';
import { listSettingsProblems } from '../problems.ts';

export async function warnOfSettingsProblems(context: Context, terminal: Terminal): Promise<void> {
  for (const { detail } of await listSettingsProblems(context)) terminal.warn(detail.en);
}
