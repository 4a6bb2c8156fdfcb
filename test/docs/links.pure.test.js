// Every relative link in the README, the changelog and the manual leads to a file, and to a heading if it names one.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/home.js';

const manual = readdirSync(join(ROOT, 'docs'), { recursive: true }).filter((path) => path.endsWith('.md'));
const PAGES = ['README.md', 'CHANGELOG.md', 'keys/README.md', ...manual.map((path) => join('docs', path))];

/** Teamwork's code can be deleted, and the tests must still pass. */
const TEAMWORK = 'src/teamwork';

const exists = (path) => existsSync(join(ROOT, path));
const prose = (page) => readFileSync(join(ROOT, page), 'utf8').replace(/```.*?```/gs, '');

/** As GitHub makes them. */
function anchorsOf(page) {
  return Array.from(prose(page).matchAll(/^#+ (.*)$/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function resolves(page, link) {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(page), path) : page;
  if (target.startsWith(TEAMWORK) && !exists(TEAMWORK)) return true;
  return exists(target) && (anchor === undefined || anchorsOf(target).includes(anchor));
}

const links = PAGES.flatMap((page) =>
  Array.from(prose(page).matchAll(/\]\((?!https?:)([^)\s]+)\)/g), ([, link]) => ({ page, link })),
);

test('every link resolves', () => {
  expect(links.filter(({ page, link }) => !resolves(page, link))).toEqual([]);
});

test('every page of the manual is linked from the README', () => {
  const linked = links.filter(({ page }) => page === 'README.md').map(({ link }) => link.split('#')[0]);
  expect(linked).toEqual(expect.arrayContaining(manual.map((path) => join('docs', path))));
});
