import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readProjects } from '../../../../src/teamwork/delegation/verifier/projects.ts';
import { ROOT, temporaryFolder } from '../../../support/home.js';

function read(source, folder = temporaryFolder()) {
  writeFileSync(join(folder, 'verifier.yaml'), source);
  return Object.fromEntries(readProjects(join(folder, 'verifier.yaml')));
}

const shop = (lines) => `projects:\n  shop:\n    repository: host:shop.git\n    ${lines}`;

test('the example is read', () => {
  expect(readProjects(join(ROOT, 'examples', 'verifier.yaml')).get('shop')).toMatchObject({
    repository: 'git@github.com:example/shop.git',
    commands: { verify: ['sh', '-c', 'npm ci && npm test'], review: expect.arrayContaining(['read-only']) },
    timeoutSeconds: 900,
  });
});

test('a BOM, CRLF, capitals and empty keys change nothing, and a path starts at the file', () => {
  const folder = temporaryFolder();
  const source =
    '\uFEFFprojects:\r\n  Shop:\r\n    repository: .\r\n    command: [true, 010]\r\n    review:\r\n';
  expect(read(source, folder)).toEqual({
    shop: {
      repository: folder,
      commands: { verify: ['true', '010'] },
      timeoutSeconds: 600,
      sandbox: 'bubblewrap',
    },
  });
});

test.each([
  ['', ':1: the file must be a mapping with keys from: projects'],
  ['projects: {}', ':1: projects must name from 1 to 100 projects'],
  [shop(''), ':2: projects.shop needs a command, a review or both'],
  [shop('command: npm test'), ':4: projects.shop.command must be a list of a program and its arguments'],
  [shop('review: []'), ':4: projects.shop.review must be a list'],
  [shop('timeout: 5'), ':4: projects.shop.timeout is not a known key. Did you mean timeout_seconds?'],
  [shop('timeout_seconds: 10m'), ':4: projects.shop.timeout_seconds must be a whole number'],
  [shop('sandbox: off'), ':4: projects.shop.sandbox must be one of: bubblewrap, none'],
  [
    shop('read_only: /lost\n    command: [a]'),
    ':4: projects.shop.read_only names /lost, which does not exist',
  ],
  ['projects:\n  shop: { command: [a] }', ':2: projects.shop.repository is missing'],
  ['projects:\n  shop: { repository: lost, command: [a] }', ':2: projects.shop.repository is neither a URL'],
  ['projects:\n  my shop: { repository: ., command: [a] }', ':2: projects.my shop must be up to 40 letters'],
  [shop('command: [a]\n  SHOP: { repository: ., command: [a] }'), ':5: projects.SHOP names the same project'],
])('%j is refused by its line', (source, complaint) => {
  expect(() => read(source)).toThrow(`verifier.yaml${complaint}`);
});
