// An OAuth app is identified by its redirect host: it cannot receive a code at a host that it does not control.

const LOOPBACK = new Set(['localhost', '127.0.0.1', '[::1]']);

export function isLoopbackHost(host: string): boolean {
  return LOOPBACK.has(host);
}

/** All loopback names count as one host. */
export function isHostAmong(host: string, hosts: readonly string[]): boolean {
  return hosts.some((each) => each === host || (isLoopbackHost(each) && isLoopbackHost(host)));
}

/** Normalizes a URL or a bare host name to the host name that a browser would use. Undefined if it is invalid. */
export function parseHost(written: string): string | undefined {
  const text = written.trim().replace(/^::1$/, '[::1]');
  const host = URL.parse(text.includes('://') ? text : `https://${text}`)?.hostname;
  return host && /^(?:[\w.-]+|\[[\da-f:]+\])$/.test(host) ? host : undefined;
}
