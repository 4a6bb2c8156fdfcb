import { isIP, isIPv6 } from 'node:net';
import { consoleUrl } from '../platform/config/console-url.ts';
import { httpUrl, listOf, text, wholeNumber } from '../platform/config/schema.ts';
import { type Settings, scalarSetting, sectionSetting } from '../platform/config/settings.ts';
import { isPublicAddress } from '../platform/outbound/address-rule.ts';

const address = text.trim().regex(/^[\w.:%-]+$/, 'must be an address or a host name, such as 127.0.0.1');

export const host = scalarSetting('host', address.default('127.0.0.1'));
export const port = scalarSetting('port', wholeNumber(0, 65_535).default(8725));
export const publicUrl = scalarSetting('public_url', httpUrl.transform(baseOf).optional());
export const allowedOrigins = sectionSetting(
  'allowed_origins',
  listOf(httpUrl.transform((url) => new URL(url).origin)),
);

/** Never inherited from `host`: opening the relay to the network must not open the console. */
export const consoleHost = scalarSetting('console_host', address.default('127.0.0.1'));
export const consolePort = scalarSetting('console_port', wholeNumber(0, 65_535).optional());

export const httpSettings = [host, port, publicUrl, allowedOrigins, consoleHost, consolePort, consoleUrl];

/** The one after the public port, or a free one if that is. */
export function privatePort(settings: Settings): number {
  return settings.get(consolePort) ?? (settings.get(port) && (settings.get(port) + 1) % 65_536);
}

/** As clients will spell it, since they compare it with what they were given. A pasted /mcp is no part of it. */
function baseOf(url: string): string {
  const { origin, pathname } = new URL(url);
  return origin + pathname.replace(/(?:\/mcp)?\/*$/, '');
}

export function formatHttpUrl(address: string, port: number): string {
  return `http://${isIPv6(address) ? `[${address}]` : address}:${port}`;
}

/** Whether an app on the internet could call this URL, as far as its look tells. */
export function looksPublic(url: string): boolean {
  const { protocol, hostname } = new URL(url);
  const address = hostname.replace(/^\[|\]$/g, '');
  if (protocol !== 'https:') return false;
  return isIP(address)
    ? isPublicAddress(address)
    : /\.(?!(?:localhost|local|internal|lan|arpa|corp|home)$)[^.]+$/.test(hostname);
}
