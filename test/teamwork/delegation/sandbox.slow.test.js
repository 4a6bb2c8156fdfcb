// What a command can reach, through real workers and verifiers: as the tests' user, and under root as another too.

import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { homeAt } from '../../../src/platform/config/home.ts';
import { registerHome } from '../../../src/platform/sandbox/homes.ts';
import { MAIN, ROOT, TestHome, temporaryFolder } from '../../support/home.js';
import { isAlive, linesOf, sh, WHO_AM_I, written } from '../../support/shell.js';
import { IS_ROOT, RELAY_USER } from '../../support/users.js';
import { boardClient } from '../support/board.js';
import { startCrew } from '../support/crew.js';
import { ENV, Repository } from '../support/git.js';

const SHOP = { projects: { shop: { verify: true, verifiers: ['checker'] } } };
const PARENTS_KEY = 'tr "\\0" "\\n" < /proc/$PPID/environ | grep WAXBELL_KEY';
const ANY_KEY = 'cat /proc/[0-9]*/environ 2>/dev/null | tr "\\0" "\\n" | grep WAXBELL_KEY';
const HOME_FILES = ['keys/relay-id', 'keys/secret', 'data/waxbell.db', 'config/waxbell.yaml', '.env'];

/** Each file holds its own name. */
function folderWith(names, folder = temporaryFolder()) {
  for (const name of names) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), `${name}\n`);
  }
  return folder;
}

/** A script that prints those of the files that it can read. */
const read = (folder, names) => `(cd ${folder} && cat ${names.join(' ')}) 2>/dev/null`;

/** A script that prints those of the commands that succeed. */
const attempt = (...commands) => commands.map((each) => `(${each}) 2>/dev/null && echo '${each}'`).join('\n');

describe.each([process.getuid(), ...(IS_ROOT ? [RELAY_USER] : [])])('as user %i', (uid) => {
  const user = uid === process.getuid() ? {} : { uid, gid: uid };
  const give = (...folders) => user.uid && execFileSync('chown', ['-hR', `${uid}:${uid}`, ...folders]);

  /** The lines that a script prints as a worker's command. */
  async function asTask(script, { cwd = temporaryFolder(), prepare, ...options } = {}) {
    const crew = await startCrew();
    const notes = temporaryFolder();
    prepare?.(crew.relay.keys.builder.key);
    give(cwd, notes);
    crew.worker('builder', sh(`{ ${script}\n} > ${notes}/seen; true`), { cwd, ...user, ...options });
    await crew.until(await crew.leader.add(), 'done');
    return linesOf(notes, 'seen');
  }

  test("a worker's command reads neither the worker's key nor a home's secrets, and keeps the rest", async () => {
    const HOME = folderWith(['.claude/sign-in']);
    const [named, registered] = [folderWith(HOME_FILES), folderWith(HOME_FILES, join(HOME, 'relay'))];
    const around = folderWith([...HOME_FILES, 'check-mail']);
    const cwd = folderWith(['config/app', 'data/rows', '.env'], join(around, 'shop'));
    registerHome(homeAt(registered), { HOME });
    give(HOME, named, around);

    const script = [
      ANY_KEY,
      ...[named, registered, around].map((home) => read(home, HOME_FILES)),
      'echo renewed >> ~/.claude/sign-in; cat ~/.claude/sign-in ../check-mail config/app data/rows .env',
    ];
    expect(await asTask(script.join('\n'), { cwd, env: { HOME, WAXBELL_HOME: named } })).toEqual([
      ...['.claude/sign-in', 'renewed', 'check-mail'],
      ...['config/app', 'data/rows', '.env'],
    ]);
  });

  test('what a home links to is hidden too, with the journals of a database that is kept elsewhere', async () => {
    const kept = ['keys/relay-id', 'mail.db', 'mail.db-wal', 'settings', 'secrets'];
    const [home, elsewhere] = [folderWith(['data/heads.json', 'config/a']), folderWith([...kept, 'other'])];
    const links = {
      keys: 'keys',
      'data/waxbell.db': 'mail.db',
      'config/waxbell.yaml': 'settings',
      '.env': 'secrets',
    };
    for (const [name, target] of Object.entries(links))
      symlinkSync(join(elsewhere, target), join(home, name));
    give(home, elsewhere);

    const changes = attempt(`rm ${home}/keys`, `rm ${home}/.env`, `echo > ${elsewhere}/mail.db-journal`);
    const script = `${read(home, HOME_FILES)}; ${read(elsewhere, [...kept, 'other'])}\n${changes}`;
    expect(await asTask(script, { env: { WAXBELL_HOME: home } })).toEqual(['other']);
  });

  test('it can neither replace what is hidden, nor change the code that waxbell runs', async () => {
    const HOME = folderWith(['bin/tool', 'project/package.json', 'project/keys/relay-id']);
    const home = folderWith(['keys/relay-id', 'config/waxbell.yaml'], join(HOME, 'relays/main'));
    registerHome(homeAt(join(HOME, 'project')), { HOME });
    give(HOME);

    const allowed = `touch ${home}/notes`;
    const script = attempt(
      ...['keys', 'config', 'data', '.env', '../main', '../../relays'].map(
        (name) => `cd ${home}; mv ${name} ~/moved`,
      ),
      ...['config/waxbell.yaml', 'data/waxbell.db', '.env'].map((name) => `echo changed > ${home}/${name}`),
      `umount ${home}/keys`,
      'touch ~/bin/bwrap',
      'touch ~/project/.npmrc',
      'rm ~/.local/state/waxbell/homes/*',
      ...[ROOT, MAIN, join(ROOT, 'node_modules'), process.execPath].map((path) => `test -w ${path}`),
      allowed,
    );
    const env = { HOME, WAXBELL_HOME: home, PATH: `${HOME}/bin:${ENV.PATH}` };
    expect(await asTask(script, { env })).toEqual([allowed]);
    expect(readFileSync(join(home, '.env'), 'utf8')).toBe('');
  });

  // Modes do not hold for root.
  test.each(uid === 0 ? [] : ['relays', 'relays/main', '.local'])(
    'closing ~/%s to its owner does not keep a home from being hidden from the next command',
    async (folder) => {
      const [crew, HOME] = [await startCrew(), temporaryFolder()];
      const home = folderWith(HOME_FILES, join(HOME, 'relays/main'));
      registerHome(homeAt(home), { HOME });
      give(HOME);
      const script = `[ -e ran ] && chmod 700 ~/${folder}; : > ran; ${read(home, HOME_FILES)} >> seen; chmod 0 ~/${folder}`;
      const worker = crew.worker('builder', sh(script), { cwd: HOME, env: { HOME }, ...user });
      await Promise.all([crew.leader.add(), crew.leader.add()]);
      expect(await worker.ended).toMatchObject({
        code: 2,
        stderr: expect.stringContaining('closed to its owner'),
      });
      chmodSync(join(HOME, folder), 0o700);
      expect(readFileSync(join(HOME, 'seen'), 'utf8')).toBe('');
    },
  );

  test('the files that hold its key are hidden', async () => {
    const [cwd, HOME] = [temporaryFolder(), folderWith(['.profile'])];
    const prepare = (key) => {
      writeFileSync(join(cwd, 'builder.key'), `${key}\n`);
      for (const file of [join(cwd, '.env'), join(cwd, 'node.env'), join(HOME, '.bash_history')])
        writeFileSync(file, `WAXBELL_KEY=${key}\n`);
      give(HOME);
    };
    const seen = await asTask('cat builder.key .env node.env ~/.bash_history ~/.profile', {
      cwd,
      prepare,
      flags: ['--key-file', 'builder.key'],
      env: { HOME, WAXBELL_KEY: undefined },
      program: [process.execPath, '--env-file=node.env', MAIN],
    });
    expect(seen).toEqual(['.profile']);
  });

  test("a program that the command names in git's settings runs in the sandbox when the worker runs git", async () => {
    const [{ root: cwd }, notes] = [Repository.create({ answer: '41' }), temporaryFolder()];
    const home = folderWith(HOME_FILES);
    writeFileSync(
      join(notes, 'filter'),
      `{ echo ran; ${PARENTS_KEY}; ${read(home, HOME_FILES)}; } > ${notes}/seen; cat`,
    );
    give(home, notes);
    const script = `git config filter.note.clean 'sh ${notes}/filter'; echo '* filter=note' > .gitattributes; printf 42 > answer`;
    await asTask(script, { cwd, env: { WAXBELL_HOME: home } });
    expect(linesOf(notes, 'seen')).toEqual(['ran']);
  });

  test("a verification writes only to its checkout and a temporary home, and a review keeps the user's", async () => {
    const crew = await startCrew(SHOP);
    const HOME = folderWith([
      '.ssh/id',
      'toolchain/compiler',
      'node/bin/private',
      'node/lib/node_modules/npm/cli',
    ]);
    const [home, outside] = [folderWith(HOME_FILES), folderWith(['outside'])];
    const node = join(HOME, 'node/bin/node');
    copyFileSync(process.execPath, node);
    symlinkSync('../lib/node_modules/npm/cli', join(HOME, 'node/bin/npm'));

    const both = `${ANY_KEY}; ${read(home, HOME_FILES)}; ${read(HOME, ['.ssh/id', 'node/bin/private'])}; echo "model: $MODEL_API_KEY"`;
    const allowed = ['touch built', 'mkdir ~/.cache', 'touch /tmp/scratch'];
    const denied = ['touch ~/toolchain/more', `cat ${outside}/outside`, 'test -w /var', 'test -w /usr'];
    const origin = Repository.create({ README: 'shop' });
    const id = await crew.leader.add({ project: 'shop', cross_vendor_review: true });
    const verification = `${both}\n${attempt(...allowed, ...denied)}
      cat ~/toolchain/compiler ~/node/bin/npm; echo "registry: $NPM_TOKEN"; command -v node | grep -c ~; node -p 6*7`;
    const commit = origin.commit({ 'test.sh': verification }, Date.now() + 30_000);
    const builder = boardClient(crew.relay, 'builder');
    await builder.completeTask({ ...(await builder.take(id)), outcome: 'Done', commit });
    give(HOME, home, outside, origin.root);

    const project = {
      repository: origin.root,
      command: ['sh', 'test.sh'],
      review: sh(`{ ${both}; ls ..|wc -l; } > ~/review; echo '{"verdict": "approve"}'`),
      read_only: '~/toolchain',
      pass_env: 'NPM_TOKEN',
    };
    const PATH = `${dirname(node)}:${ENV.PATH}`;
    const env = { HOME, PATH, WAXBELL_HOME: home, MODEL_API_KEY: 'set', NPM_TOKEN: 'set' };
    const verifier = crew.verifier({ shop: project }, { env, program: [node, MAIN], prepare: give, ...user });
    await expect.poll(() => verifier.stdout).toContain('is waiting');

    const { runs } = await crew.until(id, 'done');
    expect(runs[0].evidence[0].output.split('\n')).toEqual([
      ...['model: ', ...allowed],
      ...['toolchain/compiler', 'node/lib/node_modules/npm/cli', 'registry: set', '1', '42'],
    ]);
    expect(existsSync(join(HOME, '.cache'))).toBe(false);
    expect(linesOf(HOME, 'review')).toEqual(['.ssh/id', 'node/bin/private', 'model: set', '1']);
  });
});

test('a relay that has run is found by a worker of the same user that is told of no home', async () => {
  const [crew, other, HOME] = [await startCrew(), await TestHome.create(), temporaryFolder()];
  await other.run(['init']);
  await other.launch('doorbell', { env: { HOME } });
  expect(readdirSync(other.keys)).toContain('relay-id');
  const { cwd } = crew.worker('builder', sh(`ls -A ${other.keys} > seen`), { env: { HOME } });
  await crew.until(await crew.leader.add(), 'done');
  expect(linesOf(cwd, 'seen')).toEqual([]);
});

test('a command is ended when a hidden file is replaced from outside, which uncovers it', async () => {
  const [crew, home] = [
    await startCrew({ board: { max_attempts: 1 } }),
    folderWith([...HOME_FILES, 'edited']),
  ];
  const { cwd } = crew.worker('builder', sh(`${WHO_AM_I} > pids; exec sleep 600`), {
    env: { WAXBELL_HOME: home },
  });
  const id = await crew.leader.add();
  const [command] = await written(cwd, 'pids');
  renameSync(join(home, 'edited'), join(home, '.env'));
  expect((await crew.until(id, 'review')).last_failure.output).toContain('.env was replaced');
  expect(isAlive(command)).toBe(false);
});

describe('where there is no sandbox', () => {
  const REFUSAL = 'bwrap: No permissions to create a new namespace';
  const failing = () => {
    const bin = temporaryFolder();
    writeFileSync(join(bin, 'bwrap'), `#!/bin/sh\necho ${REFUSAL} >&2; exit 1`, { mode: 0o755 });
    return bin;
  };

  test.each([
    [temporaryFolder, 'bubblewrap (bwrap) is not on the PATH'],
    [failing, REFUSAL],
  ])('a worker and a verifier refuse to start, and say what to do (%#)', async (bin, cause) => {
    const crew = await startCrew(SHOP);
    const id = await crew.leader.add();
    const env = { PATH: bin() };
    const runs = [
      [crew.worker('builder', ['/bin/sh'], { env }), '--sandbox none'],
      [crew.verifier({ shop: { repository: '.', command: ['true'] } }, { env }), 'sandbox: none'],
    ];
    for (const [{ ended }, optOut] of runs) {
      const { code, stdout, stderr } = await ended;
      expect([code, stdout]).toEqual([2, '']);
      for (const words of [cause, 'apt install bubblewrap', optOut]) expect(stderr).toContain(words);
    }
    expect(await crew.leader.getTask({ id })).toMatchObject({ status: 'todo', runs: [] });
  });

  test('a worker that loses it gives the task back, spends no attempt, and ends', async () => {
    const [crew, bin] = [await startCrew({ board: { max_attempts: 1 } }), temporaryFolder()];
    writeFileSync(join(bin, 'bwrap'), `#!/bin/sh\nPATH=${ENV.PATH} exec bwrap "$@"`, { mode: 0o755 });
    const worker = crew.worker('builder', ['touch', 'ran'], { env: { PATH: `${bin}:${ENV.PATH}` } });
    await expect.poll(() => worker.stdout).toContain('is waiting');
    chmodSync(join(bin, 'bwrap'), 0o644);
    const id = await crew.leader.add();
    expect(await worker.ended).toMatchObject({ code: 2, stderr: expect.stringContaining('no sandbox') });
    expect(await crew.leader.getTask({ id })).toMatchObject({
      status: 'todo',
      runs: [{ ended_as: 'released' }],
    });
    expect(readdirSync(worker.cwd)).toEqual([]);
  });

  test('with --sandbox none the command runs, and can read the key', async () => {
    const crew = await startCrew();
    const env = { PATH: `${failing()}:${ENV.PATH}` };
    const { cwd } = crew.worker('builder', sh(`${PARENTS_KEY} > seen`), {
      env,
      flags: ['--sandbox', 'none'],
    });
    await crew.until(await crew.leader.add(), 'done');
    expect(linesOf(cwd, 'seen')).toEqual([`WAXBELL_KEY=${crew.relay.keys.builder.key}`]);
  });
});
