import type { FeatureServer } from '../../feature.ts';
import { implementTool } from '../../platform/tools/tool.ts';
import type { Scanner } from '../../scan/scanner.ts';
import { type Mailbag, mailbag, send } from './gate.ts';
import { list } from './list.ts';
import { mark } from './mark.ts';
import { read } from './read.ts';
import { createScanner } from './scan-job.ts';
import { ScanThread } from './scan-thread.ts';
import { scannerConfig } from './scanning.ts';
import { status } from './status.ts';
import { getStatus, INSTRUCTIONS, listInbox, markRead, readLetter, sendLetter } from './tools.ts';

declare module '../../platform/context.ts' {
  interface Relay {
    scanner: Scanner;
    scanThread: ScanThread;
    mailbag: Mailbag;
  }
}

export const server: FeatureServer = {
  services(relay) {
    const config = scannerConfig(relay);
    return { mailbag: mailbag(relay), scanner: createScanner(config), scanThread: new ScanThread(config) };
  },
  instructions: INSTRUCTIONS,
  tools: [
    implementTool(sendLetter, (relay, draft, { caller }) => send(relay, caller, draft)),
    implementTool(listInbox, list),
    implementTool(readLetter, (relay, args, { caller }) => read(relay, caller.agent, args)),
    implementTool(markRead, (relay, { ids }, { caller }) => mark(relay, caller, ids)),
    implementTool(getStatus, (relay, { proof }, { caller }) => status(relay, caller, proof)),
  ],
};
