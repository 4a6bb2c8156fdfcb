// Calls tools over MCP as cheaply as possible, since the load shares its machine with the relay.

import { Pool } from 'undici';

export const PROTOCOLS = { 2025: '2025-11-25', 2026: '2026-07-28' };

export class Client {
  #pool;
  #version;

  constructor(url, { connections = 1, year = 2025 } = {}) {
    this.#pool = new Pool(url, { connections });
    this.#version = PROTOCOLS[year];
  }

  /** A refusal throws, so that no figure counts one. */
  async call(key, name, args) {
    const answer = await this.send(this.prepare(key, name, args));
    if (!answer.result?.structuredContent) throw new Error(`${name} failed: ${JSON.stringify(answer)}`);
    return answer.result.structuredContent;
  }

  /** A request that can be sent any number of times. */
  prepare(key, name, args) {
    const headers = {
      authorization: `Bearer ${key}`,
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
      'mcp-protocol-version': this.#version,
    };
    const params = { name, arguments: args };
    if (this.#version === PROTOCOLS[2026]) {
      Object.assign(headers, { 'mcp-method': 'tools/call', 'mcp-name': name });
      params._meta = {
        'io.modelcontextprotocol/protocolVersion': this.#version,
        'io.modelcontextprotocol/clientInfo': { name: 'bench', version: '1' },
        'io.modelcontextprotocol/clientCapabilities': {},
      };
    }
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params });
    return { method: 'POST', path: '/mcp', headers, body };
  }

  /** Gives the JSON-RPC response. */
  async send(request) {
    return (await this.#pool.request(request)).body.json();
  }

  close() {
    return this.#pool.destroy();
  }
}
