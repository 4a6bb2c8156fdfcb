// A listing's filters, as they are given or as a cursor carries them.

import type { z } from 'zod';
import { decodeCursor } from '../access/cursors.ts';
import type { Identity } from '../access/identity.ts';
import { normalizeName } from '../access/names.ts';
import type { FOLDERS, listInbox } from './tools.ts';

export type ListArguments = z.output<typeof listInbox.input>;

export interface Selection {
  folder: (typeof FOLDERS)[number];
  from?: string;
  thread?: string;
  query?: string;
  after_seq?: number;
  /** The `seq` that the page before reached. */
  position?: number;
}

export function selectionIn(identity: Identity, box: string, args: ListArguments): Selection {
  const { folder, query, after_seq, cursor } = args;
  const [from, thread] = [args.from && normalizeName(args.from), args.thread?.trim().toLowerCase()];
  const selection = decodeCursor(identity, box, { folder, query, after_seq, from, thread }, cursor);
  return { ...selection, folder: selection.folder ?? 'unread' };
}
