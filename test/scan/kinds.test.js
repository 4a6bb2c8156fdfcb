// Model-labelled cases, written after trials on public text. {{hex:8}} stands for a random run.

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Scanner } from '../../src/scan/scanner.ts';
import { draws } from './cases/fill.js';

const scanner = new Scanner();
const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

test.each(JSON.parse(read('cases/kinds.json')))('$want: $kind (%#)', async ({ want, text: template }) => {
  for (let seed = 0; seed < 20; seed++) {
    const draw = draws(`${template}/${seed}`);
    const runs = [];
    const text = template.replace(/\{\{(\w+):(\d+)\}\}/g, (_, alphabet, length) => {
      runs.push(draw.run(alphabet, Number(length)));
      return runs.at(-1);
    });
    if (want === 'pass') expect(await scanner.scan(text), text).toEqual([]);
    else {
      const left = (await scanner.redact(text)).text.replace(/\[redacted: .*?\]/g, '¤');
      const written = template.replace(/\{\{.*?\}\}/g, '¤');
      expect(
        runs.filter((run) => left.includes(run) && !written.includes(run)),
        text,
      ).toEqual([]);
      expect(await scanner.scan(text), text).not.toEqual([]);
    }
  }
});

test("this project's lock file passes", async () => {
  expect(await scanner.scan(read('../../package-lock.json'))).toEqual([]);
});
