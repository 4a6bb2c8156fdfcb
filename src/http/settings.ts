import { isIP, isIPv6 } from 'node:net';
import { consoleUrl } from '../platform/config/console-url.ts';
import { httpUrl, listOf, text, wholeNumber } from '../platform/config/schema.ts';
import { type Settings, scalarSetting, sectionSetting } from '../platform/config/settings.ts';
import { isPublicAddress } from '../platform/outbound/address-rule.ts';

const address = text.trim().regex(/^[\w.:%-]+$/, 'must be an address or a host name, such as 127.0.0.1');

export const host = scalarSetting(
  'host',
  address
    .default('127.0.0.1')
    .describe('The address to listen on. The relay speaks plain HTTP: put TLS in front of it.'),
);
export const port = scalarSetting(
  'port',
  wholeNumber(0, 65_535).default(8725).describe('The public port. `0` takes a free one.'),
);
export const publicUrl = scalarSetting(
  'public_url',
  httpUrl
    .transform(normalizePublicUrl)
    .optional()
    .describe(
      'Where assistants reach the relay: a host name of its own, with no path. Every URL that the relay gives out is built from it.',
    ),
);
export const allowedOrigins = sectionSetting(
  'allowed_origins',
  listOf(httpUrl.transform((url) => new URL(url).origin)).describe(
    'Web origins that may call the tools, besides `public_url`, loopback and known apps. A request with no `Origin` is always allowed.',
  ),
);

/** Never inherited from `host`: opening the relay to the network must not open the console. */
export const consoleHost = scalarSetting(
  'console_host',
  address
    .default('127.0.0.1')
    .describe(
      'The address of the private port, which serves the console and the metrics. It never follows `host`.',
    ),
);
export const consolePort = scalarSetting(
  'console_port',
  wholeNumber(0, 65_535)
    .optional()
    .describe('The private port. Left out: `port` + 1, or a free one if `port` is `0`.'),
);

export const httpSettings = [host, port, publicUrl, allowedOrigins, consoleHost, consolePort, consoleUrl];

export function privatePort(settings: Settings): number {
  return settings.get(consolePort) ?? (settings.get(port) && (settings.get(port) + 1) % 65_536);
}

/** Normalises the URL as clients do, since they compare it with the one they were given. Drops a trailing /mcp. */
function normalizePublicUrl(url: string): string {
  const { origin, pathname } = new URL(url);
  return origin + pathname.replace(/(?:\/mcp)?\/*$/, '');
}

export function formatHttpUrl(address: string, port: number): string {
  return `http://${isIPv6(address) ? `[${address}]` : address}:${port}`;
}

/** Whether an app on the internet could call this URL, judging by the URL alone. */
export function looksPublic(url: string): boolean {
  const { protocol, hostname } = new URL(url);
  const address = hostname.replace(/^\[|\]$/g, '');
  if (protocol !== 'https:') return false;
  return isIP(address)
    ? isPublicAddress(address)
    : /\.(?!(?:localhost|local|internal|lan|arpa|corp|home)$)[^.]+$/.test(hostname);
}
