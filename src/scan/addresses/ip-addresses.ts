// Private IPv4 and IPv6 addresses. Loopback is the same everywhere and tells nothing, so it passes.

import ipaddr from 'ipaddr.js';
import type { RuleMatch } from '../finding.ts';
import { anyOf, eachMatch, joinRegExp, matchAt, matchesAt, wordSet } from '../text.ts';
import { isVersion } from './versions.ts';

/** Cloud metadata, time and DNS; Tailscale's DNS; the defaults of Docker, Kubernetes and emulators. */
const WELL_KNOWN = wordSet(`169.254.169.254 169.254.169.253 169.254.169.123 169.254.170.2 169.254.170.23
  100.100.100.100 100.100.100.200 172.17.0.1 10.96.0.1 10.96.0.10 10.0.2.2
  fd00:ec2::254 fd00:ec2::253 fd00:ec2::123 fd7a:115c:a1e0::53 fe80::1`);

/** The first and last addresses of the standard private ranges, which are public knowledge. */
const RANGE_ENDS = wordSet(`10.0.0.0 10.255.255.255 172.16.0.0 172.31.255.255 192.168.0.0 192.168.255.255
  100.64.0.0 100.127.255.255 169.254.0.0 169.254.255.255 172.17.0.0 10.96.0.0 10.244.0.0
  fc00:: fd00:: fe80:: fec0:: fd7a:115c:a1e0::`);

/** Four numbers that are not part of a word or a longer run, as those of v10.1.2.3 and 1.10.0.0.1 are. */
const DOTTED = /(?<![A-Za-z\d]|\d\.)(?:0?10|100|169|172|192)(?:\.\d{1,3}){3}(?![A-Za-z\d])/g;
const MAPPED = /(?<=(::ffff:))/iy;
/** tcpdump and netstat put the port after one more dot. */
const DOTTED_PORT = /\.\d{2,5}(?: >|: | {2})/y;

/** An address inside a name: ip-10-0-0-5 on AWS, 10-0-0-5.nip.io, a pod's name, and reverse DNS. */
const IN_A_NAME =
  /\bip(?:-\d{1,3}){4}\b|\b1\d\d?(?:-\d{1,3}){3}(?=\.[a-z])|\.in-addr\.arpa(?<=\b((?:\d{1,3}\.){4})in-addr\.arpa)/g;

/**
 * Every internal IPv6 range starts with fc, fd or fe, or maps an IPv4 address. The same groups in the
 * middle of a public address, as in 2001:db8:fd00::1, are excluded by MID_ADDRESS.
 */
const IPV6 =
  /(?:f[cde][\da-f]{2}|::ffff|(?:0{1,4}:){5}ffff)(?::[\da-f]{0,4}){1,7}(?![A-Za-z\d]|\.\d{1,3}\.\d{1,3}\.\d{1,3}(?!\.\d))/gi;
const MID_ADDRESS = /(?<=[A-Za-z\d]|\b[23][\da-f]{3}:(?:[\da-f]{0,4}:){0,6})/iy;
/** Unique-local, link-local, and the deprecated site-local. */
const INTERNAL_IPV6 = /^f(?:[cd]|e[89a-f])/i;

export function findIpAddresses(text: string): RuleMatch[] {
  const hits: RuleMatch[] = [];
  eachMatch(DOTTED, text, ({ 0: written, index: start }) => {
    const end = start + written.length;
    const runsOn = matchesAt(/\.\d/y, text, end) && !matchesAt(DOTTED_PORT, text, end);
    if (!runsOn && isInternal(written) && !isVersion(text, { start, end }))
      hits.push({
        kind: 'address/ipv4',
        start: start - (matchAt(MAPPED, text, start)?.[1]?.length ?? 0),
        end,
      });
  });
  eachMatch(IN_A_NAME, text, ({ 0: written, 1: reversed, index }) => {
    const octets = (reversed ?? written).match(/\d+/g) ?? [];
    const start = reversed ? index + 1 - reversed.length : index;
    if (isInternal((reversed ? octets.reverse() : octets).join('.')))
      hits.push({ kind: 'address/ipv4', start, end: index + written.length });
  });
  eachMatch(IPV6, text, ({ 0: written, index: start }) => {
    // A single colon at the end is punctuation.
    const address = written.replace(/(?<!:):$|(?<=::):$/, '');
    if (!matchesAt(MID_ADDRESS, text, start) && isInternalIpv6(address))
      hits.push({ kind: 'address/ipv6', start, end: start + address.length });
  });
  return hits;
}

const OCTET = /\.(?:25[0-5]|2[0-4]\d|1?\d?\d)/.source;
/** 10/8, 172.16/12, 192.168/16, 100.64/10 and 169.254/16. */
const INTERNAL_IPV4 = joinRegExp(
  '',
  '^',
  anyOf(`10${OCTET}`, /172\.(?:1[6-9]|2\d|3[01])|192\.168|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7])|169\.254/),
  `${OCTET}${OCTET}$`,
);

function isInternal(dotted: string): boolean {
  // People pad with zeros to line columns up, and do not mean octal.
  const address = dotted.replace(/\b0+(?=\d)/g, '');
  return INTERNAL_IPV4.test(address) && !isWellKnown(address);
}

function isInternalIpv6(written: string): boolean {
  if (!(written.includes('::') || written.split(':').length === 8) || !ipaddr.IPv6.isValid(written))
    return false;
  if (INTERNAL_IPV6.test(written)) return !isWellKnown(written.toLowerCase());
  const address = ipaddr.IPv6.parse(written);
  return address.isIPv4MappedAddress() && isInternal(address.toIPv4Address().toString());
}

function isWellKnown(address: string): boolean {
  return WELL_KNOWN.has(address) || RANGE_ENDS.has(address);
}
