import type { Command } from 'commander';
import { joinLines, pluralize, Terminal } from '../../../cli/terminal.ts';
import { readAllowlist } from '../../../relay/access/allowlist/allowlist.ts';
import { keyTable } from '../../../relay/access/cli/key.ts';
import { auditJson, describeAudit } from '../../../relay/audit/cli/audit.ts';
import { commandDeps } from '../../open-home.ts';
import { type RestoreResult, restoreBackup } from '../restore.ts';

export function define(command: Command): void {
  command.addHelpText(
    'after',
    '\nJSON: {home, relay_id, made_at, letters, rows, epoch, keys, replaced_keys?, replaced_database?, credentials, kept_revoked, restricted, clean, findings}. A finding exits 1.',
  );
  command.argument('<file>', 'a file made by waxbell backup').action(async (file: string) => {
    const terminal = Terminal.of(command);
    const { drift, ...restored } = await restoreBackup(commandDeps(terminal), terminal.resolvePath(file), {
      progress: (text) => terminal.note(text),
    });
    const { letters, home, made_at, keys, replaced_keys, replaced_database } = restored;
    const text = joinLines(
      `Restored ${pluralize(letters, 'letter')} into ${home}, as of ${made_at}, with the ${keys}'s keys.`,
      replaced_keys && `The unused keys that were there are kept in ${replaced_keys}.`,
      replaced_database &&
        `The old SQLite database is kept in ${replaced_database}. It holds letters: delete it when you are sure of the move.`,
      describeAudit(drift, terminal),
      describeAccess(restored, terminal),
    );
    terminal.show({ ...restored, ...auditJson(drift) }, text);

    // A new home has an empty allowlist, so every agent is reported as unknown. That alone does not exit with 1.
    const unknown = drift.filter(({ finding }) => finding.code === 'unknown_agent');
    const expected = unknown.length > 0 && !readAllowlist(terminal.home)?.size ? unknown.length : 0;
    terminal.failIf(drift.length > expected);
    if (expected > 0) {
      terminal.note(
        `A backup holds no config/, so access was compared with an empty allowlist. Put yours back, and run: ${terminal.commandLine('audit')}`,
      );
    }
    terminal.note(`Next: ${terminal.commandLine('start')}`);
  });
}

/** Printed after the audit's result, because the audit cannot know of revocations that this home has no record of. */
function describeAccess(
  { made_at, keys, credentials, kept_revoked, restricted }: Omit<RestoreResult, 'drift'>,
  terminal: Terminal,
): string {
  return joinLines(
    'Every console sign-in and pairing code has ended.',
    kept_revoked.length > 0 &&
      `Revoked or rotated since the backup, and ended again: ${kept_revoked.join(', ')}.`,
    restricted.length > 0 &&
      `Disabled or given fewer rights, to match the allowlist: ${restricted.join(', ')}.`,
    credentials.length > 0 &&
      joinLines(
        'The backup brought back these credentials:',
        keyTable(credentials),
        `Any of them that was revoked since ${made_at} must be revoked again: ${terminal.commandLine('key revoke ID')}`,
      ),
    keys === 'backup' &&
      `If the signing key was rotated since then, rotate it again: ${terminal.commandLine('signing-key rotate')}`,
  );
}
