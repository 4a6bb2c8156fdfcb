#!/usr/bin/env node
// Becomes dist/main.js. It runs the command's CommonJS chunks from dist/bin/chunks, each when first required.
// That one file stays open, so a process goes on with its own code after a rebuild or an upgrade has replaced it.

import { openSync, readSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { compileFunction } from 'node:vm';

const BIN = new URL('bin/', import.meta.url);
const requirePackage = createRequire(import.meta.url);
const file = openSync(new URL('chunks', BIN));

function read(start, length) {
  const bytes = Buffer.allocUnsafe(length);
  readSync(file, bytes, 0, length, start);
  return bytes;
}

// The file is a 32-bit length, a JSON index of that length with each chunk's name and size, and the chunks.
const indexSize = read(0, 4).readUInt32BE();
const chunks = new Map();
let position = 4 + indexSize;
for (const [name, size] of JSON.parse(read(4, indexSize))) {
  chunks.set(`./${name}`, { start: position, size });
  position += size;
}

function require(name) {
  const chunk = chunks.get(name);
  if (!chunk) return requirePackage(name);
  if (!chunk.module) {
    const filename = fileURLToPath(new URL(name, BIN));
    const source = read(chunk.start, chunk.size).toString();
    chunk.module = { exports: {} };
    const run = compileFunction(source, ['require', 'module', 'exports', '__filename'], { filename });
    run(require, chunk.module, chunk.module.exports, filename);
  }
  return chunk.module.exports;
}

require('./main.js');
