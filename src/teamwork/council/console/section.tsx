// The council's decisions, for the owner to read. Nothing can be voted on or changed here.

import { Hono } from 'hono';
import type { ConsoleSection } from '../../../console/section.ts';
import { decisionPage } from './decision-page.tsx';
import { decisionListPage } from './list-page.tsx';
import { messages } from './messages.ts';
import { COUNCIL_STYLE } from './style.ts';

/** It needs no `changeToken`, since every change to a decision is in the activity log. */
const council: ConsoleSection = {
  path: '/council',
  position: 50,
  title: messages.council,
  icon: 'M12 4v16M8 20h8M5 7h14M5 7l-3 7a3.2 3.2 0 0 0 6 0ZM19 7l-3 7a3.2 3.2 0 0 0 6 0Z',
  style: COUNCIL_STYLE,
  routes: (relay) =>
    new Hono()
      .get('/', (c) => decisionListPage(relay, c))
      .get('/:id', (c) => decisionPage(relay, c, c.req.param('id'))),
};

export const sections = [council];
