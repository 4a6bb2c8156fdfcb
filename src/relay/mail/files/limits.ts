// The limits on files that senders and clients need to know. The scanner has its own, in extract/.

import { HOUR, MINUTE } from '../../../platform/clock.ts';

export const MIB = 1024 * 1024;

/** In one letter, counting those of a letter that it forwards. */
export const MAX_FILES = 10;
export const MAX_FILE_BYTES = 25 * MIB;

export const MAX_NAME_LENGTH = 255;

export const UPLOAD_LIFETIME_MS = HOUR;
export const LINK_LIFETIME_MS = 15 * MINUTE;

/** An agent whose unsent uploads have reached either of these must send some, or wait until they expire. */
export const MAX_UNSENT = { files: 100, bytes: 100 * MIB };
