import { Hono } from 'hono';
import type { ConsoleSection } from '../../../console/section.ts';
import { boardPage } from './board-page.tsx';
import { takeDecision } from './deciding.tsx';
import { inboxPage } from './inbox-page.tsx';
import { addTask, newTaskPage } from './new-task.tsx';
import { latestChanges, waitingCount } from './standing.ts';
import { BOARD_STYLE } from './style.ts';
import { taskPage } from './task-page.tsx';
import { workersPage } from './workers-page.tsx';

const board: ConsoleSection = {
  path: '/board',
  position: 40,
  title: 'Board',
  icon: 'M5 4h14a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2ZM8 8.5v7M12 8.5v3M16 8.5v5',
  style: BOARD_STYLE,
  pendingCount: ({ store }) => waitingCount(store.db),
  changeToken: latestChanges,
  routes: (relay) =>
    new Hono()
      .get('/', (exchange) => boardPage(relay, exchange))
      .get('/inbox', (exchange) => inboxPage(relay, exchange))
      .get('/workers', (exchange) => workersPage(relay, exchange))
      .get('/new', (exchange) => newTaskPage(relay, exchange, { parent: exchange.req.query('parent') }))
      .post('/new', (exchange) => addTask(relay, exchange))
      .get('/:id', (exchange) => taskPage(relay, exchange, exchange.req.param('id')))
      .post('/:id', (exchange) => takeDecision(relay, exchange, exchange.req.param('id'))),
};

export const sections = [board];
