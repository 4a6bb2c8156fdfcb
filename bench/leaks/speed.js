// What a scan costs in processor time, which other work on the machine disturbs less than the clock; and
// whether memory stays flat.

import { LinearPattern } from '../../dist/scan/owner/pattern.js';
import { Scanner } from '../../dist/scan/scanner.js';
import { DEV } from './sets/development/surroundings.js';
import { letters } from './sets/development.js';

const KIB = 1024;

const textsOf = (label) => letters(1).flatMap((each) => (each.label === label ? each.text : []));
const ORDINARY = DEV.filler.join('\n\n');

/** Each is repeated to the size of the letter, and aims at a rule that could go back over what it has read. ¤ counts up. */
// biome-ignore format: a list of short texts
const HOSTILE = [
  'a', 'a.', '1.', '10.', 'fd00:', 'a.local.', '.local-', 'a.lan ', '10.0.0.1 ', ' ', '\n', '"', '%25', '%41', '\\', '\\n', '\u200b', '๑',
  'password', 'password ', 'password=', 'password: "', 'password is a1 ', 'รหัสผ่าน', 'key ', 'key=', 'token:', 'x-oauth-basica:-', 'pin ', 'password,a\n',
  'key aB3dE5gH7jK9mN1pQ ', 'sk-', 'eyJ', 'ghp_', 'xoxb-1-', 'AKIA', 'wxb_', '://a:', '://a:b@', 'a:b@c.d ', 'curl ', 'mysql -p', 'Cookie: sid=',
  '-----BEGIN PRIVATE KEY-----', 'PRIVATE KEY', 'QUFB', 'YS5sYW4gYS5sYW4g ', 'aB3dE5gH7jK9\n', '[redacted: ', 'secret_access_key ', 'hooks.slack.com/',
  'password>', 'a:b@tcp(', '-----END PRIVATE KEY-----\n', '\n\n%41',
  'password: a b c\n', 'password: |\n ', 'password="a"+', 'password=a\\\n', 'password=<<EOT\n', '"password=a b ', 'password: Mango#¤ ', 'key aB3dE5gH7jK9mN1pQ¤ ', 'a¤_key=b\n',
  'รหัส', 'รหัส ATM 4821 ', 'pin is ', 'cvv 123 ', '4539 ', '"a"==', 'a==', '$6$a', 'kind: Secret\ndata:\n', 'kind: Secret\n"data": {', 'kind: Secret data:\n  a: ', 'token is ',
  ' -u a', '--from-literal=', 'the password is Red4 ', 'f(password: A1b, ', 'a\0', '\x0e', '<a@b.local> ', 'คีย์ 9f2c71d04be85a36c1d97e40b2a8f¤ ',
  'password: key:', `${' '.repeat(90)}key: |\n`,
];

function sized(piece, bytes) {
  let count = 0;
  const repeated = piece
    .repeat(Math.ceil(bytes / Buffer.byteLength(piece)))
    .replaceAll('¤', () => count++ + 10);
  return Buffer.from(repeated).subarray(0, bytes).toString();
}

/** The least of a few tries, for one scan. */
async function milliseconds(scanner, text, scans = 1) {
  const tries = [];
  while (tries.length < 5) {
    const before = process.cpuUsage();
    for (let count = 0; count < scans; count++) await scanner.scan(text);
    const { user, system } = process.cpuUsage(before);
    tries.push((user + system) / 1000 / scans);
  }
  return Number(Math.min(...tries).toPrecision(3));
}

async function bySize(scanner, piece) {
  return {
    '64 KiB, ms': await milliseconds(scanner, sized(piece, 64 * KIB)),
    '256 KiB, ms': await milliseconds(scanner, sized(piece, 256 * KIB)),
  };
}

export async function speed({ show }) {
  const scanner = new Scanner();
  const rows = {
    ordinary: {
      '1 KiB, ms': await milliseconds(scanner, sized(ORDINARY, KIB), 3000),
      ...(await bySize(scanner, ORDINARY)),
    },
    'look-alikes': await bySize(scanner, textsOf('clean').join('\n\n')),
    leaks: await bySize(scanner, textsOf('leak').join('\n\n')),
  };
  const hostile = [];
  for (const piece of HOSTILE)
    hostile.push([`repeated ${JSON.stringify(piece)}`, await bySize(scanner, piece)]);
  hostile.sort(([, a], [, b]) => b['256 KiB, ms'] - a['256 KiB, ms']);
  const patterned = new Scanner({ patterns: [{ name: 'nested', pattern: new LinearPattern('(a+)+b') }] });
  return {
    ...rows,
    ...Object.fromEntries(show ? hostile : hostile.slice(0, 3)),
    'the pattern (a+)+b on repeated "a"': await bySize(patterned, 'a'),
  };
}

export async function memory() {
  const scanner = new Scanner();
  const texts = letters(1).map(({ text }) => text);
  const rows = {};
  for (let count = 1; count <= 100_000; count++) {
    await scanner.scan(`${texts[count % texts.length]} ${count}`);
    if (count % 25_000 > 0) continue;
    globalThis.gc();
    rows[`after ${count} scans`] = {
      'heap, MiB': Number((process.memoryUsage().heapUsed / KIB / KIB).toFixed(1)),
    };
  }
  return rows;
}
