// A lead splits a job into three dependent tasks. Two workers do them, and a verifier tests each commit and lands it.
// It runs its own relay and repository in a temporary folder, and needs git and bubblewrap:  node examples/team.js

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const waxbell = fileURLToPath(new URL('../dist/main.js', import.meta.url));
const coder = fileURLToPath(new URL('workers/scripted.js', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'waxbell-example-'));
const env = { PATH: process.env.PATH, HOME: folder };
const processes = [];

const git = (...args) => execFileSync('git', args, { cwd: folder, env, encoding: 'utf8', stdio: 'pipe' });
const run = (access, ...args) =>
  JSON.parse(execFileSync(process.execPath, [waxbell, ...args, '--json'], { env: { ...env, ...access } }));

// A repository with one commit, and a clone for each worker.
git('config', '--global', 'user.name', 'Worker');
git('config', '--global', 'user.email', 'worker@example.com');
git('init', '--bare', '--initial-branch=main', 'shop.git');
for (const clone of ['backend', 'frontend']) git('clone', 'shop.git', clone);
git('-C', 'backend', 'commit', '--allow-empty', '--message=Begin');
git('-C', 'backend', 'push', 'origin', 'HEAD:main');

// The relay asks for commits to be verified and landed. The verifier's own settings say how.
const owner = { WAXBELL_HOME: join(folder, 'relay') };
mkdirSync(join(folder, 'relay/config'), { recursive: true });
writeFileSync(
  join(folder, 'relay/config/waxbell.yaml'),
  `port: 0
projects:
  shop: { verify: true, verifiers: [checker], land: true }
`,
);
writeFileSync(
  join(folder, 'verifier.yaml'),
  `projects:
  shop:
    repository: shop.git
    command: [sh, -c, 'for file in *.mjs; do node "$file" || exit; done']
    land: true
`,
);

try {
  run(owner, 'init');
  const { url } = await start(owner, '.', 'start');
  const addAgent = (name, toolsets) => ({
    WAXBELL_URL: url,
    WAXBELL_KEY: run(owner, 'agent', 'add', name, '--toolsets', toolsets).key,
  });
  const lead = addAgent('lead', 'mail,board');
  await start(addAgent('checker', 'verifier'), '.', 'verifier', '--settings', 'verifier.yaml');
  for (const name of ['backend', 'frontend']) {
    const flags = ['--accept-from', 'lead', '--label', name, '--', process.execPath, coder];
    await start(addAgent(name, 'board,worker'), name, 'worker', ...flags);
  }

  // The lead keeps the parent. The last two subtasks import the first one's file, so they pass only on top of it.
  const parent = run(lead, 'task', 'create', 'Sell with VAT', '--project', 'shop', '--assignee', 'lead').id;
  const addSubtask = (title, label, description, ...flags) =>
    run(
      lead,
      'task',
      'create',
      title,
      '--parent',
      parent,
      '--required-labels',
      label,
      '--description',
      description,
      ...flags,
    ).id;
  const vat = addSubtask('Add VAT', 'backend', 'vat.mjs\nexport const vat = (baht) => baht * 0.07;');
  const needsVat = (file, line) => [
    `${file}\nimport { vat } from './vat.mjs';\n${line}`,
    '--depends-on',
    vat,
  ];
  const price = addSubtask('Add prices', 'backend', ...needsVat('price.mjs', 'console.log(100 + vat(100));'));
  const bill = addSubtask('Add bills', 'frontend', ...needsVat('bill.mjs', "console.log('VAT', vat(200));"));

  // A notice wakes the lead when its subtasks are finished, or when one is in trouble.
  const isFinished = ({ subject }) => subject === 'Subtasks finished';
  const { letters } = run(lead, 'mail', 'inbox', '--wait-seconds', '50');
  if (!letters.some(isFinished))
    throw new Error(`The subtasks have not finished: ${JSON.stringify(letters)}`);
  const { run_id, lease_token } = run(lead, 'task', 'start', parent);
  run(lead, 'task', 'complete', parent, 'VAT is in.', '--run-id', run_id, '--lease-token', lease_token);

  for (const id of [vat, price, bill, parent]) {
    const { title, status, worked_by } = run(owner, 'task', 'show', id);
    console.log(`${title}: ${status}, by ${worked_by}`);
  }
  const files = git('-C', 'shop.git', 'ls-tree', '--name-only', 'main');
  console.log(`main holds ${files.trim().split('\n').join(', ')}`);
} finally {
  for (const { child, exited } of processes.reverse()) {
    child.kill();
    await exited;
  }
  rmSync(folder, { recursive: true });
}

/** Starts a command that goes on running, and gives what it prints when it is ready. */
async function start(access, cwd, command, ...args) {
  const options = {
    cwd: join(folder, cwd),
    env: { ...env, ...access, WAXBELL_LOG_LEVEL: 'error' },
    stdio: ['ignore', 'pipe', 'inherit'],
  };
  const child = spawn(process.execPath, [waxbell, command, '--json', ...args], options);
  processes.push({ child, exited: once(child, 'exit') });
  for await (const ready of child.stdout.iterator({ destroyOnReturn: false })) return JSON.parse(ready);
  throw new Error(`waxbell ${command} did not start.`);
}
