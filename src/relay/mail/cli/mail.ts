// `waxbell mail`: the five tools from a shell.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { type CommandArguments, defineToolCommand, readStandardInput } from '../../../cli/tool-command.ts';
import { type Connection, callRelay } from '../../../http/rest/client.ts';
import { SECOND } from '../../../platform/clock.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { InboxResult } from '../results.ts';
import { getStatus, listInbox, markRead, readLetter, sendLetter } from '../tools.ts';
import { describeInbox, describeLetter, describeMark, describeSend, describeStatus } from './mail-text.ts';

const LONGEST_WAIT_SECONDS = 50;

export function define(mail: Command): void {
  defineToolCommand(mail.command('send [to] [body]'), sendLetter, describeSend, async (relay, args) =>
    callRelay(relay, sendLetter, {
      ...args,
      body: (args.body as string | undefined) ?? (await readStandardInput()),
    }),
  ).description('Send a letter. Without a body, it is read from standard input');
  defineToolCommand(mail.command('inbox'), listInbox, describeInbox);
  defineToolCommand(mail.command('read [id]'), readLetter, describeLetter);
  defineToolCommand(mail.command('mark-read [ids...]'), markRead, describeMark);
  defineToolCommand(mail.command('status'), getStatus, describeStatus);
  const listUnread = { ...listInbox, input: listInbox.input.omit({ folder: true, cursor: true }) };
  defineToolCommand(mail.command('wait'), listUnread, describeInbox, (relay, args) =>
    args.wait_seconds === undefined ? waitForMail(relay, args) : callRelay(relay, listInbox, args),
  ).description('Wait until there is unread mail, or for --wait-seconds, and list it');
}

/** Once the relay has answered, it is waited for through a restart or an outage too. */
async function waitForMail(relay: Connection, args: CommandArguments): Promise<InboxResult> {
  let inbox = await callRelay(relay, listInbox, args);
  while (inbox.letters.length === 0) {
    try {
      inbox = await callRelay(relay, listInbox, {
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
