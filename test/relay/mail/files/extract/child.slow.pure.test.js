import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { findSandboxes } from '../../../../../src/relay/mail/files/extract/child-sandbox.ts';
import { extractInChild } from '../../../../../src/relay/mail/files/extract/extract-in-child.ts';
import { LIMITS } from '../../../../../src/relay/mail/files/extract/limits.ts';
import { scanFile } from '../../../../../src/relay/mail/files/screen/scan-file.ts';
import { concat, docxOf, emfOf, fakePassword, numbers, pdfOf, pictureOf, scanner, zipOf } from './samples.js';

const reasonOf = async (bytes, limits) =>
  (await extractInChild(bytes, { ...LIMITS, ...limits })).unreadable[0]?.reason.en;

test('a child that passes its time or its memory is stopped', async () => {
  expect(await reasonOf(pdfOf(), { seconds: 0.001 })).toMatch(/takes more than 0.001 seconds/);
  expect(await reasonOf(gzipSync(Buffer.alloc(300 << 20, ' ')), { memoryMib: 150 })).toMatch(
    /more than 150 MiB of memory/,
  );
});

test('too many pictures are refused before one is read', async () => {
  const zip = zipOf({ 'a.png': 'not', 'b.png': 'read' });
  expect(await reasonOf(zip, { pictures: 1 })).toMatch(/more than 1 pictures/);
});

test.runIf(process.platform === 'linux')(
  'where bubblewrap cannot run, the child still reads, with no environment and at the lowest priority, and ends',
  async () => {
    const read = (path) => readFileSync(`/proc/${path}`, 'utf8');
    const children = () =>
      readdirSync('/proc/self/task')
        .flatMap((task) => read(`self/task/${task}/children`).match(/\d+/g) ?? [])
        .filter(
          (pid) => read(`${pid}/cmdline`).includes('child.js') && !read(`${pid}/cmdline`).includes('false'),
        );
    await expect.poll(children).toEqual([]);
    const reading = extractInChild(await pictureOf('Hello'), LIMITS, [{ program: '/bin/false', args: [] }]);
    await expect.poll(children).toHaveLength(1);
    const [pid] = children();
    expect(
      read(`${pid}/environ`)
        .split('\0')
        .filter((line) => line && !line.startsWith('NODE_CHANNEL')),
    ).toEqual([]);
    await expect.poll(() => read(`${pid}/stat`).split(' ')[18]).toBe('19');
    expect((await reading).passages[0].text).toContain('Hello');
    await expect.poll(children).toEqual([]);
  },
);

test.runIf(process.platform === 'linux')("the sandbox has waxbell's code, and no file beside it", () => {
  const root = new URL('../../../../../', import.meta.url);
  const [{ program, args }] = findSandboxes(root);
  const paths = ['package.json', 'README.md', import.meta.url].map((name) => new URL(name, root).pathname);
  const script = `${JSON.stringify(paths)}.map(fs.existsSync).join()`;
  expect(execFileSync(program, [...args, '-p', script], { env: {} }).toString()).toBe('true,false,false\n');
});

test.runIf(process.platform === 'linux')("the sandbox does not share the relay's network", () => {
  const [{ program, args }] = findSandboxes(new URL('../../../../../', import.meta.url));
  const inside = execFileSync(program, [...args, '-p', "fs.readlinkSync('/proc/self/ns/net')"], { env: {} });
  expect(inside.toString().trim()).not.toBe(readlinkSync('/proc/self/ns/net'));
});

test.runIf(process.platform === 'linux')('the parsers run in the sandbox, and not beside it', async () => {
  const [{ program, args }] = findSandboxes(new URL('../../../../../', import.meta.url));
  const hidden = ['--tmpfs', resolve('node_modules/yauzl')];
  const withoutZip = { program, args: args.toSpliced(args.indexOf('--'), 0, ...hidden) };
  const denied = { program: '/bin/false', args: [] };
  for (const sandboxes of [[withoutZip], [denied, withoutZip]])
    await expect(extractInChild(zipOf({ a: 'b' }), LIMITS, sandboxes)).rejects.toThrow(/could not be loaded/);
});

/** With a palette of greys, and its rows from the bottom up. */
async function dibOf(text) {
  const pixels = await sharp(await pictureOf(text))
    .flip()
    .toColourspace('b-w')
    .raw()
    .toBuffer();
  const greys = Array.from({ length: 256 }, (_, grey) => grey * 0x010101);
  return {
    header: concat(numbers(4, 40, 900, 80), numbers(2, 1, 8), numbers(4, 0, 0, 0, 0, 0, 0, ...greys)),
    pixels,
  };
}

test.each([
  [
    'a BMP',
    undefined,
    ({ header, pixels }) => concat('BM', numbers(4, 0, 0, 14 + header.length), header, pixels),
  ],
  [
    'an EMF in a document',
    'word/a.emf',
    ({ header, pixels }) => {
      const places = numbers(4, 80, header.length, 80 + header.length, pixels.length);
      return docxOf('', {
        'word/a.emf': emfOf([81, concat(Buffer.alloc(40), places, Buffer.alloc(16), header, pixels)]),
      });
    },
  ],
])('the bitmap in %s is read', async (_, place, make) => {
  const { findings } = await scanFile(scanner, {
    name: 'a',
    bytes: make(await dibOf(`Password: ${fakePassword()}`)),
  });
  expect([findings[0].kind, findings[0].place]).toEqual(['secret/password', place]);
});
