// The places in a folder that zip or tar packs, and text files in the encodings that people save.

import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';

const textOf = ({ title, paragraphs }, ...more) => [title, ...paragraphs, ...more, ''].join('\r\n\r\n');

const PACKERS = {
  zip: (path, comment) => ['zip', ['-qry', ...(comment ? ['-z'] : []), path, '.']],
  'tar.gz': (path) => ['tar', ['-czf', path, '.']],
  tar: (path) => ['tar', ['--format=pax', '-cf', path, '.']],
};

function pack(extension, content, { folder }, { files = {}, link, comment }) {
  const root = mkdtempSync(join(folder, 'packed-'));
  mkdirSync(join(root, 'docs'));
  const ordinary = { 'README.md': textOf(content), 'docs/costs.csv': content.rows.join('\n') };
  for (const [name, data] of Object.entries({ ...ordinary, ...files })) writeFileSync(join(root, name), data);
  if (link) symlinkSync(link, join(root, 'latest'));
  const path = `${root}.${extension}`;
  execFileSync(...PACKERS[extension](path, comment), { cwd: root, input: comment });
  return readFileSync(path);
}

const IN_ARCHIVES = [
  ['text file', 'zip tar.gz', ({ remark }) => ({ files: { 'docs/notes.txt': remark } })],
  ['entry name', 'zip tar', ({ token }) => ({ files: { [`docs/${token}.txt`]: '' } })],
  ['link target', 'zip tar', ({ token }) => ({ link: `releases/${token}` })],
  ['comment', 'zip', ({ remark }) => ({ comment: remark })],
  [
    'PDF',
    'zip',
    async (content, { chromium }) => ({ files: { 'a.pdf': await chromium.pdf(content, content.remark) } }),
  ],
  [
    'picture',
    'zip',
    async ({ remark }, { chromium }) => ({ files: { 'a.png': await chromium.screenshot(remark) } }),
  ],
  [
    'inner zip',
    'tar.gz',
    (content, programs) => ({
      files: { 'old.zip': pack('zip', content, programs, { files: { 'a.txt': content.remark } }) },
    }),
  ],
];

export const ARCHIVE_PLACES = [
  ...IN_ARCHIVES.flatMap(([place, extensions, partsOf]) =>
    extensions.split(' ').map((extension) => ({
      place,
      extension,
      make: async (content, programs) => pack(extension, content, programs, await partsOf(content, programs)),
    })),
  ),
  ...['utf-8', 'utf-16le', 'tis-620'].map((encoding) => ({
    place: encoding,
    extension: 'txt',
    make: (content) => iconv.encode(textOf(content, content.remark), encoding, { addBOM: true }),
  })),
];
