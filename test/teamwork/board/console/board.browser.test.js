import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../../support/browser.js';
import { signIn } from '../../../support/console-page.js';
import { callTool, mcpClient } from '../../../support/mcp.js';
import { startBoard } from '../../support/board.js';

const PHONE = { viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true };

test('an MCP client runs the whole loop, while the owner on a phone answers, asks for rework and accepts a step', async () => {
  const { relay, owner, grok } = await startBoard();
  const client = await mcpClient(2026, relay.url, relay.keys.muse.key);
  const muse = (tool, args) => callTool(client, tool, args);

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage(PHONE);
  const troubles = [];
  page.on('pageerror', ({ message }) => troubles.push(message));
  page.on('console', (line) => line.type() === 'error' && troubles.push(line.text()));
  const tap = async (words) => {
    const target = page.getByText(words, { exact: true });
    await target.waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    await target.tap();
  };
  await signIn(page, relay);
  await page.goto('/board/inbox');

  const { id } = await muse('create_task', { title: `จองโรงแรม ${'w'.repeat(80)}`, needs_review: true });
  const start = async () => {
    const { run_id, lease_token, ...rest } = await muse('start_task', { id });
    return [{ id, run_id, lease_token }, rest];
  };

  // The question arrives on the open page, and one tap answers it.
  const [first] = await start();
  await muse('request_input', { ...first, question: 'ห้องแบบไหนดี', options: ['ยกเลิกได้', 'ถูกกว่า'] });
  await tap('ยกเลิกได้');
  await page.getByText('Answered.').waitFor();
  expect((await muse('report_progress', first)).answers).toMatchObject([{ answer: 'ยกเลิกได้' }]);

  // The note and the focus outlast the page being drawn again.
  await muse('complete_task', { ...first, outcome: 'Found one at 4,800 baht' });
  await tap('Rework…');
  await page.getByLabel('What should change').tap();
  await page.keyboard.type('แพงไป, ');
  const other = await grok.hold({ title: 'Another' });
  await grok.requestInput({ ...other, question: 'Tea?' });
  await page.getByText('Tea?').waitFor();
  await page.keyboard.type('find a cheaper one');
  await tap('Send it back');
  await page.getByText('Sent back').waitFor();
  expect((await muse('get_my_work')).called_back).toMatchObject([
    { id, rework_notes: [{ note: 'แพงไป, find a cheaper one' }] },
  ]);

  // A draft outlasts even its question, and stays in its place.
  const [second] = await start();
  await relay.advance(1);
  await muse('complete_task', {
    ...second,
    outcome: 'Found one at 2,400 baht',
    next_step: 'Pay the deposit',
  });
  await page.getByText('Pay the deposit').waitFor();
  await page.getByLabel('Your answer').fill('Green, please');
  await owner(other.id, 'drop');
  await page.locator('article').first().getByText('This no longer waits for you').waitFor();
  expect(await page.getByLabel('Your answer').inputValue()).toBe('Green, please');

  const step = await page.getByText('Pay the deposit').boundingBox();
  const accept = await page.getByRole('button', { name: 'Accept and approve the step' }).boundingBox();
  expect(step.y + step.height).toBeLessThan(accept.y);
  await tap('Accept and approve the step');
  await page.getByText('muse may do that step alone').waitFor();

  const [third, { approved_step }] = await start();
  expect(approved_step).toMatchObject({ step: 'Pay the deposit', agent: 'muse' });
  await muse('complete_task', { ...third, outcome: 'Paid' });
  await tap('Accept');
  await page.getByText('The task is done.').waitFor();
  expect(await muse('get_task', { id })).toMatchObject({
    status: 'done',
    receipts: [{}, {}, { outcome: 'Paid' }],
  });
  expect(troubles).toEqual([]);
}, 120_000);
