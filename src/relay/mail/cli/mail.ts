// `waxbell mail`: the five tools from a shell.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { formatTable, joinLines, oneLine, pluralize, type TableCell } from '../../../cli/terminal.ts';
import { type CommandArguments, defineToolCommand } from '../../../cli/tool-command.ts';
import { type Connection, callRelay } from '../../../http/rest/client.ts';
import { SECOND } from '../../../platform/clock.ts';
import { Refusal } from '../../../platform/errors.ts';
import { bodyWithForwarded } from '../../boxes/text.ts';
import { defineWatch } from '../../doorbell/watch/cli.ts';
import { uploadPaths } from '../files/local-files.ts';
import type {
  InboxResult,
  LetterResult,
  ListedLetter,
  MarkResult,
  Quota,
  SendResult,
  StatusResult,
} from '../results.ts';
import { getStatus, listInbox, markRead, readLetter, sendLetter } from '../tools.ts';
import { defineSave, describeFile, describeFilePage } from './files.ts';

const LONGEST_WAIT_SECONDS = 50;
const QUIET = 'quiet: no bell rings';

export function define(mail: Command): void {
  defineSend(mail.command('send [to] [body]'));
  defineToolCommand(mail.command('inbox'), listInbox, describeInbox);
  defineToolCommand(mail.command('read [id]'), readLetter, (result) =>
    'attachment' in result ? describeFilePage(result) : describeLetter(result),
  );
  defineSave(mail);
  defineToolCommand(mail.command('mark-read [ids...]'), markRead, describeMark);
  defineToolCommand(mail.command('status'), getStatus, describeStatus);
  const listUnread = { ...listInbox, input: listInbox.input.omit({ folder: true, cursor: true }) };
  defineToolCommand(mail.command('wait'), listUnread, describeInbox, (connection, args) =>
    args.wait_seconds === undefined ? waitForMail(connection, args) : callRelay(connection, listInbox, args),
  ).description('Wait until there is unread mail, or for --wait-seconds, and list it');
  defineWatch(mail.command('watch'));
}

function defineSend(send: Command): void {
  const withoutFiles = { ...sendLetter, input: sendLetter.input.omit({ attachments: true, file: true }) };
  defineToolCommand(send, withoutFiles, describeSend, async (connection, args, terminal) => {
    const body = (args.body as string | undefined) ?? (await terminal.readStdin('--body'));
    const files = send
      .opts<{ attach?: string[] }>()
      .attach?.map((path) => ({ path: terminal.resolvePath(path) }));
    const attachments = files && (await uploadPaths(connection, files, args.redact === true));
    return callRelay(connection, sendLetter, { ...args, body, attachments });
  })
    .description('Send a letter. Without a body, it is read from standard input')
    .option('--attach <path>', 'A file to attach. Repeat it for each.', (path, earlier: string[] = []) => [
      ...earlier,
      path,
    ]);
}

/** Once the relay has answered the first call, later calls are retried through a restart or an outage. */
async function waitForMail(connection: Connection, args: CommandArguments): Promise<InboxResult> {
  let inbox = await callRelay(connection, listInbox, args);
  while (inbox.letters.length === 0) {
    try {
      inbox = await callRelay(connection, listInbox, {
        ...args,
        wait_seconds: LONGEST_WAIT_SECONDS,
        cursor: inbox.next_cursor,
      });
    } catch (error) {
      if (!(error instanceof Refusal && ['unavailable', 'rate_limited'].includes(error.code))) throw error;
      await sleep(Number(error.details.retry_after_seconds ?? 1) * SECOND);
    }
  }
  return inbox;
}

function describeSend(result: SendResult): string {
  const { id, to, wake, quiet, quota, copies = [], not_copied, marked, redactions = [], duplicate } = result;
  return joinLines(
    `${duplicate ? 'Already sent' : 'Sent'} ${id} to ${to} (${quiet ? QUIET : `wake: ${wake}`}). ${describeQuota(quota)}`,
    ...(result.attachments ?? []).map((file) => `Attached ${describeFile(file)}.`),
    ...copies.map((copy) => `Copy ${copy.id} to ${copy.to}${copy.quiet ? ` (${QUIET})` : ''}.`),
    not_copied && `Not copied: ${not_copied.join(', ')}.`,
    marked !== undefined && `Marked ${pluralize(marked, 'letter')} as read.`,
    ...redactions.map(
      ({ kind, field, index }) =>
        `Redacted ${kind} in ${index === undefined ? `the ${field}` : `file ${index + 1}`}.`,
    ),
  );
}

function describeInbox({ letters, unread, next_cursor, notice }: InboxResult): string {
  const summary = `${unread} unread.${next_cursor ? ` For more, add: --cursor ${next_cursor}` : ''}`;
  if (letters.length === 0) return joinLines(notice, summary);
  if (letters.some((letter) => 'body' in letter))
    return [`Notice:   ${notice}`, ...letters.map(describeListedBody), summary].join('\n\n');
  const headings = ['ID', 'FROM', 'TO', 'SENT', 'READ', 'LENGTH', 'TEXT'];
  return joinLines(formatTable(headings, letters.map(toRow)), summary);
}

function toRow(letter: ListedLetter): TableCell[] {
  if ('tampered' in letter) return [letter.id, ...Array(5), summarize(letter)];
  const { id, from, to, sent_at, read, fetched_at } = letter;
  const state = read ? 'yes' : fetched_at ? 'fetched' : 'no';
  return [id, from, to, sent_at, state, 'length' in letter ? letter.length : undefined, summarize(letter)];
}

function summarize(letter: ListedLetter): string {
  if ('tampered' in letter) return '(tampered: withheld)';
  if ('pruned' in letter) return '(pruned)';
  const { subject, match, attachments } = letter;
  const text = match ? `(at ${match.offset}) ${match.text}` : 'preview' in letter && letter.preview;
  const files = attachments && `[${pluralize(attachments.length, 'file')}] `;
  return (files ?? '') + [subject, text].filter(Boolean).join(': ');
}

/** A bar starts every line of the text, so that it cannot pass for the heading of another letter. */
function describeListedBody(letter: ListedLetter): string {
  if (!('body' in letter)) return `Id:       ${letter.id} ${summarize(letter)}`;
  const { id, next_offset } = letter;
  return joinLines(
    `Id:       ${id}`,
    describeHeading(letter),
    next_offset !== undefined && `More:     waxbell mail read ${id} --offset ${next_offset}`,
    bodyWithForwarded(letter).replace(/^|(?<=\n)/g, '| '),
  );
}

function describeLetter(letter: LetterResult): string {
  const { in_reply_to, length, next_offset, notice } = letter;
  const heading = joinLines(
    describeHeading(letter),
    in_reply_to && `Answers:  ${in_reply_to}`,
    `Notice:   ${notice}`,
    next_offset !== undefined && `More:     ${length} characters in all, add --offset ${next_offset}`,
  );
  return `${heading}\n\n${bodyWithForwarded(letter)}`;
}

function describeHeading(letter: Extract<ListedLetter, { body: string }>): string {
  const { from, author, to, cc = [], sent_at, subject, thread, forwarded, attachments = [] } = letter;
  return joinLines(
    `From:     ${from}`,
    author && `Author:   ${oneLine(author)}`,
    `To:       ${[to, ...cc].join(', ')}`,
    `Sent:     ${sent_at} (the seal is valid)`,
    `Subject:  ${oneLine(subject)}`,
    `Thread:   ${thread}`,
    ...attachments.map((file) => `File:     ${describeFile(file)}`),
    forwarded && `Forwards: a letter from ${forwarded.from}, quoted at the end`,
  );
}

function describeMark({ marked, unread }: MarkResult): string {
  return `Marked ${pluralize(marked, 'letter')} as read. ${unread} unread.`;
}

function describeStatus({ agent, unread, wake, quota, recipients, upload_url }: StatusResult): string {
  const rows = recipients.map((each) => [each.name, each.wake, each.description]);
  return joinLines(
    `${agent}: ${unread} unread (wake: ${wake}). ${describeQuota(quota)}`,
    formatTable(['RECIPIENT', 'WAKE', 'ABOUT'], rows),
    upload_url && `Upload link: ${upload_url}`,
  );
}

function describeQuota({ remaining, limit }: Quota): string {
  return `${remaining} of ${limit} sends left.`;
}
