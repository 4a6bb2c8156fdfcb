// The five tools' results, for a person to read.

import { formatTable, oneLine, pluralize } from '../../../cli/terminal.ts';
import type { InboxResult, LetterResult, MarkResult, Quota, SendResult, StatusResult } from '../results.ts';

const QUIET = 'quiet: no bell rings';

export function describeSend({
  id,
  to,
  wake,
  quiet,
  quota,
  copies = [],
  redactions = [],
  duplicate,
}: SendResult): string {
  return [
    `${duplicate ? 'Already sent' : 'Sent'} ${id} to ${to} (${quiet ? QUIET : `wake: ${wake}`}). ${describeQuota(quota)}`,
    ...copies.map((copy) => `Copy ${copy.id} to ${copy.to}${copy.quiet ? ` (${QUIET})` : ''}.`),
    ...redactions.map(({ kind, field }) => `Redacted ${kind} in the ${field}.`),
  ].join('\n');
}

export function describeInbox({ letters, unread, next_cursor }: InboxResult): string {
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

export function describeLetter({
  from,
  author,
  to,
  cc,
  sent_at,
  subject,
  body,
  next_offset,
  notice,
}: LetterResult): string {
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

export function describeMark({ marked, unread }: MarkResult): string {
  return `Marked ${pluralize(marked, 'letter')} as read. ${unread} unread.`;
}

export function describeStatus({ agent, unread, wake, quota, recipients }: StatusResult): string {
  const rows = recipients.map((each) => [each.name, each.wake, each.description]);
  return `${agent}: ${unread} unread (wake: ${wake}). ${describeQuota(quota)}\n${formatTable(['RECIPIENT', 'WAKE', 'ABOUT'], rows)}`;
}

function describeQuota({ remaining, limit }: Quota): string {
  return `${remaining} of ${limit} sends left.`;
}
