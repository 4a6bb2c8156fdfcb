import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { sharedSandbox } from '../../../../src/platform/sandbox/policy.ts';
import { listFromProc, listFromPs } from '../../../../src/teamwork/delegation/runner/process-tree.ts';
import { envWithoutKey, startSupervised } from '../../../../src/teamwork/delegation/runner/supervise.ts';
import { temporaryFolder } from '../../../support/home.js';
import { isAlive, sh, WHO_AM_I, waitFor, written } from '../../../support/shell.js';

async function startWith(command, more) {
  const [cwd, stop] = [temporaryFolder(), new AbortController()];
  const env = { PATH: process.env.PATH };
  const running = await startSupervised({ command, cwd, env, input: '', signal: stop.signal, ...more });
  onTestFinished(async () => {
    stop.abort();
    await running.ended;
  });
  return { ...running, cwd, stop: () => stop.abort() };
}

/** Notes its process id, and stays. */
const STAY = `sh -c '${WHO_AM_I} >> pids; exec sleep 600'`;

describe.each([
  ['in a sandbox', () => sharedSandbox({}, '/', {})],
  ['with no sandbox', () => undefined],
])('%s', (_, sandbox) => {
  const start = (command, more) => startWith(command, { sandbox: sandbox(), ...more });

  test('a command gets its input, and its status and output come back', async () => {
    const { ended } = await start(sh('cat; echo oops >&2; exit 3'), { input: 'สวัสดี\n' });
    const { printed, ...ending } = await ended;
    expect(ending).toEqual({ status: 3, cutShort: false, stdout: 'สวัสดี\n' });
    expect(printed.split('\n').sort()).toEqual(['', 'oops', 'สวัสดี']);
  });

  test('of a flood of output only the end is kept', async () => {
    const { ended } = await start(sh('yes | head -c 9000000; echo the end'));
    const { stdout } = await ended;
    expect(stdout).toHaveLength(2 ** 20);
    expect(stdout.slice(-10)).toBe('y\nthe end\n');
  });

  test('a program that cannot be started rejects', async () => {
    await expect(start([join(temporaryFolder(), 'missing')])).rejects.toMatchObject({ code: 'ENOENT' });
  });

  test('a command that is told to end, and exits with 0, is known to have been cut short', async () => {
    const { cwd, stop, ended } = await start(sh(`trap 'exit 0' TERM; ${STAY} & wait`));
    await written(cwd, 'pids');
    stop();
    expect(await ended).toMatchObject({ status: 0, cutShort: true });
  });

  test('ending a tree reaches children that left its session, lost their parent, emptied their environment or ignore SIGTERM', async () => {
    const ways = [
      `${STAY} &`,
      `(setsid ${STAY} &);`,
      `(env -i ${STAY} &);`,
      `setsid env -i ${STAY} &`,
      `(trap '' TERM; exec setsid env -i ${STAY}) &`,
    ];
    const [{ cwd, stop, ended }, bystander] = [
      await start(sh(`${ways.join(' ')} wait`)),
      await start(sh(STAY)),
    ];
    const pids = await written(cwd, 'pids', ways.length);
    expect(pids.filter(isAlive)).toEqual(pids);
    stop();
    expect(await ended).toMatchObject({ status: 'SIGTERM', cutShort: true });
    expect(pids.filter(isAlive)).toEqual([]);
    expect((await written(bystander.cwd, 'pids')).map(isAlive)).toEqual([true]);
  });

  test('what a command leaves behind is ended too, though it holds the pipes', async () => {
    const { cwd, ended } = await start(sh(`setsid ${STAY} & ${waitFor('pids')}; echo done`));
    expect(await ended).toMatchObject({ status: 0, cutShort: false, stdout: 'done\n' });
    expect((await written(cwd, 'pids')).filter(isAlive)).toEqual([]);
  });

  test.each([
    ['exit 1', 1],
    ['exit 127', 127],
    ['exit 137', 137],
    ['kill -9 $$', 'SIGKILL'],
    ['kill 0', 'SIGTERM'],
  ])('`%s` ends with %s', async (script, status) => {
    expect(await (await start(sh(script))).ended).toMatchObject({ status, cutShort: false });
  });

  test('a file that is not executable rejects', async () => {
    await expect(start(['/etc/passwd'])).rejects.toMatchObject({ code: 'EACCES' });
  });

  test('it gets only the given variables, and its processes are counted without their wrappers', async () => {
    const env = { PATH: process.env.PATH, NODE_OPTIONS: '--no-such-option' };
    const { cwd, processes } = await start(sh(`env > env; (${STAY} &); exec ${STAY}`), { env });
    await written(cwd, 'pids', 2);
    expect(await processes()).toHaveLength(2);
    const names = (await written(cwd, 'env')).map((line) => line.split('=')[0]);
    expect(names.filter((name) => !/^(PROCESS_TREE_|PWD|SHLVL|_$)/.test(name)).sort()).toEqual([
      'NODE_OPTIONS',
      'PATH',
    ]);
  });

  test('a command that is told to end has time to tidy up, and so has a child of it', async () => {
    const tidy = (name) =>
      `trap "sleep 0.1; echo ${name}; exit" TERM; sh -c "echo >> ready; exec sleep 600" & wait`;
    const { cwd, stop, ended } = await start(sh(`setsid sh -c '${tidy('child')}' & ${tidy('parent')}`));
    await written(cwd, 'ready', 2);
    stop();
    expect((await ended).stdout.split('\n').sort()).toEqual(['', 'child', 'parent']);
  });
});

test('/proc and ps say the same of a process', async () => {
  const script = `i=0; while [ $i -lt 20000 ]; do i=$((i+1)); done; ln -s "$(command -v sleep)" 'a) b'
    echo $$ > pids; exec './a) b' 600`;
  const { cwd } = await startWith(sh(script), { env: { PATH: process.env.PATH, SOME_MARK: '1' } });
  const pid = Number(await written(cwd, 'pids'));
  const [proc, ps] = [listFromProc(), await listFromPs()].map((all) => all.find((each) => each.pid === pid));
  for (const seen of [proc, ps]) {
    expect(seen).toMatchObject({ parent: process.pid, group: pid });
    expect(seen.startedAt).toBeGreaterThan(0);
    expect(['SOME_MARK', 'MARK', 'SOME'].map(seen.hasVariable)).toEqual([true, false, false]);
  }
  expect(proc.cpuSeconds).toBeGreaterThan(0);
  expect(Math.abs(proc.cpuSeconds - ps.cpuSeconds)).toBeLessThan(1.1);
});

test("a command's environment has none of waxbell's variables, and no copy of the key", () => {
  const env = { PATH: '/bin', WAXBELL_KEY: ' the-key\n', WAXBELL_URL: 'url', HEADER: 'Bearer the-key' };
  expect(envWithoutKey(env.WAXBELL_KEY, env)).toEqual({ PATH: '/bin' });
});
