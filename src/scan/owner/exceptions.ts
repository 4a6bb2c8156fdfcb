// What the owner lets through: exact values, every name under a domain, and ranges of addresses.

import ipaddr from 'ipaddr.js';
import type { FindingKind } from '../finding.ts';

export function createExceptionMatcher(
  exceptions: readonly string[],
): (kind: FindingKind, value: string) => boolean {
  const values = new Set(exceptions);
  const names = exceptions.map((each) => each.toLowerCase());
  const domains = names.filter((name) => name.startsWith('*.')).map((name) => name.slice(1));
  const ranges = exceptions.flatMap((each) => rangeOf(each) ?? []);

  return (kind, value) => {
    if (kind.startsWith('secret/')) return values.has(value);
    const name = value.toLowerCase();
    if (names.includes(name) || domains.some((domain) => name.endsWith(domain))) return true;
    const address = ranges.length > 0 && rangeOf(dotted(name))?.address;
    return ranges.some(
      (range) =>
        address && address.kind() === range.address.kind() && address.match(range.address, range.bits),
    );
  };
}

/** False for empty text, and for a mistyped address range, which would silently match nothing. */
export function isWellFormedException(written: string): boolean {
  const looksLikeRange = /^[\d.]+\/\d*$|^[\da-f]*:[\da-f:]*\/\d*$|^[\d.*]+\.\*$/i.test(written);
  return looksLikeRange ? rangeOf(written) !== undefined : written !== '';
}

/** An IPv4 address that is mapped, or written as a name such as ip-10-4-0-9, in its usual form. */
function dotted(address: string): string {
  return address.replace(/^::ffff:(?=\d+\.)|^ip-/, '').replace(/(?<=\d)-(?=\d)/g, '.');
}

/** A single address is a range of one. */
function rangeOf(written: string): { address: ipaddr.IPv4 | ipaddr.IPv6; bits: number } | undefined {
  if (!/^(?:\d+\.){3}\d|:/.test(written)) return undefined;
  // Zeros pad a number; they do not make it octal.
  const plain = written.replace(/(?<=^|\.)0+(?=\d)/g, '');
  const cidr = plain.includes('/') ? plain : `${plain}/${plain.includes(':') ? 128 : 32}`;
  if (!ipaddr.isValidCIDR(cidr)) return undefined;
  const [address, bits] = ipaddr.parseCIDR(cidr);
  return { address, bits };
}
