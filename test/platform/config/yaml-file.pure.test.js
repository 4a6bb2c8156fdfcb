import { expect, test } from 'vitest';
import { UsageError } from '../../../src/platform/errors.ts';
import { load, ref } from '../../support/settings.js';

/** The message, without the home's folder. */
function complaintAbout(yaml, options) {
  try {
    load(yaml, options);
  } catch (error) {
    expect(error).toBeInstanceOf(UsageError);
    return error.message.replace(/^\S*\/config\//, '');
  }
  return 'no complaint';
}

const HOOK = 'kind: webhook, url: https://example.com';

test.each([
  ['# ports\n\nport: eighty', '3: port must be a whole number from 0 to 65535'],
  ['\uFEFF# ports\r\n\r\nport: 70000\r\n', '3: port must be a whole number from 0 to 65535'],
  [
    'gate:\n  sends_per_hour: 20\n  on_leak: ignore',
    '3: gate.on_leak must be one of: sender_chooses, refuse',
  ],
  ['gate:\n  sends_per_hour: -1', '2: gate.sends_per_hour must be a whole number'],
  ['gate:\n  max_unread_mb: 1,5', '2: gate.max_unread_mb must be a number'],
  [
    'gate:\n  internal_domains:\n    - a.example\n    - http://b',
    '4: gate.internal_domains must be a domain',
  ],
  ['gate: 20', '1: gate must be a mapping with keys from: sends_per_hour'],
  ['- port: 1', '1: the file must be a mapping'],
  ['public_url: mail.example.com', '1: public_url must be a URL that starts with https:// or http://'],
  ['database_url: postgres://app:a#b@db/app', '1: database_url is not a valid URL. In a password'],
  ['port: 1\ndoorbells:\n  grok:\n    kind: webhook', '3: doorbells.grok.url is missing'],
  [`alerts:\n  - { ${HOOK} }\n  - { kind: pigeon }`, '3: alerts.kind needs a kind from: webhook'],
  ['alerts:\n  kind: slack\n  url: nowhere', '3: alerts.url must be a URL'],
  ['audit:\n  schedule: daily', '2: audit.schedule must be a cron expression'],
  ['audit:\n  timezone: Bangkok', '2: audit.timezone must be a time zone'],
  [`host: a\nport: ${ref('UNSET')}`, '2: port needs UNSET, which is not set'],
  ['port:1\nhost: a', '1: this is not valid YAML: a line needs a key, then a colon and a space'],
  ['port: 1\nport: 2', '2: this is not valid YAML'],
  ['gate:\n\ton_leak: refuse', '2: this is not valid YAML'],
  ['port: 1\n---\nhost: a', '2: this is not valid YAML: a second document starts here'],
  [
    'port: 1\ngate:\n  internal_domains: *.example.com',
    '3: this is not valid YAML: put a value that starts with *',
  ],
  [`port: 1\nalerts: { ${HOOK}, token: !abc }`, '2: this is not valid YAML: put a value that starts with !'],
])('%j is wrong at line %s', (yaml, complaint) => {
  expect(complaintAbout(yaml)).toContain(`waxbell.yaml:${complaint}`);
});

test.each([
  ['host: a\nprot: 1', '2: prot', 'port'],
  ['Port: 1', '1: Port', 'port'],
  ['doorbell:', '1: doorbell', 'doorbells'],
  ['gate:\n  sendsPerHour: 5', '2: gate.sendsPerHour', 'sends_per_hour'],
  ['doorbells:\n  grok:\n    kind: webhook\n    uri: https://example.com', '4: doorbells.grok.uri', 'url'],
  [`alerts:\n  - { ${HOOK}, tokn: ${ref('UNSET')} }`, '2: alerts.tokn', 'token'],
])('the unknown key in %j is named, with the nearest known one', (yaml, place, nearest) => {
  expect(complaintAbout(yaml)).toBe(`waxbell.yaml:${place} is not a known key. Did you mean ${nearest}?`);
});

const SECRET = 'Zq8Kp3Vx7Nw2';

test.each([
  `database_url: mysql://app:${SECRET}@db/app`,
  `database_url: postgres://app:/${SECRET}@db/app`,
  `port: ${ref('SECRET')}`,
  `alerts: { ${HOOK}, secret: "${SECRET}!" }`,
  `alerts: { ${HOOK}, secret:${SECRET} }`,
  `alerts: { ${HOOK}, secret ${SECRET} }`,
  `alerts: { ${HOOK}, token: abc,${SECRET} }`,
  `alerts: { ${HOOK}, token: *${SECRET} }`,
  `alerts: { ${HOOK}, token: !${SECRET} }`,
  `alerts: { ${HOOK}, token: !${SECRET}! }`,
  `alerts: { ${HOOK}, token: "\\U${SECRET}" }`,
  `alerts: { ${HOOK}, token: "a" ${SECRET} }`,
  `alerts:\n  token: |${SECRET}`,
  `alerts:\n  token: "${SECRET}`,
  `doorbells: { token:${SECRET} }`,
  `${SECRET}`,
])('%j is refused without being repeated', (yaml) => {
  const complaint = complaintAbout(yaml, { env: { SECRET } });
  expect(complaint).toMatch(/^waxbell.yaml:\d: .*$/);
  expect(complaint).not.toContain(SECRET.slice(0, 4));
});

test.each(['port:\u00A01\nhost: a', 'gate:\n\u00A0\u00A0on_leak: refuse'])(
  'a no-break space in %j is pointed out',
  (yaml) => {
    expect(complaintAbout(yaml)).toContain('the line holds a no-break space');
  },
);

test('a wrong WAXBELL_ variable is named, and its value is not', () => {
  expect(complaintAbout('', { env: { WAXBELL_DATABASE_URL: SECRET } })).toBe(
    'WAXBELL_DATABASE_URL must be a URL that starts with postgres:// or postgresql://',
  );
});

test('a file that is not UTF-8 is refused, with the remedy', () => {
  expect(complaintAbout(Buffer.from('\uFEFFport: 1', 'utf16le'))).toBe(
    'waxbell.yaml is not UTF-8 text. Save it as UTF-8.',
  );
});
