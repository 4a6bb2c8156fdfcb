import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { newTask } from '../../../src/teamwork/board/actions/create.ts';
import { TASK_STATUSES } from '../../../src/teamwork/board/fields.ts';
import { TRANSITIONS, transition } from '../../../src/teamwork/board/transitions.ts';

const UNFINISHED = TASK_STATUSES.filter((status) => status !== 'done' && status !== 'dropped');

/** The diagram leaves out whatever keeps the status, or goes back to the one before. */
const arrows = (from, event, to) =>
  from
    .filter((status) => status !== to && TASK_STATUSES.includes(to))
    .map((status) => `${status} ${event} ${to}`);

test("the manual's diagram has every change of status in the table, and no other", () => {
  const page = readFileSync(new URL('../../../docs/teamwork/board.md', import.meta.url), 'utf8');
  const [diagram] = /stateDiagram-v2[^`]+/.exec(page);
  const drawn = [...diagram.matchAll(/(\w+) --> (\w+):?(.*)/g)].flatMap(([, from, to, events]) =>
    events
      .split(',')
      .flatMap((event) => arrows(from === 'unfinished' ? UNFINISHED : [from], event.trim(), to)),
  );
  expect(drawn.sort()).toEqual([...new Set(TRANSITIONS.flatMap((row) => arrows(...row)))].sort());
});

test.each([
  ['from another status', { status: 'done' }, 'reopen', 'operator'],
  ["by an agent, of the owner's", { status: 'review' }, 'accept', 'grok'],
  ['by an agent that is not the holder', { status: 'doing', run: { agent: 'muse' } }, 'complete', 'grok'],
  ['against its condition', { status: 'review', open_subtasks: 1 }, 'accept', 'operator'],
])('a transition %s throws, and changes nothing', (_, state, event, by) => {
  const task = { ...newTask({ title: 'A', created_by: 'muse' }, 1, 0), ...state };
  const before = structuredClone(task);
  expect(() => transition({ now: 0 }, task, event, by)).toThrow('No transition lets');
  expect(task).toEqual(before);
});
