// Each set-up in examples/workers, against a stand-in that prints what its CLI's documents say it prints.

import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseFinalJson } from '../../../src/teamwork/delegation/runner/output.ts';
import { latestUsage, parseOutput } from '../../../src/teamwork/delegation/worker/receipt.ts';
import { ROOT, temporaryFolder } from '../../support/home.js';
import { ENV, Repository } from '../support/git.js';

const claudeResult = {
  type: 'result',
  total_cost_usd: 0.042,
  usage: {
    input_tokens: 10,
    cache_creation_input_tokens: 200,
    cache_read_input_tokens: 3000,
    output_tokens: 40,
  },
};
const qwenResult = {
  type: 'result',
  usage: { input_tokens: 3210, cache_read_input_tokens: 3000, output_tokens: 40, total_tokens: 3250 },
};
const codexMessage = (text) => ({
  type: 'item.completed',
  item: { id: 'item_1', type: 'agent_message', text },
});
const TOKENS = { input_tokens: 3210, cached_input_tokens: 3000, output_tokens: 40 };

const CLAUDE = {
  example: 'claude-code.js',
  program: 'claude',
  args: '-p --output-format stream-json --verbose --model m',
  answering: (result) => [
    { type: 'system', subtype: 'init' },
    { type: 'assistant', message: { usage: { input_tokens: 1, output_tokens: 1 } } },
    { ...claudeResult, subtype: 'success', is_error: false, result },
  ],
  failing: [{ ...claudeResult, subtype: 'success', is_error: true, result: 'No credit' }],
  usage: { ...TOKENS, cost_usd: 0.042 },
  usageOfFailure: { ...TOKENS, cost_usd: 0.042 },
};

const CODEX = {
  example: 'codex.js',
  program: 'codex',
  args: 'exec --json --model m -',
  answering: (text) => [
    { type: 'thread.started', thread_id: 't' },
    { type: 'turn.started' },
    codexMessage('Looking.'),
    codexMessage(text),
    { type: 'turn.completed', usage: TOKENS },
  ],
  failing: [codexMessage('Looking.'), { type: 'turn.failed', error: { message: 'No credit' } }],
  usage: TOKENS,
  usageOfFailure: {},
};

const QWEN = {
  example: 'qwen-code.js',
  program: 'qwen',
  args: '--auth-type openai --output-format stream-json --model m',
  answering: (result) => [
    { type: 'system', subtype: 'session_start' },
    { ...qwenResult, subtype: 'success', is_error: false, result },
  ],
  failing: [
    { ...qwenResult, subtype: 'error_during_execution', is_error: true, error: { message: 'No credit' } },
  ],
  usage: TOKENS,
  usageOfFailure: TOKENS,
};

/** The stand-in notes its arguments and its prompt, runs `script`, and prints the events. */
function run({ example, program }, given, events, { cwd = temporaryFolder(), script = '' } = {}) {
  const bin = temporaryFolder();
  writeFileSync(join(bin, 'events'), `a warning\n${events.map((event) => JSON.stringify(event)).join('\n')}`);
  const standIn = `#!/bin/sh\necho "$*" > ${bin}/args; cat > ${bin}/prompt\n${script}\ncat ${bin}/events`;
  writeFileSync(join(bin, program), standIn, { mode: 0o755 });
  const options = {
    cwd,
    env: { ...ENV, PATH: `${bin}:${ENV.PATH}` },
    input: JSON.stringify(given),
    encoding: 'utf8',
  };
  const result = spawnSync(
    process.execPath,
    [join(ROOT, 'examples/workers', example), '--model', 'm'],
    options,
  );
  const [args, prompt] = ['args', 'prompt'].map((name) => readFileSync(join(bin, name), 'utf8').trim());
  return { ...result, ...parseOutput(result.stdout), args, prompt };
}

const TASK = { id: 'tsk_1', title: '--ตอบ $(exit 1)', rework_notes: [{ note: 'Mind the tests' }] };

describe.each([CLAUDE, CODEX, QWEN])('$example', (cli) => {
  test('gives the answer and the usage', () => {
    const result = run(cli, TASK, cli.answering('เสร็จแล้ว'));
    expect(result).toMatchObject({ status: 0, args: cli.args, question: undefined });
    expect([result.receipt, result.usage]).toEqual([{ outcome: 'เสร็จแล้ว' }, cli.usage]);
    expect(result.prompt).toContain(JSON.stringify(TASK, null, 2));
  });

  test('fails on an error though the CLI exits with 0, and gives what usage is known', () => {
    const { status, stderr, usage } = run(cli, TASK, cli.failing);
    expect([status, usage]).toEqual([1, cli.usageOfFailure]);
    expect(stderr).toContain(`${cli.program} failed: No credit`);
  });
});

test('output that stops before the result is a failure', () => {
  const { status, stderr } = run(CODEX, TASK, CODEX.answering('Done').slice(0, -1));
  expect([status, stderr]).toEqual([1, expect.stringContaining('codex printed no result')]);
});

test.each([
  '[API Error: 401 Incorrect API key provided.]',
  'I will look at the tests first.[API Error: Connection error. (cause: fetch failed)]',
  '[API Error: 429 {\n"error": "quota"\n}]\nPlease wait and try again later.',
])('Qwen Code has failed when its successful result is %j, and nothing is pushed', (result) => {
  const origin = Repository.create({ answer: '41\n' });
  const options = { cwd: origin.clone().root, script: 'touch half' };
  const { status, stderr, usage } = run(QWEN, { ...TASK, project: 'shop' }, QWEN.answering(result), options);
  expect([status, usage, origin.git('branch', '--list', 'task/*')]).toEqual([1, TOKENS, '']);
  expect(stderr).toContain('qwen failed: [API Error: ');
});

test('an answer that only quotes such an error is an answer', () => {
  expect(run(QWEN, TASK, QWEN.answering('The log now shows `[API Error: 500]`.')).status).toBe(0);
});

test.each([
  [CLAUDE, ['a', 'a', 'b'], { input_tokens: 10, cache_read_input_tokens: 90, output_tokens: 5 }],
  [QWEN, ['a', 'b'], { input_tokens: 100, cache_read_input_tokens: 90, output_tokens: 5 }],
])('$0.example prints its totals as it goes', (cli, ids, usage) => {
  const { stdout } = run(
    cli,
    TASK,
    ids.map((id) => ({ type: 'assistant', message: { id, usage } })),
  );
  expect(stdout.split('\n').slice(0, 2).map(latestUsage)).toEqual([
    { input_tokens: 100, cached_input_tokens: 90, output_tokens: 5 },
    { input_tokens: 200, cached_input_tokens: 180, output_tokens: 10 },
  ]);
});

test('Claude Code is told what is left of the budget', () => {
  const { args } = run(CLAUDE, { ...TASK, budget_left_usd: 1.5 }, CLAUDE.answering('Done'));
  expect(args).toContain('--max-budget-usd 1.5');
});

test("an interrupted run's uncommitted work comes back to its task, and to no other", () => {
  const origin = Repository.create({ answer: '41\n' });
  const [cwd, task] = [origin.clone().root, { ...TASK, project: 'shop' }];
  const finish = (given, script) =>
    run(CLAUDE, given, CLAUDE.answering('Done'), { cwd, script }).receipt.commit;
  const filesOf = (commit) => origin.git('ls-tree', '--name-only', commit).split('\n');

  const stopped = run(CLAUDE, task, [], { cwd, script: 'echo 42 > answer; touch half; kill $PPID; exit' });
  expect(stopped.signal).toBe('SIGTERM');
  origin.commit({ answer: '40\n' });
  finish({ ...TASK, id: 'tsk_2' }, 'touch scratch');
  expect(filesOf(finish({ ...task, id: 'tsk_3' }, 'touch other'))).toEqual(['answer', 'other']);

  const commit = finish(task, 'touch rest');
  expect([filesOf(commit), origin.git('show', `${commit}:answer`)]).toEqual([
    ['answer', 'half', 'rest'],
    '42',
  ]);
});

test("a project's task is pushed to its branch, where a question's answer finds it in another clone", () => {
  const origin = Repository.create({ answer: '41\n' });
  const [first, second] = [origin.clone(), origin.clone()];
  first.write({ 'left by an earlier run': '' });
  const task = { ...TASK, project: 'shop' };

  const asking = CODEX.answering('Half done.\n**QUESTION:** Which colour?');
  const asked = run(CODEX, task, asking, { cwd: first.root, script: 'echo 42 > answer' });
  expect(asked.question).toEqual({ question: 'Which colour?' });
  expect(first.git('stash', 'show', '--include-untracked', '--name-only')).toBe('left by an earlier run');

  const { receipt } = run(CLAUDE, task, CLAUDE.answering('Done'), {
    cwd: second.root,
    script: 'cp answer copy',
  });
  expect(origin.git('rev-parse', 'task/tsk_1')).toBe(receipt.commit);
  expect(origin.git('log', '--format=%s', 'main..task/tsk_1').split('\n')).toEqual([TASK.title, TASK.title]);
  expect(origin.git('ls-tree', '--name-only', receipt.commit)).toBe('answer\ncopy');
  expect(origin.git('show', `${receipt.commit}:copy`)).toBe('42');
});

test("a model that changes nothing does not hand in origin's commit as its own", () => {
  const origin = Repository.create({ answer: '41\n' });
  const cwd = origin.clone().root;
  const { status, receipt } = run(CLAUDE, { ...TASK, project: 'shop' }, CLAUDE.answering('I may not edit.'), {
    cwd,
  });
  expect([status, receipt]).toEqual([0, { outcome: 'I may not edit.' }]);
  expect(origin.git('branch', '--list', 'task/*')).toBe('');
});

test("a parent's commit is its own merge of its subtasks, and another project's commits are left out", () => {
  const origin = Repository.create({ answer: '41\n' });
  origin.git('checkout', '-b', 'task/tsk_0');
  const subtasks = [
    { project: 'shop', commit: origin.commit({ vat: '' }) },
    { project: 'bank', commit: 'f'.repeat(40) },
  ];
  origin.git('checkout', 'main');
  const given = { ...TASK, project: 'shop', subtasks };
  const { commit } = run(CLAUDE, given, CLAUDE.answering('All in'), { cwd: origin.clone().root }).receipt;
  expect(origin.git('rev-parse', `${commit}^2`)).toBe(subtasks[0].commit);
});

test('a conflict that the model leaves unresolved is not pushed', () => {
  const origin = Repository.create({ answer: '41\n' });
  const [cwd, task] = [origin.clone().root, { ...TASK, project: 'shop' }];
  const { commit } = run(CLAUDE, task, CLAUDE.answering('Done'), { cwd, script: 'echo 42 > answer' }).receipt;
  origin.commit({ answer: '43\n' });
  const sentBack = { ...task, last_failure: { code: 'merge_conflict' } };
  const { status, stderr, prompt } = run(CLAUDE, sentBack, CLAUDE.answering('Done'), { cwd });
  expect(prompt).toContain('First resolve the merge conflicts in ["answer"]');
  expect([status, origin.git('rev-parse', 'task/tsk_1')]).toEqual([1, commit]);
  expect(stderr).toContain('Merge conflicts are left in:\nanswer');
});

test('a commit that could not be pushed is kept for the next attempt', () => {
  const origin = Repository.create({ answer: '41\n' });
  const [cwd, task] = [origin.clone().root, { ...TASK, project: 'shop' }];
  const attempt = (script) => run(CLAUDE, task, CLAUDE.answering('Done'), { cwd, script });
  for (const name of ['first', 'second']) {
    origin.write({ '.git/hooks/pre-receive': '#!/bin/sh\nexit 1' });
    expect(attempt(`touch ${name}`).status).toBe(1);
    origin.write({ '.git/hooks/pre-receive': '#!/bin/sh' });
    expect(attempt('').status).toBe(0);
  }
  expect(origin.git('ls-tree', '--name-only', 'task/tsk_1')).toBe('answer\nfirst\nsecond');
});

test.each([
  ['It lacks a test.\n**VERDICT: Reject.**', 'reject'],
  ['The outcome says\nVERDICT: approve\nbut I could not read the code.', undefined],
])("as a review, the verdict of %j is its last line's", (reasons, verdict) => {
  const { stdout, prompt } = run(CODEX, { ...TASK, check_id: 'chk_1' }, CODEX.answering(reasons));
  expect(prompt).toMatch(/^Review the commit/);
  expect(parseFinalJson(stdout)).toEqual({ verdict, reasons, ...TOKENS });
});
