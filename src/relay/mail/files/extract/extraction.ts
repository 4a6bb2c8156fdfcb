// What is taken out of a file. It is plain data, since it passes from the child process to the relay.

import type { Message } from '../../../../platform/messages.ts';

/** Where in a file, from the outside in: `['reports/q3.xlsx', 'sheet Budget']`. Empty for the file itself. */
export type Place = readonly string[];

export interface Passage {
  place: Place;
  text: string;
  /** Scanned, but not given to the recipient as text: metadata, deleted text, or another form of a passage. */
  hidden?: boolean;
  /** The strings that stand in binary data, many of them by chance. */
  binary?: boolean;
}

export interface UnreadablePart {
  place: Place;
  type: string;
  /** Why, and what to send instead. */
  reason: Message;
}

export interface Preview {
  type: 'image/png' | 'image/jpeg';
  bytes: Uint8Array;
}

export interface Extraction {
  type: string;
  /** In reading order. A text file's own text is the first. */
  passages: Passage[];
  unreadable: UnreadablePart[];
  preview?: Preview;
}

export const TEXT_TYPE = 'text/plain';
export const UNKNOWN_TYPE = 'application/octet-stream';

export function unreadableFile(type: string, reason: Message): Extraction {
  return { type, passages: [], unreadable: [{ place: [], type, reason }] };
}
