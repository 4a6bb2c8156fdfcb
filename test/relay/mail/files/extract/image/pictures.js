// Pictures for the tests, and what the scanner finds in one.

import { deflateSync } from 'node:zlib';
import sharp from 'sharp';
import {
  readChunks,
  writeChunks,
} from '../../../../../../src/relay/mail/files/extract/image/containers/png.ts';
import { readImage } from '../../../../../../src/relay/mail/files/extract/image/index.ts';
import { Scanner } from '../../../../../../src/scan/scanner.ts';
import { draws } from '../../../../../scan/cases/fill.js';

export const PASSWORD = ['Otter', 4826].join('');
export const TOKEN = draws('pictures').github();

const scanner = new Scanner();

/** The values that the scanner finds in any form of the image's text. */
export async function leaksIn(image) {
  const { text, forms } = await readImage(image);
  const leaks = new Set();
  for (const form of [text, ...forms])
    for (const { start, end } of await scanner.scan(form)) leaks.add(form.slice(start, end));
  return [...leaks];
}

export function blank({ width = 16, height = 16, background = 'white' } = {}) {
  return sharp({ create: { width, height, channels: 4, background } });
}

/** Pango markup on a background, as a PNG. */
export async function picture(
  markup,
  { ink = 'black', background = 'white', font = 'DejaVu Sans', dpi = 130, ...size } = {},
) {
  const text = {
    text: `<span foreground="${ink}">${markup}</span>`,
    font: `${font},Loma 11`,
    dpi,
    rgba: true,
  };
  const { data, info } = await sharp({ text }).png().toBuffer({ resolveWithObject: true });
  return blank({ width: info.width + 40, height: info.height + 40, background, ...size })
    .composite([{ input: data, left: 20, top: 20 }])
    .png()
    .toBuffer();
}

/** The PNG with more chunks, each `[type, ...parts]`, after its pixels. */
export function withChunks(png, ...added) {
  const { chunks } = readChunks(png);
  const more = added.map(([type, ...parts]) => ({
    type,
    data: Buffer.concat(parts.map((part) => Buffer.from(part))),
  }));
  return writeChunks(chunks.toSpliced(-1, 0, ...more));
}

export function withSegment(jpeg, marker, ...parts) {
  const data = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const header = Buffer.from([0xff, marker, (data.length + 2) >> 8, (data.length + 2) & 0xff]);
  return Buffer.concat([jpeg.subarray(0, 2), header, data, jpeg.subarray(2)]);
}

export function words32(...numbers) {
  return Buffer.from(Uint32Array.from(numbers).buffer).swap32();
}

/** An animated PNG: `first`, and then each of `later` drawn at its `left`. */
export function animatedPng(first, later) {
  const frames = later.flatMap(({ png, left }, index) => {
    const { chunks } = readChunks(png);
    const pixels = chunks.filter(({ type }) => type === 'IDAT').map(({ data }) => data);
    return [
      ['fcTL', words32(2 * index), chunks[0].data.subarray(0, 8), words32(left, 0, 0x1000a), [0, 0]],
      ['fdAT', words32(2 * index + 1), ...pixels],
    ];
  });
  const { chunks } = readChunks(withChunks(first, ...frames));
  return writeChunks(chunks.toSpliced(1, 0, { type: 'acTL', data: words32(later.length, 0) }));
}

/** A PNG that claims a size, and has almost no pixels. */
export function claimingSize(width, height) {
  return writeChunks([
    { type: 'IHDR', data: Buffer.concat([words32(width, height), Buffer.from([8, 0, 0, 0, 0])]) },
    { type: 'IDAT', data: deflateSync(Buffer.alloc(8)) },
    { type: 'IEND', data: Buffer.alloc(0) },
  ]);
}
