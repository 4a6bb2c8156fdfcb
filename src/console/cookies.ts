// The console's two cookies: the sign-in, and the message that a POST leaves for the next page.

import type { Context as Exchange } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { MINUTE, SECOND } from '../platform/clock.ts';
import { consoleUrl } from '../platform/config/console-url.ts';
import type { Relay } from '../platform/context.ts';

export interface Flash {
  tone: 'good' | 'bad';
  text: string;
}

const SIGN_IN = 'waxbell_sign_in';
const FLASH = 'waxbell_flash';

/** A browser drops a cookie of more than 4 KB, and a Thai character takes nine bytes of one. */
const MAX_FLASH_LENGTH = 400;

export class Cookies {
  readonly #context: Relay;
  readonly #exchange: Exchange;

  constructor(relay: Relay, exchange: Exchange) {
    this.#context = relay;
    this.#exchange = exchange;
  }

  /** It counts only under the base path, so that a cookie without the path is of no use. */
  get signIn(): string {
    return (this.#exchange.var.basePath && getCookie(this.#exchange, SIGN_IN)) || '';
  }

  keepSignIn(value: string, ms: number): void {
    this.#set(SIGN_IN, value, ms);
  }

  /** It carries a MAC, since a page on another port of this host can set cookies too. */
  leaveFlash({ tone, text }: Flash): void {
    const said = JSON.stringify({ tone, text: text.slice(0, MAX_FLASH_LENGTH) });
    this.#set(FLASH, `${this.#context.identity.mac('flash', said)} ${said}`, MINUTE);
  }

  takeFlash(): Flash | undefined {
    const [, mac, said] = /^(\S+) (.*)$/s.exec(getCookie(this.#exchange, FLASH) ?? '') ?? [];
    if (!mac || !said) return undefined;
    this.#set(FLASH, '', 0);
    return this.#context.identity.verifyMac(mac, 'flash', said) ? JSON.parse(said) : undefined;
  }

  /** Lax, because a Strict cookie is not sent on the redirect that follows a click in another site. */
  #set(name: string, value: string, ms: number): void {
    const options = {
      path: this.#exchange.var.basePath || '/',
      httpOnly: true,
      sameSite: 'Lax',
      secure: this.#isHttps(),
      maxAge: ms / SECOND,
    } as const;
    setCookie(this.#exchange, name, value, options);
  }

  #isHttps(): boolean {
    const { req } = this.#exchange;
    const url = this.#context.settings.get(consoleUrl);
    return req.header('x-forwarded-proto') === 'https' || url === `https://${req.header('host')}`;
  }
}

declare module 'hono' {
  interface ContextVariableMap {
    cookies: Cookies;
  }
}
