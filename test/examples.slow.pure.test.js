import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { ROOT } from './support/home.js';

test('two-assistants.js carries a question and its answer', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, ['examples/two-assistants.js'], {
    cwd: ROOT,
  });
  expect(stdout.split('\n')).toEqual([
    'muse sent a letter, and has 19 sends left.',
    "grok's bell rang: You have new mail. Check your inbox.",
    'grok read, from muse: พรุ่งนี้กรุงเทพฝนตกไหม',
    'muse got, from grok: ตกช่วงบ่าย พกร่มด้วย',
    '',
  ]);
});
