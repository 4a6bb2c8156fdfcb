// A backup is a stranger's word. Whatever is wrong with it, the error says so and nothing is restored.

import { readdirSync, readFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_LINE_BYTES, readLines } from '../../../src/app/backup/json-lines.ts';
import { restoreBackup } from '../../../src/app/backup/restore.ts';
import { initHome } from '../../../src/app/init.ts';
import {
  backupOf,
  everyRow,
  filesIn,
  fileWith,
  relayToRestoreInto,
  relayWithMail,
  restoreInto,
  rewritten,
  textOf,
} from '../../support/backups.js';
import { TestChain } from '../../support/exports.js';
import { connect } from '../../support/store.js';

const complaintAbout = ({ deps }, file) =>
  restoreBackup(deps, file).then(
    () => 'It was restored.',
    ({ message }) => message,
  );

test('a file that is damaged, or of another kind, is refused before the home is touched', async () => {
  const relay = await relayWithMail();
  const file = await backupOf(relay);
  const [bytes, text] = [readFileSync(file), textOf(file)];
  const changed = (change) => rewritten(file, change);
  const withoutLastLine = text.slice(0, text.lastIndexOf('{"sha256"'));
  const files = [
    ['Cannot read', `${file}.missing`],
    ['is not a file', relay.home.root],
    ['it is empty', fileWith('')],
    ['not a gzip file', fileWith('my notes\n')],
    ['an SQLite database', fileWith('SQLite format 3\0')],
    ['the export of one box', fileWith(new TestChain({ length: 2 }).export())],
    ['does not start with a header', fileWith(gzipSync('null\nnull\n'))],
    ['cut short', fileWith(bytes.subarray(0, bytes.length / 2))],
    ['cut short', fileWith(bytes.subarray(0, -1))],
    ['cut short', fileWith(gzipSync(text.slice(0, -10)))],
    ['checksum', fileWith(gzipSync(withoutLastLine))],
    ['checksum', fileWith(gzipSync(text.replace('Third.', 'Fifth.')))],
    ['is repeated', fileWith(Buffer.concat([bytes, bytes]))],
    ['not JSON', fileWith(gzipSync(text.replace('\n[', '\n')))],
    ['a line is longer', fileWith(gzipSync(withoutLastLine + ' '.repeat(MAX_LINE_BYTES + 1)))],
    ['a newer waxbell', changed(({ header }) => Object.assign(header, { v: 2 }))],
    ['a newer waxbell', changed(({ header }) => header.migrations.push('9999-later'))],
    ['its list of migrations', changed(({ header }) => header.migrations.splice(0, 7))],
    ['does not start with a header', changed(({ header }) => Object.assign(header.keys, { '../x': 'x' }))],
    ['lacks the table', changed(({ tables }) => tables.pop())],
    ['is repeated', changed(({ tables, table }) => tables.push(table('letters')))],
    ['not one that its migrations make', changed(({ table }) => table('agents').columns.push('"; drop'))],
    ['does not fit letters', changed(({ table }) => table('letters').rows[0].pop())],
    ['does not fit letters', changed(({ table }) => table('letters').rows[0].fill(null))],
    ['does not fit letters', changed(({ table }) => table('letters').rows[0].fill({}))],
  ];

  const copy = await relayToRestoreInto(relay);
  for (const [words, path] of files) expect(await complaintAbout(copy, path)).toContain(words);
  expect(readdirSync(copy.home.root)).toEqual([]);
  expect(await everyRow((await connect(copy.home)).db)).toEqual({});
});

test('a fault that shows only while loading takes all of the restore back', async () => {
  const relay = await relayWithMail();
  const file = await backupOf(relay);
  const changed = (change) => rewritten(file, change);
  const files = [
    ['refuses a row of sends', changed(({ table }) => table('sends').rows.push(table('sends').rows[0]))],
    ['exactly one relay', changed(({ table }) => table('relay').rows.pop())],
    ['epoch cannot be raised', changed(({ table }) => table('relay').rows[0].splice(2, 1, 2 ** 53))],
    ['keys do not fit', changed(({ header }) => Object.assign(header.keys, { 'signing-key.pem': 'x' }))],
    ['keys do not fit', changed(({ header }) => delete header.keys['credential-secret'])],
  ];

  const copy = await relayToRestoreInto(relay, 'config');
  await initHome(copy.deps);
  const { db } = await connect(copy.home);
  const state = async () => [await everyRow(db), filesIn(copy.home.keys), readdirSync(copy.home.keys)];
  const before = await state();
  for (const [words, path] of files) {
    expect(await complaintAbout(copy, path)).toContain(words);
    expect(await state()).toEqual(before);
  }
  expect(await restoreInto(copy, file)).toMatchObject({ letters: 3, findings: [] });
});

test('no flipped bit and no cut goes unnoticed, unless the lines are the same for it', async () => {
  const file = await backupOf(await relayWithMail());
  const bytes = readFileSync(file);
  const read = async (path) => {
    const [handle, lines] = [await open(path), []];
    try {
      for await (const line of readLines(handle)) lines.push(line);
      return Buffer.concat(lines).toString();
    } catch ({ message }) {
      return message.slice(0, message.indexOf(','));
    } finally {
      await handle.close();
    }
  };
  const whole = await read(file);
  expect(whole).toContain('Third.');

  const property = fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(7), async (at, bit) => {
    const flipped = Buffer.from(bytes);
    flipped[at] ^= 1 << bit;
    expect(['The file is damaged', whole]).toContain(await read(fileWith(flipped)));
    expect(await read(fileWith(bytes.subarray(0, at)))).toBe('The file is damaged');
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test('a backup that was unpacked on its way is as good as the packed one', async () => {
  const relay = await relayWithMail();
  const unpacked = fileWith(textOf(await backupOf(relay)));
  const restored = await restoreInto(await relayToRestoreInto(relay, 'config'), unpacked);
  expect(restored).toMatchObject({ letters: 3, findings: [] });
});
