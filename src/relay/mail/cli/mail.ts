// `waxbell mail`: the five tools from a shell.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { formatTable, oneLine, pluralize } from '../../../cli/terminal.ts';
import { type CommandArguments, defineToolCommand } from '../../../cli/tool-command.ts';
import { type Connection, callRelay } from '../../../http/rest/client.ts';
import { SECOND } from '../../../platform/clock.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { InboxResult, LetterResult, MarkResult, Quota, SendResult, StatusResult } from '../results.ts';
import { getStatus, listInbox, markRead, readLetter, sendLetter } from '../tools.ts';

const LONGEST_WAIT_SECONDS = 50;
const QUIET = 'quiet: no bell rings';

export function define(mail: Command): void {
  defineToolCommand(
    mail.command('send [to] [body]'),
    sendLetter,
    describeSend,
    async (connection, args, terminal) =>
      callRelay(connection, sendLetter, {
        ...args,
        body: (args.body as string | undefined) ?? (await terminal.readStdin('--body')),
      }),
  ).description('Send a letter. Without a body, it is read from standard input');
  defineToolCommand(mail.command('inbox'), listInbox, describeInbox);
  defineToolCommand(mail.command('read [id]'), readLetter, describeLetter);
  defineToolCommand(mail.command('mark-read [ids...]'), markRead, describeMark);
  defineToolCommand(mail.command('status'), getStatus, describeStatus);
  const listUnread = { ...listInbox, input: listInbox.input.omit({ folder: true, cursor: true }) };
  defineToolCommand(mail.command('wait'), listUnread, describeInbox, (connection, args) =>
    args.wait_seconds === undefined ? waitForMail(connection, args) : callRelay(connection, listInbox, args),
  ).description('Wait until there is unread mail, or for --wait-seconds, and list it');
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
  const { id, to, wake, quiet, quota, copies = [], redactions = [], duplicate } = result;
  return [
    `${duplicate ? 'Already sent' : 'Sent'} ${id} to ${to} (${quiet ? QUIET : `wake: ${wake}`}). ${describeQuota(quota)}`,
    ...copies.map((copy) => `Copy ${copy.id} to ${copy.to}${copy.quiet ? ` (${QUIET})` : ''}.`),
    ...redactions.map(({ kind, field }) => `Redacted ${kind} in the ${field}.`),
  ].join('\n');
}

function describeInbox({ letters, unread, next_cursor }: InboxResult): string {
  const rows = letters.map((letter) => {
    if ('tampered' in letter)
      return [letter.id, undefined, undefined, undefined, undefined, '(tampered: withheld)'];
    const text =
      'pruned' in letter ? '(pruned)' : [letter.subject, letter.preview].filter(Boolean).join(': ');
    return [letter.id, letter.from, letter.to, letter.sent_at, letter.read ? 'yes' : 'no', text];
  });
  return [
    rows.length > 0 ? formatTable(['ID', 'FROM', 'TO', 'SENT', 'READ', 'TEXT'], rows) : 'No letters.',
    `${unread} unread.${next_cursor ? ` For more, add: --cursor ${next_cursor}` : ''}`,
  ].join('\n');
}

function describeLetter(letter: LetterResult): string {
  const { from, author, to, cc, sent_at, subject, body, next_offset, notice } = letter;
  return [
    `From:     ${from}`,
    ...(author ? [`Author:   ${oneLine(author)}`] : []),
    `To:       ${[to, ...(cc ?? [])].join(', ')}`,
    `Sent:     ${sent_at} (the seal is valid)`,
    `Subject:  ${oneLine(subject)}`,
    `Notice:   ${notice}`,
    ...(next_offset === undefined ? [] : [`More:     add --offset ${next_offset}`]),
    '',
    body,
  ].join('\n');
}

function describeMark({ marked, unread }: MarkResult): string {
  return `Marked ${pluralize(marked, 'letter')} as read. ${unread} unread.`;
}

function describeStatus({ agent, unread, wake, quota, recipients }: StatusResult): string {
  const rows = recipients.map((each) => [each.name, each.wake, each.description]);
  return `${agent}: ${unread} unread (wake: ${wake}). ${describeQuota(quota)}\n${formatTable(['RECIPIENT', 'WAKE', 'ABOUT'], rows)}`;
}

function describeQuota({ remaining, limit }: Quota): string {
  return `${remaining} of ${limit} sends left.`;
}
