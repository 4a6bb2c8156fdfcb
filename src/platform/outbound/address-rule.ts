// Where a URL that an outsider gave us may lead. Pure. The relay sits inside its owner's network, and
// without this rule anyone could have it call what only it can reach.

import { BlockList, isIP } from 'node:net';
import { domainToASCII } from 'node:url';
import ipaddr from 'ipaddr.js';

/** The owner's exceptions: host names, addresses and CIDR ranges. */
export type PrivateExceptions = readonly string[];

/** Whether `url` may be called at `address`, which its host stands for. */
export function isAddressAllowed(url: string, address: string, exceptions: PrivateExceptions): boolean {
  const target = parseHttpUrl(url);
  if (!target || !isIP(address)) return false;
  if (isListedByName(target, exceptions) || isInRanges(address, exceptions)) return true;
  return isStandardHttps(target) && isPublicAddress(address);
}

/** All that can be told before a name is looked up. For a host that is an address, that is everything. */
export function isUrlAllowed(url: string, exceptions: PrivateExceptions): boolean {
  const target = parseHttpUrl(url);
  if (!target) return false;
  const host = target.hostname.replace(/^\[|\]$/g, '');
  if (isIP(host)) return isAddressAllowed(url, host, exceptions);
  return isStandardHttps(target) || isListedByName(target, exceptions) || exceptions.some(rangeOf);
}

export function isValidException(entry: string): boolean {
  return Boolean(rangeOf(entry) ?? hostNameOf(entry));
}

function parseHttpUrl(url: string): URL | undefined {
  if (!URL.canParse(url)) return undefined;
  const target = new URL(url);
  return /^https?:$/.test(target.protocol) && !target.username && !target.password ? target : undefined;
}

function isStandardHttps({ protocol, port }: URL): boolean {
  return protocol === 'https:' && port === '';
}

const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR('2000::/3');
const NAT64 = ipaddr.IPv6.parseCIDR('64:ff9b::/96');

/** A mapped or NAT64 address is as public as the IPv4 address in it. 6to4 and Teredo never are. */
export function isPublicAddress(address: string): boolean {
  const ip = ipaddr.process(address);
  if (ip instanceof ipaddr.IPv4) return ip.range() === 'unicast';
  if (ip.match(NAT64)) return isPublicAddress(ip.toByteArray().slice(-4).join('.'));
  return ip.match(GLOBAL_UNICAST) && ip.range() === 'unicast';
}

function isListedByName({ hostname }: URL, exceptions: PrivateExceptions): boolean {
  const name = hostNameOf(hostname);
  return name !== undefined && exceptions.some((entry) => hostNameOf(entry) === name);
}

function isInRanges(address: string, exceptions: PrivateExceptions): boolean {
  return exceptions.some((entry) => rangeOf(entry)?.check(address, familyOf(address)));
}

/** As a URL would spell it. A URL reads 10.1 as an address, so that is no name. */
function hostNameOf(written: string): string | undefined {
  if (!/^[\p{L}\p{M}\p{N}_.-]+$/u.test(written)) return undefined;
  const name = domainToASCII(written).replace(/\.$/, '');
  return name.split('.').includes('') || isIP(name) ? undefined : name;
}

/** An address alone is a range of one. */
function rangeOf(entry: string): BlockList | undefined {
  const [, address = '', prefix] = entry.match(/^([^/%]+)(?:\/(\d+))?$/) ?? [];
  const bits = isIP(address) === 4 ? 32 : 128;
  if (!isIP(address) || Number(prefix) > bits) return undefined;
  const range = new BlockList();
  range.addSubnet(address, Number(prefix ?? bits), familyOf(address));
  return range;
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return isIP(address) === 4 ? 'ipv4' : 'ipv6';
}
