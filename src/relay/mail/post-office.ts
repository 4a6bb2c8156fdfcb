// All that the mail tools need of a running relay.

import type { Floods } from '../../platform/rate-limits.ts';
import type { Scanner } from '../../scan/scanner.ts';
import type { Sealing } from '../boxes/notary.ts';
import type { BoxWatch } from '../boxes/watch.ts';
import type { Mailbag } from './gate.ts';
import type { Directory } from './recipients.ts';
import type { ScanThread } from './scan-thread.ts';

export interface PostOffice extends Sealing, Directory {
  scanner: Scanner;
  scanThread: ScanThread;
  floods: Floods;
  watch: BoxWatch;
  mailbag: Mailbag;
}
