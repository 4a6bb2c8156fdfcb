// Scores every set of labelled letters in sets/, for the scanner and for secretlint alone.

import { readdirSync } from 'node:fs';
import { lintSource } from '@secretlint/core';
import { creator } from '@secretlint/secretlint-rule-preset-recommend';
import { withMarkers } from '../../dist/scan/markers.js';
import { Scanner } from '../../dist/scan/scanner.js';

const SEEDS = [1, 2, 3, 4, 5];

/** This many characters in a row, left of a secret, are a part of it. */
const PIECE = 6;

const scanner = new Scanner();

/** Each gives the letter with what it found taken out. */
const GATES = {
  waxbell: async (text) => (await scanner.redact(text)).text,
  async secretlint(text) {
    const { messages } = await lintSource({
      source: { content: text, filePath: 'letter.txt', ext: '.txt', contentType: 'text' },
      options: { config: { rules: [{ id: creator.meta.id, rule: creator }] }, noPhysicFilePath: true },
    });
    const found = messages.map(({ range: [start, end] }) => ({ start, end }));
    return withMarkers(
      text,
      found.toSorted((a, b) => a.start - b.start),
      () => '[redacted: secret]',
    );
  },
};

export async function sets({ show }) {
  const folder = new URL('sets/', import.meta.url);
  const rows = {};
  for (const file of readdirSync(folder).filter((name) => name.endsWith('.js'))) {
    const { letters } = await import(new URL(file, folder));
    const cases = SEEDS.flatMap((seed) => letters(seed));
    for (const [name, gate] of Object.entries(GATES))
      rows[`${file.slice(0, -3)}, ${name}`] = await score(cases, gate, show && name === 'waxbell');
  }
  return rows;
}

async function score(cases, gate, show) {
  const outcomes = [];
  for (const each of cases) {
    const scrubbed = await gate(each.text);
    const outcome = outcomeOf(each, scrubbed);
    outcomes.push({ group: each.label === 'clean' ? 'clean' : each.kind.split('/')[0], outcome });
    if (show && outcome !== 'passed' && outcome !== 'removed')
      console.log(outcome, each.kind, JSON.stringify(excerpt(each, scrubbed)));
  }
  const share = (name, ...counted) => {
    const all = outcomes.filter(({ group }) => group === name);
    const count = all.filter(({ outcome }) => counted.includes(outcome)).length;
    return `${((100 * count) / all.length).toFixed(1)}% (${count}/${all.length})`;
  };
  return {
    'secrets caught': share('secret', 'removed', 'partly'),
    'addresses caught': share('address', 'removed', 'partly'),
    'clean refused': share('clean', 'refused'),
    'redactions that leave a part': outcomes.filter(({ outcome }) => outcome === 'partly').length,
  };
}

/** A leak is caught only if its own text is touched: a finding elsewhere in the letter does not count. */
function outcomeOf({ label, text, secret }, scrubbed) {
  if (label === 'clean') return scrubbed === text ? 'passed' : 'refused';
  if (scrubbed.includes(secret)) return 'missed';
  const [rest, left] = [text.replaceAll(secret, '\0'), scrubbed.replace(/\[redacted: [^\]]+\]/g, '\0')];
  for (let start = 0; start + PIECE <= secret.length; start++) {
    const piece = secret.slice(start, start + PIECE);
    if (left.includes(piece) && !rest.includes(piece)) return 'partly';
  }
  return 'removed';
}

/** The letter around its secret, or around the first thing that was taken out of it. */
function excerpt({ text, secret }, scrubbed) {
  const at = secret ? text.indexOf(secret) : scrubbed.indexOf('[redacted: ');
  return text.slice(Math.max(0, at - 70), at + 70);
}
