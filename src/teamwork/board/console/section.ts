import { Hono } from 'hono';
import type { ConsoleSection } from '../../../console/section.ts';
import { boardPage } from './board-page.tsx';
import { editTaskPage, postEditTask } from './forms/edit-task-page.tsx';
import { newTaskPage, postNewTask } from './forms/new-task-page.tsx';
import { ownerInboxPage } from './inbox-page.tsx';
import { messages } from './messages.ts';
import { boardChangeToken, countWaiting } from './queries.ts';
import { postStopSchedule, schedulesPage } from './schedules-page.tsx';
import { BOARD_STYLE } from './style.ts';
import { postComment, postOwnerAction } from './task/post-action.tsx';
import { taskPage } from './task/task-page.tsx';
import { workersPage } from './workers-page.tsx';

const board: ConsoleSection = {
  path: '/board',
  position: 40,
  title: messages.board,
  icon: 'M5 4h14a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2ZM8 8.5v7M12 8.5v3M16 8.5v5',
  style: BOARD_STYLE,
  pendingCount: ({ store }) => countWaiting(store.db),
  changeToken: boardChangeToken,
  routes: (relay) =>
    new Hono()
      .get('/', (c) => boardPage(relay, c))
      .get('/inbox', (c) => ownerInboxPage(relay, c))
      .get('/schedules', (c) => schedulesPage(relay, c))
      .get('/workers', (c) => workersPage(relay, c))
      .get('/new', (c) => newTaskPage(relay, c, { parent: c.req.query('parent') }))
      .post('/new', (c) => postNewTask(relay, c))
      .get('/:id', (c) => taskPage(relay, c, c.req.param('id')))
      .post('/:id', (c) => postOwnerAction(relay, c, c.req.param('id')))
      .get('/:id/edit', (c) => editTaskPage(relay, c, c.req.param('id')))
      .post('/:id/edit', (c) => postEditTask(relay, c, c.req.param('id')))
      .post('/:id/comment', (c) => postComment(relay, c, c.req.param('id')))
      .post('/:id/stop', (c) => postStopSchedule(relay, c, c.req.param('id'))),
};

export const sections = [board];
