// Writes allowlists in every style at once, edits one entry, and holds the result to the owner's file.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { homeAt } from '../../../../src/platform/config/home.ts';
import { editAllowlist } from '../../../../src/relay/access/allowlist/edit.ts';
import { temporaryFolder } from '../../../support/home.js';

const NAMES = ['grok', 'muse', 'gpt-5'];

const fields = fc.record(
  {
    keys: fc.shuffledSubarray(['key_a', 'key_b', 'key_c', 'key_d']),
    sends_per_hour: fc.nat(99),
    toolsets: fc.shuffledSubarray(['mail', 'board', 'council'], { minLength: 1 }),
    disabled: fc.boolean(),
  },
  { requiredKeys: [] },
);

/** `dice` settles every choice of style. Each comment is numbered, so that none can stand in for another. */
function write(agents, dice) {
  const pick = (...choices) => choices[dice.next().value % choices.length];
  let comments = 0;
  const comment = () => `# ${pick('note', 'หมายเหตุ: [a], {b}', '- "x", y')} <${comments++}>`;
  const beside = () => pick('', '', ` ${comment()}`, `   ${comment()}`, ' ');
  const above = (indent) => pick('', '', '\n', `${indent}${comment()}\n`, `${comment()}\n`);
  const step = pick('  ', '    ');
  const scalar = (value) => pick(`${value}`, `${value}`, `"${value}"`, `'${value}'`);
  const inline = (value) =>
    Array.isArray(value) ? `[${value.map(scalar).join(pick(', ', ','))}]` : scalar(value);

  function valueIn(indent, value) {
    if (!Array.isArray(value) || value.length === 0) return ` ${inline(value)}${beside()}\n`;
    const dash = indent + pick('', step);
    const comma = (index) => (index < value.length - 1 ? ',' : pick('', ','));
    return pick(
      ` ${inline(value)}${beside()}\n`,
      `${beside()}\n${value.map((item) => `${above(dash)}${dash}- ${scalar(item)}${beside()}\n`).join('')}`,
      ` [${beside()}\n${value.map((item, at) => `${indent}${step}${item}${comma(at)}${beside()}\n`).join('')}${indent}]\n`,
    );
  }

  const entries = Object.entries(agents).map(([name, entry]) => {
    const [pairs, indent] = [Object.entries(entry), step + step];
    const body = pick(
      ` {${pairs.map(([field, value]) => `${field}: ${inline(value)}`).join(', ')}}${beside()}\n`,
      `${beside()}\n${pairs.map(([field, value]) => `${above(indent)}${indent}${field}:${valueIn(indent, value)}`).join('')}`,
    );
    return [name, `${above(step)}${step}${pick(name, name.toUpperCase())}:${body}`];
  });

  const lineEnd = pick('\n', '\r\n');
  const saved = (text) => text.replaceAll('\n', lineEnd);
  const top = saved(`${pick('', '\uFEFF')}${above('')}${pick('', '---\n')}agents:${beside()}\n`);
  const whole = top + saved(entries.map(([, text]) => text).join('') + above(''));
  return {
    text: pick(whole, whole.trimEnd()),
    lineEnd,
    partsBesides: (agent) =>
      [top, ...entries.filter(([name]) => name !== agent).map(([, text]) => saved(text))].map((part) =>
        part.trimEnd(),
      ),
  };
}

/** What an entry grants, as a reader that shares no code with the product takes it. */
function meaningOf(entry) {
  const { keys, sends_per_hour, toolsets, disabled } = entry ?? {};
  return {
    keys: new Set(keys),
    sends_per_hour: Number(sends_per_hour ?? 20),
    toolsets: new Set(toolsets ?? ['mail']),
    disabled: String(disabled) === 'true',
  };
}

test('whatever the style, an edit means what was asked, and keeps every comment and all other entries', () => {
  const home = homeAt(temporaryFolder());
  mkdirSync(home.config);
  const property = fc.property(
    fc.dictionary(fc.constantFrom(...NAMES), fields),
    fc.infiniteStream(fc.noBias(fc.nat(59))),
    fc.constantFrom(...NAMES),
    fields,
    (agents, dice, agent, change) => {
      const { text, lineEnd, partsBesides } = write(agents, dice);
      writeFileSync(home.allowlistFile, text);
      editAllowlist(home, agent, () => change);
      const edited = readFileSync(home.allowlistFile, 'utf8');

      const entries = Object.entries(parse(edited.replace('\uFEFF', '')).agents ?? {});
      const [, entry] = entries.find(([name]) => name.toLowerCase() === agent) ?? [];
      expect(meaningOf(entry)).toEqual(meaningOf({ ...agents[agent], ...change }));
      expect(edited.match(/#.*>/g)).toEqual(text.match(/#.*>/g));
      for (const part of partsBesides(agent)) expect(edited).toContain(part);
      if (text.includes('\n')) expect(edited.replaceAll(lineEnd, '')).not.toMatch(/[\r\n]/);
    },
  );
  fc.assert(property, { seed: 8725, numRuns: 200 });
});
