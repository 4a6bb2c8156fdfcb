// A folder imports only what stands below it. Biome enforces that, and this proves that it does: the
// project's own biome.json judges an import from every folder of src/ to every other.

import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ROOT } from './support/home.js';

/** From the top down. A folder stands here as a file in it. */
const LAYERS = [
  'main.ts',
  'index.ts',
  'cli/any.ts',
  'cli/apps/any.ts',
  'app/backup/any.ts',
  'app/any.ts',
  'http/any.ts',
  'http/console/council/any.ts',
  'http/console/overview/any.ts',
  'http/console/board/any.ts',
  'http/console/mail/any.ts',
  'http/console/access/any.ts',
  'http/console/any.ts',
  'http/console/browser/any.ts',
  'http/mcp/any.ts',
  'http/rest/any.ts',
  'http/oauth/any.ts',
  'teamwork/council/any.ts',
  'teamwork/board/any.ts',
  'teamwork/rooms/any.ts',
  'relay/retention/any.ts',
  'relay/audit/any.ts',
  'relay/mail/any.ts',
  'relay/doorbell/any.ts',
  'relay/boxes/any.ts',
  'relay/boxes/counters.ts',
  'relay/agents/any.ts',
  'relay/alerts/any.ts',
  'remote/worker/any.ts',
  'remote/verifier/any.ts',
  'remote/running/any.ts',
  'remote/protocol/any.ts',
  'remote/client/any.ts',
  'platform/feature.ts',
  'platform/chores/any.ts',
  'platform/outbound/any.ts',
  'platform/sandbox/any.ts',
  'platform/store/any.ts',
  'platform/config/any.ts',
  'platform/tools/any.ts',
  'platform/any.ts',
  'scan/any.ts',
  'scan/owner/any.ts',
  'scan/addresses/any.ts',
  'scan/secrets/any.ts',
  'scan/disguises/any.ts',
  'seal/any.ts',
];

/** Downward, and barred all the same. */
const WALLS = [
  // The doorbell sees a box's counters: no letter, and no signing key.
  [/^relay\/doorbell\//, /^seal\/|^relay\/boxes\/any/],
  // Nor does it reach seal/ through what it may import.
  [/^platform\/|^relay\/(agents|alerts)\/|^relay\/boxes\/counters/, /^seal\//],
  [/^remote\//, /^platform\/store\//],
  // Only the verifier is served to the browser.
  [/^http\/console\/browser\//, /^(?!seal\/)/],
];

/** Upward, and allowed: the ways in share the files of http/ itself, and scan/ is one layer. */
const DOORS = [
  [/^http\/(?!console\/browser)\w+\//, /^http\/any/],
  [/^scan\//, /^scan\//],
];

function isAllowed(from, to) {
  const among = (pairs) => pairs.some(([source, target]) => source.test(from) && target.test(to));
  return among(DOORS) || (LAYERS.indexOf(from) < LAYERS.indexOf(to) && !among(WALLS));
}

const targetsOf = (from) => LAYERS.filter((to) => to !== from);
const importOf = (from, to) => `import '${relative(dirname(from), to).replace(/^(?!\.)/, './')}';`;

const SEAL = "'../../seal/any.ts'";
const DISGUISES = [
  `import type { A } from ${SEAL};`,
  `export * from ${SEAL};`,
  `export { b } from ${SEAL};`,
  `await import(${SEAL});`,
];

const FILES = {
  ...Object.fromEntries(LAYERS.map((from) => [from, targetsOf(from).map((to) => importOf(from, to))])),
  'relay/doorbell/disguises.ts': DISGUISES,
  'seal/node.ts': ["import 'node:fs';"],
  'scan/node.ts': ["import 'node:fs';"],
  'seal/native.ts': ["import 'node:crypto';"],
  'cli/hen.ts': ["import './egg.ts';"],
  'cli/egg.ts': ["import './hen.ts';"],
};

const copy = mkdtempSync(join(tmpdir(), 'waxbell-layers-'));
let diagnostics;

beforeAll(() => {
  for (const name of ['biome.json', '.gitignore']) copyFileSync(join(ROOT, name), join(copy, name));
  for (const [name, lines] of Object.entries(FILES)) {
    mkdirSync(dirname(join(copy, 'src', name)), { recursive: true });
    writeFileSync(join(copy, 'src', name), lines.join('\n'));
  }
  const biome = join(ROOT, 'node_modules', '.bin', 'biome');
  const args = ['lint', '--reporter=json', '--max-diagnostics=none', 'src'];
  ({ diagnostics } = JSON.parse(spawnSync(biome, args, { cwd: copy, encoding: 'utf8' }).stdout));
});

afterAll(() => rmSync(copy, { recursive: true, force: true }));

/** The lines of a file that a rule rejects. */
function rejected(name, rule) {
  const errors = diagnostics.filter(
    ({ category, severity, location }) =>
      category.endsWith(rule) && severity === 'error' && location.path === `src/${name}`,
  );
  return FILES[name].filter((_, index) => errors.some(({ location }) => location.start.line === index + 1));
}

test('every folder of src/ has its place in the order', () => {
  const files = readdirSync(join(ROOT, 'src'), { recursive: true }).filter((name) => /\.tsx?$/.test(name));
  expect(new Set(files.map(dirname))).toEqual(new Set(LAYERS.map(dirname)));
});

test.each(LAYERS)('%s may import what stands below it, and nothing else', (from) => {
  const barred = targetsOf(from).filter((to) => !isAllowed(from, to));
  expect(rejected(from, 'noRestrictedImports')).toEqual(barred.map((to) => importOf(from, to)));
});

test('the doorbell cannot reach seal/ by a type, a re-export or import()', () => {
  expect(rejected('relay/doorbell/disguises.ts', 'noRestrictedImports')).toEqual(DISGUISES);
});

test("in scan/ and seal/, only the native primitives and the signer may use Node's modules", () => {
  expect(rejected('seal/node.ts', 'noNodejsModules')).toHaveLength(1);
  expect(rejected('scan/node.ts', 'noNodejsModules')).toHaveLength(1);
  expect(rejected('seal/native.ts', 'noNodejsModules')).toEqual([]);
});

test('a cycle within a folder is rejected', () => {
  expect(rejected('cli/hen.ts', 'noImportCycles')).toHaveLength(1);
});
