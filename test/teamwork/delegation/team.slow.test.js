// Real workers and a real verifier, with the shipped command for a coding CLI.

import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { decideTask } from '../../../src/teamwork/board/actions/decide.ts';
import { ROOT } from '../../support/home.js';
import { startCrew } from '../support/crew.js';
import { Repository } from '../support/git.js';

test('team.js takes three dependent subtasks to the default branch', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, ['examples/team.js'], { cwd: ROOT });
  expect(stdout.split('\n')).toEqual([
    'Add VAT: done, by backend',
    'Add prices: done, by backend',
    'Add bills: done, by frontend',
    'Sell with VAT: done, by lead',
    'main holds bill.mjs, price.mjs, vat.mjs',
    '',
  ]);
}, 120_000);

test('without landing, a task starts from its dependencies, and their conflict waits for the owner', async () => {
  const crew = await startCrew({ projects: { shop: { verify: true, verifiers: ['checker'] } } });
  const origin = Repository.create({ README: 'shop' });
  crew.loop([process.execPath, join(ROOT, 'examples/workers/scripted.js')], { cwd: origin.clone().root });
  crew.verifierLoop(origin.root, ['true']);
  const add = (description, depends_on) => crew.leader.add({ project: 'shop', description, depends_on });
  const filesOf = async (id) => {
    const { receipts } = await crew.until(id, 'done');
    return origin.git('ls-tree', '--name-only', receipts.at(-1).commit).split('\n');
  };

  const [seven, price, ten] = [await add('vat\n7'), await add('price\n100'), await add('vat\n10')];
  expect(await filesOf(await add('bill\n107', [seven, price]))).toEqual(['README', 'bill', 'price', 'vat']);

  const idle = await crew.until(await add('vat\n7', [seven, price]), 'review');
  expect([idle.review_reason, idle.receipts[0].commit]).toEqual(['check_unknown', undefined]);

  const { id, review_reason, attempts, last_failure } = await crew.until(
    await add('vat\n8', [seven, ten]),
    'review',
  );
  expect([review_reason, attempts]).toEqual(['merge_conflict', undefined]);
  expect(last_failure.output).toMatch(/conflicts in:\nvat$/);
  await decideTask(crew.relay.owner, id, { action: 'rework', text: 'Take 8' });
  expect(await filesOf(id)).toEqual(['README', 'vat']);
}, 120_000);
