import { expect, test } from 'vitest';
import { Scanner } from '../../src/scan/scanner.ts';

const scanner = new Scanner();

async function redacted(...texts) {
  return (await scanner.redactAll(texts)).map(({ text }) => text.replaceAll('redacted: ', ''));
}

test('the values of each kind are numbered, and keep their numbers from field to field', async () => {
  expect(await redacted('10.4.0.9 on nas.lan', '10.4.0.7 > 10.4.0.9 > 10.4.0.8 > 10.4.0.7, db.lan')).toEqual([
    '[address/ipv4] on [address/internal-host]',
    '[address/ipv4 #2] > [address/ipv4] > [address/ipv4 #3] > [address/ipv4 #2], [address/internal-host #2]',
  ]);
});

test('a value keeps its number in disguise, and a host in any letter case', async () => {
  expect(await redacted('10.4.0.9 ๑๐.๔.๐.๙ 10%2E4.0.9 nas.lan NAS.LAN')).toEqual([
    '[address/ipv4] [address/ipv4] [address/ipv4] [address/internal-host] [address/internal-host]',
  ]);
});

test('each letter counts from one', async () => {
  await redacted('10.4.0.7');
  expect(await redacted('10.4.0.9')).toEqual(['[address/ipv4]']);
});

test('a marker that a letter quotes is not given to another value', async () => {
  expect(await redacted('Re: [redacted: address/ipv4]', '10.4.0.7, [redacted: address/ipv4 #2]')).toEqual([
    'Re: [address/ipv4]',
    '[address/ipv4 #3], [address/ipv4 #2]',
  ]);
});

test.each([
  'DB_PASSWORD=¤',
  'The password is ¤',
  'The PIN is ¤',
  'รหัส ATM ¤',
  'postgres://ann:¤@example.com',
])('a numbered marker is no finding in %s', async (place) => {
  expect(await scanner.scan(place.replace('¤', '[redacted: secret/password #1204]'))).toEqual([]);
});

test('a password also goes where the letter repeats it without a label', async () => {
  expect(await redacted('Try Mango#2024', 'DB_PASSWORD=Mango#2024\n\nMango#2024 works on both.')).toEqual([
    'Try [secret/password]',
    'DB_PASSWORD=[secret/password]\n\n[secret/password] works on both.',
  ]);
});

test('a password that is a plain word stays where it is only a word', async () => {
  expect(await redacted('DB_PASSWORD=sunflower\n\nThe sunflower is out.')).toEqual([
    'DB_PASSWORD=[secret/password]\n\nThe sunflower is out.',
  ]);
});
