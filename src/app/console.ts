// The console's sections, in the order of its navigation. `serve` loads this on the console's first request.

import type { Hono } from 'hono';
import { consoleApp } from '../console/app.tsx';
import type { Section } from '../console/section.ts';
import { access } from '../relay/access/console/section.ts';
import { allMail, ownBox } from '../relay/mail/console/sections.tsx';
import { overview } from '../relay/overview/console/section.tsx';
import { board } from '../teamwork/board/console/section.ts';
import { council } from '../teamwork/council/console/section.tsx';
import type { Relay } from './features.ts';

const sections: Section<Relay>[] = [overview, allMail, ownBox, board, council, access];

export function openConsole(relay: Relay): Hono {
  return consoleApp(relay, sections);
}
