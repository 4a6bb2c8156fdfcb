// The `cli` service's entry point and the services' variables, run outside any container.

import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { MAIN, ROOT, TestHome, temporaryFolder } from '../support/home.js';
import { startTarget } from '../support/target.js';

const { services } = parse(readFileSync(join(ROOT, 'deploy/compose.yaml'), 'utf8'), { merge: true });
const envFileOf = (name) => ({ WAXBELL_ENV_FILE: services[name].environment.WAXBELL_ENV_FILE });

test("a bell that `cli` adds reaches the running doorbell, and a channel's secret does not", async () => {
  const [home, bin] = [await TestHome.create(), temporaryFolder()];
  const [bell, channel] = [await startTarget(), await startTarget()];
  symlinkSync(MAIN, join(bin, 'waxbell'));
  mkdirSync(join(home.root, 'secrets'));
  const cli = {
    // Compose turns $$ into $.
    program: services.cli.entrypoint.map((word) => word.replaceAll('$$', '$')),
    env: { ...envFileOf('cli'), PATH: `${bin}:${process.env.PATH}` },
  };
  await home.json(['init'], cli);
  await home.launch('doorbell', { env: envFileOf('doorbell') });
  await home.json(['alert', 'add', '--kind', 'slack', '--url', channel.url], cli);
  await home.json(['bell', 'add', 'operator', '--kind', 'ntfy', '--url', bell.url], cli);

  const states = async () => (await home.json(['bell', 'list'])).bells.map(({ state }) => state);
  await expect.poll(states, { timeout: 30_000 }).toEqual(['ready']);
  expect(home.read(envFileOf('doorbell').WAXBELL_ENV_FILE)).toBe(`BELL_OPERATOR_URL='${bell.url}'\n`);
  await home.json(['bell', 'remove', 'nobody'], { ...cli, code: 1 });
});
