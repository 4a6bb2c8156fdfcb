// Tesseract, offline. Each language has a thread that starts when it is first needed and stays for the next picture.

import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import type { Worker } from 'tesseract.js';
import type { Strip } from './strip.ts';

export type OcrLanguage = 'eng' | 'tha';

/** `left` and `right` are columns of the strip. */
export interface Word {
  text: string;
  /** From 0 to 100. */
  confidence: number;
  left: number;
  right: number;
}

/** The height to which a typical letter is scaled, and the white border around the line, in pixels. */
const LETTER_SIZE = 24;
const BORDER = 10;

const workers = new Map<OcrLanguage, Promise<Worker>>();

async function startWorker(language: OcrLanguage): Promise<Worker> {
  const { createWorker, OEM, PSM } = (await import('tesseract.js')).default;
  const dataPackage = createRequire(import.meta.url).resolve(`@tesseract.js-data/${language}/package.json`);
  const worker = await createWorker(language, OEM.LSTM_ONLY, {
    // Without these two it downloads the data, and keeps a copy in the working directory.
    langPath: join(dirname(dataPackage), '4.0.0_best_int'),
    cacheMethod: 'none',
    // Without a handler, a failed job also throws where nothing can catch it.
    errorHandler: () => {},
  });
  await worker.setParameters({
    tessedit_pageseg_mode: PSM.SINGLE_LINE,
    // A strip is never light on dark, so a second try at a doubtful line would be wasted.
    tessedit_do_invert: '0',
    user_defined_dpi: '300',
    debug_file: '/dev/null',
  });
  return worker;
}

export async function recognize(
  { data, width, height, size }: Strip,
  language: OcrLanguage,
): Promise<Word[]> {
  const worker = workers.get(language) ?? startWorker(language);
  workers.set(language, worker);
  const scale = LETTER_SIZE / size;
  const png = await sharp(data, { raw: { width, height, channels: 1 } })
    .resize(Math.ceil(width * scale))
    .extend({ top: BORDER, left: BORDER, bottom: BORDER, right: BORDER, background: 'white' })
    .toColourspace('b-w')
    .png({ compressionLevel: 0 })
    .toBuffer();
  const { blocks } = (await (await worker).recognize(png, {}, { text: false, blocks: true })).data;
  const words = (blocks ?? [])
    .flatMap(({ paragraphs }) => paragraphs)
    .flatMap(({ lines }) => lines)
    .flatMap(({ words }) => words);
  return words.map(({ text, confidence, bbox }) => ({
    text,
    confidence,
    left: (bbox.x0 - BORDER) / scale,
    right: (bbox.x1 - BORDER) / scale,
  }));
}

/** Ends the threads, which would keep the process alive. */
export async function stopOcr(): Promise<void> {
  const running = [...workers.values()];
  workers.clear();
  for (const worker of running) await (await worker).terminate();
}
