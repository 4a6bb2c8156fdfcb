import type { FeatureServer } from '../../feature.ts';
import { implementTool } from '../../platform/tools/tool.ts';
import type { Scanner } from '../../scan/scanner.ts';
import { createUploadLink } from './files/links.ts';
import { readAttachmentPage } from './files/read/page.ts';
import { withGuestNotice } from './inbox/envelope.ts';
import { handleListInbox } from './inbox/list.ts';
import { handleMarkRead, handleReadLetter } from './inbox/read.ts';
import { handleGetStatus } from './inbox/status.ts';
import { createScanner } from './leaks/scan-job.ts';
import { ScanThread } from './leaks/scan-thread.ts';
import { readScannerConfig } from './leaks/scanner-config.ts';
import { createSendBatcher, sendThroughGate } from './send/gate.ts';
import {
  GUEST_INSTRUCTIONS,
  getStatus,
  INSTRUCTIONS,
  listInbox,
  markRead,
  readLetter,
  sendLetter,
} from './tools.ts';

declare module '../../platform/context.ts' {
  interface Relay {
    scanner: Scanner;
    scanThread: ScanThread;
    storeLetterInBatch: ReturnType<typeof createSendBatcher>;
  }
}

export const server: FeatureServer = {
  services(relay) {
    const config = readScannerConfig(relay);
    return {
      storeLetterInBatch: createSendBatcher(relay),
      scanner: createScanner(config),
      scanThread: new ScanThread(config),
    };
  },
  instructions: INSTRUCTIONS,
  guestInstructions: GUEST_INSTRUCTIONS,
  tools: [
    implementTool(sendLetter, (relay, draft, { caller }) => sendThroughGate(relay, caller, draft)),
    implementTool(listInbox, async (relay, args, call) =>
      withGuestNotice(call.caller, await handleListInbox(relay, args, call)),
    ),
    implementTool(readLetter, async (relay, { attachment, ...args }, call) => {
      const result = await (attachment === undefined
        ? handleReadLetter(relay, call.caller.agent, args)
        : readAttachmentPage(relay, { ...args, attachment }, call));
      return withGuestNotice(call.caller, result);
    }),
    implementTool(markRead, (relay, { ids }, { caller }) => handleMarkRead(relay, caller, ids)),
    implementTool(getStatus, async (relay, { proof, upload_link }, call) => ({
      ...(await handleGetStatus(relay, call.caller, proof)),
      upload_url: upload_link ? createUploadLink(relay, call) : undefined,
    })),
  ],
};
