import { expect, test } from 'vitest';
import { DAY, MINUTE } from '../../../../src/platform/clock.ts';
import { BOARD, leaseIn, VERIFIER, WORKER } from '../../support/board.js';
import { startAtBoard } from '../../support/board-console.js';

const COMMIT = 'ab'.repeat(20);
const CREW = { muse: BOARD, box: { ...WORKER, vendor: 'anthropic' }, ci: VERIFIER };

test('older runs are behind a link', async () => {
  const { me, muse } = await startAtBoard();
  const id = await muse.add();
  for (let run = 0; run < 6; run++) await muse.releaseTask({ ...(await muse.take(id)), note: `Try ${run}` });
  const page = await me.get(`/board/${id}`);
  expect(page.text.match(/Try \d/g)).toEqual(['Try 5', 'Try 4', 'Try 3', 'Try 2', 'Try 1']);
  expect((await me.get(page.link('Older'))).text.match(/Try \d/g)).toHaveLength(6);
});

test('a run shows the four parts of its status apart, and what nobody reported as unknown', async () => {
  const { relay, me, muse, box, ci } = await startAtBoard({
    agents: CREW,
    settings: { projects: { shop: { verify: true, verifiers: ['ci'] } } },
  });
  const id = await muse.add({ project: 'shop' });
  const lease = leaseIn(await (await box.worker())());
  const run = async () => (await me.get(`/board/${id}`)).each('article').at(-1);
  const unknowns = 'children: unknown CPU: unknown files changed: unknown HEAD moved: unknown';
  expect(await run()).toContain(`Process Unknown Activity Unknown ${unknowns} Transport In contact`);
  expect(await run()).toMatch(
    /Gate Unknown Vendor anthropic Model unknown Why this model No prices .* Cost unknown/,
  );

  await relay.advance(10 * MINUTE);
  await box.reportRun({ ...lease, process: 'alive', active: false, children: 0, head_moved: false });
  expect(await run()).toContain(
    'Process Alive Activity Stalled children: 0 CPU: unknown files changed: unknown HEAD moved: no',
  );

  await box.reportRun({ ...lease, process: 'exited', exit_code: 0, cost_usd: 0.000012 });
  await box.completeTask({ ...lease, outcome: 'All tests pass', commit: COMMIT });
  const { check_id } = (await ci.claimCheck({ kind: 'verify' })).check;
  await ci.reportCheck({
    id,
    check_id,
    commit: COMMIT,
    command: 'npm test',
    exit_code: 1,
    output: '1 failed',
  });
  expect(await run()).toMatch(/Process Exited exit code: 0 .* Gate Failed .* Cost \$0\.000012, measured/);
  expect(await run()).toContain(`Commit ${COMMIT} Command npm test Exit code 1 1 failed`);
  expect((await me.get(`/board/${id}`)).text).toContain('All tests pass Verification Failed');
});

test('the workers page shows who holds what, and unknown costs beside each sum', async () => {
  const { relay, me, muse, box } = await startAtBoard({
    agents: CREW,
    settings: { models: { small: { wake_usd: 0.25 } } },
  });
  const [priced, unpriced] = [await box.worker({ model: 'small' }), await box.worker({ labels: ['mac'] })];
  await muse.add({ title: 'Known' });
  const lease = leaseIn(await priced());
  await box.reportRun({ ...lease, cost_usd: 1234.5 });
  await box.completeTask({ ...lease, outcome: 'Done' });
  await muse.add({ title: 'Held', required_labels: ['mac'] });
  await unpriced();

  const page = await me.get((await me.get('/board')).link('Workers'));
  expect(page.text).toContain('2 online');
  expect(page.each('li').sort()).toEqual([
    expect.stringContaining('box mac · takes from muse Online Holds Held Process Unknown'),
    'b box small · takes from muse Idle',
  ]);
  expect(page.each('tbody')).toEqual([
    'small 1 $1,234.50 $1,234.50 measured none named 1 1 run unknown',
    'Known 1 $1,234.50 $1,234.50 measured Held 1 1 run unknown',
    expect.stringMatching(/^[\d-]{10} 2 \$1,234\.50 \+ 1 run unknown \$1,234\.50 measured$/),
  ]);

  await relay.advance(MINUTE);
  expect((await me.get('/board/workers')).text).toMatch(/0 online .*Offline 1 min ago/);
  await relay.advance(2 * DAY);
  expect((await me.get('/board')).link('Workers')).toBe('/board/workers');
});

test('an open page is told of a new task, a note, a decision and a worker', async () => {
  const { me, owner, muse, box } = await startAtBoard({ agents: CREW });
  const pulses = [];
  const feel = async () => pulses.push((await me.get('/pulse')).html);
  await feel();
  const id = await muse.add();
  await feel();
  await owner(id, 'assign', { assignee: 'muse' });
  await feel();
  const lease = await muse.take(id);
  await feel();
  await muse.reportProgress({ ...lease, note: 'Half way' });
  await feel();
  await box.worker();
  await feel();
  await feel();
  expect(new Set(pulses).size).toBe(pulses.length - 1);
  expect(pulses.at(-1)).toBe(pulses.at(-2));
});

test('markup stays text, wherever it is written', async () => {
  const markup = `"'></title></textarea><img id=ran src=x>`;
  const agents = { ...CREW, box: { ...WORKER, vendor: markup } };
  const { me, owner, muse, box, ci } = await startAtBoard({
    agents,
    settings: { projects: { shop: { verify: true, verifiers: ['ci'] } } },
  });
  const id = await muse.add({ title: markup, description: markup, project: 'shop' });
  const lease = leaseIn(await (await box.worker())());
  await box.reportProgress({ ...lease, note: markup });
  await box.submitPlan({ ...lease, plan: markup });
  await owner(id, 'approve', { text: markup });
  await box.requestInput({ ...lease, question: markup, options: [markup] });
  const seen = [];
  const look = async (...paths) => seen.push(...(await Promise.all(paths.map((path) => me.get(path)))));
  await look('/board', '/board/inbox', '/board/workers', `/board/${id}`);

  const lists = {
    claims: [markup],
    not_done: [markup],
    unknowns: [markup],
    artifacts: [{ kind: 'page', uri: markup }],
  };
  await box.completeTask({ ...lease, ...lists, outcome: markup, next_step: markup, commit: COMMIT });
  const { check_id } = (await ci.claimCheck({ kind: 'verify' })).check;
  await ci.reportCheck({ id, check_id, commit: COMMIT, command: markup, output: markup });
  await look('/board/inbox', `/board/${id}`, `/board?${new URLSearchParams({ q: markup })}`);
  await look(`/board?${new URLSearchParams({ agent: markup, parent: markup })}`);
  seen.push(await me.post(`/board/${id}`, { action: 'rework', text: markup }));
  seen.push(
    await me.post('/board/new', { title: markup, description: markup, assignee: markup, kind: markup }),
  );
  for (const { html, text } of seen) {
    expect(text).toContain(markup);
    expect(html).not.toContain('<img id=ran');
  }
});
