// Tesseract, offline. Each language has a thread that starts when it is first needed and stays for the next picture.

import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Worker } from 'tesseract.js';

export type OcrLanguage = 'eng' | 'tha';

const workers = new Map<OcrLanguage, Promise<Worker>>();

async function startWorker(language: OcrLanguage): Promise<Worker> {
  const { createWorker, OEM } = (await import('tesseract.js')).default;
  const dataPackage = createRequire(import.meta.url).resolve(`@tesseract.js-data/${language}/package.json`);
  return createWorker(language, OEM.LSTM_ONLY, {
    // Without these two it downloads the data, and keeps a copy in the working directory.
    langPath: join(dirname(dataPackage), '4.0.0_best_int'),
    cacheMethod: 'none',
  });
}

export async function recognize(png: Buffer, language: OcrLanguage): Promise<string> {
  const worker = workers.get(language) ?? startWorker(language);
  workers.set(language, worker);
  return (await (await worker).recognize(png)).data.text;
}

/** Ends the threads, which would keep the process alive. */
export async function stopOcr(): Promise<void> {
  const running = [...workers.values()];
  workers.clear();
  for (const worker of running) await (await worker).terminate();
}
