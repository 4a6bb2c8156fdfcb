import { expect, test } from 'vitest';
import { toText } from '../../../../../../src/relay/mail/files/extract/image/ocr/forms.ts';
import { randomWord } from '../../../../../support/secrets.js';

function lineOf(text) {
  const words = [{ text, confidence: 50, left: 0, right: 500, gap: 0 }];
  return {
    left: 0,
    top: 0,
    right: 500,
    bottom: 10,
    baseline: 10,
    size: 10,
    slope: 0,
    words,
    cautious: words,
  };
}

test.each([
  ['github pat', 'github_pat_'],
  ['github pat ', 'github_pat_'],
  ['sk live ', 'sk_live_'],
  ['ghp ', 'ghp_'],
])('the prefix that OCR reads as %j is mended to %s', (read, prefix) => {
  const rest = `11${randomWord(34)}`;
  expect(toText([lineOf(`TOKEN=${read}${rest}`)]).forms).toContain(`TOKEN=${prefix}${rest}`);
});
