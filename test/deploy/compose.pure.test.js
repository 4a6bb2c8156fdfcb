// What docs/guide/deploy.md promises of the Compose file. No container is run.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { ROOT } from '../support/home.js';

const { services } = parse(readFileSync(join(ROOT, 'deploy/compose.yaml'), 'utf8'), { merge: true });
const namesOf = (holds) => Object.keys(services).filter((name) => holds(services[name]));
const sourcesOf = ({ volumes }) => volumes.map((volume) => volume.split(':')[0]);

test("the doorbell has neither the relay's keys nor its secrets, and shares a network only with the database", () => {
  const { doorbell } = services;
  expect(doorbell.volumes).toEqual([
    './config:/var/lib/waxbell/config:ro',
    'doorbell-keys:/var/lib/waxbell/keys:ro',
  ]);
  expect(doorbell.env_file.map(({ path }) => path)).toEqual(['doorbell.env']);
  expect(JSON.stringify(doorbell.environment).match(/\w+_PASSWORD(?=[:}])/g)).toEqual(['DOORBELL_PASSWORD']);
  expect(namesOf(({ networks = [] }) => networks.some((each) => doorbell.networks.includes(each)))).toEqual([
    'doorbell',
    'postgres',
  ]);
});

test('only Caddy is open to other machines', () => {
  expect(namesOf(({ ports = [] }) => ports.some((port) => !port.startsWith('127.0.0.1:')))).toEqual([
    'caddy',
  ]);
});

test("only the owner's commands can write to the settings or the keys", () => {
  const writesTo = ({ volumes }) =>
    volumes.some((volume) => /^(?:keys|\.\/config|\.\/secrets):[^:]+$/.test(volume));
  expect(namesOf(writesTo)).toEqual(['cli']);
});

// Docker would make a folder in place of a missing one.
test('every file that is mounted is in deploy/', () => {
  const mounted = new Set(Object.values(services).flatMap(sourcesOf));
  const files = [...mounted].filter((source) => /^\.\/(?!config$|secrets$)/.test(source));
  expect(files).toHaveLength(3);
  expect(files.filter((file) => !existsSync(join(ROOT, 'deploy', file)))).toEqual([]);
});
