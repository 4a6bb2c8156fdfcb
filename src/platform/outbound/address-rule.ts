// The guard against server-side request forgery: which addresses an untrusted URL may lead to. The relay runs
// inside its owner's network, so without it anyone could make the relay call private services.

import { BlockList, isIP } from 'node:net';
import { domainToASCII } from 'node:url';
import ipaddr from 'ipaddr.js';

/** The owner's exceptions: host names, addresses and CIDR ranges. */
export type PrivateExceptions = readonly string[];

/** Whether `url` may be called at `address`, to which its host resolves. */
export function isAddressAllowed(url: string, address: string, exceptions: PrivateExceptions): boolean {
  const target = parseHttpUrl(url);
  if (!target || !isIP(address)) return false;
  if (isListedByName(target, exceptions) || isInRanges(address, exceptions)) return true;
  return isStandardHttps(target) && isPublicAddress(address);
}

/** The check before DNS resolution. If the host is an IP address, it is the whole check. */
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

/** Normalised as in a URL. A URL parses 10.1 as an IP address, so that is not a host name. */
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
