// Files are sealed and kept as letters are: checked, exported, backed up, pruned and erased.

import { describe, expect, test } from 'vitest';
import { verify } from '../../../../src/index.ts';
import { DAY } from '../../../../src/platform/clock.ts';
import { backupOf, relayToRestoreInto, restoreInto } from '../../../support/backups.js';
import {
  downloadText,
  fileRows,
  NO_FILES,
  outcomeOf,
  REPORT,
  sendFiles,
  sha256,
  upload,
} from '../../../support/files.js';
import { onPostgres } from '../../../support/home.js';
import { findingsIn, intruderOn } from '../../../support/intruder.js';
import { refusalOf, startRelay } from '../../../support/relay.js';

const exportOf = async (relay, box = 'grok') => (await relay.home.run(['export', box])).stdout;

describe('a changed row', () => {
  const PLANTED = Buffer.from('Planted words.');
  // The gate's text has no byte order mark, so it is a piece of its own.
  const WITH_MARK = `\ufeff${REPORT}`;
  const edits = {
    'a byte': ({ change }) => change('file_pieces', { sha256: sha256(WITH_MARK) }, { data: PLANTED }),
    'the text': ({ change }) => change('file_pieces', { sha256: sha256(REPORT) }, { data: PLANTED }),
    'the text, with a manifest to match': async ({ change, read }, file_id) => {
      const { manifest } = await read('files', { id: file_id });
      await change('file_pieces', { sha256: sha256(REPORT) }, { data: PLANTED, sha256: sha256(PLANTED) });
      await change('files', { id: file_id }, { manifest: manifest.replace(sha256(REPORT), sha256(PLANTED)) });
    },
    'a missing piece': ({ remove }, file_id) => remove('file_pieces', { file_id }),
    'a missing file': ({ remove }) => remove('letter_files', { position: 0 }),
    'another file in its place': async ({ change, read }) =>
      change(
        'letter_files',
        { position: 0 },
        { file_id: (await read('letter_files', { position: 1 })).file_id },
      ),
  };

  test.each(Object.entries(edits))(
    'is tampered, cannot be forwarded, and is audited: %s',
    async (_, edit) => {
      const relay = await startRelay();
      const { id } = await sendFiles(relay, [
        { name: 'report.txt', text: WITH_MARK },
        { name: 'b.txt', text: 'Sound.' },
      ]);
      const intruder = intruderOn(relay);
      await edit(intruder, (await intruder.read('letter_files', { position: 0 })).file_id);

      const grok = relay.as('grok');
      expect((await refusalOf(grok.readLetter({ id, attachment: 'report.txt' }))).code).toBe('tampered');
      expect((await refusalOf(grok.sendLetter({ to: 'chatgpt', body: 'See.', forward: id }))).code).toBe(
        'tampered',
      );
      expect(await relay.alerts('letter.tampered')).toMatchObject([{ letter_id: id }]);
      expect(await findingsIn(relay)).toMatchObject([
        { code: 'broken_chain', detail: expect.stringContaining('file of letter 1') },
      ]);
      expect(await downloadText(relay, 'grok', id, 'b.txt')).toBe('Sound.');
    },
  );

  test('of the bytes is refused before a download begins, and fails the export', async () => {
    const relay = await startRelay();
    const { id } = await sendFiles(relay);
    await intruderOn(relay).change('file_pieces', {}, { data: PLANTED });
    expect((await refusalOf(downloadText(relay, 'grok', id))).code).toBe('tampered');
    expect((await verify(await exportOf(relay))).problems).toEqual([{ code: 'file_changed', seq: 1 }]);
    await intruderOn(relay).remove('file_pieces');
    expect((await verify(await exportOf(relay))).problems).toEqual([{ code: 'file_missing', seq: 1 }]);
  });
});

test('an export has the files, and the library and the command check each', async () => {
  const relay = await startRelay();
  await sendFiles(relay, []);
  await sendFiles(relay, [
    { name: 'report.txt', text: REPORT },
    { name: 'b.txt', text: 'Second.' },
  ]);
  const [head, plain, letter] = (await exportOf(relay)).trim().split('\n').map(JSON.parse);
  expect(plain).not.toHaveProperty('files');
  expect(letter.files.map((file) => Buffer.from(file, 'base64').toString())).toEqual([REPORT, 'Second.']);

  const [first, second] = letter.files;
  const cases = [
    [[first, second], []],
    [[second, first], ['file_changed']],
    [[first, '*'], ['file_changed']],
    [[first, second, second], ['file_changed']],
    [{ 0: first, 1: second }, ['file_changed']],
    [[first], ['file_missing']],
    [undefined, ['file_missing']],
  ];
  for (const [files, codes] of cases) {
    const input = [head, plain, { ...letter, files }].map((line) => JSON.stringify(line)).join('\n');
    const problems = codes.map((code) => ({ code, seq: 2 }));
    expect((await verify(input)).problems).toEqual(problems);
    expect(await relay.home.json(['verify', '-'], { input, code: codes.length })).toMatchObject({ problems });
  }
});

test('a restore brings the files back, on either database, and ends every link', async () => {
  const relay = await startRelay();
  const { id } = await sendFiles(relay);
  const { download_url } = await relay.as('grok').readLetter({ id, attachment: 'report.txt' });
  const copy = await relayToRestoreInto(relay, 'config');
  delete copy.deps.env.WAXBELL_DATABASE_URL;
  expect(await restoreInto(copy, await backupOf(relay))).toMatchObject({ findings: [] });
  const back = await relayToRestoreInto(relay, 'config');
  expect(await restoreInto(back, await backupOf(copy))).toMatchObject({ findings: [] });

  await back.startServe();
  expect(await downloadText(back, 'grok', id)).toBe(REPORT);
  expect((await back.as('grok').readLetter({ id, attachment: 'report.txt' })).text).toBe(REPORT);
  expect(await outcomeOf(fetch(download_url.replace(relay.url, back.url)))).toEqual([401, 'unauthorized']);
});

test('pruning keeps a file until the last letter that has it is pruned', async () => {
  const relay = await startRelay({ settings: { retention: { read_letters_days: 1 } } });
  const { id, copies } = await sendFiles(relay, undefined, { cc: ['chatgpt'] });
  const readAndWait = async (agent, letterId) => {
    await relay.as(agent).markRead({ ids: [letterId] });
    await relay.advance(3 * DAY);
  };
  await readAndWait('grok', id);
  expect((await refusalOf(downloadText(relay, 'grok', id))).code).toBe('pruned');
  expect(await downloadText(relay, 'chatgpt', copies[0].id)).toBe(REPORT);
  await readAndWait('chatgpt', copies[0].id);
  expect(await fileRows(relay)).toEqual(NO_FILES);
  expect(await verify(await exportOf(relay))).toMatchObject({ valid: true, letters: 1 });
});

test('erasing a letter leaves nothing of its files, its upload or its link', async () => {
  const relay = await startRelay();
  const [name, text] = ['quince-harvest.txt', 'The medlar crop is late.'];
  const files = [{ upload: (await upload(relay, name, text)).upload }];
  const { id } = await sendFiles(relay, files, { cc: ['chatgpt'], idempotency_key: 'once' });
  const { download_url } = await relay.as('grok').readLetter({ id, attachment: name });
  if (!onPostgres()) expect(await relay.everythingKept()).toContain(text);

  expect(await relay.home.json(['erase', id])).toMatchObject({ fetched_by: ['grok'] });
  expect(await outcomeOf(fetch(download_url))).toEqual([410, 'pruned']);
  expect((await refusalOf(sendFiles(relay, files))).code).toBe('not_found');
  expect(await fileRows(relay)).toEqual(NO_FILES);
  const kept = await relay.everythingKept();
  for (const words of [name, text]) expect(kept).not.toContain(words);
  expect([await findingsIn(relay), await relay.alerts('letter.tampered')]).toEqual([[], []]);
  expect((await relay.rows('boxes')).map(({ unread_bytes }) => unread_bytes)).toEqual([0, 0, 0]);
});
