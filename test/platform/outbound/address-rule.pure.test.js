// Nothing here opens a connection or looks up a name: the addresses are only text.

import { describe, expect, test } from 'vitest';
import {
  isAddressAllowed,
  isUrlAllowed,
  isValidException,
} from '../../../src/platform/outbound/address-rule.ts';

const HOOK = 'https://hooks.example.com/mail';

const PUBLIC_IPV4 = [
  '9.255.255.255',
  '11.0.0.0',
  '100.63.255.255',
  '100.128.0.0',
  '172.32.0.0',
  '223.255.255.255',
];

const OTHER_IPV4 = [
  ['unspecified', '0.0.0.0'],
  ['on this network', '0.1.2.3'],
  ['private', '10.0.0.1'],
  ['private', '172.31.255.255'],
  ['private', '192.168.1.1'],
  ['behind a carrier', '100.64.0.0'],
  ['behind a carrier', '100.127.255.255'],
  ['loopback', '127.8.9.10'],
  ['link-local', '169.254.1.1'],
  ['for protocols', '192.0.0.8'],
  ['for documentation', '203.0.113.5'],
  ['for benchmarks', '198.19.0.1'],
  ['multicast', '224.0.0.1'],
  ['reserved', '240.0.0.1'],
  ['broadcast', '255.255.255.255'],
];

const spellings = (ipv4) => [ipv4, `::ffff:${ipv4}`, `64:ff9b::${ipv4}`];

describe('with no exceptions', () => {
  test.each([...PUBLIC_IPV4.flatMap(spellings), '2600::1', '2a00:1:2::3'])('%s is public', (address) => {
    expect(isAddressAllowed(HOOK, address, [])).toBe(true);
  });

  test.each(OTHER_IPV4)('an address that is %s, %s, is refused, mapped or through NAT64 too', (_, ipv4) => {
    expect(spellings(ipv4).filter((address) => isAddressAllowed(HOOK, address, []))).toEqual([]);
  });

  test.each([
    ['unspecified', '::'],
    ['loopback', '::1'],
    ['mapped loopback', '::ffff:7f00:1'],
    ['IPv4-compatible', '::7f00:1'],
    ['IPv4-compatible', '::10.0.0.1'],
    ['translated', '::ffff:0:a00:1'],
    ["a network's own NAT64", '64:ff9b:1::b00:1'],
    ['discarded', '100::1'],
    ['Teredo', '2001:0:b00:1::1'],
    ['for benchmarks', '2001:2::1'],
    ['for documentation', '2001:db8::1'],
    ['for documentation', '3fff::1'],
    ['6to4', '2002:a00:1::1'],
    ['6to4', '2002:b00:1::1'],
    ['unassigned', '4000::1'],
    ['unique local', 'fd12::1'],
    ['link-local', 'fe80::1%eth0'],
    ['site-local', 'fec0::1'],
    ['multicast', 'ff02::1'],
    ['no address', 'hooks.example.com'],
  ])('an address that is %s, %s, is refused', (_, address) => {
    expect(isAddressAllowed(HOOK, address, [])).toBe(false);
  });

  test.each([
    ['HTTPS://Hooks.Example.com:443/?a=b', true],
    ['https://hooks.example.com:8443/', false],
    ['http://hooks.example.com/', false],
    ['http://hooks.example.com:443/', false],
  ])('%s at a public address: %s, which is known before a look-up', (url, allowed) => {
    expect([isAddressAllowed(url, '11.0.0.1', []), isUrlAllowed(url, [])]).toEqual([allowed, allowed]);
  });

  test.each([
    '127.0.0.1',
    '127.1',
    '2130706433',
    '0x7f.0.0.1',
    '0177.0.0.1',
    '①②⑦.0.0.1',
    '[::1]',
    '[::ffff:127.0.0.1]',
  ])('the host %s is seen to be loopback', (host) => {
    expect(isUrlAllowed(`https://${host}/`, [])).toBe(false);
  });

  test.each(['11.0.0.1', '[2600::1]'])('the host %s is seen to be public', (host) => {
    expect(isUrlAllowed(`https://${host}/`, [])).toBe(true);
  });
});

describe('an exception', () => {
  test.each([
    ['nas.lan', 'nas.lan', '10.1.2.3', true],
    ['NAS.lan.', 'nas.LAN', '10.1.2.3', true],
    ['nas.lan', 'nas.lan.', 'fd12::1', true],
    ['บ้าน.lan', 'บ้าน.lan', '10.1.2.3', true],
    ['nas.lan', 'my.nas.lan', '10.1.2.3', false],
    ['nas.lan', 'nas.lan.example.com', '10.1.2.3', false],
    ['10.1.2.3', 'nas.lan', '10.1.2.3', true],
    ['10.1.2.3', 'nas.lan', '10.1.2.4', false],
    ['10.1.2.3', '10.1.2.3.example.com', '10.9.9.9', false],
    ['10.1.0.0/16', 'nas.lan', '10.1.255.255', true],
    ['10.1.0.0/16', 'nas.lan', '::ffff:10.1.2.3', true],
    ['10.1.0.0/16', 'nas.lan', '10.2.0.0', false],
    ['10.1.0.0/16', 'nas.lan', '64:ff9b::10.1.2.3', false],
    ['10.1.0.0/16', 'nas.lan', '11.0.0.1', false],
    ['::1', '[::1]', '::1', true],
    ['::1', 'localhost', '127.0.0.1', false],
    ['fd12::/16', 'nas.lan', 'fd12:3::4', true],
    ['fd12::/16', 'nas.lan', 'fd13::4', false],
  ])('for %s lets plain HTTP reach %s at %s on any port: %s', (entry, host, address, allowed) => {
    expect(isAddressAllowed(`http://${host}:8080/`, address, ['other.lan', entry])).toBe(allowed);
  });

  test('for a range leaves every name to be looked up, and one for a name only that name', () => {
    const urls = ['http://nas.lan/', 'http://other.lan/', 'http://10.2.0.0/'];
    expect(urls.map((url) => isUrlAllowed(url, ['10.1.0.0/16']))).toEqual([true, true, false]);
    expect(urls.map((url) => isUrlAllowed(url, ['nas.lan']))).toEqual([true, false, false]);
  });

  test.each([
    'https://me@nas.lan/',
    'https://:word@nas.lan/',
    'ftp://nas.lan/',
    'file:///etc',
    'nas.lan',
    '',
  ])('does not make "%s" callable', (url) => {
    const exceptions = ['nas.lan', '11.0.0.0/8'];
    expect([isAddressAllowed(url, '11.0.0.1', exceptions), isUrlAllowed(url, exceptions)]).toEqual([
      false,
      false,
    ]);
  });

  test.each(['localhost', 'my_service', '10.0.0.1', '0.0.0.0/0', '::1', 'fd00::/128'])(
    'may be %s',
    (entry) => {
      expect(isValidException(entry)).toBe(true);
    },
  );

  test.each([
    ...['', '.', '.lan', '*.lan', 'a b', 'nas.lan:80', 'http://nas.lan', 'nas.lan/8'],
    ...['10.1', '010.0.0.1', '10.0.0.256', '10.0.0.0/', '10.0.0.0/33', '::/129', '[::1]', 'fe80::1%eth0'],
  ])('may not be "%s"', (entry) => {
    expect(isValidException(entry)).toBe(false);
  });
});
