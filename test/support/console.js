// The owner at the console without a browser: a jar of cookies, and pages as their words.

import { createConsoleLink } from '../../src/relay/access/credentials/console-sign-ins.ts';
import { storeLetters } from '../../src/relay/mail/send/gate.ts';

const ENTITIES = { quot: '"', '#39': "'", lt: '<', gt: '>', amp: '&' };

export function unescaped(html) {
  return html.replace(/&(#?\w+);/g, (_, entity) => ENTITIES[entity]);
}

function wordsOf(html) {
  const text = html.replace(/<\/?(?:mark|bdi)[^>]*>/g, '').replace(/<[^>]*>/g, ' ');
  return unescaped(text.replace(/\s+/g, ' ').trim());
}

export async function linkTo(relay) {
  return (await createConsoleLink(relay.owner, relay.serve.private_url)).url;
}

export async function signedIn(relay) {
  const visitor = new Visitor(relay);
  await visitor.get(await linkTo(relay));
  return visitor;
}

export class Visitor {
  cookies = new Map();
  /** Learnt at sign-in. It is added to plain paths and removed from pages, so tests need not know it. */
  basePath = '';

  constructor(relay) {
    this.relay = relay;
  }

  get origin() {
    return this.relay.serve.private_url;
  }

  async get(path, headers) {
    return this.#follow(await this.request(path, { headers }));
  }

  /** Posts a form of the page at `from`, as a browser would. */
  async post(path, fields = {}, { from = '/', ...headers } = {}) {
    const own = { origin: this.origin, referer: this.origin + this.basePath + from };
    const request = { method: 'POST', body: new URLSearchParams(fields), headers: { ...own, ...headers } };
    return this.#follow(await this.request(path, request));
  }

  /** Follows no redirect. */
  async request(path, { headers, ...request } = {}) {
    const cookie = [...this.cookies].map((pair) => pair.join('=')).join('; ');
    const target = path instanceof URL ? path.pathname + path.search : path;
    const url = new URL(target.replace(/^(?=\/)/, this.basePath), this.origin);
    const response = await fetch(url, { ...request, headers: { cookie, ...headers }, redirect: 'manual' });
    for (const line of response.headers.getSetCookie()) {
      this.cookies.set(...line.split(';')[0].split('='));
      this.basePath = /; Path=([^;]*)/.exec(line)[1];
    }
    return new Page(new URL(this.#plain(url.href)), response, this.#plain(await response.text()));
  }

  #plain(text) {
    return text.replaceAll(this.basePath, '');
  }

  #follow(page) {
    return page.headers.has('location') ? this.get(this.origin + page.headers.get('location')) : page;
  }
}

class Page {
  constructor(url, { status, headers }, html) {
    Object.assign(this, { url, status, headers, html });
    this.text = wordsOf(/<main.*<\/main>/s.exec(html)?.[0] ?? html);
  }

  /** The words of each element of a kind that does not nest. */
  each(tag) {
    const elements = this.html.matchAll(new RegExp(`<${tag}[ >].*?</${tag}>`, 'gs'));
    return Array.from(elements, ([element]) => wordsOf(element));
  }

  /** Where the first link whose words start so leads. */
  link(words) {
    const links = [...this.html.matchAll(/<a [^>]*href="([^"]*)".*?<\/a>/gs)];
    const href = links.find(([element]) => wordsOf(element).startsWith(words))?.[1];
    return href && unescaped(href);
  }

  get hiddenFields() {
    const inputs = this.html.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g);
    return Object.fromEntries(Array.from(inputs, ([, name, value]) => [name, unescaped(value)]));
  }
}

/** Many letters from muse at once, through the gate's own transaction. Gives their receipts. */
export async function seedLetters({ owner }, letters) {
  const usual = { sender: { agent: 'muse', sendsPerHour: 1e6 }, to: 'grok', cc: [], subject: '' };
  const all = letters.map((letter) => ({ ...usual, ...letter }));
  return (await owner.store.write((tx) => storeLetters(owner, tx, all))).map(({ receipt }) => receipt);
}
