// Runs the applicable scenarios of the MCP conformance suite against a real relay on loopback.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '../../test/support/ports.js';
import { startProxy, startRelay } from './relay.js';
import { AUTHORIZATION, SERVER } from './scenarios.js';
import { runSuite, suiteNode } from './suite.js';

const AGENT = 'conformance';

const suite = { node: suiteNode(), folder: mkdtempSync(join(tmpdir(), 'waxbell-conformance-')) };
process.on('exit', () => rmSync(suite.folder, { recursive: true, force: true }));

const relay = await startRelay(join(suite.folder, 'home'));
try {
  await checkServer(relay.waxbell('agent', 'add', AGENT).key);
  await checkAuthorization();
} finally {
  await relay.stop();
}
console.log(process.exitCode ? 'Conformance failed.' : 'Every applicable conformance check passed.');

async function checkServer(key) {
  const url = `${await startProxy(relay, key)}/mcp`;
  for (const { name, revisions, inapplicable } of SERVER) {
    for (const revision of revisions) {
      const args = ['server', '--url', url, '--scenario', name, '--spec-version', revision];
      const checksOf = await runSuite(suite, args);
      judge(`${name} (${revision})`, checksOf(name), inapplicable);
    }
  }
}

/** One run for both scenarios, because the grant uses the metadata that the first one read. */
async function checkAuthorization() {
  const port = await freePort();
  const callback = `http://127.0.0.1:${port}/callback`;
  const { client_id } = relay.waxbell('client', 'add', '--public', '--redirect-uri', callback);
  const { pairing_code } = relay.waxbell('agent', 'connect', AGENT, '--redirect-host', '127.0.0.1');
  const client = ['--client-id', client_id, '--port', String(port), '--resource', `${relay.url}/mcp`];
  const checksOf = await runSuite(suite, ['authorization', '--url', relay.url, ...client], async (line) => {
    if (line.startsWith(`${relay.url}/authorize?`)) await consent(line, pairing_code, callback);
  });
  for (const { name } of AUTHORIZATION) judge(name, checksOf(name));
}

/** Does what the suite asks a person to do in a browser. */
async function consent(url, pairing_code, callback) {
  const page = await (await fetch(url, { redirect: 'manual' })).text();
  const hidden = Array.from(
    page.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g),
    ([, ...field]) => field,
  );
  const body = new URLSearchParams([...hidden, ['pairing_code', pairing_code], ['decision', 'allow']]);
  const { status, headers } = await fetch(`${relay.url}/authorize`, {
    method: 'POST',
    body,
    redirect: 'manual',
  });
  const location = headers.get('location');
  if (!location?.startsWith(`${callback}?`))
    throw new Error(`Consent was answered with ${status}, and did not return to the suite.`);
  await fetch(location);
}

/** A warning or a skip fails like a failure, so that no check drops out unnoticed. */
function judge(title, checks, inapplicable = {}) {
  const passed = checks.filter(({ status }) => status === 'SUCCESS');
  const unmet = checks.filter(({ status }) => status !== 'SUCCESS');
  const faults = [
    ...unmet
      .filter(({ id }) => !(id in inapplicable))
      .map(({ id, status, errorMessage, description }) => `${status} ${id}: ${errorMessage ?? description}`),
    ...Object.keys(inapplicable)
      .filter((name) => passed.some(({ id }) => id === name) || !unmet.some(({ id }) => id === name))
      .map(
        (name) => `${name} now passes or is gone. Take it out of scenarios.js and docs/internals/testing.md.`,
      ),
  ];
  // The suite adds its check of the wire's schema to any scenario, even to one that gave up.
  if (passed.every(({ id }) => id === 'wire-schema-valid')) faults.push('No check of its own passed.');

  console.log(`${faults.length > 0 ? 'FAIL' : 'ok  '} ${title}: ${passed.length} passed`);
  for (const [id, reason] of Object.entries(inapplicable)) console.log(`       left out ${id}: ${reason}`);
  for (const fault of faults) console.log(`       ${fault}`);
  if (faults.length > 0) process.exitCode = 1;
}
