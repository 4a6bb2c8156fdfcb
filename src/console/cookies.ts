// How the console sets cookies, and the two that a POST leaves for the next page: a message, and that it was accepted.

import type { Context, MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { MINUTE, SECOND } from '../platform/clock.ts';
import { consoleUrl } from '../platform/config/console-url.ts';

export interface Flash {
  /** `good` and `bad` describe the page, so they go when it changes. `error` says why a POST was refused, and stays. */
  tone: 'good' | 'bad' | 'error';
  text: string;
}

declare module 'hono' {
  interface ContextVariableMap {
    /** The tone of the flash that this request has set. */
    flashTone?: Flash['tone'];
  }
}

const FLASH = 'waxbell_flash';
/** A browser drops a cookie of more than 4 KB, and a Thai character takes nine bytes of one. */
const MAX_FLASH_LENGTH = 400;

export function setConsoleCookie(c: Context, name: string, value: string, maxAgeMs: number): void {
  const url = c.var.relay.settings.get(consoleUrl);
  setCookie(c, name, value, {
    path: c.var.basePath || '/',
    httpOnly: true,
    // A Strict cookie is not sent on the redirect that follows a click in another site.
    sameSite: 'Lax',
    secure: c.req.header('x-forwarded-proto') === 'https' || url === `https://${c.req.header('host')}`,
    maxAge: maxAgeMs / SECOND,
  });
}

/** The flash cookie has a MAC, since a page on another port of this host can set cookies too. */
export function setFlash(c: Context, { tone, text }: Flash): void {
  c.set('flashTone', tone);
  const json = JSON.stringify({ tone, text: text.slice(0, MAX_FLASH_LENGTH) });
  setConsoleCookie(c, FLASH, `${c.var.relay.identity.mac('flash', json)} ${json}`, MINUTE);
}

export function takeFlash(c: Context): Flash | undefined {
  const [, mac, json] = /^(\S+) (.*)$/s.exec(getCookie(c, FLASH) ?? '') ?? [];
  if (!mac || !json) return undefined;
  setConsoleCookie(c, FLASH, '', 0);
  return c.var.relay.identity.verifyMac(mac, 'flash', json) ? JSON.parse(json) : undefined;
}

/** Tells the browser script that a `DraftForm`'s POST was accepted, so that it can forget the draft. */
export const acknowledgeDraft: MiddlewareHandler = async (c, next) => {
  await next();
  const postId = c.req.method === 'POST' && c.req.query('form');
  if (postId && c.res.status < 400 && c.var.flashTone !== 'error')
    setCookie(c, 'waxbell_accepted', postId, { path: c.var.basePath, sameSite: 'Lax' });
};
