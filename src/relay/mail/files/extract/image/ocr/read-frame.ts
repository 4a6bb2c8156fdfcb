// Finds and reads the text of one frame, whichever way up it is and whatever shows through its transparent parts.

import { createHash } from 'node:crypto';
import sharp from 'sharp';
import type { Frame } from '../decode.ts';
import { findLines, type Line, sum } from './lines.ts';
import { CONFIDENT, type Reading, readStrip, type SpacedWord } from './read-strip.ts';
import { findShapes } from './shapes.ts';
import { cutStrip, type Strip } from './strip.ts';
import { tiltOf } from './tilt.ts';

export interface ReadLine extends Line, Reading {}

interface FoundLine {
  line: Line;
  strip: Strip;
}

/** A frame with this many letters read confidently is the right way up. */
const ENOUGH_LETTERS = 12;
/** So many of the longest lines are read to judge another way up. */
const SAMPLE_LINES = 3;

/** One for each image: its frames repeat most of each other's lines, and each line is read once. */
export class FrameReader {
  readonly #readings = new Map<string, Reading>();

  /** The lines of each way to see the frame. */
  async *read(frame: Frame): AsyncGenerator<ReadLine[]> {
    for await (const view of opaqueViews(frame)) yield await this.#readAnyWayUp(view);
  }

  async #readAnyWayUp(frame: Frame): Promise<ReadLine[]> {
    const found = await linesIn(frame);
    let best = await this.#readLines(found);
    if (confidentLetters(best) >= Math.max(ENOUGH_LETTERS, letters(best) / 4)) return best;

    // A strip's bytes in reverse are the strip upside down, so one more search for lines serves all three turns.
    const sideways = await linesIn(await turned(frame, 90));
    const samples = new Map([
      [90, longest(sideways)],
      [180, longest(found).map(upsideDown)],
      [270, longest(sideways).map(upsideDown)],
    ]);
    for (const [degrees, sample] of samples) {
      if (confidentLetters(await this.#readLines(sample)) < ENOUGH_LETTERS / 2) continue;
      const lines = await this.#readLines(
        degrees === 90 ? sideways : await linesIn(await turned(frame, degrees)),
      );
      if (confidentLetters(lines) > confidentLetters(best)) best = lines;
    }
    return best;
  }

  async #readLines(found: FoundLine[]): Promise<ReadLine[]> {
    const lines: ReadLine[] = [];
    for (const { line, strip } of found) {
      const key = createHash('sha256').update(strip.data).digest('base64');
      const reading = this.#readings.get(key) ?? (await readStrip(strip));
      this.#readings.set(key, reading);
      if (!isNoise(reading.words)) lines.push({ ...line, ...reading });
    }
    return lines;
  }
}

async function linesIn(frame: Frame): Promise<FoundLine[]> {
  const shapes = findShapes(frame);
  const tilt = tiltOf(shapes);
  const level = tilt ? await turned(frame, -tilt) : frame;
  return findLines(tilt ? findShapes(level) : shapes).flatMap((line) => {
    const strip = cutStrip(level, line);
    return strip ? { line, strip } : [];
  });
}

function longest(found: FoundLine[]): FoundLine[] {
  return found.toSorted((a, b) => b.strip.width - a.strip.width).slice(0, SAMPLE_LINES);
}

function upsideDown({ line, strip }: FoundLine): FoundLine {
  return { line, strip: { ...strip, data: Buffer.from(strip.data).reverse() } };
}

/** What Tesseract makes of an icon, a twig or the edge of a large letter. A password is doubtful too, but longer. */
function isNoise(words: SpacedWord[]): boolean {
  return words.every(
    ({ text, confidence }) => (confidence < 60 && text.length < 4) || /^[-—~_]+$/.test(text),
  );
}

function letters(lines: ReadLine[], leastConfidence = 0): number {
  const words = lines.flatMap((line) => line.words).filter(({ confidence }) => confidence >= leastConfidence);
  return sum(words.map(({ text }) => text.match(/[\p{L}\p{M}]{3,}/gu)?.join('').length ?? 0));
}

function confidentLetters(lines: ReadLine[]): number {
  return letters(lines, CONFIDENT);
}

/** A frame with transparency is seen on white, on black, and with the colours that its transparent pixels hide. */
async function* opaqueViews(frame: Frame): AsyncGenerator<Frame> {
  if (!isOpaque(frame))
    for (const background of ['white', 'black'])
      yield { ...frame, data: await open(frame).flatten({ background }).ensureAlpha().raw().toBuffer() };
  yield frame;
}

function isOpaque({ data }: Frame): boolean {
  for (let at = 3; at < data.length; at += 4) if (data[at] !== 255) return false;
  return true;
}

async function turned(frame: Frame, degrees: number): Promise<Frame> {
  const { data, info } = await open(frame).rotate(degrees).raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

function open({ data, width, height }: Frame): sharp.Sharp {
  return sharp(data, { raw: { width, height, channels: 4 } });
}
