// The gate's steps for a letter's files. `prepareFiles` checks and scans them all, and stores nothing. `withFilesStored`
// then writes them just before the letter's transaction, which is too short for their bytes and only attaches them.

import type { Relay } from '../../../../platform/context.ts';
import { Refusal } from '../../../../platform/errors.ts';
import type { FoundLetter } from '../../inbox/read.ts';
import { MAX_FILE_BYTES, MAX_FILES } from '../limits.ts';
import { messages } from '../messages.ts';
import { unusedName } from '../names.ts';
import { withAttachment } from '../read/open.ts';
import { discardUnsent } from '../storage/delete.ts';
import { writeFile } from '../storage/write.ts';
import { type AdmittedFile, admitFile, readmitFile } from './admit.ts';
import {
  type AttachmentDraft,
  type FileDrafts,
  type FileSource,
  listFileDrafts,
  resolveSource,
} from './sources.ts';

interface FileContext {
  agent: string;
  recipients: string[];
  publicOnly?: boolean;
  /** The letter that is forwarded. Its files come along. */
  original?: FoundLetter;
}

/** The sender's own files in the order given, so a finding's `index` is theirs too, and then the forwarded ones. */
export async function prepareFiles(
  relay: Relay,
  draft: FileDrafts & { redact?: boolean },
  { agent, recipients, publicOnly, original }: FileContext,
): Promise<AdmittedFile[]> {
  const drafts = listFileDrafts(draft);
  const count = drafts.length + (original?.content?.attachments?.length ?? 0);
  if (count === 0) return [];
  if (count > MAX_FILES) throw new Refusal('too_large', messages.tooManyFiles, { limit: MAX_FILES });
  const textOnly = (await relay.featureRecipients()).find(
    ({ name, takesFiles }) => !takesFiles && recipients.includes(name),
  );
  if (textOnly) throw new Refusal('invalid_argument', messages.cannotTakeFiles(textOnly.name));

  return relay.fileQueues.incoming.run(agent, inlineSize(drafts), async () => {
    const forwarded = original ? await checkedFilesOf(relay, original) : [];
    const own: FileSource[] = [];
    for (const [index, each] of drafts.entries()) {
      own.push(await resolveSource(relay, each, { agent, redact: draft.redact, index, publicOnly }));
      checkTotalSize([...own, ...forwarded].map(sizeOf));
    }

    const files: AdmittedFile[] = [];
    for (const [index, source] of [...own, ...forwarded].entries()) {
      const options = { agent, redact: draft.redact, index };
      const file = await ('uploaded' in source
        ? readmitFile(relay, source.name, source.uploaded, options)
        : admitFile(relay, source, options));
      // A forwarded file keeps its name, so that a sender's own cannot pass for it.
      const reserved = index < own.length ? forwarded : [];
      const taken = [...files.map(({ attachment }) => attachment), ...reserved].map(({ name }) => name);
      files.push({
        ...file,
        attachment: { ...file.attachment, name: unusedName(file.attachment.name, taken) },
      });
    }
    // Redaction can lengthen a file.
    checkTotalSize(files.map(({ attachment }) => attachment.size));
    return files;
  });
}

/** `store` must attach the files in its transaction. Those that it leaves unattached, as when it refuses, are deleted. */
export async function withFilesStored<T>(
  relay: Relay,
  files: AdmittedFile[],
  store: () => Promise<T>,
): Promise<T> {
  try {
    for (const { id, content } of files) if (content) await writeFile(relay, id, content);
    return await store();
  } finally {
    await discardUnsent(
      relay,
      files.flatMap(({ id, content }) => (content ? id : [])),
    );
  }
}

async function checkedFilesOf(relay: Relay, letter: FoundLetter): Promise<FileSource[]> {
  const sources: FileSource[] = [];
  for (const { name } of letter.content?.attachments ?? []) {
    await withAttachment(relay, letter, name, async ({ file, attachment }) => {
      await file.verifyAll();
      sources.push({ name, uploaded: { id: file.id, attachment, rules: file.rules } });
    });
  }
  return sources;
}

function inlineSize(drafts: AttachmentDraft[]): number {
  return drafts.reduce((sum, { text, base64, bytes }) => sum + (text ?? base64 ?? bytes ?? '').length, 0);
}

function sizeOf(source: FileSource): number {
  return 'uploaded' in source ? source.uploaded.attachment.size : source.bytes.length;
}

function checkTotalSize(sizes: number[]): void {
  if (sizes.reduce((sum, size) => sum + size, 0) > MAX_FILE_BYTES)
    throw new Refusal('too_large', messages.tooLarge, { limit: MAX_FILE_BYTES });
}
