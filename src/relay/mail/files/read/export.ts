// A letter as a line of an export, with its files as they are stored, valid or not. `verify` judges them.

import type { Db } from '../../../../platform/store/store.ts';
import { parseObject } from '../../../../seal/encoding.ts';
import type { ExportedLetter } from '../../../../seal/format.ts';
import { type StoredLetter, toSealedLetter } from '../../../boxes/letters.ts';
import { MAX_FILES } from '../limits.ts';
import { findFileRow, findPiece } from '../storage/read.ts';

export async function toExportedLetter(db: Db, letter: StoredLetter): Promise<ExportedLetter> {
  const attachments = parseObject(letter.content ?? '')?.attachments;
  if (!Array.isArray(attachments)) return toSealedLetter(letter);

  const positions = attachments.slice(0, MAX_FILES).keys();
  const files = await Promise.all(Array.from(positions, (position) => readBase64(db, letter.id, position)));
  // The letter may have been pruned since its row was read, and its files with it.
  const current = await db.selectFrom('letters').selectAll().where('id', '=', letter.id).executeTakeFirst();
  return current?.content === null ? toSealedLetter(current) : { ...toSealedLetter(letter), files };
}

/** Null if any of it is missing. */
async function readBase64(db: Db, letterId: string, position: number): Promise<string | null> {
  const row = await findFileRow(db, letterId, position);
  const hashes = row && parseObject(row.manifest)?.bytes;
  if (!row || !Array.isArray(hashes)) return null;
  const pieces: Buffer[] = [];
  for (const sha256 of hashes) {
    const piece = await findPiece(db, row.id, String(sha256));
    if (!piece) return null;
    pieces.push(piece);
  }
  return Buffer.concat(pieces).toString('base64');
}
