// What a feature offers the console: an entry in the navigation, and the pages under it.

import type { Hono } from 'hono';
import type { Relay } from '../platform/context.ts';
import type { Message } from '../platform/messages.ts';

export interface ConsoleSection {
  /** Where its routes are mounted, such as /board. */
  path: `/${string}`;
  title: Message;
  /** Its place in the navigation, lowest first. */
  position: number;
  /** The outline of its icon: an SVG path in a box of 24 by 24. */
  icon: string;
  /** How many things here wait for the owner. Read once a second while a page is open, so it must be cheap. */
  pendingCount?(relay: Relay): Promise<number>;
  /** Any JSON value that changes when its pages need a live update. Read as often as `pendingCount`. */
  changeToken?(relay: Relay): Promise<unknown>;
  /** CSS for what the shared components do not cover. The CSP allows no style attributes. */
  style?: string;
  /**
   * Only the signed-in owner reaches these routes, and a POST must be same-origin. A GET changes nothing and answers
   * with `c.render`. A POST answers with `redirectWithFlash`. A thrown Refusal is shown to the owner.
   */
  routes(relay: Relay): Hono;
}

interface PageOptions {
  title: string;
  /** False for a page that is too costly to update whenever something changes. */
  live?: boolean;
  /** The query string with which live updates fetch the page, if not its own. */
  liveQuery?: string;
}

declare module 'hono' {
  interface ContextRenderer {
    // biome-ignore lint/style/useShorthandFunctionType: only an interface merges with Hono's
    (content: string | Promise<string>, options: PageOptions): Response | Promise<Response>;
  }
}
