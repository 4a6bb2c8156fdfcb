// Bundles what `tsc` made into dist/bin/: the command with the packages that it uses, and the scripts that it hands out.
// Node spends longer finding and reading 600 modules than running them. What is imported lazily stays lazy,
// and the rest of dist/ stays as `tsc` wrote it, for the library.

import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isAbsolute, join, relative, resolve } from 'node:path';
import { build } from 'rolldown';

const DIST = resolve('dist');
const BIN = join(DIST, 'bin');

/** What `bundledScript` gives, by name. */
const SCRIPTS = {
  console: { input: 'dist/console/browser/main.js', platform: 'browser', format: 'esm' },
  'scan-thread': { input: 'dist/relay/mail/leaks/scan-worker.js', platform: 'node', format: 'cjs' },
};

/** A module of ours finds files from where `tsc` put it, whichever chunk it is in. */
const ownUrls = {
  name: 'own-urls',
  transform: {
    filter: { code: 'import.meta.url' },
    handler(code, id) {
      if (!id.startsWith(DIST)) return null;
      const path = JSON.stringify(relative(BIN, id));
      return code.replaceAll('import.meta.url', `new URL(${path}, import.meta.url).href`);
    },
  },
};

function noticeOf(folder) {
  const read = (file) => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  return [`# ${name} ${version} (${license})`, ...files.map(read)].join('\n\n');
}

function licensesOf(chunks) {
  const ids = chunks.flatMap(({ moduleIds }) => moduleIds);
  const folders = ids.flatMap((id) => id.match(/^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  const packages = [...new Set(folders)].filter((folder) => !DIST.startsWith(folder)).sort();
  return `${packages.map(noticeOf).join('\n\n')}\n`;
}

/** Which modules each chunk holds. It is how the tests know what a process has loaded. */
function contentsOf(chunks) {
  const modulesOf = ({ moduleIds }) => moduleIds.filter(isAbsolute).map((id) => relative(DIST, id));
  return JSON.stringify(Object.fromEntries(chunks.map((chunk) => [chunk.fileName, modulesOf(chunk)])));
}

/** In the format that loader.js reads. */
function pack(chunks) {
  const index = JSON.stringify(chunks.map(({ fileName, code }) => [fileName, Buffer.byteLength(code)]));
  const indexSize = Buffer.alloc(4);
  indexSize.writeUInt32BE(Buffer.byteLength(index));
  return Buffer.concat([indexSize, Buffer.from(index + chunks.map(({ code }) => code).join(''))]);
}

const scripts = {};
for (const [name, { format, ...input }] of Object.entries(SCRIPTS)) {
  const output = { format, codeSplitting: false, minify: true };
  [scripts[name]] = (await build({ ...input, write: false, output })).output;
}

const inlineScripts = {
  name: 'inline-scripts',
  transform: {
    filter: { code: 'bundledScript' },
    handler: (code) =>
      code.replace(/bundledScript\('([\w-]+)'\)/g, (_, name) => JSON.stringify(scripts[name].code)),
  },
};

const { output: chunks } = await build({
  input: 'dist/main.js',
  platform: 'node',
  // The database drivers stay as installed, and are loaded at start. The benchmark of faults wraps them.
  external: ['better-sqlite3', 'pg'],
  plugins: [ownUrls, inlineScripts],
  write: false,
  output: { format: 'cjs', strict: true, dynamicImportInCjs: false, comments: false },
});

// Removed, not overwritten: a running relay has the old chunks open.
rmSync(BIN, { recursive: true, force: true });
mkdirSync(BIN);
writeFileSync(join(BIN, 'chunks'), pack(chunks));
writeFileSync(join(BIN, 'contents.json'), contentsOf(chunks));
for (const [name, { code }] of Object.entries(scripts)) writeFileSync(join(BIN, `${name}.js`), code);
writeFileSync(join(BIN, 'LICENSES.txt'), licensesOf([...chunks, ...Object.values(scripts)]));
copyFileSync('build/loader.js', join(DIST, 'main.js'));
