import { expect, test, vi } from 'vitest';
import { HOUR } from '../../../../src/platform/clock.ts';
import { deleteExpiredFiles } from '../../../../src/relay/mail/files/storage/delete.ts';
import { DamagedFileError, StoredFile } from '../../../../src/relay/mail/files/storage/read.ts';
import { attachFiles, detachFiles } from '../../../../src/relay/mail/files/storage/references.ts';
import { writeFile } from '../../../../src/relay/mail/files/storage/write.ts';
import { fileRows, NO_FILES, sha256 } from '../../../support/files.js';
import { refusalOf, startRelay } from '../../../support/relay.js';

/** Over four pieces, with characters of every length at their edges. */
const TEXT = Array.from({ length: 90_000 }, (_, line) => `${line}ก🔔é`).join('');
const CONTENT = { bytes: Buffer.from(TEXT), sha256: sha256(TEXT), text: Buffer.from(TEXT) };

const attach = ({ store, clock }, letterIds) =>
  store.write((tx) =>
    attachFiles(
      tx,
      letterIds.map((id) => ({ id })),
      [{ id: 'file' }],
      clock.now(),
    ),
  );

test('a text file is stored once, and any range of it comes back whole across its pieces', async () => {
  const { owner } = await startRelay({ agents: {} });
  await writeFile(owner, 'file', CONTENT);
  await attach(owner, ['letter']);
  const row = await owner.store.db.selectFrom('files').selectAll().executeTakeFirst();
  expect(row.stored_bytes).toBe(CONTENT.bytes.length);

  const file = await StoredFile.open(owner, 'letter', 0, CONTENT.sha256);
  const characters = [...TEXT];
  const edge = JSON.parse(row.manifest).text[0].length;
  for (const [start, end] of [
    [edge - 3, edge + 3],
    [edge, edge + 1],
    [edge - 1, edge],
    [characters.length - 2, 1e9],
  ])
    expect(await file.text(start, end)).toBe(characters.slice(start, end).join(''));
  expect([file.textLength, sha256(await file.text(0, 1e9))]).toEqual([characters.length, CONTENT.sha256]);
  await file.verifyAll();
});

test('what an interrupted write left is deleted when the file expires', async () => {
  const relay = await startRelay({ agents: {} });
  const { store } = relay.owner;
  const write = store.write.bind(store);
  vi.spyOn(store, 'write').mockImplementationOnce(write).mockRejectedValueOnce(new Error('disk full'));
  await expect(writeFile(relay.owner, 'file', CONTENT)).rejects.toThrow('disk full');
  expect(await fileRows(relay)).toMatchObject({ files: 1, file_pieces: 2 });
  await relay.advance(HOUR);
  expect(await fileRows(relay)).toEqual(NO_FILES);
});

test('a file whose last letter is gone cannot be attached again, and its readers get no partial bytes', async () => {
  const relay = await startRelay({ agents: {} });
  const { owner } = relay;
  await writeFile(owner, 'file', CONTENT);
  await attach(owner, ['first', 'second']);
  const file = await StoredFile.open(owner, 'second', 0, CONTENT.sha256);
  await owner.store.write((tx) => detachFiles(tx, ['first']));
  await deleteExpiredFiles(owner);
  await file.verifyBytes();

  await owner.store.write((tx) => detachFiles(tx, ['second']));
  expect((await refusalOf(attach(owner, ['third']))).code).toBe('not_found');
  await deleteExpiredFiles(owner);
  expect(await fileRows(relay)).toEqual(NO_FILES);
  await expect(file.verifyBytes()).rejects.toThrow(DamagedFileError);
});
