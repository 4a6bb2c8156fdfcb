// The parts of `waxbell mail` that concern files.

import type { Command } from 'commander';
import { findConnection } from '../../../cli/connection.ts';
import { joinLines, Terminal } from '../../../cli/terminal.ts';
import type { Attachment } from '../../../seal/format.ts';
import { saveAttachments } from '../files/local-files.ts';
import type { AttachmentResult } from '../files/schemas.ts';

export function defineSave(mail: Command): void {
  const command = mail
    .command('save')
    .description("Save a letter's files. A name that is taken gets a number")
    .argument('<id>', "the letter's id")
    .argument('[name]', 'only this file')
    .option('--to <folder>', 'where to save them', '.')
    .addHelpText('after', '\nJSON: {saved: [{path, name, type, size, sha256, scanned}]}')
    .action(async (id: string, name: string | undefined, { to }: { to: string }) => {
      const terminal = Terminal.of(command);
      const folder = terminal.resolvePath(to);
      const saved = await saveAttachments(findConnection(terminal.process), { id, name, folder });
      terminal.show(
        { saved },
        joinLines(...saved.map((file) => `Saved ${describeFile({ ...file, name: file.path })}.`)),
      );
    });
}

export function describeFile({ name, type, size, scanned }: Attachment): string {
  return `${name} (${type}, ${size} bytes${scanned ? '' : ', not scanned'})`;
}

export function describeFilePage(page: AttachmentResult): string {
  const {
    attachment,
    text = '(The gate read no text in it.)',
    length,
    next_offset,
    download_url,
    notice,
  } = page;
  const heading = joinLines(
    `File:     ${describeFile(attachment)}`,
    `Download: ${download_url}`,
    `Notice:   ${notice}`,
    next_offset !== undefined && `More:     ${length} characters in all, add --offset ${next_offset}`,
  );
  return `${heading}\n\n${text}`;
}
