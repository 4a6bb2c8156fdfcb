// node bench/files/make-large-files.js FOLDER: writes the files of the largest size that uploads.js sends.

import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import sharp from 'sharp';
import { MAX_FILE_BYTES } from '../../dist/relay/mail/files/limits.js';
import { letter } from '../speed/letters.js';

/** As many bytes of noise, at three to a pixel, make a PNG just under the limit. */
const PICTURE = { width: 3400, height: 2560, channels: 3 };

function text(bytes) {
  const lines = Array.from({ length: bytes / 1025 }, (_, number) => letter(number).draft.body);
  return Buffer.from(lines.join('\n'));
}

const noise = randomBytes(PICTURE.width * PICTURE.height * PICTURE.channels);

/** One is scanned on a thread, and the others are first read in a child process. */
const files = {
  'text.txt': text(MAX_FILE_BYTES),
  'text.txt.gz': gzipSync(text(MAX_FILE_BYTES - 32 * 1024), { level: 0 }),
  'noise.png': await sharp(noise, { raw: PICTURE }).png().toBuffer(),
};

for (const [name, bytes] of Object.entries(files))
  writeFileSync(join(process.argv[2], name), bytes, { flush: true });
