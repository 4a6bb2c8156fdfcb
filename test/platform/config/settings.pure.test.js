import { describe, expect, test } from 'vitest';
import { load, openSettings, ref, setting } from '../../support/settings.js';

const env = {
  GROK_BELL: `whsec_${Buffer.alloc(32, 7).toString('base64')}`,
  GROK_TOKEN: 'a-token',
  DATABASE_URL: 'postgres://db.example.com/waxbell',
  SMTP_URL: 'smtps://mail.example.com',
};

const FULL = `host: 127.0.0.1
port: 8725
public_url: https://mail.example.com
console_host: 127.0.0.1        # console and /metrics
console_port: 8726
console_url: https://console.example.com
database_url: postgres://db.example.com/waxbell
gate:
  sends_per_hour: 20
  requests_per_minute: 600
  thread_letters_per_day: 30
  max_unread_mb: 256
  on_leak: sender_chooses
  internal_domains: [corp.example.com]
doorbells:
  grok:
    kind: webhook
    url: https://hooks.example.com/grok
    secret: ${ref('GROK_BELL')}
    token: ${ref('GROK_TOKEN')}
    text: You have new mail. Check your inbox.   # a fixed sentence
    merge_seconds: 60
    rings_per_hour: 20
    rings_per_day: 100
alerts:
  - { kind: webhook, url: https://hooks.example.com/alerts }
audit:
  schedule: "0 9 * * *"
  timezone: Asia/Bangkok
  report: drift
outbound:
  allow_private: []
`;

test.each([
  undefined,
  '',
  '\uFEFF',
  '# nothing yet\n',
  '---\n',
  'port:\ngate:\n  on_leak:\nalerts:\ndoorbells:\n',
])('a file of %j gives the defaults', (yaml) => {
  expect(load(yaml)).toMatchObject({
    host: '127.0.0.1',
    port: 8725,
    database_url: undefined,
    gate: { sends_per_hour: 20, on_leak: 'sender_chooses', internal_domains: [] },
    doorbells: new Map(),
    alerts: [],
    audit: { schedule: '0 9 * * *', report: 'drift' },
  });
});

test('a file with every setting loads', () => {
  const { doorbells, ...rest } = load(FULL, { env });
  expect(doorbells.get('grok')).toMatchObject([
    { secret: env.GROK_BELL, token: 'a-token', merge_seconds: 60 },
  ]);
  expect(rest).toMatchObject({
    console_port: 8726,
    gate: { max_unread_mb: 256, internal_domains: ['corp.example.com'] },
    alerts: [{ kind: 'webhook', url: 'https://hooks.example.com/alerts' }],
    audit: { timezone: 'Asia/Bangkok' },
    outbound: { allow_private: [] },
  });
});

test.each([
  ['a BOM', (yaml) => `\uFEFF${yaml}`],
  ['CRLF', (yaml) => yaml.replaceAll('\n', '\r\n')],
  ['comments', (yaml) => yaml.replaceAll('\n', ` # ความเห็น ${ref('UNSET')}\n# port: 1\n`)],
  ['blank lines', (yaml) => yaml.replaceAll('\n', '  \n\n   \n')],
  ['a document marker', (yaml) => `---\n${yaml}...\n`],
  ['quoted numbers', (yaml) => yaml.replace(/: (\d+)$/gm, ': "$1"')],
  ["the letter case of an agent's name", (yaml) => yaml.replace('grok:', 'GROK:')],
  ['an item in place of a list', (yaml) => yaml.replace('[corp.example.com]', 'corp.example.com')],
])('%s changes nothing', (_, retype) => {
  expect(load(retype(FULL), { env })).toEqual(load(FULL, { env }));
});

describe('variables', () => {
  const bell = (text) => `doorbells: { grok: { kind: webhook, url: https://example.com, text: ${text} } }`;
  const textOf = (written, options) => load(bell(written), options).doorbells.get('grok')[0].text;

  test('stand for a number, or for part of a text', () => {
    expect(load(`port: ${ref('P')}`, { env: { P: '9000' } }).port).toBe(9000);
    expect(textOf(`${ref('A')} and ${ref('B')}`, { env: { A: 'this', B: 'that' } })).toBe('this and that');
  });

  test('have values that are never read as YAML, or expanded again', () => {
    const A = `"a": [b] # $& ${ref('B')}\nport: 1`;
    expect(textOf(ref('A'), { env: { A, B: 'no' } })).toBe(A);
  });

  test('are left as written after a second dollar sign', () => {
    expect(textOf(`$${ref('A')}`)).toBe(ref('A'));
  });

  test('are needed only by the process that reads their setting', () => {
    const settings = openSettings(`port: 1\n${bell(ref('UNSET'))}`);
    expect(settings.get(setting('port'))).toBe(1);
    expect(() => settings.get(setting('doorbells'))).toThrow(/:2: doorbells.grok.text needs UNSET/);
  });

  test.each([
    'A=one',
    '\uFEFFA=one\r\nB=two\r\n',
    '# a comment\nexport A="one" # another\n',
    'B=two\n  \n\t\nA=one\n',
    'B=two\n  # a comment\n  A = one\n',
  ])('come from a .env of %j', (dotEnv) => {
    expect(textOf(ref('A'), { dotEnv })).toBe('one');
  });

  test.each([
    ['A=mango#Sticky9', 'mango#Sticky9'],
    ['A=#Sticky9', '#Sticky9'],
    ['A=mango # the bell', 'mango'],
    ['A="mango # Sticky9"', 'mango # Sticky9'],
    ["A=it's=fine", "it's=fine"],
    ['B=\nA=one', 'one'],
    ['B= # unset\nA=one', 'one'],
    ['B=two\rA=one\r', 'one'],
    ['A="one\r\ntwo"\nB=three', 'one\ntwo'],
    ['A="one\\ntwo"', 'one\ntwo'],
    ["A='one\\ntwo'", 'one\\ntwo'],
    ['A=มะม่วง ข้าวเหนียว', 'มะม่วง ข้าวเหนียว'],
  ])('are read whole from a .env of %j', (dotEnv, value) => {
    expect(textOf(ref('A'), { dotEnv })).toBe(value);
  });

  test.each([
    ['B=two\nSticky9\nA=one', /\.env:2: expected NAME=value/],
    ['A: Sticky9', /\.env:1: expected NAME=value/],
    ['B="two\nlines"\n=Sticky9', /\.env:3: expected NAME=value/],
    ['\nB="Sticky9\nA=one', /\.env:2: the value of B must end with the quote/],
    ['B="Sticky9\nA="one"', /\.env:1: the value of B must end with the quote/],
    ['A="mango"Sticky9', /\.env:1: the value of A must end with the quote/],
    ['A="mango\\"Sticky9"', /\.env:1: the value of A must end with the quote/],
  ])('are refused by line, and not quoted, from a .env of %j', (dotEnv, message) => {
    expect(() => load('', { dotEnv })).toThrow(message);
    expect(() => load('', { dotEnv })).not.toThrow('Sticky9');
  });

  test('WAXBELL_ ones win over .env, which wins over the file, unless they are empty', () => {
    const dotEnv = 'WAXBELL_PORT=2';
    expect(load('port: 1', { dotEnv }).port).toBe(2);
    expect(load('port: 1', { dotEnv, env: { WAXBELL_PORT: '3' } }).port).toBe(3);
    expect(load('port: 1', { env: { WAXBELL_PORT: '' } }).port).toBe(1);
    expect(load(`port: ${ref('UNSET')}`, { dotEnv }).port).toBe(2);
  });

  test("that are waxbell's own, or that the file or .env holds, are kept from commands", () => {
    const { environmentForCommands } = openSettings(bell(ref('A')), {
      env: { PATH: '/bin', A: 'secret', WAXBELL_KEY: 'secret' },
      dotEnv: 'B=secret',
    });
    expect(environmentForCommands).toEqual({ PATH: '/bin' });
  });
});
