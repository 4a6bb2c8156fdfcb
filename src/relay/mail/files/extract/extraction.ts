// What is taken out of a file. It is plain data, since it passes from the child process to the relay.

/** Where in a file, from the outside in: `['reports/q3.xlsx', 'sheet Budget']`. Empty for the file itself. */
export type Place = readonly string[];

export interface Passage {
  place: Place;
  text: string;
  /** Scanned, but not given to the recipient as text: metadata, deleted text, or another form of a passage. */
  hidden?: boolean;
}

export type UnreadableReason =
  | 'unknown_type'
  | 'encrypted'
  | 'damaged'
  | 'legacy_office'
  | 'macros'
  | 'unreadable_text'
  | 'unreadable_picture'
  | 'stray_data'
  | LimitName;

export type LimitName =
  | 'seconds'
  | 'memoryMib'
  | 'unpackedMib'
  | 'depth'
  | 'entries'
  | 'pages'
  | 'pictures'
  | 'megapixels'
  | 'characters';

export interface UnreadablePart {
  place: Place;
  type: string;
  reason: UnreadableReason;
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

export class UnreadableError extends Error {
  override readonly name = 'UnreadableError';
  readonly reason: UnreadableReason;

  constructor(reason: UnreadableReason) {
    super(reason);
    this.reason = reason;
  }
}
